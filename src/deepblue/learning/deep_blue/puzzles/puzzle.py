"""One position that takes a move as an answer, and has the adviser judge it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, Protocol

from deepblue.core.english import upper_first, who
from deepblue.core.errors import IllegalMove
from deepblue.core.judgment import Grade, RankedMove
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.outcomes import with_payments
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.moves import Move, Sail, unpaid
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.advice import phrase
from deepblue.learning.deep_blue.puzzles.position import Game
from deepblue.table.table import Table

RIGHT = (Grade.BEST, Grade.GOOD)
WRONG_MOVES_SHOWN = 2
QUESTIONS = {
    Phase.ACTION: "What is your best move?",
    Phase.TAKE: "Which card do you take?",
    Phase.ANCHOR: "Where do you anchor?",
    Phase.RUSH: "Do you rush in, or stay?",
    Phase.DRAW: "Draw or stop?",
    Phase.HAZARD: "How do you answer this hazard?",
}


class PuzzleSource(Protocol):
    """A puzzle that is not open yet: one of the collection, or a player's own mistake."""

    @property
    def title(self) -> str: ...

    def open(self) -> "Puzzle": ...


class ComparedMove(NamedTuple):
    """One line of the comparison that follows an answer."""

    label: str
    chance: float
    grade: Grade
    mark: str  # "you" for the answer, and "then" for the move of the real game


class Feedback(NamedTuple):
    """What a player is told about an answer."""

    is_right: bool
    verdict: str
    paragraphs: list[str]
    moves: list[ComparedMove]


class Puzzle:
    """A `Playable` that stays in one position, and takes a move as an answer without making it."""

    def __init__(
        self,
        game: Game,
        view: View,
        heading: str,
        remember: Callable[[bool], str],
        question: str = "",
        note: str = "",
        earlier: Move | None = None,
    ) -> None:
        """`view` is what the adviser may know, and says whose hands show.

        `remember` stores whether an answer was right, and returns what to add to the feedback. A `note`
        follows any answer. `earlier` is the move that was made here in a real game.
        """
        assert game.to_move is not None
        self.view, self.seat, self.heading = view, game.to_move, heading
        self.question = question or _question(view, self.seat)
        self._remember, self._note, self._earlier = remember, note, earlier
        self.table = table = Table(game)
        table.options = table.options._replace(open_hands=len(view.secrets) > 1, open_scores=True)
        table.scripted = set(game.seats) - {self.seat}
        self.log = table.log
        self.feedback: Feedback | None = None

    def play(self, *moves: Move) -> None:
        """Take a move as the answer, or raise `IllegalMove` if the rules refuse it."""
        [move] = moves
        if refusal := self.table.history.refusal(move):
            raise IllegalMove(refusal)
        if move.seat != self.seat:
            raise IllegalMove(f"The question is what {who(self.seat)} should do.")
        self.feedback = self._feedback(graded(self.view, move))

    def toggle_hold(self, seat: int, card: str) -> None:
        raise IllegalMove("A puzzle is a single move, so there is no need to hold a card.")

    def _feedback(self, answer: RankedMove[Move]) -> Feedback:
        view, is_right = self.view, answer.grade in RIGHT
        best, *rest = bots.rank(view, self.seat)
        earlier = graded(view, self._earlier) if self._earlier else None
        wrong = list(islice(_wrong_moves(view, rest), WRONG_MOVES_SHOWN))
        if is_right:
            verdict = f"Right: {self._phrase(answer)}."
            reason = bots.reason(view, answer.move, (earlier or next(iter(wrong), answer)).move)
        else:
            verdict = f"Not quite. It is better to {self._phrase(best)}."
            reason = bots.reason(view, best.move, answer.move)
        progress = [self._progress(earlier, answer) if earlier else "", self._remember(is_right)]
        paragraphs = [reason, self._note, " ".join(filter(None, progress))]

        marked = [(each, "") for each in (best, *wrong)]
        marked += [(earlier, "then")] if earlier else []
        lines = {
            label: ComparedMove(label, each.chance, each.grade, mark)
            for each, mark in (*marked, (answer, "you"))
            for label in [upper_first(self._phrase(each))]
        }
        moves = sorted(lines.values(), key=lambda line: -line.chance)
        return Feedback(is_right, verdict, [*filter(None, paragraphs)], moves)

    def _progress(self, earlier: RankedMove[Move], answer: RankedMove[Move]) -> str:
        """Say how an answer compares with the move of the real game."""
        if self._phrase(earlier) == self._phrase(answer):
            return "That is the move that you made in the game."
        gain = round((earlier.loss or 0) - (answer.loss or 0), 1)
        if answer.loss is not None and abs(gain) >= 0.5:
            how = f"about {abs(gain):.1f} VP {'better' if gain > 0 else 'worse'}"
        elif abs(more := answer.chance - earlier.chance) >= 0.01:
            how = "better" if more > 0 else "worse"
        else:
            how = "much the same"
        return f"In the game you chose to {self._phrase(earlier)}, and this is {how}."

    def _phrase(self, ranked: RankedMove[Move]) -> str:
        return phrase(self.view, unpaid(ranked.move))


def graded(view: View, move: Move) -> RankedMove[Move]:
    """Grade a move as if it were well paid for, since a puzzle asks for the move and not for its payment."""
    ways = dict.fromkeys([*with_payments(likely_state(view), move), move])
    judgments = filter(None, (bots.judge(view, way) for way in ways))
    return max((judgment.played for judgment in judgments), key=lambda played: played.chance)


def _wrong_moves(view: View, ranking: list[RankedMove[Move]]) -> Iterator[RankedMove[Move]]:
    """Yield the wrong moves, best first, but only one sailing, or they might all be sailings."""
    has_sailed = False
    for each in ranking:
        is_sailing = isinstance(each.move, Sail)
        if each.grade in RIGHT or (is_sailing and has_sailed):
            continue
        if (well_paid := graded(view, each.move)).grade not in RIGHT:
            has_sailed |= is_sailing
            yield well_paid


def standing(view: View, seat: int) -> str:
    """Return a seat's lead over its best rival, such as "4 VP behind"."""
    chests = [player.paid_out for player in view.players]
    lead = chests.pop(seat) - max(chests)
    return f"{abs(lead)} VP {'ahead' if lead > 0 else 'behind'}" if lead else "level on VP"


def _question(view: View, seat: int) -> str:
    stage = ""
    if dive := view.dive:
        stage = f" before {'the last' if ends_the_game(view, dive.tile) else 'this'} dive"
    return f"You are {who(seat)}, {standing(view, seat)}{stage}. {QUESTIONS[view.phase]}"
