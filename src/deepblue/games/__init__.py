"""The games on the shelf. Each is imported only when it is wanted."""

from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.rules import Components, Rules
from deepblue.files.data import built_in_set

GAMES = ("deep-blue", "deep-sea-diving")
DEFAULT_GAME = "deep-blue"


def rules_of(game: str) -> Rules:
    if one_of("game", game, GAMES, SetupError) == "deep-blue":
        from deepblue.games.deep_blue import rules as deep_blue

        return deep_blue
    from deepblue.games.deep_sea_diving import rules as deep_sea_diving

    return deep_sea_diving


def box_of(game: str, custom_set: str | None = None) -> Components:
    rules = rules_of(game)
    return rules.components(custom_set or built_in_set(rules.DEFAULT_SET))
