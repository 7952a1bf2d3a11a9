"""One-line summaries that the chart, the dive and the final scores share."""

from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END
from deepblue.games.deep_blue.engine.scoring import card_value
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.glyphs import GEM, gem_counts
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width


def city_flags(done: int) -> str:
    """Return a flag for each Sunken City that is done, and a dot for each that is left."""
    return " ".join(["[gold]⚑[/]"] * done + ["[quiet]·[/]"] * (CITIES_TO_END - done))


def draw_bag(canvas: Canvas, rect: Rect, bag: tuple[str, ...]) -> None:
    """Draw how many gems of each color the bag holds."""
    line = f"[b]Bag[/] {gem_counts(bag, named=True) or '[quiet]empty'}"
    canvas.write(rect, line if width(line) <= rect.width else line.replace("  ", " "))


def _known(view: View, seat: int) -> list[tuple[str, str]]:
    """List the cards known of a hand, each with "?" if it may be resting."""
    sure, maybe = view.known_cards(seat)
    return [(card, "") for card in sure] + [(card, "?") for card in maybe]


def known_defenses(view: View, seat: int) -> str:
    """Return markup for the defenses that a seat is known to hold."""
    dangers = [
        (view.components.cards[card].defends, encoding_warning)
        for card, encoding_warning in _known(view, seat)
    ]
    signs = [GEM[danger] + encoding_warning for danger, encoding_warning in dangers if danger]
    return (" " if len(signs) <= 3 else "").join(signs) or "[faint]-[/]"


def known_scorers(view: View, dive: Dive, seat: int, room: int) -> str:
    """Return markup for the scoring cards that a seat is known to hold: the best that fit in `room`."""
    cards = [
        (view.components.cards[name], encoding_warning)
        for name, encoding_warning in _known(view, seat)
        if view.components.cards[name].needs
    ]
    cards.sort(key=lambda known: -known[0].vp)
    needs = [
        glyphs.need(card, card_value(card, dive.scenario)).replace(" = ", "=") + encoding_warning
        for card, encoding_warning in cards
    ]
    for shown in range(len(needs), 0, -1):
        text = ", ".join(needs[:shown]) + (f" [quiet]+{len(needs) - shown}[/]" if needs[shown:] else "")
        if width(text) <= room:
            return text
    return "[faint]-[/]"
