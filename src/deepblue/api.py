"""The public Python API."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from deepblue.core.english import seat_of, who
from deepblue.core.errors import SetupError
from deepblue.core.fields import Field
from deepblue.files import toml
from deepblue.records.header import Header, seats_for
from deepblue.records.history import History
from deepblue.records.reader import read, read_file
from deepblue.records.sets import edition_of
from deepblue.records.writer import write


class Game:
    """A game in progress. Make one with `start`, `load` or `from_record`; it saves nothing by itself."""

    def __init__(self, history: History) -> None:
        self._history = history

    @classmethod
    def start(
        cls,
        players: Sequence[str],
        *,
        seed: int,
        game: str | None = None,
        rules: str | None = None,
        scenario: str | None = None,
        variant: str | None = None,
        components: str | PathLike[str] | None = None,
    ) -> "Game":
        if isinstance(players, str) or type(seed) is not int:
            raise SetupError("Give the players as a list of names, and the seed as a whole number.")
        if not isinstance(components, str | PathLike | None):
            raise SetupError("Give the components as a built-in set's id, or as a path.")
        edition = edition_of(game, components)
        chosen = {"rules": rules, "scenario": scenario, "variant": variant}
        fields = tuple(Field(key, (value,)) for key, value in chosen.items() if value is not None)
        return cls(
            History(
                Header(edition.game, seed, seats_for(players), edition.fields + fields, edition.custom_set)
            )
        )

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        return cls(read_file(Path(path)).whole())

    @classmethod
    def from_record(cls, text: str) -> "Game":
        return cls(read(text).whole())

    @property
    def to_move(self) -> str | None:
        """The seat that the game is waiting for, such as "P2", or None once it is over."""
        asked = self._history.asked
        return None if asked is None else who(asked)

    @property
    def over(self) -> bool:
        return self._history.asked is None

    @property
    def components(self) -> dict[str, Any]:
        """The set in use, shaped like its TOML. Changing the dict does not change the game."""
        return toml.parse(self._history.header.edition.text)

    def legal_moves(self, seat: str | None = None) -> list[str]:
        """Every legal move once, without payment or luck: one seat's, or everyone's."""
        seats = self._history.seats if seat is None else [self._seat(seat)]
        return [self._history.write(move) for move in self._history.legal(seats)]

    def play(self, move: str) -> str:
        """Make a move and return its line of the record. A refused move changes nothing."""
        return self._history.line(self._history.play(*self._history.parse(move, self._history.seats)))

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """What a seat knows, as `replay --json --as` prints it. Without a seat, all hands show."""
        return self._history.as_json(None if seat is None else self._seat(seat))

    def record(self, *, luck: bool = True) -> str:
        return write(self._history, luck)

    def _seat(self, seat: str) -> int:
        return seat_of(seat, len(self._history.seats), SetupError)
