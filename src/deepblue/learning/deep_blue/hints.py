"""A hint: the best few moves of the ranking that really differ, each with its reason."""

from deepblue.core.judgment import Advice, Grade, RankedMove
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.bots.alike import are_alike
from deepblue.games.deep_blue.engine.moves import Move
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
        if len(top) < MOST_MOVES and not any(are_alike(view, ranked.move, each.move) for each in top):
            top.append(ranked)
    return top
