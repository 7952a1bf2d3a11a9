"""Component files with a few random edits."""

import re

from hypothesis import strategies as st

from deepblue import ComponentsError
from deepblue.records.sets import Edition


@st.composite
def edited(draw, texts, editable, numbers, values):
    """Draw one of `texts`, edited where `editable` matches. Most edits are to numbers, so many stay good."""
    parts = re.split(editable, draw(st.sampled_from(texts)))
    places = [place for place, part in enumerate(parts) if part.isdigit()][1:]
    for place in draw(st.lists(st.sampled_from(places), max_size=6)):
        parts[place] = str(draw(numbers))
    if draw(st.booleans()):
        parts[draw(st.integers(0, len(parts) - 1))] = draw(values)
    return "".join(parts)


def accepted(game, text):
    """Return the components of a file, or None if it is refused with a one-line error."""
    try:
        return Edition(game, text or " ").components
    except ComponentsError as error:
        assert "\n" not in str(error)
        return None
