"""A lane for each diver: the boat with the safe VP, the diver, and the VP that are at risk."""

from abc import ABC, abstractmethod

from deepblue.core.english import titled, who, with_article
from deepblue.games.deep_blue.engine.events import Defended, Scored, Surfaced
from deepblue.games.deep_blue.engine.pieces import TREASURES
from deepblue.games.deep_blue.engine.scoring import card_value, payout
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.games.deep_blue.words.log import payout_sum
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.dive.diver_facts import NOTE, WARNING, DiverFacts, short_need
from deepblue.tui.deep_blue.dive.layout import HUGE_LANE, DiveLayout
from deepblue.tui.deep_blue.dive.pictures import big_number, fill_rounded, place, shade, suited
from deepblue.tui.deep_blue.dive.playback import Playback
from deepblue.tui.deep_blue.dive.seabed import SHEET
from deepblue.tui.deep_blue.glyphs import GEM, SCORING_CARD
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Align, width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD, SAND, TEXT
from deepblue.tui.kit.sprites import sprite

CARD_BODY, PALE_GOLD, LOSS, WHITE = "#2b2747", "#fff0a8", "#b01c28", "#ffffff"
CAUSES = {"black": "attacked", "blue": "out of air"}
SPILL = ((0.0, 0.2), (1.0, 0.3), (0.5, 0.8), (0.5, 0.0), (0.0, 1.0))  # where gems end up, across and down


def draw_lanes(
    page: Page, room: Rect, layout: DiveLayout, inputs: RenderInput, dive: Dive, playback: Playback
) -> None:
    """Draw the divers side by side in the middle of `room`, clockwise from the leader."""
    seats = sorted(
        dive.divers + dive.surfaced, key=lambda seat: (seat - dive.leader) % len(inputs.view.players)
    )
    left = (room.width - len(seats) * layout.lane_width) // 2
    kind = LargeLane if layout.is_large else SmallLane
    for number, seat in enumerate(seats):
        rect = room.columns(left + number * layout.lane_width, layout.lane_width)
        kind(page, rect, inputs, dive, seat, playback).draw()


