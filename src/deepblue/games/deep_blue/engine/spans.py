"""Wording in pieces that say what they stand for, so that a screen can style and shorten them."""

from typing import Literal, NamedTuple


class Span(NamedTuple):
    """A piece of a card's wording."""

    text: str
    # A "spare" span is the last thing to go when space is tight.
    role: Literal["plain", "cash", "propellers", "vp", "count", "gem", "spare"] = "plain"
    gem: str = ""  # the color that a "gem" span is about
    tight: str | None = None  # what to write instead when space is tight


def plain_text(spans: list[Span]) -> str:
    """Join spans into text with no styles."""
    return "".join(span.text for span in spans)
