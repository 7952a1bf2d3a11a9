"""Odds in words."""

from collections.abc import Sequence

from deepblue.core.english import counted, one_of
from deepblue.core.errors import SetupError
from deepblue.core.piles import minus, plus
from deepblue.core.rules import Verdict
from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.moves import Draw, Move, Stop
from deepblue.games.deep_blue.engine.pieces import DANGERS, GEMS, ORDINARY, Components
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.notation import spot_kinds
from deepblue.games.deep_blue.odds import MAX_POSITIONS, DrawOutlook, LeaderPosition, Odds, odds, size

Words = Sequence[str]


def position_from_words(
    components: Components,
    board: Words,
    spots: Words,
    defenses: Words,
    cards: Words,
    added: Words,
    scenario: str | None,
) -> LeaderPosition:
    def checked(what: str, words: Words, choices: Sequence[str]) -> tuple[str, ...]:
        each = (part for word in words for part in word.lower().replace(",", " ").split())
        return tuple(sorted(one_of(what, word, choices, SetupError) for word in each))

    drawn, extra = checked("gem", board, GEMS), checked("gem", added, GEMS)
    bag = plus(components.bag, extra)
    for gems, source, name in ((extra, components.supply, "supply"), (drawn, bag, "bag")):
        if lacking := minus(gems, source):
            hint = f" Put one in with --add {lacking[0]}." * (lacking[0] in minus(components.supply, extra))
            raise SetupError(
                f"The {name} holds {counted(source.count(lacking[0]), f'{lacking[0]} gem')}.{hint}"
            )
    rules = (
        components.scenarios[one_of("scenario", scenario.lower(), components.scenarios, SetupError)]
        if scenario
        else ORDINARY
    )
    position = LeaderPosition(
        components, rules, minus(bag, drawn), drawn, checked("spot", spots, spot_kinds(components))
    )
    return position._replace(defenses=checked("defense", defenses, DANGERS)).holding(
        checked("card", cards, list(components.cards))
    )


def advise(odds: Odds, safe: int = 0) -> str:
    """`safe` VP are the leader's either way, and are counted on both sides."""
    stop = f"{odds.stop + safe} VP"
    if odds.draw is None:
        return f"Stop: the bag is empty. The dive pays {stop}."
    draw = f"{float(odds.draw + safe):.2f} VP on average"
    chance = f"{odds.danger} ({float(odds.danger):.0%})"
    risk = f"The chance that the next draw forces the leader up is {chance if odds.danger else 'zero'}."
    if odds.advice == "draw":
        return f"Draw: playing on is worth {draw}, against {stop} for stopping. {risk}"
    return f"Stop: it pays {stop}, and playing on is worth {draw}. {risk}"


def judge(before: View, move: Move) -> Verdict | None:
    """Compare a leader's draw or stop with the exact odds. Other moves get no verdict."""
    dive = before.dive
    if not (dive and isinstance(move, Draw | Stop) and can_draw(dive, before.bag)):
        return None
    if size(position := LeaderPosition.of(before, dive)) > MAX_POSITIONS:
        return Verdict("No odds", "this bag is too big to count.")
    danger, stop, draw = odds(position)
    assert draw is not None
    cost = stop - draw if isinstance(move, Draw) else draw - stop
    summary = "Right by the odds" if cost <= 0 else f"Cost {float(cost):.2f} on average"
    safe = payout(before.components, dive, dive.leader, before.players[dive.leader].boats).safe
    basis = "" if dive.leader in before.secrets else " By public facts only."
    drawing = f"{float(draw + safe):.2f}"
    if not dive.drawn:
        details = f"the leader must draw once. Played perfectly, the dive was worth {drawing} VP.{basis}"
        return Verdict("No choice", details)
    risk = f"with a chance of {danger} to be forced up" if danger else "with no risk in this draw"
    return Verdict(summary, f"stopping was worth {stop + safe} VP and drawing {drawing}, {risk}.{basis}")


def draw_rows(outlooks: Sequence[DrawOutlook], safe: int = 0) -> list[DrawOutlook]:
    """List the rows of the draws chart: further draws, average VP with the `safe` ones, and risk."""
    return [DrawOutlook(draws, value + safe, risk) for draws, value, risk in outlooks]


def chart(outlooks: Sequence[DrawOutlook], bar: str = "", safe: int = 0) -> list[str]:
    """Return the draws chart as lines of text. With no `bar` character, it has only the numbers."""
    rows = draw_rows(outlooks, safe)
    top = max(row.value for row in rows) or 1
    length = 18 if bar else 0
    lines = [f"Draws  {'Average VP':<{length + 7 if bar else 10}}  Risk of surfacing"]
    for draws, value, risk in rows:
        value_bar, risk_bar = (bar * round(share * length) for share in (value / top, risk))
        worth = f"{float(value):5.1f} {value_bar:<{length + 1 if bar else 4}}"
        lines.append(f"{draws or 'none':>5}  {worth}  {float(risk):4.0%} {risk_bar}".rstrip())
    return lines
