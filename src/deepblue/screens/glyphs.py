"""Markup that the chart, the dive and the ending share: gems, spots, places, and the cards in a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import counted, listed, titled
from deepblue.core.piles import Pile
from deepblue.engine.cards import Card, Need
from deepblue.engine.gems import DANGERS, EITHER, GEMS
from deepblue.engine.pieces import HARBOR, Components, Scenario
from deepblue.engine.scoring import gem_value
from deepblue.engine.state import UNSEEN
from deepblue.screens.scene import RenderInput
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import PLUM, WOOD, Align, width

COLORS = {"silver": "#dde5ee", "gold": "#ffcf40", "red": "#ff6b6b", "green": "#5fe08a", "purple": "#cf9bff"}
GEM = {gem: f"[{COLORS[gem]}]{shape}[/]" for gem, shape in zip(COLORS, "■●◆▲▼", strict=True)} | {
    "black": "[b #ffffff on #000000]✗[/]",
    "blue": "[b #ffffff on #2468f0]○[/]",
}
SCORING_CARD = PLUM
WRECK, CITY = WOOD, "#ece8dc"
HEADING = "[b][quiet]"


def spot(components: Components, kind: str, scenario: Scenario) -> str:
    """Return a scouting spot as its gem and value, or as the dangers that it defends against."""
    if kind in COLORS:
        return f"{GEM[kind]}[{COLORS[kind]}]{gem_value(components, scenario, kind, (kind,))}[/]"
    return defense_signs(kind)


def letter_of(place: str) -> str:
    """Return a place in one cell."""
    return "⌂" if place == HARBOR else place


def gem_counts(gems: tuple[str, ...]) -> str:
    """Return how many gems there are of each color."""
    return " ".join(f"{gems.count(gem)}{GEM[gem]}" for gem in GEMS if gem in gems) or "-"


def defense_signs(kind: str) -> str:
    """Return the signs of the gems that a card or a spot of this kind defends against."""
    return "".join(GEM[danger] for danger in DANGERS if kind in (danger, EITHER))


def first_that_fits(wordings: Sequence[str], room: int) -> str:
    """Return the first line of markup that fits in `room` columns, or else the last."""
    return next((line for line in wordings if width(line) <= room), wordings[-1])


def write_lines(canvas: Canvas, room: Rect, lines: Sequence[str], align: Align = "left") -> None:
    """Write a line of markup on each row, as far as there are rows."""
    for number, line in enumerate(lines[: room.height]):
        canvas.write(room.row(number), line, align)


class KnownCard(NamedTuple):
    """A card that a player is known to own and not to have played."""

    name: str
    card: Card
    doubt: str  # "?" if it may be resting

    @property
    def need(self) -> Need:
        assert self.card.scoring
        return self.card.scoring.need


def short_need(need: Need) -> str:
    """Return a need in the fewest words, such as "3 silver"."""
    if need.count == 1 and need.kind not in GEM:
        return "1 gem"
    return listed(f"{part.count} {part.noun()}" for part in need.parts())


def known_cards(inputs: RenderInput, seat: int) -> list[KnownCard]:
    """List a seat's cards as far as they are known. A hidden hand has none if the table's memory is off."""
    view = inputs.view
    sure, maybe = view.known_cards(seat) if inputs.memory or seat in view.secrets else ((), ())
    piles = {"": sure, "?": maybe}
    return [KnownCard(name, view.components.cards[name], doubt) for doubt in piles for name in piles[doubt]]


def defenses_brought(inputs: RenderInput, seat: int, spots: Pile) -> list[tuple[str, str]]:
    """List the name of each defense that a seat is known to have, and the signs of what it blocks."""
    return [("a spot", defense_signs(spot)) for spot in spots if spot in (*DANGERS, EITHER)] + [
        (titled(name), defense_signs(card.defense.kind) + doubt)
        for name, card, doubt in known_cards(inputs, seat)
        if card.defense
    ]


def cards_brought(inputs: RenderInput, seat: int, spots: Pile = ()) -> list[str]:
    """Return markup for a seat's known defenses, its spots' too, and scoring cards, in ever fewer words."""
    view, defenses = inputs.view, defenses_brought(inputs, seat, spots)
    scoring = [known for known in known_cards(inputs, seat) if known.card.scoring]
    has_unseen = seat not in view.secrets and (not inputs.memory or UNSEEN in view.players[seat].memory.crew)
    signs = [sign for _, sign in defenses]
    blocks = f"blocks {' '.join(signs)}" if signs else "cards unseen" if has_unseen else "no defense"
    scores = [f"[gold]{each.card.least_vp} VP[/] for {short_need(each.need)}{each.doubt}" for each in scoring]
    named = [f"{titled(name)} blocks {sign}" for name, sign in defenses] or [blocks]
    named += [f"{titled(each.name)} {score}" for each, score in zip(scoring, scores, strict=True)]
    counts = [[counted(len(scoring), "scoring card")], ["may score"]] if scoring else []
    return [", ".join(named), *(", ".join([blocks, *rest]) for rest in (scores, *counts, []))]
