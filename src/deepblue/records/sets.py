"""A player's own component file."""

from pathlib import Path
from typing import NamedTuple

from deepblue.core.errors import ComponentsError
from deepblue.core.rules import Components
from deepblue.files import toml
from deepblue.files.text import read_text
from deepblue.games import GAMES, rules_of


class CustomSet(NamedTuple):
    game: str
    text: str
    box: Components


def read_set(path: Path) -> CustomSet:
    text = read_text(path, toml.MAX_BYTES)
    try:
        game = toml.parse(text).get("game")
        toml.require(game in GAMES, "game", f"must be {' or '.join(GAMES)}")
        return CustomSet(str(game), text, rules_of(str(game)).components(text))
    except ComponentsError as error:
        raise ComponentsError(f"{path}: {error}") from error
