"""A diver's lane in a small window."""

from deepblue.tui.deep_blue.dive.lanes.lane import LOSS, WHITE, Lane
from deepblue.tui.deep_blue.dive.pictures import big_number
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.palette import DARK


class SmallLane(Lane):
    """A lane of at least ten rows and 16 columns."""

    size, align = "small", "right"

    def arrange(self) -> None:
        margin = 1 if self.rect.width >= 20 else 0
        inner = self.rect.columns(margin, self.rect.width - margin - 1)
        self.diver = Rect(inner.x + margin - 1, inner.y + 2, 7, 4)
        self.boat = self.rect.row(1).columns(6 + margin if margin else 5)
        self.number = inner.row(2, 4).columns(6 + margin)
        self.details = inner.below(6)

    def draw_boat(self) -> None:
        room = self.rect.row(0).columns(self.boat.x - self.rect.x + 2)
        self.page.write(room, self.fitted_name(room.width, self.role()))
        words = (
            [f"{self.pay.total} VP"]
            if self.playback.ended
            else [f"{self.pay.safe} VP safe", f"{self.pay.safe} safe"]
        )
        self.draw_hull(first_that_fits(words, self.boat.width - 2))

    def draw_number(self, number: str, label: str, color: str) -> None:
        self.draw_digits(
            self.number.columns(0, self.number.width - (2 if len(number) < 3 else 0)), number, color
        )
        self.page.write(
            self.number.row(-1).columns(self.details.x - self.number.x), f"[b {color}]VP {label}", "right"
        )

    def draw_details(self) -> None:
        page, facts, room = self.page, self.facts, self.details
        if self.is_choosing:
            self.draw_choosing(room.row(0))
        else:
            self.write_lines(room, facts.defense_lines(room.width), "right", facts.about_defenses())
        room = room.below(1)
        if self.defended and not self.is_choosing and not self.shows_score:
            page.fill(room.row(0, 2), self.color)
            self.draw_defended(room.row(0, 2))
            room = room.below(2)
        elif spots := facts.spot_lines(room.width):
            self.write_lines(room.row(-1), spots, "left", facts.about_spots())
            room = room.row(0, room.height - 1)
        if self.shows_score:
            page.fill(room.row(0, 2), self.flash())
            lines = [f"[b {DARK}]{self.scored_title()}", f"[b {DARK}]✓ {self.scored_points()} VP"]
            self.write_lines(room, lines, "center")
        else:
            self.draw_cards(room)

    def draw_loss(self, lost: int) -> None:
        self.spill(self.number, "tiny", 3)
        self.page.fill(badge := self.details.row(0, 4), WHITE)
        number = f"-{lost}" if lost else "0"
        self.draw_digits(badge.centered(big_number(number, LOSS).size()[0], 4), number, LOSS)
        self.page.write(badge.row(3), f"[b {LOSS}]VP lost", "center")
