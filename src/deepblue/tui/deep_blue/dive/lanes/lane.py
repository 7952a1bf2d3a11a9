"""What a diver's lane shows, whatever its size."""

from abc import ABC, abstractmethod

from deepblue.core.english import listed, titled, who
from deepblue.games.deep_blue.engine.events import Defended, Scored, Surfaced
from deepblue.games.deep_blue.engine.gems import TREASURES
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.games.deep_blue.outlook import has_banked
from deepblue.games.deep_blue.words.log import payout_sum
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.dive.diver_facts import NOTE, WARNING, DiverFacts
from deepblue.tui.deep_blue.dive.lanes.cards import draw_cards
from deepblue.tui.deep_blue.dive.pictures import big_number, place, suited
from deepblue.tui.deep_blue.dive.playback import Playback
from deepblue.tui.deep_blue.dive.seabed import SHEET
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Align, width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD, SAND, TEXT
from deepblue.tui.kit.sprites import sprite

LOSS, WHITE = "#b01c28", "#ffffff"
CAUSES = {"black": "attacked", "blue": "out of air"}
SPILL = ((0.0, 0.2), (1.0, 0.3), (0.5, 0.8), (0.5, 0.0), (0.0, 1.0))  # where gems end up, across and down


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
        """Draw the defenses, spots and cards of a diver who is down, or what they have just done."""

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
            self.draw_cards(self.details)
        if self.seat in self.dive.surfaced:
            kept = (
                f"keeps only the {self.pay.safe} safe VP" if self.pay.safe else "gets nothing from this dive"
            )
            page.explain(
                self.rect.row(0, self.details.y - self.rect.y), f"{self.name} has surfaced, and {kept}."
            )
            return
        pay, source = self.pay, "the gems and leading" if self.pay.bonus_at_risk else "the gems"
        is_banked = has_banked(self.view, self.dive, self.seat)
        stake = (
            f"gets {pay.at_risk} VP for {source}{'' if is_banked else ', unless forced up before the end'}"
        )
        page.explain(self.rect, f"{self.name} {stake if pay.at_risk else 'has no VP at risk yet'}.")
        parts = ((pay.bonus - pay.bonus_at_risk, "for leading"), (pay.from_cards, "from cards"))
        page.explain(
            self.rect.row(0, self.boat.bottom - self.rect.y),
            f"Safe whatever happens: {listed(f'{vp} VP {why}' for vp, why in parts if vp)}.",
        )
        self.draw_number(str(pay.at_risk), "banked" if is_banked else "at risk", TEXT)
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
        why_up = self._why_up() if self.seat in self.dive.surfaced else []
        for cards in (
            [(vp, f"from {titled(name)}") for name, vp in pay.cards],
            [(pay.from_cards, "from cards")],
        ):
            parts = ((pay.from_gems, "in gems"), *cards, (pay.bonus, "for leading"))
            lines = [f"[b]{points}[/] {source}" for points, source in parts if points] + why_up
            if len(lines) <= self.details.height and all(width(line) <= self.details.width for line in lines):
                break
        self.write_lines(self.details, lines, self.align)
        self.page.explain(self.rect, self.inputs.styles.prose(f"{who(self.seat)}: {payout_sum(pay)}."))

    def _why_up(self) -> list[str]:
        if (surfaced := self.playback.surfacing(self.seat)) is None:
            return [f"[{WARNING}]gems lost"]
        lost = surfaced.lost + surfaced.lost_bonus
        return [f"[{NOTE}]{CAUSES[surfaced.danger]}", f"[{WARNING}]lost {f'{lost} VP' if lost else 'no VP'}"]

    def role(self) -> str:
        """Return the words that follow the diver's name."""
        if self.seat in self.dive.surfaced:
            return " forced up!" if self.yanked else " surfaced"
        return " leads" if self.seat == self.dive.leader else ""

    def fitted_name(self, room: int, role: str) -> str:
        """Return the name and the role, or as much of them as fits."""
        return first_that_fits([self.name + role, self.inputs.styles.fitted(self.seat, room)], room)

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

    def draw_cards(self, room: Rect) -> None:
        draw_cards(self.page, room, self.facts, self.pay.cards)

    @property
    def shows_score(self) -> bool:
        """Whether the cards that have just scored fill the details. They soon make way for any others."""
        has_others = len(self.pay.cards) > len(self.scored) or self.facts.scoring_cards()
        return bool(self.scored) and (self.progress < 1 or not has_others)

    def scored_title(self) -> str:
        return f"{len(self.scored)} cards" if self.scored[1:] else titled(self.scored[0].card)

    def scored_points(self) -> str:
        return f"+{sum(event.vp for event in self.scored)}"

    def flash(self) -> str:
        """Return the color behind a card that has scored, which blinks while it is new."""
        return WHITE if self.progress < 1 and int(self.progress * 6) % 2 == 0 else GOLD

    def draw_defended(self, box: Rect) -> None:
        """Say in two rows what the diver has just defended with."""
        last = self.defended[-1]
        means = f"{last.means} spot" if last.by_spot else titled(last.means)
        wordings = [f"with the {means}", f"with {means}"]
        lines = ["✓ DEFENDS", first_that_fits(wordings, box.width)]
        if width(lines[1]) > box.width:
            lines = ["DEFENDS with", means]
        self.write_lines(box, [f"[b {DARK}]{lines[0]}", f"[{DARK}]{lines[1]}"], "center")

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
