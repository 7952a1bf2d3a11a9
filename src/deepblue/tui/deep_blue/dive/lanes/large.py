"""A diver's lane in a large window."""

from deepblue.tui.deep_blue.dive.lanes.cards import PALE_GOLD
from deepblue.tui.deep_blue.dive.lanes.lane import LOSS, SPILL, WHITE, Lane
from deepblue.tui.deep_blue.dive.layout import HUGE_LANE
from deepblue.tui.deep_blue.dive.pictures import fill_rounded, shade, suited
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.deep_blue.known_cards import short_need
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.palette import DARK, GOLD


class LargeLane(Lane):
    """A lane of 15 rows or more, with the safe VP in big digits too."""

    align = "left"

    def arrange(self) -> None:
        rect = self.rect
        self.size = "large" if rect.width >= 29 else "small"
        self.scale = 2 if rect.width >= HUGE_LANE else 1
        self.diver = Rect(rect.x, rect.y + 7, *suited(f"down-{self.size}", self.color).size(self.scale))
        text = rect.columns(self.diver.width, rect.width - self.diver.width - 1)
        self.boat, self.number, self.details = text.row(4), text.row(6, 3), text.below(10)

    def draw_boat(self) -> None:
        page, boat = self.page, self.boat
        self.draw_hull(self.fitted_name(boat.width - 2, self.role()))
        page.recolor(boat.inset(1), lambda cell: (cell[0], DARK, self.color, True))
        page.put(boat.x + 2, boat.y + 1, f"[{shade(self.color)}]{'▀' * (boat.width - 4)}")
        if self.playback.ended:
            return
        self.draw_badge(
            above := Rect(boat.x + 1, boat.y - 3, boat.width - 3, 3), str(self.pay.safe), GOLD, ("VP", "safe")
        )
        if self.scored:
            page.write(above.columns(above.width - 4, 5), f"[chosen] {self.scored_points()} ")

    def draw_number(self, number: str, label: str, color: str) -> None:
        self.draw_badge(self.number, number, color, ("VP", label))

    def draw_details(self) -> None:
        page, facts, room = self.page, self.facts, self.details
        if self.shows_score:
            self._draw_scored(room.row(0, 5))
            return
        if self.defended and not self.is_choosing:
            fill_rounded(page, box := room.row(0, 3), self.color)
            self.draw_defended(box)
            under = Rect(self.diver.x, max(self.diver.bottom, box.bottom), self.diver.width, 4)
            suited("shield", self.color).draw(page, under)
            page.write(under.row(1), GEM[self.defended[-1].danger], "center")
            self.draw_cards(room.below(3))
            return
        if self.is_choosing:
            self.draw_choosing(room.row(0))
            room = room.below(1)
        cards = len(self.pay.cards) + len(facts.scoring_cards())
        spare = min(room.height - cards, 3)  # each card gets a row before any defense gets its own
        spots = facts.spot_lines(room.width, 2 if spare == 3 else 1)
        defenses = facts.defense_lines(room.width, spare - len(spots))
        self.write_lines(room, defenses, "left", facts.about_defenses())
        self.write_lines(room.below(len(defenses)), spots, "left", facts.about_spots())
        self.draw_cards(room.below(len(defenses) + len(spots)))

    def _draw_scored(self, box: Rect) -> None:
        self.page.fill(box, self.flash())
        self.page.fill(box.row(0), PALE_GOLD)
        self.page.write_ends(box.inset(1), f"[b {DARK}]{self.scored_title()}", f"[{DARK}]✓")
        self.draw_badge(box.below(1).centered(min(box.width, 15), 4), self.scored_points(), DARK, ("", "VP"))
        cards = [self.view.components.cards[event.card] for event in self.scored]
        needs = [short_need(card.scoring.need) for card in cards if card.scoring]
        self.page.write(
            box.row(4), first_that_fits([f"[{DARK}]for {', '.join(needs)}", ""], box.width), "center"
        )

    def draw_loss(self, lost: int) -> None:
        self.spill(self.details.row(1, 8), "small", len(SPILL))
        fill_rounded(self.page, self.number.row(0, 4), WHITE)
        badge = self.number.centered(min(self.number.width, 17), 3)
        self.draw_badge(
            badge.columns(0, max(16, badge.width - 1)), f"-{lost}" if lost else "0", LOSS, ("VP", "lost")
        )