class Lane(ABC):
    """One diver's part of the picture. A subclass arranges it for its size."""

    size: str  # of the diver's sprite
    scale = 1
    align: Align
    diver: Rect  # where the diver hangs
    boat: Rect  # the row on the waterline
    number: Rect  # the big number, with its label
    details: Rect  # all that is under the number

    def __init__(
        self, page: Page, rect: Rect, inputs: RenderInput, dive: Dive, seat: int, playback: Playback
    ) -> None:
        self.page, self.rect, self.inputs, self.dive, self.seat = page, rect, inputs, dive, seat
        self.view, self.playback, self.progress = inputs.view, playback, playback.progress_of(seat)
        self.color, self.name = inputs.styles.colors[seat], inputs.styles.name(seat)
        self.pay = payout(self.view.components, dive, seat, self.view.players[seat].boats)
        self.facts = DiverFacts(inputs, dive, seat)
        self.scored, self.defended = playback.just(Scored, seat), playback.just(Defended, seat)
        self.yanked = [] if playback.ended else playback.just(Surfaced, seat)
        self.is_choosing = self.view.phase is Phase.HAZARD and seat == self.view.waiting[0]
        self.arrange()

    @abstractmethod
    def arrange(self) -> None:
        """Choose the diver's size, and where the parts go."""

    @abstractmethod
    def draw_boat(self) -> None:
        """Draw the boat, with the diver's name and safe VP."""

    @abstractmethod
    def draw_number(self, number: str, label: str, color: str) -> None:
        """Draw the big number beside the diver."""

    @abstractmethod
    def draw_details(self) -> None:
        """Draw the defenses, spots and nearest card of a diver who is down, or what they have just done."""

    @abstractmethod
    def draw_loss(self, lost: int) -> None:
        """Draw what a diver is losing, and the gems that they spill."""

    def draw(self) -> None:
        page = self.page
        self.draw_boat()
        self._draw_diver()
        page.mark(f"lane:{who(self.seat)}", self.rect)
        page.mark(
            f"safe:{who(self.seat)}", self.boat.row(0, self.boat.bottom - self.rect.y)._replace(y=self.rect.y)
        )
        page.mark(f"risk:{who(self.seat)}", self.number)
        if self.playback.ended:
            self._draw_payout()
            return
        if self.yanked:
            self.draw_loss(self.yanked[0].lost + self.yanked[0].lost_bonus)
        elif self.seat in self.dive.surfaced:
            self.write_lines(self.number.below(1), self._why_up(), "right")
        if self.seat in self.dive.surfaced:
            page.explain(self.rect, f"{self.name} has surfaced, and keeps only the {self.pay.safe} safe VP.")
            return
        pay, source = self.pay, "the gems and leading" if self.pay.bonus_at_risk else "the gems"
        page.explain(
            self.rect, f"{self.name} gets {pay.at_risk} VP for {source}, unless forced up before the end."
        )
        safe_bonus = pay.bonus - pay.bonus_at_risk
        page.explain(
            self.rect.row(0, self.boat.bottom - self.rect.y),
            f"Safe whatever happens: {safe_bonus} VP for leading, {pay.from_cards} from cards.",
        )
        self.draw_number(str(pay.at_risk), "at risk", TEXT)
        self.draw_details()

    def _draw_diver(self) -> None:
        page, (x, y, columns, _) = self.page, self.diver
        if self.seat in self.dive.surfaced and not self.yanked:
            floating = suited(f"floating-{self.size}", self.color)
            place(page, floating, x, self.boat.y + 2 - floating.size(self.scale)[1], self.scale)
            return
        if self.yanked:
            y -= round(self.progress * (y - self.boat.y - 1 if self.size == "large" else 1))
        rope = x + columns // 2
        page.put(rope, self.boat.y - 1, f"[{SAND}]╭{'─' * (self.boat.x - rope)}")
        for row in range(self.boat.y, y):
            page.put(rope, row, f"[{SAND}]│")
        pose = "yanked" if self.yanked else "cheering" if self.scored or self.playback.ended else "down"
        at = place(page, suited(f"{pose}-{self.size}", self.color), x, y, self.scale)
        if self.yanked:
            page.write(at.row(at.height), "| | |", "center")

    def _draw_payout(self) -> None:
        pay = self.pay
        self.draw_number(str(round(pay.total * self.playback.progress)), "earned", GOLD)
        parts = ((pay.from_gems, "in gems"), (pay.from_cards, "from cards"), (pay.bonus, "for leading"))
        lines = [f"[b]{points}[/] {source}" for points, source in parts if points]
        if self.seat in self.dive.surfaced:
            lines += self._why_up()
        self.write_lines(self.details, lines, self.align)
        self.page.explain(self.rect, self.inputs.styles.prose(f"{who(self.seat)}: {payout_sum(pay)}."))

    def _why_up(self) -> list[str]:
        if (surfaced := self.playback.surfacing(self.seat)) is None:
            return [f"[{WARNING}]gems lost"]
        return [
            f"[{NOTE}]{CAUSES[surfaced.danger]}",
            f"[{WARNING}]lost {surfaced.lost + surfaced.lost_bonus} VP",
        ]

    def role(self) -> str:
        """Return the words that follow the diver's name."""
        if self.seat in self.dive.surfaced:
            return " forced up!" if self.yanked else " surfaced"
        return " leads" if self.seat == self.dive.leader else ""

    def fitted_name(self, room: int, role: str) -> str:
        """Return the name and the role, or as much of them as fits."""
        styles = self.inputs.styles
        return first_that_fits([self.name + role, self.name, styles.tag(self.seat, room)], room)

    def write_lines(self, rect: Rect, lines: list[str], align: Align, about: str = "") -> None:
        for number, line in enumerate(lines[: rect.height]):
            self.page.write(rect.row(number), line, align)
        if about:
            self.page.explain(rect.row(0, len(lines)), about)

    def draw_hull(self, label: str) -> None:
        self.page.fill(self.boat.inset(1), self.color)
        for x in (self.boat.x, self.boat.right - 1):
            self.page.put(x, self.boat.y, f"[{self.color}]▀")
        self.page.write(self.boat, f"[b {DARK}]{label}", "center")

    def draw_digits(self, rect: Rect, number: str, color: str) -> None:
        """Draw a number at the right of `rect`: big if it fits."""
        digits = big_number(number, color, is_raised=rect.y < self.boat.y)  # to clear the hull
        if (
            columns := digits.size()[0]
        ) <= rect.width and not self.inputs.only_ascii:  # they cannot be read in ASCII
            place(self.page, digits, rect.right - columns, rect.y)
        else:
            self.page.write(rect.row(2), f"[b {color}]{number}", "right")

    def draw_badge(self, rect: Rect, number: str, color: str, words: tuple[str, str]) -> None:
        """Draw a big number with two short lines after it."""
        label = rect.columns(rect.width - max(map(width, words)))
        self.draw_digits(rect.columns(0, rect.width - label.width - 1), number, color)
        self.write_lines(label.below(1), [f"[{color}]{words[0]}", f"[b {color}]{words[1]}"], "left")

    def draw_card(self, rect: Rect) -> None:
        """Draw the known card that is nearest to scoring, in two rows."""
        if not (cards := self.facts.scoring_cards()):
            return
        name, card, doubt = nearest = cards[0]
        title = f"[b]{titled(name)}{doubt}"
        points = f"{card_value(card, self.dive.scenario, self.dive.gems)}{'+' if card.grows else ''}"
        words, signs = self.facts.progress(nearest.need)
        text = rect.inset(1) if rect.width >= max(18, width(title) + 8) else rect
        self.page.fill(rect.row(0), SCORING_CARD)
        self.page.fill(rect.row(1), CARD_BODY)
        worth = first_that_fits([f"[key]{points} VP", f"[key]{points}"], text.width - width(title) - 1)
        self.page.write_ends(text, title, worth)
        self.page.write_ends(text.row(1), words, first_that_fits([signs, ""], text.width - len(words) - 1))
        self.page.explain(rect, self.facts.about_cards())

    def scored_title(self) -> str:
        return f"{len(self.scored)} cards" if self.scored[1:] else titled(self.scored[0].card)

    def scored_points(self) -> str:
        return f"+{sum(event.vp for event in self.scored)}"

    def flash(self) -> str:
        """Return the color behind a card that has scored, which blinks while it is new."""
        return WHITE if self.progress < 1 and int(self.progress * 6) % 2 == 0 else GOLD

    def defense_used(self) -> str:
        last = self.defended[-1]
        return f"the {last.means} spot" if last.by_spot else with_article(titled(last.means))

    def draw_choosing(self, row: Rect) -> None:
        self.page.fill(row, GOLD)
        self.page.write(row, "[chosen]► choosing ◄", "center")

    def spill(self, room: Rect, size: str, most: int) -> None:
        """Scatter the last few gems from the diver's hands into `room`."""
        gems = [gem for gem in self.dive.gems if gem in TREASURES][-most:]
        for gem, (across, down) in zip(gems, SPILL, strict=False):
            picture = sprite(SHEET, f"{gem}-{size}")
            columns, rows = picture.size()
            x, y = room.x + across * (room.width - columns), room.y + down * (room.height - rows)
            x += (self.diver.x + 2 - x) * (1 - self.progress)
            y += (self.diver.y + 1 - y) * (1 - self.progress**2)
            place(self.page, picture, round(x), round(y))


