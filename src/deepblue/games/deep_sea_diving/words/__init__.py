"""Deep Sea Diving in plain sentences, for players from seven up: `core.rules.Words`."""

from deepblue.games.deep_sea_diving.words.advice import gear_advice, phrase, remark
from deepblue.games.deep_sea_diving.words.describe import (
    describe_board,
    describe_choice,
    describe_hand,
    describe_routes,
)
from deepblue.games.deep_sea_diving.words.log import introduce, narrate, recap
from deepblue.games.deep_sea_diving.words.reference import reference, set_warnings, setup_options

review = None  # the divers win or lose together

__all__ = [
    "describe_board",
    "describe_choice",
    "describe_hand",
    "describe_routes",
    "gear_advice",
    "introduce",
    "moments",
    "narrate",
    "phrase",
    "recap",
    "reference",
    "remark",
    "review",
    "set_warnings",
    "setup_options",
]


def moments(before: object, events: object) -> tuple[()]:
    """List none, since this game has no captains."""
    return ()
