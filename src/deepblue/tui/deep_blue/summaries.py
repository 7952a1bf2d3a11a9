"""One-line summaries that the chart, the dive and the final scores share."""

from collections.abc import Sequence

from deepblue.games.deep_blue.engine.collect import cities_left
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.glyphs import defense_signs
from deepblue.tui.kit.markup import width


def first_that_fits(wordings: Sequence[str], room: int) -> str:
    """Return the first line of markup that fits in `room` columns, or else the last."""
    return next((line for line in wordings if width(line) <= room), wordings[-1])


def city_flags(view: View) -> str:
    """Return a flag for each Sunken City that is done, and an empty one for each that is left."""
    return "".join(["[gold]⚑[/]"] * len(view.cities) + ["[faint]⚐[/]"] * cities_left(view))


def known_defenses(view: View, seat: int) -> str:
    """Return markup for the defenses that a seat is known to hold."""
    defenses = [view.components.cards[card].defense for card in view.known_cards(seat)[0]]
    return " ".join(defense_signs(defense.kind) for defense in defenses if defense) or "none"
