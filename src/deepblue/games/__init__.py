"""The games on the shelf. Each is imported only when it is wanted."""

from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.rules import Components, Rules
from deepblue.files.data import built_in_set

GAMES = ("deep-blue",)
DEFAULT_GAME = "deep-blue"


def rules_of(game: str) -> Rules:
    one_of("game", game, GAMES, SetupError)
    from deepblue.games.deep_blue import rules

    return rules


def built_in(game: str) -> Components:
    rules = rules_of(game)
    return rules.components(built_in_set(rules.BUILT_IN_SET))
