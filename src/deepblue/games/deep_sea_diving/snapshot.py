"""A position as plain data, for `replay --json`, the Python API and testers' bots."""

from collections.abc import Sequence
from typing import Any

from deepblue.core.english import who
from deepblue.core.rules import Seats
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.notation import space_word


def as_json(state: State, names: Sequence[str], viewers: Seats, full: bool = False) -> dict[str, Any]:
    """Return the position, which is the same for every seat."""
    return {
        "over": state.ending is not None,
        "result": state.ending and ("lost" if state.ending.lost else "home"),
        "score": state.score,
        "players": [
            {"name": name, "at": space_word(diver.at), "tokens": list(diver.tokens)}
            for name, diver in zip(names, state.divers, strict=True)
        ],
    } | (_table(state) if full else {})


def _table(state: State) -> dict[str, Any]:
    """Return the rest of what a person at the table sees or could remember."""
    board = state.components.board
    dangers = dict(state.dangers)
    face_up = {space: dangers[spot] for space, spot in board.spots.items() if spot in dangers}
    face_up.update(state.treasures)
    return {
        "turn": who(state.turn),
        "rules": state.rule_set,
        "variant": "borrow-a-line" if state.borrowing else None,
        "face_up": {space_word(space): card for space, card in sorted(face_up.items())},
        "face_down": [space_word(space) for space in sorted(board.steps) if state.is_face_down(space)],
        "safe": list(map(space_word, sorted(state.safe))),
        "raised": list(map(space_word, sorted(state.raised))),
        "left": {space_word(space): list(tokens) for space, tokens in sorted(state.left.items()) if tokens},
        "spare": list(state.spare),
        "spent": list(state.spent),
    }
