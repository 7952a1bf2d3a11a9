"""A position as plain data, for `replay --json`, the Python API, conditions and testers' bots."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from deepblue.core.english import who
from deepblue.core.positions import NULL, LazyTable, Shape
from deepblue.core.rules import Seats
from deepblue.games.deep_sea_diving.engine.pieces import Components
from deepblue.games.deep_sea_diving.engine.state import GENTLE, SHEET, State
from deepblue.games.deep_sea_diving.notation import FORMS, space_word


class _Table(NamedTuple):
    state: State
    names: Sequence[str]


_KEYS: dict[str, Callable[[_Table], Any]] = {
    "over": lambda table: table.state.ending is not None,
    "result": lambda table: table.state.ending and ("lost" if table.state.ending.lost else "home"),
    "score": lambda table: table.state.score,
    "players": lambda table: [
        {"name": name, "at": space_word(diver.at), "tokens": list(diver.tokens)}
        for name, diver in zip(table.names, table.state.divers, strict=True)
    ],
}
_FULL_KEYS: dict[str, Callable[[_Table], Any]] = _KEYS | {
    "turn": lambda table: who(table.state.turn),
    "rules": lambda table: table.state.rule_set,
    "variant": lambda table: "borrow-a-line" if table.state.borrowing else None,
    "face_up": lambda table: _face_up(table.state),
    "face_down": lambda table: _spaces(filter(table.state.is_face_down, table.state.components.board.steps)),
    "safe": lambda table: _spaces(table.state.safe),
    "raised": lambda table: _spaces(table.state.raised),
    "left": lambda table: {
        space_word(at): list(pile) for at, pile in sorted(table.state.left.items()) if pile
    },
    "spare": lambda table: list(table.state.spare),
    "spent": lambda table: list(table.state.spent),
}


def as_json(state: State, names: Sequence[str], viewers: Seats, full: bool = False) -> dict[str, Any]:
    """Return the position, which is the same for every seat."""
    return LazyTable(_FULL_KEYS if full else _KEYS, _Table(state, names)).as_dict()


def position(state: State, names: Sequence[str]) -> LazyTable:
    return LazyTable(_FULL_KEYS, _Table(state, names))


def shape(components: Components, seats: int) -> dict[str, Shape]:
    space = tuple(_spaces(components.board.steps))
    tokens: Shape = [tuple(dict.fromkeys((*components.air, *components.equipment)))]
    seat, card = tuple(map(who, range(seats))), (*components.dangers, *components.treasures)
    small_words = ("to", "with", "from", "->", *"123456789")
    return {
        "last_move": [(*seat, *FORMS, *small_words, *space, *card, *components.air, *components.equipment)],
        "over": bool,
        "result": ("home", "lost", NULL),
        "score": int,
        "players": [{"name": str, "at": space, "tokens": tokens}],
        "turn": seat,
        "rules": (SHEET, GENTLE),
        "variant": ("borrow-a-line", NULL),
        "face_up": dict.fromkeys(space, card),
        **{key: [space] for key in ("face_down", "safe", "raised")},
        "left": dict.fromkeys(space, tokens),
        "spare": tokens,
        "spent": tokens,
    }


def _face_up(state: State) -> dict[str, str]:
    dangers = dict(state.dangers)
    cards = {space: dangers[spot] for space, spot in state.components.board.spots.items() if spot in dangers}
    cards.update(state.treasures)
    return {space_word(space): card for space, card in sorted(cards.items())}


def _spaces(spaces: Iterable[int]) -> list[str]:
    return list(map(space_word, sorted(spaces)))
