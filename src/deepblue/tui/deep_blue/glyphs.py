"""Markup for gems, spots and places, and the cards' colors. Each gem has a shape as well as a color."""

from deepblue.games.deep_blue.engine.cards import Card
from deepblue.games.deep_blue.engine.gems import DANGERS, EITHER, GEMS
from deepblue.games.deep_blue.engine.pieces import HARBOR, Components, Scenario
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.tui.kit.palette import MAROON, PLUM, SLATE, WOOD

COLORS = {"silver": "#dde5ee", "gold": "#ffcf40", "red": "#ff6b6b", "green": "#5fe08a", "purple": "#cf9bff"}
GEM = {gem: f"[{COLORS[gem]}]{shape}[/]" for gem, shape in zip(COLORS, "■●◆▲▼", strict=True)} | {
    "black": "[b #ffffff on #000000]✗[/]",
    "blue": "[b #ffffff on #2468f0]○[/]",
}
PLAIN_CARD, SCORING_CARD, DEFENSE_CARD = SLATE, PLUM, MAROON
WRECK, CITY = WOOD, "#ece8dc"


def spot(components: Components, kind: str, scenario: Scenario) -> str:
    """Return a scouting spot as its gem and value, or as the dangers that it defends against."""
    if kind in COLORS:
        return f"{GEM[kind]}[{COLORS[kind]}]{gem_value(components, scenario, kind, (kind,))}[/]"
    return GEM["black"] + GEM["blue"] if kind == EITHER else GEM[kind]


def letter_of(place: str) -> str:
    """Return a place in one cell."""
    return "⌂" if place == HARBOR else place


def gem_counts(gems: tuple[str, ...], named: bool = False) -> str:
    """Return how many gems there are of each color, with the colors' names if `named`."""
    if named:
        return "  ".join(f"[b]{gems.count(gem)}[/] {GEM[gem]} [quiet]{gem}[/]" for gem in GEMS if gem in gems)
    return " ".join(f"{gems.count(gem)}{GEM[gem]}" for gem in GEMS if gem in gems) or "-"


def defense_signs(kind: str) -> str:
    """Return the signs of the gems that a card or a spot of this kind defends against."""
    return "".join(GEM[danger] for danger in DANGERS if kind in (danger, EITHER))


def card_color(card: Card) -> str:
    """Return the color behind a card's name."""
    if card.scoring:
        return SCORING_CARD
    return DEFENSE_CARD if card.defense else PLAIN_CARD
