"""A hint: the best few moves of the ranking that really differ, each with its reason."""

from dataclasses import replace

from deepblue.core.judgment import Advice, Grade, RankedMove
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.engine.moves import Hire, Move, Refresh, Rush, Sail
from deepblue.games.deep_blue.engine.view import View

MOST_MOVES = 3
VERDICTS = {
    Grade.BEST: "As good as",
    Grade.GOOD: "Nearly as good as",
    Grade.INACCURACY: "Weaker than",
    Grade.MISTAKE: "Much weaker than",
}


def hint(view: View, seat: int) -> list[Advice[Move]]:
    """List the moves of a hint, best first. The reason against each other one is also the coach's."""
    best, *others = top = top_moves(view, seat)
    reasons = [bots.reason(view, best.move, top[:2][-1].move)]
    reasons += [
        f"{VERDICTS[each.grade]} the first. {bots.reason(view, best.move, each.move)}" for each in others
    ]
    return [Advice(each.move, each.chance, each.grade, why) for each, why in zip(top, reasons, strict=True)]


def top_moves(view: View, seat: int) -> list[RankedMove[Move]]:
    """Return the first few of the ranking, passing over any move that is much like a better one."""
    top: list[RankedMove[Move]] = []
    for ranked in bots.rank(view, seat):
        if len(top) < MOST_MOVES and not any(_are_alike(view, ranked.move, each.move) for each in top):
            top.append(ranked)
    return top


def unpaid(move: Move) -> Move:
    """Return a move without its payment."""
    return replace(move, payment=None) if isinstance(move, Hire | Refresh | Sail) else move


def _are_alike(view: View, one: Move, other: Move) -> bool:
    match one, other:
        case Sail(to=ends), Sail(to=other_ends):
            return any(end and end in other_ends for end in ends)
        case Rush(seat, numbers), Rush(_, other_numbers):
            boats = view.players[seat].boats
            return [boats[n] for n in numbers] == [boats[n] for n in other_numbers]
    return unpaid(one) == unpaid(other)
