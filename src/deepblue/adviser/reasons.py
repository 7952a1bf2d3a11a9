"""Why one move is better than another, in a sentence or two with the numbers of the position.

Above water, `gap` splits what one move loses to the other, `turn_facts` finds the fact behind each part, and
`turn_reasons` makes the sentences. Under water, `dive_reasons` words the solver's own numbers.
"""

from deepblue.adviser import dive_reasons, turn_reasons
from deepblue.adviser.comparison import Comparison
from deepblue.adviser.gap import UNDER_WATER, split
from deepblue.adviser.gap import GivesUp as GivesUp
from deepblue.adviser.ranking import RankedMove, are_alike, judge, rank, search_of
from deepblue.core.piles import minus, plus
from deepblue.core.rules import Advice, Grade
from deepblue.engine import moves as m
from deepblue.engine.moves import PaidMove
from deepblue.engine.pieces import TOKEN
from deepblue.engine.state import State
from deepblue.engine.view import View

NOT_EXACT = "This is not exact: the dive is too big to search whole."

MOST_MOVES = 3
VERDICTS = {
    Grade.BEST: "As good as",
    Grade.GOOD: "Nearly as good as",
    Grade.INACCURACY: "Weaker than",
    Grade.MISTAKE: "Much weaker than",
}


def advice(view: View, seat: int, most: int | None = None) -> list[Advice]:
    """List a seat's choices, best first. The first is compared with its best rival, and the rest with it."""
    ranking = _without_twins(view, rank(view, seat))
    if not ranking:
        return []
    first, *rest = ranking
    rival = next((each for each in rest if not are_alike(view, first.move, each.move)), ranking[:2][-1])
    is_rough = any(each.is_rough for each in ranking)
    choices = []
    for each in ranking[:most]:
        why = _compare(view, first, rival if each is first else each)
        parts = None if each is first else split(search_of(view, seat), first, each)
        figures = parts._asdict() if parts else None
        choices.append(Advice(each.move, each.chance, each.grade, why, is_rough, figures))
    return choices


def gives_up(view: View, move: m.Move) -> GivesUp | None:
    """Split the VP that a move loses to the first of the ranking into three parts, which sum to its loss.

    Returns None for the first move, and where the figures do not apply, as under water.
    """
    judgment = judge(view, move)
    if not judgment or judgment.played.move == judgment.best.move:
        return None
    return split(search_of(view, move.seat), judgment.best, judgment.played)


def reason(view: View, move: m.Move, other: m.Move, *, hide_scores: bool = False) -> str:
    """Say what a move gets that another does not, or the reverse if the other has the better grade.

    A move compared with itself gets its own facts.
    """
    first, second = _ranked(view, move), _ranked(view, other)
    if list(Grade).index(first.grade) > list(Grade).index(second.grade):
        first, second = second, first
    return _compare(view, first, second, hide_scores)


def names_a_fact(why: str) -> bool:
    """Return whether a reason rests on a fact of the position, and not on the ranking's word alone."""
    verdicts = turn_reasons.CLOSE, turn_reasons.NO_ONE_FACT, dive_reasons.TIPS_IT, dive_reasons.DOES_MORE
    return not any(verdict in why for verdict in verdicts)


def _ranked(view: View, move: m.Move) -> RankedMove:
    judgment = judge(view, move)
    return judgment.played if judgment else RankedMove(move, 0, None, Grade.BEST)


def _compare(view: View, first: RankedMove, second: RankedMove, hide: bool = False) -> str:
    comparison = Comparison(_known_state(view, first.move, second.move), first, second, hide)
    if view.phase in UNDER_WATER:
        words = dive_reasons.compare(comparison)
    else:
        words = turn_reasons.compare(comparison, split(search_of(view, comparison.seat), first, second))
    return f"{words} {NOT_EXACT}" if first.is_rough or second.is_rough else words


def _known_state(view: View, *moves: m.Move) -> State:
    """Return the position that the ranking judged, less any card that it only guessed the mover to hold."""
    seat = moves[0].seat
    state, (hand, _) = search_of(view, seat).state, view.known_cards(seat)
    for move in moves:
        hand = plus(hand, minus(_cards_shown(move), hand))
    player = state.players[seat]
    resting = minus(plus(player.hand, player.resting), hand)
    return state.with_player(seat, player._replace(hand=hand, resting=resting))


def _cards_shown(move: m.Move) -> tuple[str, ...]:
    match move:
        case m.Score(_, card) | m.Defend(_, card, False):
            return (card,)
    payment = move.payment if isinstance(move, PaidMove) else None
    return tuple([card for card in payment or () if card != TOKEN])


def _without_twins(view: View, ranking: list[RankedMove]) -> list[RankedMove]:
    """Keep the first of any sailings that leave the boats in the same places, whichever boat goes where."""
    kept: dict[object, RankedMove] = {}
    for each in ranking:
        key: object = each.move
        if isinstance(each.move, m.Sail):
            ends = zip(each.move.to, view.players[each.move.seat].boats, strict=True)
            key = tuple(sorted([place or str(boat) for place, boat in ends]))
        kept.setdefault(key, each)
    return list(kept.values())


def hint(view: View, seat: int) -> list[Advice]:
    """List the moves of a hint, best first. The reason against each other one is also the coach's."""
    best, *others = top = top_moves(view, seat)
    reasons = [_compare(view, best, top[:2][-1])]
    reasons += [f"{VERDICTS[each.grade]} the first. {_compare(view, best, each)}" for each in others]
    return [Advice(each.move, each.chance, each.grade, why) for each, why in zip(top, reasons, strict=True)]


def top_moves(view: View, seat: int) -> list[RankedMove]:
    """Return the first few of the ranking, passing over any move that is much like a better one."""
    top: list[RankedMove] = []
    for ranked in rank(view, seat):
        if len(top) < MOST_MOVES and not any(are_alike(view, ranked.move, each.move) for each in top):
            top.append(ranked)
    return top
