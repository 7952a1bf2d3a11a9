"""Gems, spots and cards in a few cells. Each has a shape as well as a color."""

from deepblue.games.deep_blue.engine.pieces import (
    ANY,
    EITHER,
    GEMS,
    SAME,
    Card,
    Components,
    Currency,
    Scenario,
)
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
    return f"[gold]★{points}[/]"


def money(amount: int, currency: Currency) -> str:
    return f"${amount}" if currency == "cash" else f"{amount}»"


def spot(components: Components, kind: str, scenario: Scenario) -> str:
    if kind in COLORS:
        return f"{GEM[kind]}[{COLORS[kind]}]{gem_value(components, scenario, kind, (kind,))}[/]"
    return GEM["black"] + GEM["blue"] if kind == EITHER else GEM[kind]


def gem_counts(gems: tuple[str, ...], named: bool = False) -> str:
    if named:
        return "  ".join(f"[b]{gems.count(gem)}[/] {GEM[gem]} [quiet]{gem}[/]" for gem in GEMS if gem in gems)
    return " ".join(f"{gems.count(gem)}{GEM[gem]}" for gem in GEMS if gem in gems) or "-"


def band(card: Card) -> str:
    return SCORING_CARD if card.needs else DEFENSE_CARD if card.defends else PLAIN_CARD


def need(card: Card, points: int) -> str:
    gems = {ANY: " any", SAME: " same"}.get(card.needs or "") or GEM[card.needs or ""]
    return f"{card.count}{gems}=★{points}" if card.needs in (ANY, SAME) else f"{card.count}{gems} = ★{points}"


def uses(card: Card, brief: bool = False) -> list[str]:
    """What a card can be played for. Words go when there is little room."""
    found = [
        card.cash and f"{'' if brief else 'gives '}${card.cash}",
        card.propellers and f"{'' if brief and (card.needs or card.defends) else 'sails '}{card.propellers}»",
        card.defends and f"blocks {GEM[card.defends]}{'' if brief else f' {card.defends}'}",
        card.needs and need(card, card.vp),
    ]
    return [use for use in found if use]


def face(card: Card) -> str:
    """One line of 15 cells."""
    return " [quiet]or[/] ".join(uses(card, brief=len(uses(card)) > 1))
