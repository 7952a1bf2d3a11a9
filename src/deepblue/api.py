"""The public Python API."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from deepblue.core import toml
from deepblue.core.bots import ask_bot, bot_rng, seats_to_ask
from deepblue.core.english import seat_of, who, with_names
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.games import checked_bot
from deepblue.core.luck import Luck
from deepblue.core.rules import HeaderField, SomeMove
from deepblue.records.history import Header, History
from deepblue.records.seats import seats_for
from deepblue.records.sets import edition_of
from deepblue.records.text import read, read_file, write


class Game:
    """A game in progress. Make one with `start`, `load` or `from_record`; it saves nothing by itself."""

    def __init__(self, history: History, declined: Sequence[int] = ()) -> None:
        self._history = history
        self._declined = tuple(declined)  # the seats that have declined since the last move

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
        """Set up a new game. The options are those of `deepblue play`."""
        if isinstance(players, str) or type(seed) is not int:
            raise SetupError("Give the players as a list of names, and the seed as a whole number.")
        if not isinstance(components, str | PathLike | None):
            raise SetupError("Give the components as a built-in set's id, or as a path.")
        edition = edition_of(game, components)
        chosen = {"rules": rules, "scenario": scenario, "variant": variant}
        fields = tuple(HeaderField(key, (value,)) for key, value in chosen.items() if value is not None)
        header = Header(edition.game, seed, seats_for(players), edition.fields + fields, edition.custom_set)
        return cls(History(header))

    @classmethod
    def load(cls, path: str | PathLike[str], at: int | None = None) -> "Game":
        """Read a game from a record's file. With `at`, stop after that move, even if a later line is bad."""
        if at is not None and (type(at) is not int or at < 0):
            raise SetupError("Give the move as a whole number, from 0.")
        reading = read_file(Path(path))
        return cls(reading.whole() if at is None else reading.first_moves(at))

    @classmethod
    def from_record(cls, text: str) -> "Game":
        """Read a game from a record's text."""
        return cls(read(text).whole())

    @property
    def to_move(self) -> str | None:
        """The seat that the game is waiting for, such as "P2", or None once it is over."""
        to_move = self._history.to_move
        return None if to_move is None else who(to_move)

    @property
    def to_ask(self) -> str | None:
        """The seat to ask next: each that may move out of turn and has not declined, and then `to_move`."""
        seats = seats_to_ask(self._history.rules, self._history.state)
        return next((who(seat) for seat in seats if seat not in self._declined), None)

    @property
    def over(self) -> bool:
        return self._history.to_move is None

    @property
    def components(self) -> dict[str, Any]:
        """The set in use, shaped like its TOML. Changing the dict does not change the game."""
        return toml.parse(self._history.header.edition.text)

    def legal_moves(self, seat: str | None = None) -> list[str]:
        """List every legal move once, without payment or luck: one seat's, or everyone's."""
        seats = self._history.seats if seat is None else [self._seat(seat)]
        return [self._history.write(move) for move in self._history.legal(seats)]

    def play(self, move: str) -> str:
        """Make a move and return its line of the record. A refused move changes nothing."""
        step = self._history.play(*self._history.parse(move, self._history.seats))
        self._declined = ()
        return self._history.line(step)

    def decline(self) -> None:
        """Pass over the seat in `to_ask` until a move is made. Nothing is recorded."""
        if (seat := self.to_ask) is None:
            raise IllegalMove("The game is over.")
        if seat == self.to_move:
            raise IllegalMove(f"{seat} must move, and cannot decline.")
        self._declined += (self._seat(seat),)

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """Return what a seat knows, as `replay --json --as` prints it. Without a seat, all hands show."""
        return self._history.as_json(None if seat is None else self._seat(seat))

    def record(self, *, luck: bool = True) -> str:
        """Return the game's record. Without `luck`, the luck and the result are left to the seed."""
        return write(self._history, luck)

    def copy(self) -> "Game":
        """Return an independent game in the same position, with the same luck to come."""
        return type(self)(self._history.copy(), self._declined)

    def sample(self, seat: str, seed: int) -> "Game":
        """Return a game that looks the same to `seat`, with its secrets and later luck drawn from `seed`."""
        if type(seed) is not int:
            raise SetupError("Give the seed as a whole number.")
        return type(self)(self._history.sample(self._seat(seat), seed))

    def undo(self) -> str:
        """Take back the last move, whatever it revealed, and return its line."""
        if not self._history.steps:
            raise IllegalMove("There is no move to take back.")
        self._declined = ()
        return self._history.line(self._history.undo())

    def suggest(self, seat: str | None = None, level: str | None = None) -> str | None:
        """Return a bot's move for a seat, with its payment, or None if the seat has no move or declines.

        The defaults are the seat to move and the game's strongest bot, which in Deep Blue is the expert.
        """
        history, rules = self._history, self._history.rules
        bot = rules.bots.bot(list(rules.bots.LEVELS)[-1] if level is None else checked_bot(rules, level))
        if (number := history.to_move if seat is None else self._seat(seat)) is None:
            return None
        rng = bot_rng(history.header.seed, number, len(history.steps))
        move = ask_bot(rules, history.state, bot, number, rng)
        return None if move is None else self._with_payment(move)

    def advice(self, seat: str | None = None) -> list[dict[str, Any]]:
        """List a seat's choices by what it knows, best first, each with its chance, verdict and reason.

        The first is what `suggest` plays. The default is the seat to move.
        """
        history, rules = self._history, self._history.rules
        if (number := history.to_move if seat is None else self._seat(seat)) is None:
            return []
        view = rules.view(history.state, [number])
        return [
            {
                "move": self._with_payment(move),
                "chance": chance,
                "verdict": grade.value,
                "reason": with_names(reason, history.names),
                "rough": is_rough,
                "gives_up": dict(gives_up) if gives_up else None,
            }
            for move, chance, grade, reason, is_rough, gives_up in rules.bots.advice(view, number)
        ]

    def win_chances(self) -> list[float]:
        """Return each seat's chance of winning, from public facts alone."""
        rules = self._history.rules
        return list(rules.bots.win_chances(rules.view(self._history.state, ())))

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __getstate__(self) -> tuple[str, type[Luck], *tuple[int, ...]]:
        return self.record(), self._history.luck_class, *self._declined

    def __setstate__(self, state: tuple[str, type[Luck], *tuple[int, ...]]) -> None:
        self._history = read(state[0]).whole()
        self._history.luck_class, self._declined = state[1], state[2:]

    def _with_payment(self, move: SomeMove) -> str:
        history = self._history
        return history.write(move, history.rules.play(history.state, move, Luck(0))[1])

    def _seat(self, seat: str) -> int:
        return seat_of(str(seat), len(self._history.seats), SetupError)


def history_of(game: Game) -> History:
    """Return the history behind a game, for this package's own layers. It is not public."""
    return game._history
