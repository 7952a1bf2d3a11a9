"""Deep Blue for the terminal. `Game` and the errors are the public API; all else is internal."""

from typing import TYPE_CHECKING

from deepblue.core.errors import (
    ComponentsError,
    DeepBlueError,
    FileError,
    IllegalMove,
    ImpossibleLuck,
    MalformedMove,
    RecordError,
    SetupError,
)

if TYPE_CHECKING:
    from deepblue.api import Game

__version__ = "1.0.0"
__all__ = [
    "ComponentsError",
    "DeepBlueError",
    "FileError",
    "Game",
    "IllegalMove",
    "ImpossibleLuck",
    "MalformedMove",
    "RecordError",
    "SetupError",
]


def __getattr__(name: str) -> object:
    """Import `Game` on first use, so that `deepblue --help` need not wait for the engine."""
    if name != "Game":
        raise AttributeError(f"module 'deepblue' has no attribute {name!r}")
    from deepblue.api import Game

    return Game
