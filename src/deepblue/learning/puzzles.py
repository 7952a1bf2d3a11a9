"""Puzzles: positions that take one move as an answer. Each is a record in `data/puzzles` that ends in it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

from deepblue.adviser.guess import likely_state
from deepblue.adviser.ranking import RankedMove, judge, rank
from deepblue.adviser.reasons import reason
from deepblue.adviser.search import with_payments
from deepblue.core.english import quoted, upper_first, who
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.files import DATA, read_text
from deepblue.core.piles import plus
from deepblue.core.rules import Grade
from deepblue.engine.collect import ends_the_game
from deepblue.engine.moves import Move, Sail, unpaid
from deepblue.engine.state import Memory, Phase, State
from deepblue.engine.view import View, view
from deepblue.engine.words import phrase
from deepblue.records.history import History
from deepblue.records.parts import MAX_BYTES, annotated
from deepblue.records.text import read
from deepblue.shell.progress import Progress
from deepblue.shell.table import Table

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

FOLDER = DATA / "puzzles"
LEVELS = ("easy", "medium", "hard")
# A theme is the question that a puzzle raises. The answer to "rest" may be not to.
THEMES = {
    "dive": "Diving",
    "last-dive": "The last dive",
    "rush": "Rushing",
    "sail": "Sailing",
    "hire": "Hiring",
    "rest": "Resting",
}


def game_of(record: str) -> History:
    return read(record).whole()


def open_view(state: State) -> View:
    """Return a view in which every hand is common knowledge, so that the adviser need guess none."""
    players = [
        player._replace(memory=Memory(plus(player.hand, player.resting + player.played), player.hand))
        for player in state.players
    ]
    return view(state._replace(players=tuple(players)), range(len(players)))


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
        game: History,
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

    def _feedback(self, answer: RankedMove) -> Feedback:
        view, is_right = self.view, answer.grade in RIGHT
        best, *rest = rank(view, self.seat)
        earlier = graded(view, self._earlier) if self._earlier else None
        wrong = list(islice(_wrong_moves(view, rest), WRONG_MOVES_SHOWN))
        if is_right:
            verdict = f"Right: {self._phrase(answer)}."
            why = reason(view, answer.move, (earlier or next(iter(wrong), answer)).move)
        else:
            verdict = f"Not quite. It is better to {self._phrase(best)}."
            why = reason(view, best.move, answer.move)
        progress = [self._progress(earlier, answer) if earlier else "", self._remember(is_right)]
        paragraphs = [why, self._note, " ".join(filter(None, progress))]

        marked = [(each, "") for each in (best, *wrong)]
        marked += [(earlier, "then")] if earlier else []
        lines = {
            label: ComparedMove(label, each.chance, each.grade, mark)
            for each, mark in (*marked, (answer, "you"))
            for label in [upper_first(self._phrase(each))]
        }
        moves = sorted(lines.values(), key=lambda line: -line.chance)
        return Feedback(is_right, verdict, [*filter(None, paragraphs)], moves)

    def _progress(self, earlier: RankedMove, answer: RankedMove) -> str:
        """Say how an answer compares with the move of the real game."""
        if self._phrase(earlier) == self._phrase(answer):
            return "That is the move that you made in the game."
        gain = answer.chance - earlier.chance
        is_better = answer.grade in RIGHT or gain >= 0.01
        how = "better" if is_better else "worse" if gain <= -0.01 else "much the same"
        return f"In the game you chose to {self._phrase(earlier)}, and this is {how}."

    def _phrase(self, ranked: RankedMove) -> str:
        return phrase(self.view, unpaid(ranked.move))


def graded(view: View, move: Move) -> RankedMove:
    """Grade a move as if it were well paid for, since a puzzle asks for the move and not for its payment."""
    ways = dict.fromkeys([*with_payments(likely_state(view), move), move])
    judgments = filter(None, (judge(view, way) for way in ways))
    return max((judgment.played for judgment in judgments), key=lambda played: played.chance)


def _wrong_moves(view: View, ranking: list[RankedMove]) -> Iterator[RankedMove]:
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


class PuzzleFile(NamedTuple):
    """A puzzle's place in the list, its words, and its record."""

    number: int
    key: str  # what progress is kept by
    path: Path
    title: str
    level: str
    theme: str
    question: str
    note: str

    def position(self) -> tuple[History, Move]:
        """Return the game up to the question, and the answer."""
        game = game_of(read_text(self.path, MAX_BYTES))
        return game, game.undo().move

    def open(self) -> Puzzle:
        game, _ = self.position()
        heading = f"Puzzle {self.number}"
        return Puzzle(game, open_view(game.state), heading, self._remember, self.question, self.note)

    def _remember(self, is_right: bool) -> str:
        progress = Progress()
        if is_right:
            progress.finish("puzzles", self.key)
        return progress.warning


def list_puzzles() -> list[PuzzleFile]:
    """List the puzzles by number."""
    puzzles = []
    for path in FOLDER.glob("*.txt"):
        lines, (number, _, key) = read_text(path, MAX_BYTES).splitlines(), path.stem.partition("-")
        words = (" ".join(annotated(lines, word)) for word in ("puzzle", "level", "theme", "ask", "why"))
        puzzles.append(PuzzleFile(int(number), key, path, *words))
    return sorted(puzzles)


def of_theme(puzzles: Sequence[PuzzleFile], theme: str | None) -> list[PuzzleFile]:
    """Return the puzzles of one theme, or else all, from easy to hard."""
    chosen = [puzzle for puzzle in puzzles if theme in (None, puzzle.theme)]
    return sorted(chosen, key=lambda puzzle: LEVELS.index(puzzle.level))


def puzzles_from(word: str, theme: str | None = None) -> list[PuzzleFile]:
    """Return the puzzle with this number and those that follow it in its list, or raise `SetupError`."""
    puzzles = list_puzzles()
    listed = of_theme(puzzles, theme) if theme else puzzles
    for place, puzzle in enumerate(listed):
        if str(puzzle.number) == word:
            return listed[place:]
    if theme:
        numbers = ", ".join(str(puzzle.number) for puzzle in sorted(listed))
        raise SetupError(f"The theme {theme} has no puzzle {quoted(word)}. It has {numbers}.")
    raise SetupError(f"There is no puzzle {quoted(word)}. They go from 1 to {len(puzzles)}.")
