"""Spots that are proposed for arriving boats, so that anchoring needs no key of its own."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from deepblue.games.deep_blue.engine.moves import Anchor
from deepblue.games.deep_blue.engine.pieces import FACE_DOWN
from deepblue.games.deep_blue.engine.state import Boat
from deepblue.games.deep_blue.outlook import likely_spots
from deepblue.tui.deep_blue.aliases import SceneHost
from deepblue.tui.deep_blue.chart.side_panels import spot_left
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, BUTTON


class SpotPicker:
    """Proposes a spot for each boat that reaches a tile. The player may change it before confirming.

    It proposes none by the book, or if a tile is still to be turned up, since that may bear on the choice.
    Nor does it with the coach, who judges one move at a time.
    """

    def __init__(self, host: SceneHost) -> None:
        self.view, options = host.table.view, host.table.options
        self.is_on = options.skip_curtains and not options.coach and not host.is_scripted
        self.changes = Counter[tuple[int, str]]()  # how often a boat's spot at a site has been changed

    def boats(self, to: Sequence[str | None]) -> dict[int, Boat]:
        """Return where each boat would anchor, by its number, if the boats went `to` these places."""
        view, anchored = self.view, dict[int, Boat]()
        if not self.is_on or any(view.tiles.get(place or "") == FACE_DOWN for place in to):
            return anchored
        for number, site in enumerate(to):
            if site and (spots := likely_spots(view, site, anchored.values())):
                anchored[number] = Boat(site, spots[self.changes[number, site] % len(spots)])
        return anchored

    def moves(self, to: Sequence[str | None]) -> list[Anchor]:
        return [Anchor(self.view.turn, boat.spot) for boat in self.boats(to).values()]

    def draw(self, page: Page, row: Rect, to: Sequence[str | None], current: int, heading: str) -> None:
        """Name the proposed spots across a row. A click changes one, and Space that of the `current` boat."""
        if not (boats := self.boats(to)):
            return
        page.fill(row, BAR)
        page.write(row.inset(1), heading)
        x = width(heading) + 2
        for number, boat in boats.items():
            label = f" {boat.place}: [b]{boat.spot}[/] {spot_left(self.view, boat)}".rstrip() + " "
            page.fill(button := row.columns(x, width(label)), BUTTON)
            page.write(button, label)
            page.glow_if_pointed_at(button)
            x += button.width + 1
            change = partial(self.changes.update, [(number, boat.place)])
            about = f"Anchor on another spot at {boat.place}, or in its center."
            page.offer_click(button, change, about)
            if number == current or len(boats) == 1:
                page.offer("space", change, f"Other spot at {boat.place}", about=about)
        if len(boats) == 1:
            page.write(row.columns(x), "[key]Space[/] [quiet]changes it")
