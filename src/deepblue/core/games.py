"""The games by id, and the bots and captains that can sit in each."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import tomli

from deepblue.catalog import GAMES, load
from deepblue.core.english import one_of, titled
from deepblue.core.errors import SetupError
from deepblue.core.files import DATA
from deepblue.core.rules import Rules

DEFAULT_GAME = "deep-blue"


@cache
def rules_of(game: str) -> Rules:
    """Return a game's rules by its id."""
    rules: Rules = load(GAMES[one_of("game", game, GAMES, SetupError)].rules)
    return rules


class Captain(NamedTuple):
    """A bot with a character. Its id also names its portrait, in the sprite sheet `captains`."""

    id: str
    game: str
    name: str
    about: str  # how it plays, and what to do about it
    style: Mapping[str, Any]  # for its game's bots to read
    lines: Mapping[str, Sequence[str]]  # what it may say at each kind of moment

    @property
    def short_name(self) -> str:
        return self.id.title()


@cache
def captains(game: str | None = None) -> Mapping[str, Captain]:
    """Return the captains by id, from the weakest: those of one game, or all."""
    if game:
        return {key: captain for key, captain in captains().items() if captain.game == game}
    tables = tomli.loads((DATA / "captains.toml").read_text(encoding="utf-8"))
    return {key: Captain(key, **table) for key, table in tables.items()}


def bot_ids(rules: Rules) -> tuple[str, ...]:
    """List a game's levels and then its captains."""
    return (*rules.bots.LEVELS, *captains(rules.ID))


def checked_bot(rules: Rules, word: str, *others: str) -> str:
    """Return `word` if it is a bot of this game or one of `others`, or raise `SetupError`."""
    if (captain := captains().get(word)) and captain.game != rules.ID:
        raise SetupError(f"{captain.name} plays only {titled(captain.game)}, not {rules.TITLE}.")
    return one_of("bot", word, (*bot_ids(rules), *others), SetupError)


def offered_levels(rules: Rules, first: str = "casual") -> list[str]:
    """List a game's levels in the order to offer them: `first` if the game has it, and `random` last."""
    return sorted(rules.bots.LEVELS, key=lambda level: (level != first, level == "random"))
