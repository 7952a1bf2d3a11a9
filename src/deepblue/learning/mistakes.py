"""The mistakes that people made in their finished games, as puzzles, and how each new try went."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from pydantic import BaseModel, PositiveInt, TypeAdapter

from deepblue.core.english import counted, listed
from deepblue.core.errors import DeepBlueError, FileError
from deepblue.core.games import DEFAULT_GAME
from deepblue.core.rules import Grade
from deepblue.learning.puzzles import Puzzle, graded
from deepblue.records.history import History
from deepblue.records.seats import folded
from deepblue.records.text import read_file
from deepblue.shell.progress import Journal
from deepblue.shell.saved_games import SavedGame, saved_games

ENOUGH = 10  # mistakes for one sitting, after which no further game is judged


class _Judged(BaseModel):
    file: str  # its date and path
    mistakes: dict[str, PositiveInt]  # each one's key, and the number of its move


class _Tried(BaseModel):
    mistake: str
    day: date
    right: bool


_FACT: TypeAdapter[_Judged | _Tried] = TypeAdapter(_Judged | _Tried)


class Notebook:
    """The facts that were stored when it was opened, and those added since."""

    def __init__(self) -> None:
        self.judged: dict[str, dict[str, int]] = {}
        self.done: set[str] = set()
        self._missed_on: dict[str, date] = {}
        self._journal = Journal("mistakes.jsonl", _FACT)
        for fact in self._journal.read():
            self._learn(fact)

    def is_due(self, mistake: str) -> bool:
        """Return whether a mistake is to be asked: it is not done, and was not missed today."""
        return mistake not in self.done and self._missed_on.get(mistake) != today()

    def add_game(self, file: str, mistakes: dict[str, int]) -> None:
        with suppress(FileError):  # it will only be judged again
            self._add(_Judged(file=file, mistakes=mistakes))

    def add_try(self, mistake: str, is_right: bool) -> None:
        """Store a try, or raise `FileError`. Only the day's first counts, since it shows the answer."""
        if self.is_due(mistake):
            self._add(_Tried(mistake=mistake, day=today(), right=is_right))

    def _learn(self, fact: _Judged | _Tried) -> None:
        if isinstance(fact, _Judged):
            self.judged[fact.file] = fact.mistakes
        elif fact.right:
            self.done.add(fact.mistake)
        else:
            self._missed_on[fact.mistake] = fact.day

    def _add(self, fact: _Judged | _Tried) -> None:
        self._learn(fact)
        self._journal.add(fact)


def today() -> date:
    return date.today()


class Mistake(NamedTuple):
    """A move of a finished game, to be asked again with only what its player knew."""

    game: History
    number: int  # of the move
    key: str
    place: str = ""  # among those of the sitting, such as "2 of 7"

    @property
    def title(self) -> str:
        return f"mistake {self.place}"

    def open(self) -> Puzzle:
        game, move = self.game.first_moves(self.number - 1), self.game.steps[self.number - 1].move
        view = game.rules.view(game.state, [move.seat])
        return Puzzle(game, view, f"Mistake {self.place}, move {self.number}", self._remember, earlier=move)

    def _remember(self, is_right: bool) -> str:
        notebook = Notebook()
        try:
            notebook.add_try(self.key, is_right)
        except FileError as error:
            return str(error)
        return "This one is done." if self.key in notebook.done else "This one will come back another day."


class Judging(NamedTuple):
    """How far the judging of one game has come."""

    players: str
    move: int
    moves: int


class MistakeFinder:
    """Finds one person's mistakes that are due: in one game, or else in the saved games, the latest first."""

    def __init__(self, history: History | None, player: str) -> None:
        self._game, self._player, self._notebook = history, folded(player), Notebook()
        self._due: dict[str, Mistake] = {}
        self._keys: set[str] = set()  # of all that were found, due or not
        self._games = 0
        self.judging: Judging | None = None  # the latest move that was judged
        self.is_done = False

    @property
    def mistakes(self) -> list[Mistake]:
        due = self._due.values()
        return [mistake._replace(place=f"{place} of {len(due)}") for place, mistake in enumerate(due, 1)]

    def search(self) -> Iterator[Judging]:
        """Find the mistakes, which takes seconds for a new game. Yield after each move that is judged."""
        if not self._game:
            for saved in _finished_saves():
                if self._player in map(folded, saved.people):
                    yield from self._search_file(saved)
        elif self._game.to_move is None:
            self._take(self._game, (yield from self._judge(self._game)))
        self.is_done = True

    def _search_file(self, saved: SavedGame) -> Iterator[Judging]:
        file = ascii(f"{saved.modified} {saved.path}")
        found = self._notebook.judged.get(file)
        if found is None and len(self._due) >= ENOUGH:
            return
        if found is not None and self._notebook.done.issuperset(found):
            self._take(None, found)  # with no need to replay it
            return
        try:
            game = read_file(saved.path).whole()
        except DeepBlueError:
            return
        if game.to_move is None:
            if found is None:
                found = yield from self._judge(game)
                self._notebook.add_game(file, found)
            self._take(game, found)

    def _take(self, game: History | None, found: dict[str, int]) -> None:
        self._games += 1
        for key, number in found.items():
            if not game:
                self._keys.add(key)
            # A damaged notebook could name any move.
            elif game.identity(number) == key and folded(game.steps[:number][-1].by.name) == self._player:
                self._keys.add(key)
                if self._notebook.is_due(key):
                    self._due.setdefault(key, Mistake(game, number, key))

    def _judge(self, game: History) -> Generator[Judging, None, dict[str, int]]:
        """Return the moves of the people's mistakes by key, the worst first.

        A poor payment is none here, nor is a card played out of turn.
        """
        rules, sizes = game.rules, {}
        for number, step in enumerate(game.steps, 1):
            seat = step.seat
            if step.by.bot or seat != rules.to_move(step.before):
                continue
            if len(rules.legal(step.before, seat)) > 1:
                self.judging = Judging(listed(game.names), number, len(game.steps))
                yield self.judging
                played = graded(rules.view(step.before, [seat]), step.move)
                if played.grade is Grade.MISTAKE:
                    sizes[number] = played.size
        return {game.identity(number): number for number in sorted(sizes, key=lambda number: -sizes[number])}

    def why_none(self) -> str:
        """Say why the search found nothing to ask."""
        if self._game and not self._games:
            return "This game is not over. Its mistakes can be tried again once it is."
        if not self._games:
            return "You have no finished game of Deep Blue yet. Finish one, and its mistakes will be here."
        where = "this game" if self._game else f"your {counted(self._games, 'finished game')}"
        if waiting := len(self._keys - self._notebook.done):
            return f"That is all for today. {counted(waiting, 'mistake')} will come back another day."
        if self._keys:
            return f"You have put right every mistake in {where}. Play another, or try the puzzles."
        return f"You made no mistake to try again in {where}. The puzzles may be more of a test."


def people_to_ask(history: History | None) -> list[str]:
    """List the people who played this game, or else any finished one, the latest first."""
    if history:
        return list(dict.fromkeys(step.by.name for step in history.steps if not step.by.bot))
    names = [name for saved in _finished_saves() for name in saved.people]
    spellings = {folded(name): name for name in reversed(names)}
    return [spellings[key] for key in dict.fromkeys(map(folded, names))]


def _finished_saves() -> Iterator[SavedGame]:
    return (
        each for each in saved_games() if each.finished and each.game == DEFAULT_GAME and not each.is_test
    )
