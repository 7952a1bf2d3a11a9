"""The two games. Each is imported only when it is wanted."""

from typing import Any

from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.rules import C, E, M, Rules, S, V

GAMES = DEFAULT_GAME, FAMILY_GAME = "deep-blue", "deep-sea-diving"


def rules_of(game: str) -> Rules:
    """Return a game's rules by its id, with its own types hidden."""
    if one_of("game", game, GAMES, SetupError) == "deep-blue":
        from deepblue.games.deep_blue import rules as deep_blue

        return _as_any_game(deep_blue)
    from deepblue.games.deep_sea_diving import rules as deep_sea_diving

    return _as_any_game(deep_sea_diving)


def _as_any_game(rules: Rules[C, S, V, M, E]) -> Rules[Any, Any, Any, Any, Any]:
    """Have mypy check that a game implements `Rules` with consistent types, and then forget which."""
    return rules
