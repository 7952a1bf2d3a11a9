"""Deep Blue for the terminal. `Game`, `env` and the errors are the public API; all else is internal."""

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
    from os import PathLike

    from pettingzoo import AECEnv

    from deepblue.api import Game

__version__ = "2.0.0"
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


def env(
    players: int = 4,
    components: "str | PathLike[str]" = "pearl-bay",
    rules: str | None = None,
    scenario: str | None = None,
    render_mode: str | None = None,
) -> "AECEnv":
    """Return Deep Blue as a PettingZoo AEC environment with an action mask. It needs the extra `rl`."""
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError('deepblue.env needs the extra rl: pip install ".[rl]"') from error
    from deepblue.lab.environment import Environment

    return OrderEnforcingWrapper(Environment(players, components, rules, scenario, render_mode))


def __getattr__(name: str) -> object:
    """Import `Game` on first use, so that `deepblue --help` need not wait for the engine."""
    if name != "Game":
        raise AttributeError(f"module 'deepblue' has no attribute {name!r}")
    from deepblue.api import Game

    return Game
