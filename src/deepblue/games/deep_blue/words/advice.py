"""Advice in words: the odds of a dive, past or present, and the wording of hints."""

from collections.abc import Sequence

from deepblue.core.english import counted, listed, one_of, titled
from deepblue.core.errors import SetupError
from deepblue.core.piles import minus, plus
from deepblue.core.rules import Verdict
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.market import price_of
from deepblue.games.deep_blue.engine.pieces import CENTER, DANGERS, GEMS, ORDINARY, Components
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.notation import spot_kinds
from deepblue.games.deep_blue.odds import (
    MAX_POSITIONS,
    DrawOutlook,
    LeaderPosition,
    Odds,
    odds,
    position_count,
)
from deepblue.games.deep_blue.words.descriptions import cards_named, place_name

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
    """Return the position that the arguments of `deepblue odds` describe, or raise `SetupError`."""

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
    position = LeaderPosition(
        components, rules, minus(bag, drawn), drawn, checked("spot", spots, spot_kinds(components))
    )
    return position._replace(defenses=checked("defense", defenses, DANGERS)).holding(
        checked("card", cards, list(components.cards))
    )


def advise(odds: Odds, safe: int = 0) -> str:
    """Say whether to draw or stop, and why. The leader's `safe` VP are counted on both sides."""
    stop = f"{odds.stop + safe} VP"
    if odds.draw is None:
        return f"Stop: the bag is empty. The dive pays {stop}."
    draw = f"{float(odds.draw + safe):.2f} VP on average"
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
    position = LeaderPosition.of(before, dive)
    if ends_the_game(before, dive.tile) or position_count(position) > MAX_POSITIONS:
        return None
    danger, stop, draw = odds(position)
    assert draw is not None
    safe = payout(before.components, dive, dive.leader, before.players[dive.leader].boats).safe
    risk = f"a risk of {danger}" if danger else "no risk yet"
    return Verdict(
        "Odds", f"{stop + safe} VP for stopping, {float(draw + safe):.2f} for drawing, with {risk}."
    )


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


def phrase(view: View, move: m.Move) -> str:
    """Return a move as advice to its player, such as "hire the Doctor for $2"."""
    payment = move.payment if isinstance(move, m.Hire | m.Refresh | m.Sail) else None
    return f"{_action(view, move)}, paying with {cards_named(payment)}" if payment else _action(view, move)


def _action(view: View, move: m.Move) -> str:
    boats = view.players[move.seat].boats
    match move:
        case m.Hire(_, card):
            return f"hire the {titled(card)} for ${price_of(view.rules, view.market, card)}"
        case m.Refresh():
            return "refresh the market"
        case m.Take(_, card):
            return f"take the {titled(card)}"
        case m.Sail(_, to):
            return "sail " + listed(f"boat {n} to {place_name(end)}" for n, end in enumerate(to, 1) if end)
        case m.Anchor(_, spot):
            return "anchor in the center" if spot == CENTER else f"anchor on the {spot} spot"
        case m.Lead(_, site):
            return f"dive at {site}"
        case m.Rush(_, (number,)):
            return f"rush boat {number + 1} in from {place_name(boats[number].place)}"
        case m.Rush():
            return "rush both boats in"
        case m.Stay():
            return "stay where you are"
        case m.Defend(_, means, by_spot):
            return f"defend with the {means} spot" if by_spot else f"defend with the {titled(means)}"
        case m.Score(_, card):
            return f"score the {titled(card)}"
    return {m.Rest: "rest", m.Draw: "draw", m.Surface: "surface", m.Stop: "stop"}[type(move)]
