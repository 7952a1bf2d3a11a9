"""Advice in words: the odds of a dive, past or present, and the wording of hints."""

from collections.abc import Sequence

from deepblue.adviser.odds import DrawOutlook, Odds, can_count, odds
from deepblue.adviser.stakes import Guard, Stakes, diver_with, leader_stakes
from deepblue.core.english import counted, one_of
from deepblue.core.errors import SetupError
from deepblue.core.piles import minus, plus
from deepblue.core.rules import Verdict
from deepblue.engine import moves as m
from deepblue.engine.collect import ends_the_game
from deepblue.engine.dive import can_draw
from deepblue.engine.gems import DANGERS, GEMS
from deepblue.engine.pieces import ORDINARY, Components
from deepblue.engine.view import View
from deepblue.game.notation import spot_kinds

Words = Sequence[str]


def stakes_from_words(
    components: Components,
    board: Words,
    spots: Words,
    defenses: Words,
    cards: Words,
    added: Words,
    scenario: str | None,
) -> Stakes:
    """Return the stakes that the arguments of `deepblue odds` describe, or raise `SetupError`."""

    def checked(what: str, words: Words, choices: Sequence[str]) -> tuple[str, ...]:
        each = (part for word in words for part in word.lower().replace(",", " ").split())
        return tuple(sorted(one_of(what, word, choices, SetupError) for word in each))

    drawn, extra = checked("gem", board, GEMS), checked("gem", added, GEMS)
    bag = plus(components.bag, extra)
    for gems, source, name in ((extra, components.supply, "supply"), (drawn, bag, "bag")):
        if lacking := minus(gems, source):
            can_add = lacking[0] in minus(components.supply, extra)
            hint = f" Put one in with --add {lacking[0]}." if can_add else ""
            raise SetupError(
                f"The {name} holds {counted(source.count(lacking[0]), f'{lacking[0]} gem')}.{hint}"
            )
    rules = (
        components.scenarios[one_of("scenario", scenario.lower(), components.scenarios, SetupError)]
        if scenario
        else ORDINARY
    )
    held, kinds = checked("spot", spots, spot_kinds(components)), checked("defense", defenses, DANGERS)
    leader = diver_with(components, rules, drawn, held, checked("card", cards, list(components.cards)))
    leader = leader._replace(guards=(*leader.guards, *map(Guard, kinds)))
    return Stakes(minus(bag, drawn), drawn, rules.gems_per_draw, (leader,))


def advise(odds: Odds) -> str:
    """Say whether to draw or stop, and why."""
    stop = f"{odds.stop} VP"
    if odds.draw is None:
        return f"Stop: the bag is empty. The dive pays {stop}."
    draw = f"{float(odds.draw):.2f} VP on average"
    chance = f"{odds.danger} ({float(odds.danger):.0%})"
    risk = f"The chance that the next draw forces the leader up is {chance if odds.danger else 'zero'}."
    if odds.advice == "draw":
        return f"Draw: playing on is worth {draw}, against {stop} for stopping. {risk}"
    return f"Stop: it pays {stop}, and playing on is worth {draw}. {risk}"


def remark(before: View, move: m.Move) -> Verdict | None:
    """Give the exact VP odds of a leader's choice, except in the last dive, where only winning counts."""
    dive = before.dive
    if not (dive and dive.drawn and isinstance(move, m.Draw | m.Stop) and can_draw(dive, before.bag)):
        return None
    stakes = leader_stakes(before, dive)
    if ends_the_game(before, dive.tile) or not can_count(stakes):
        return None
    danger, stop, draw = odds(stakes)
    assert draw is not None
    risk = f"a risk of {danger}" if danger else "no risk yet"
    return Verdict("Odds", f"{stop} VP for stopping, {float(draw):.2f} for drawing, with {risk}.")


def chart(outlooks: Sequence[DrawOutlook], bar: str = "") -> list[str]:
    """Return the draws chart as lines of text. With no `bar` character, it has only the numbers."""
    top = max(row.value for row in outlooks) or 1
    length = 18 if bar else 0
    lines = [f"Draws  {'Average VP':<{length + 7 if bar else 10}}  Risk of surfacing"]
    for draws, value, risk in outlooks:
        value_bar, risk_bar = (bar * round(share * length) for share in (value / top, risk))
        worth = f"{value:5.1f} {value_bar:<{length + 1 if bar else 4}}"
        lines.append(f"{draws or 'none':>5}  {worth}  {risk:4.0%} {risk_bar}".rstrip())
    return lines
