"""Deep Blue in plain sentences: `core.rules.Words`."""

from deepblue.games.deep_blue.words import review
from deepblue.games.deep_blue.words.advice import phrase, remark
from deepblue.games.deep_blue.words.describe import (
    describe_board,
    describe_choice,
    describe_hand,
    describe_routes,
)
from deepblue.games.deep_blue.words.log import introduce, narrate, recap
from deepblue.games.deep_blue.words.moments import moments
from deepblue.games.deep_blue.words.reference import reference, setup_options
from deepblue.games.deep_blue.words.set_warnings import set_warnings

__all__ = [
    "describe_board",
    "describe_choice",
    "describe_hand",
    "describe_routes",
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