class SmallLane(Lane):
    """A lane of ten rows, and 16 columns or more."""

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
        self.draw_hull(first_that_fits(words, self.boat.width - 1))

    def draw_number(self, number: str, label: str, color: str) -> None:
        self.draw_digits(
            self.number.columns(0, self.number.width - (2 if len(number) < 3 else 0)), number, color
        )
        self.page.write(self.details.row(-self.details.height - 1), f"[b {color}]VP {label}", "right")

    def draw_details(self) -> None:
        page, facts, rect = self.page, self.facts, self.details
        self.write_lines(rect, facts.defense_lines(rect.width), "right", facts.about_defenses())
        self.write_lines(rect.below(3), facts.spot_lines(rect.width), "left", facts.about_spots())
        card = rect.row(1, 2)
        if self.is_choosing:
            self.draw_choosing(card.row(0))
        elif self.scored:
            page.fill(card, self.flash())
            lines = [f"[b {DARK}]{self.scored_title()}", f"[b {DARK}]✓ {self.scored_points()} VP"]
            self.write_lines(card, lines, "center")
        elif self.defended:
            page.fill(card, self.color)
            self.write_lines(card, [f"[b {DARK}]✓ DEFENDS", f"[{DARK}]{self.defense_used()}"], "center")
        else:
            self.draw_card(card)

    def draw_loss(self, lost: int) -> None:
        self.spill(self.number, "tiny", 3)
        self.page.fill(badge := self.details.row(0, 4), WHITE)
        number = f"-{lost}" if lost else "0"
        self.draw_digits(badge.centered(big_number(number, LOSS).size()[0], 4), number, LOSS)
        self.page.write(badge.row(3), f"[b {LOSS}]VP lost", "center")


class LargeLane(Lane):
    """A lane of 15 rows or more, with the safe VP in big digits too."""

    align = "left"

    def arrange(self) -> None:
        rect = self.rect
        self.size = "large" if rect.width >= 29 else "small"
        self.scale = 2 if rect.width >= HUGE_LANE else 1
        self.diver = Rect(rect.x, rect.y + 7, *suited(f"down-{self.size}", self.color).size(self.scale))
        text = rect.columns(self.diver.width, rect.width - self.diver.width - 1)
        self.boat, self.number, self.details = text.row(4), text.row(6, 3), text.row(10, 5)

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
        page, facts, rect = self.page, self.facts, self.details
        if self.scored:
            self._draw_scored(rect.row(0, 5))
            return
        if self.defended and not self.is_choosing:
            fill_rounded(page, box := rect.row(0, 3), self.color)
            used = first_that_fits([f"with {self.defense_used()}", self.defense_used()], box.width)
            self.write_lines(box, [f"[b {DARK}]✓ DEFENDS", f"[{DARK}]{used}"], "center")
            under = Rect(self.diver.x, max(self.diver.bottom, box.bottom), self.diver.width, 4)
            suited("shield", self.color).draw(page, under)
            page.write(under.row(1), GEM[self.defended[-1].danger], "center")
        else:
            spots = facts.spot_lines(rect.width, 2)
            defenses = facts.defense_lines(rect.width, 3 - len(spots))
            self.write_lines(rect, defenses, "left", facts.about_defenses())
            self.write_lines(rect.below(len(defenses)), spots, "left", facts.about_spots())
        if self.is_choosing:
            self.draw_choosing(rect.row(3))
        else:
            self.draw_card(rect.row(3, 2))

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
