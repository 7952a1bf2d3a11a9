"""Markup for gems, spots and cards in a few cells. Each gem has a shape as well as a color."""

from collections.abc import Iterable

from deepblue.games.deep_blue.effects import CardKind, Span, kind_of, scoring_symbols, uses_of
from deepblue.games.deep_blue.engine.pieces import EITHER, GEMS, Card, Components, Currency, Scenario
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.tui.kit.palette import WOOD

COLORS = {"silver": "#dde5ee", "gold": "#ffcf40", "red": "#ff6b6b", "green": "#5fe08a", "purple": "#cf9bff"}
GEM = {gem: f"[{COLORS[gem]}]{shape}[/]" for gem, shape in zip(COLORS, "■●◆▲▼", strict=True)} | {
    "black": "[b #ffffff on #000000]✗[/]",
    "blue": "[b #ffffff on #2468f0]○[/]",
}
PLAIN_CARD, SCORING_CARD, DEFENSE_CARD = "#2f5273", "#5c4a7d", "#7a3540"
WRECK, CITY = WOOD, "#ece8dc"


def vp(points: int) -> str:
    """Return victory points as a gold star and a number."""
    return f"[gold]★{points}[/]"


def money(amount: int, currency: Currency) -> str:
    """Return an amount of cash or propellers with its sign."""
    return f"${amount}" if currency == "cash" else f"{amount}»"


def spot(components: Components, kind: str, scenario: Scenario) -> str:
    """Return a scouting spot as its gem and value, or as the dangers that it defends against."""
    if kind in COLORS:
        return f"{GEM[kind]}[{COLORS[kind]}]{gem_value(components, scenario, kind, (kind,))}[/]"
    return GEM["black"] + GEM["blue"] if kind == EITHER else GEM[kind]


def gem_counts(gems: tuple[str, ...], named: bool = False) -> str:
    """Return how many gems there are of each color, with the colors' names if `named`."""
    if named:
        return "  ".join(f"[b]{gems.count(gem)}[/] {GEM[gem]} [quiet]{gem}[/]" for gem in GEMS if gem in gems)
    return " ".join(f"{gems.count(gem)}{GEM[gem]}" for gem in GEMS if gem in gems) or "-"


def card_color(card: Card) -> str:
    """Return the color behind a card's name."""
    kind = kind_of(card)
    if CardKind.SCORING in kind:
        return SCORING_CARD
    return DEFENSE_CARD if CardKind.DEFENSE in kind else PLAIN_CARD


def markup(spans: Iterable[Span]) -> str:
    """Return a card's wording as markup, with each icon drawn as its gem."""
    return "".join(GEM[span.gem] if span.role == "icon" else span.text for span in spans)


def need(card: Card, points: int, tight: bool = False) -> str:
    """Return what a scoring card needs and pays. `tight` leaves out the spaces around the sign."""
    return markup(scoring_symbols(card, points, tight))


def uses(card: Card, brief: bool = False) -> list[str]:
    """List what a card can be played for. `brief` drops words, for when there is little room."""
    return [markup(use.symbols(card, brief) if use.symbols else use.short(card)) for use in uses_of(card)]


def face(card: Card) -> str:
    """Return all the uses of a card on one line, which for the built-in sets fits 15 cells."""
    return " [quiet]or[/] ".join(uses(card, brief=len(uses_of(card)) > 1))
