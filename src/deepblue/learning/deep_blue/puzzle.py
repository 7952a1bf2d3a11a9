"""Puzzles. Each is a record in `data/puzzles` whose last move is the answer."""

from pathlib import Path
from typing import NamedTuple, cast

from deepblue.core.english import listed, quoted, upper_first
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.files.data import DATA
from deepblue.files.text import read_text
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.dives.stakes import Stakes, diver_with, leader_stakes
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Anchor, Draw, Lead, Move, Stop
from deepblue.games.deep_blue.engine.pieces import CENTER, Components
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.state import Phase, State, spots_held
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import odds
from deepblue.records.history import History, annotated
from deepblue.records.parts import MAX_BYTES
from deepblue.records.reader import read_file
from deepblue.settings import Settings
from deepblue.table.table import Table


class PuzzleFile(NamedTuple):
    """A puzzle's place in the list, its words, and its record."""

    number: int
    key: str  # what the settings remember it by
    title: str
    level: str
    question: str
    explanation: str
    path: Path


class ChoiceValue(NamedTuple):
    """What one of a puzzle's choices is worth."""

    move: Move
    label: str
    value: float
    figure: str  # the value as it is shown


def list_puzzles() -> list[PuzzleFile]:
    """List the puzzles, from easy to hard."""
    puzzles = []
    for number, path in enumerate(sorted((DATA / "puzzles").glob("*.txt")), 1):
        lines = read_text(path, MAX_BYTES).splitlines()
        title, level, ask, why = (annotated(lines, word)[0] for word in ("puzzle", "level", "ask", "why"))
        puzzles.append(PuzzleFile(number, path.stem.partition("-")[2], title, level, ask, why, path))
    return puzzles


def find_puzzle(word: str) -> PuzzleFile:
    """Return the puzzle with this number, or raise `SetupError`."""
    by_number = {str(puzzle.number): puzzle for puzzle in list_puzzles()}
    if word not in by_number:
        raise SetupError(f"There is no puzzle {quoted(word)}. They go from 1 to {len(by_number)}.")
    return by_number[word]


class Puzzle:
    """A `Playable` that stays in one position, and takes a move as an answer without making it."""

    def __init__(self, puzzle_file: PuzzleFile) -> None:
        record = cast("History[Components, State, View, Move, Event]", read_file(puzzle_file.path).whole())
        self.history, self.rules = record.first_moves(len(record.steps) - 1), record.rules
        self.puzzle_file, self.answer = puzzle_file, record.steps[-1].move
        self.table = table = Table(self.history)
        table.options = table.options._replace(open_hands=True, open_scores=True)
        table.scripted = set(self.history.seats) - {self.answer.seat}
        self.view, self.log = table.view, table.log
        self.attempt: Move | None = None

    @property
    def next_puzzle(self) -> PuzzleFile | None:
        return next(iter(list_puzzles()[self.puzzle_file.number :]), None)

    @property
    def choices(self) -> list[Move]:
        """The moves that the puzzle asks about. On a turn, those are only its dives."""
        legal = self.history.legal([self.answer.seat])
        return [move for move in legal if isinstance(move, Lead) or self.view.phase is not Phase.ACTION]

    @property
    def is_solved(self) -> bool:
        return self.attempt == self.answer

    def play(self, *moves: Move) -> None:
        """Take a move as the answer, or raise `IllegalMove` if it is none of the choices."""
        [move] = moves
        if move not in self.choices:
            ways = listed([self.rules.words.phrase(self.view, choice) for choice in self.choices], "or")
            raise IllegalMove(self.history.refusal(move) or f"In this puzzle, you {ways}.")
        self.attempt = move
        if self.is_solved:
            Settings.update(puzzles=sorted({*Settings.load().puzzles, self.puzzle_file.key}))

    def toggle_hold(self, seat: int, card: str) -> None:
        raise IllegalMove("A puzzle is a single move, so there is no need to hold a card.")

    def verdict(self) -> str:
        """Say whether the attempt was right, and what the answer is."""
        best = self.rules.words.phrase(self.view, self.answer)
        return f"Right: {best}." if self.is_solved else f"Not quite. It is better to {best}."

    def worths(self) -> tuple[str, list[ChoiceValue]]:
        """Return what the choices are measured by, and what each is worth, the best first."""
        view, choices = self.view, self.choices
        points = [_average_vp(view, move) for move in choices]
        if None in points:
            measure, form = "Your chance of winning", "{:.0%}"
            values = [_chance_of_winning(view, move) for move in choices]
        else:
            measure, form = "What the dive pays you, on average", "{:.1f} VP"
            values = cast(list[float], points)
        worths = [
            ChoiceValue(move, upper_first(self.rules.words.phrase(view, move)), value, form.format(value))
            for move, value in zip(choices, values, strict=True)
        ]
        return measure, sorted(worths, key=lambda worth: -worth.value)


def _chance_of_winning(view: View, move: Move) -> float:
    judgment = bots.judge(view, move)
    assert judgment
    return judgment.played.chance


def _average_vp(view: View, move: Move) -> float | None:
    """Return a move's exact worth in VP, or None where VP are not the measure, as in the last dive."""
    boats, dive = view.players[move.seat].boats, view.dive
    if isinstance(move, Anchor):
        site = boats[view.anchoring[0]].place
        tile = view.components.tiles[view.tiles[site]]
        spots = spots_held(boats, site) + (() if move.spot == CENTER else (move.spot,))
        scenario = scenario_at(tile, view.scenario)
        leader = diver_with(view.components, scenario, (), spots, view.secrets[move.seat].hand)
        return float(odds(Stakes(view.bag, (), scenario.gems_per_draw, (leader,), (tile.bonus,))).draw or 0)
    if isinstance(move, Draw | Stop) and dive and not ends_the_game(view, dive.tile):
        exact = odds(leader_stakes(view, dive))
        return float(exact.stop if isinstance(move, Stop) else exact.draw or 0)
    return None
