"""What has been achieved here: lessons, puzzles and every try at a challenge, kept in a journal.

So two programs can write at once, a killed one loses nothing that it had stored, and damage costs only the
lines that it touches.
"""

import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Generic, Literal, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    Field,
    PositiveInt,
    TypeAdapter,
    ValidationError,
    field_validator,
)

from deepblue.core.errors import DeepBlueError, FileError
from deepblue.core.files import cause, home, read_bytes, short_path, split_lines
from deepblue.core.games import DEFAULT_GAME
from deepblue.records.history import CHALLENGE, History
from deepblue.records.parts import annotated
from deepblue.records.seats import BOT_SUFFIX, checked_name, folded
from deepblue.records.text import read_file
from deepblue.shell.saved_games import saved_games
from deepblue.shell.settings import Settings, stored_settings
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table

MAX_BYTES = 100_000_000

Fact = TypeVar("Fact")

UNNAMED = "Player 1"
AIDS = {"coach on": "the coach", "open-hands on": "open hands"}  # besides hints


class Journal(Generic[Fact]):
    """One such file in the player's folder."""

    def __init__(self, name: str, shape: TypeAdapter[Fact]) -> None:
        self.path, self._shape = home() / name, shape
        self.damage = ""  # what was wrong at the last reading

    def read(self) -> list[Fact]:
        """Return the facts that can be read, the oldest first."""
        facts, self.damage = [], ""
        try:
            data = read_bytes(self.path, MAX_BYTES) if os.path.lexists(self.path) else b""
        except FileError as error:
            data, self.damage = b"", str(error)
        for number, line in enumerate(split_lines(data.decode(errors="replace")), 1):
            try:
                facts += [self._shape.validate_json(line)] if line.strip() else []
            except ValidationError:
                self.damage = f"{short_path(self.path)}:{number}: This line is damaged. The rest is used."
        return facts

    def add(self, fact: Fact) -> None:
        """Store a fact, or raise `FileError`."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                # The line break comes first, so that a line that was cut short cannot spoil this one.
                file.write(b"\n" + self._shape.dump_json(fact, exclude_none=True))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise FileError(f"Cannot store this in {short_path(self.path)}: {cause(error)}.") from error


class Result(BaseModel, frozen=True):
    """How a try ended, for the best of its people."""

    place: PositiveInt
    vp: int
    stars: tuple[int, ...] = ()  # the win is 0, and the feats follow
    aids: tuple[str, ...] = ()
    dives: str = ""  # a mark for how each dive went


class Rating(BaseModel, frozen=True):
    """What the review made of a try."""

    accuracy: str
    luck: str


class Try(BaseModel, frozen=True):
    """One game at a challenge. It is stored again as more becomes known, and what was stored first stands."""

    id: str
    challenge: str
    names: tuple[str, ...] = Field(min_length=1)
    began: AwareDatetime | None = None  # by the local clock; None if that was on another machine
    result: Result | None = None
    rating: Rating | None = None

    @field_validator("names")
    @classmethod
    def _are_names(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(checked_name(name, names[:number]) for number, name in enumerate(names))
        except DeepBlueError as error:
            raise ValueError from error

    @classmethod
    def of(cls, history: History) -> "Try | None":
        """Return the try that a game says it is, if it says so."""
        names = tuple(seat.name for seat in history.header.seats if not seat.name.endswith(BOT_SUFFIX))
        match "".join(history.annotations(CHALLENGE)[:1]).split():
            case [challenge, key] if names:
                return cls.model_construct(id=key, challenge=challenge, names=names)
        return None

    def is_by(self, names: Sequence[str]) -> bool:
        """Return whether any of these people took part."""
        return not set(map(folded, names)).isdisjoint(map(folded, self.names))

    def saved_game(self) -> Path | None:
        """Return the latest save of this try that can be read and is no branch, wherever it is kept."""
        for saved in saved_games():
            if f"{self.challenge} {self.id}" in annotated(saved.notes, CHALLENGE) and not saved.is_branch:
                with suppress(DeepBlueError):
                    read_file(saved.path).whole()
                    return saved.path
        return None


class Done(BaseModel, frozen=True):
    """A lesson that was finished, or a puzzle that was solved."""

    done: Literal["lessons", "puzzles"]
    key: str


_SHAPE: TypeAdapter[Try | Done] = TypeAdapter(Try | Done)


class Progress:
    """All that is in `progress.jsonl`."""

    def __init__(self) -> None:
        self._journal = Journal("progress.jsonl", _SHAPE)
        self.tries: dict[str, Try] = {}  # in the order that they began
        self.done: dict[str, set[str]] = {"lessons": set(), "puzzles": set()}
        for fact in self._journal.read():
            if isinstance(fact, Done):
                self.done[fact.done].add(fact.key)
            else:
                self._learn(fact)
        self.warning, self._failure = self._journal.damage, ""
        self._move_from_settings()

    def _move_from_settings(self) -> None:
        """Take over the lessons and puzzles that earlier releases kept in the settings."""
        extra = stored_settings()
        for kind in ("lessons", "puzzles"):
            if isinstance(keys := extra.get(kind), list):
                for key in keys:
                    self.finish(kind, str(key).strip().lower())
                if not self._failure:
                    Settings.update(**{kind: None})

    def finish(self, kind: Literal["lessons", "puzzles"], key: str) -> None:
        """Note a lesson or a puzzle as done. A failure sets `warning`."""
        if key not in self.done[kind]:
            self.done[kind].add(key)
            self._add(Done(done=kind, key=key))

    def _add(self, fact: Try | Done) -> None:
        try:
            self._journal.add(fact)
        except FileError as error:
            self.warning = self._failure = str(error)

    def at(self, challenge: str, names: Sequence[str]) -> list[Try]:
        """List the tries at a challenge in which any of these people took part."""
        return [each for each in self.tries.values() if each.challenge == challenge and each.is_by(names)]

    def begin(self, challenge: str, game: NewGame) -> Table:
        """Note a new try, and open its game. The note comes first, so that no deal is seen without one."""
        game.check()
        names = tuple(seat.name for seat in game.seats if not seat.bot)
        self.store(new := Try(id=secrets.token_hex(4), challenge=challenge, names=names, began=now()))
        notes = (*game.notes, f"@{CHALLENGE} {challenge} {new.id}")
        table = replace(game, notes=notes).begin()
        assert table.save
        table.save.notice = self._failure
        return table

    def recover(self, challenge: str) -> None:
        """Note any try at a challenge that has a saved game, but could not be stored when it began."""
        for saved in saved_games():
            words = "".join(annotated(saved.notes, CHALLENGE)[:1]).split()
            if words[:-1] == [challenge] and words[-1] not in self.tries:
                with suppress(DeepBlueError):
                    if found := Try.of(read_file(saved.path).whole()):
                        began = datetime.fromtimestamp(saved.modified).astimezone()
                        self.store(found.model_copy(update={"began": began}))

    def store(self, news: Try) -> Try:
        """Store what is new about a try, and return all that is known of it. A failure sets `warning`."""
        before = self.tries.get(news.id)
        if (known := self._learn(news)) != before:
            self._add(known)
        return known

    def _learn(self, news: Try) -> Try:
        known = self.tries.get(news.id, news)
        if news.result and not known.result:  # it names only those for whom the game counts
            known = known.model_copy(update={"result": news.result, "names": news.names})
        self.tries[news.id] = known.model_copy(update={"rating": known.rating or news.rating})
        return self.tries[news.id]


def last_players(kind: str, most: int) -> tuple[str, ...]:
    """Return the people of the latest try at this kind of challenge, or else at any, or of the last game."""
    tries = list(Progress().tries.values())
    if latest := [each for each in tries if each.challenge.startswith(kind)] or tries:
        return latest[-1].names[:most]
    return tuple(seat.name for seat in NewGame(DEFAULT_GAME).as_last_time().seats if not seat.bot)[:most]


def aids_used(history: History) -> tuple[str, ...]:
    """List the kinds of help that people had at any time in a game."""
    turned_on = [aid for option, aid in AIDS.items() if option in history.annotations("option")]
    return ("hints", *turned_on) if history.annotations("hinted") else tuple(turned_on)


def now() -> datetime:
    """Return the local time, with its zone."""
    return datetime.now().astimezone()
