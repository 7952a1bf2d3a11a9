"""A lane for each diver: the boat with the safe VP, the diver with the VP at risk, and their cards."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from deepblue.adviser.outlook import goal_of, has_banked
from deepblue.core.english import listed, titled, who
from deepblue.engine.events import Defended, Scored, Surfaced
from deepblue.engine.gems import TREASURES
from deepblue.engine.scoring import card_value, payout
from deepblue.engine.state import Dive, Phase
from deepblue.engine.words import defense_name
from deepblue.game.highlights import goal_wordings, tell_goal
from deepblue.game.words import payout_sum
from deepblue.screens.diver_facts import NOTE, WARNING, DiverFacts, Playback
from deepblue.screens.glyphs import GEM, SCORING_CARD, KnownCard, first_that_fits, short_need, write_lines
from deepblue.screens.scene import RenderInput
from deepblue.screens.seabed import (
    HUGE_LANE,
    SHEET,
    DiveLayout,
    big_number,
    fill_rounded,
    place,
    shade,
    suited,
)
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import DARK, GOLD, ROW, SAND, TEXT, Align, width
from deepblue.terminal.page import Page
from deepblue.terminal.sprites import sprite

CARD_BODY, PALE_GOLD = "#2b2747", "#fff0a8"

LOSS, WHITE = "#b01c28", "#ffffff"
CAUSES = {"black": "attacked", "blue": "out of air"}
SPILL = ((0.0, 0.2), (1.0, 0.3), (0.5, 0.8), (0.5, 0.0), (0.0, 1.0))  # where gems end up, across and down


class CardFace(NamedTuple):
    """A card's words, for two rows or for one."""

    title: str
    points: str
    progress: str
    signs: str
    briefly: tuple[str, ...]  # what goes before the points on one row, the longest first
    has_scored: bool = False

    @property
    def inks(self) -> tuple[str, str]:
        """The styles of its words and of its points."""
        return (DARK, f"b {DARK}") if self.has_scored else ("text", "key")

    @property
    def backgrounds(self) -> tuple[str, str]:
        return (GOLD, PALE_GOLD) if self.has_scored else (SCORING_CARD, CARD_BODY)


def _face(facts: DiverFacts, known: KnownCard) -> CardFace:
    (name, card, doubt), need, dive = known, known.need, facts.dive
    points = f"{card_value(card, dive.scenario, dive.gems)}{'+' if card.grows else ''}"
    words, signs = facts.progress(need)
    briefly = (f"{titled(name)}{doubt or ':'} {words}", words + doubt, f"{short_need(need)}{doubt or ':'}")
    if not facts.can_be_met(known):
        points, words, signs = "0", "too few in bag", ""
    return CardFace(titled(name) + doubt, points, words, signs, briefly)


def _draw_in_two_rows(page: Page, rect: Rect, face: CardFace) -> None:
    ink, points_ink = face.inks
    text = rect.inset(1) if rect.width >= max(18, width(face.title) + 8) else rect
    for number, background in enumerate(face.backgrounds):
        page.fill(rect.row(number), background)
    worth = first_that_fits([f"{face.points} VP", face.points], text.width - width(face.title) - 1)
    page.write_ends(text, f"[b][{ink}]{face.title}", f"[{points_ink}]{worth}")
    signs = first_that_fits([face.signs, ""], text.width - width(face.progress) - 1)
    page.write_ends(text.row(1), f"[{ink}]{face.progress}", signs)


def _draw_in_one_row(page: Page, row: Rect, face: CardFace, background: str) -> None:
    ink, points_ink = face.inks
    worth = f"{face.points} VP"
    words = first_that_fits([*face.briefly, ""], row.width - len(worth) - 1)
    page.fill(row, background)
    page.write_ends(row, f"[{ink}]{words}", f"[{points_ink}]{worth}")


def draw_goal(page: Page, row: Rect, inputs: RenderInput, dive: Dive, seat: int, is_over: bool) -> None:
    """Draw the diver's total with this dive, as far as it fits beside what they need."""
    view, goal = inputs.view, goal_of(inputs.view, dive, seat)
    if is_over:
        wordings = [f"{goal.total} VP in all"]
    else:
        needs = goal_wordings(view, dive, seat)
        wordings = [*(f"{goal.total} VP, {need}" for need in needs[:-1]), *needs]
        page.explain(row, inputs.styles.prose(tell_goal(view, dive, seat)))
    page.fill(row, GOLD if goal.wins else ROW)
    line = first_that_fits([inputs.styles.named(wording) for wording in wordings], row.width)
    page.write(row, f"[chosen]{line}" if goal.wins else line, "center")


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
        self.view, self.playback = inputs.view, playback
        self.progress = playback.progress if seat in playback.moving else 1.0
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
        above_water = self.rect.row(0, self.boat.bottom - self.rect.y)
        page.mark(f"safe:{who(self.seat)}", above_water)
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
        safe = listed(f"{vp} VP {why}" for vp, why in parts if vp)
        page.explain(above_water, f"Safe whatever happens: {safe}.")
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

    def fitted_name(self, room: int) -> str:
        """Return the diver's name and role, or as much of them as fits."""
        role = " leads" if self.seat == self.dive.leader else ""
        if self.seat in self.dive.surfaced:
            role = " forced up!" if self.yanked else " surfaced"
        return first_that_fits([self.name + role, self.inputs.styles.fitted(self.seat, room)], room)

    def write_lines(self, rect: Rect, lines: list[str], align: Align, about: str = "") -> None:
        write_lines(self.page, rect, lines, align)
        self.page.explain(rect.row(0, len(lines)), about)

    def draw_hull(self, label: str) -> None:
        self.page.fill(self.boat.inset(1), self.color)
        for x in (self.boat.x, self.boat.right - 1):
            self.page.put(x, self.boat.y, f"[{self.color}]▀")
        self.page.write(self.boat, f"[b {DARK}]{label}", "center")

    def draw_digits(self, rect: Rect, number: str, color: str) -> None:
        """Draw a number at the right of `rect`: big if it fits."""
        digits = big_number(number, color, is_raised=rect.y < self.boat.y)  # to clear the hull
        columns = digits.size()[0]
        if columns <= rect.width and not self.inputs.only_ascii:  # big digits cannot be read in ASCII
            place(self.page, digits, rect.right - columns, rect.y)
        else:
            self.page.write(rect.row(2), f"[b {color}]{number}", "right")

    def draw_badge(self, rect: Rect, number: str, color: str, words: tuple[str, str]) -> None:
        """Draw a big number with two short lines after it."""
        label = rect.columns(rect.width - max(map(width, words)))
        self.draw_digits(rect.columns(0, rect.width - label.width - 1), number, color)
        self.write_lines(label.below(1), [f"[{color}]{words[0]}", f"[b {color}]{words[1]}"], "left")

    def draw_cards(self, room: Rect) -> None:
        """Give each card two rows or one, as room allows. Any left over are counted, the scored first."""
        page, facts, scored = self.page, self.facts, self.pay.cards
        done = [
            CardFace(titled(name), f"+{vp}", "✓ scored", "", (f"✓ {titled(name)}", "✓ scored"), True)
            for name, vp in scored
        ]
        waiting = [_face(facts, card) for card in facts.scoring_cards()]
        faces = done + waiting
        rows_each = 2 if 2 * len(faces) <= room.height else 1
        used = min(rows_each * len(faces), room.height)
        if len(faces) > room.height > 0:
            faces = (waiting + done)[: room.height - 1]
            rest = len(done + waiting) - len(faces)
            page.write(room.row(-1), f"{rest} {'more' if faces else 'scoring'} cards", "center")
        for number, face in enumerate(faces[: room.height]):
            if rows_each == 2:
                _draw_in_two_rows(page, room.row(2 * number, 2), face)
            else:
                _draw_in_one_row(page, room.row(number), face, face.backgrounds[number % 2])
        said = [f"{titled(name)} scored {vp} VP." for name, vp in scored]
        page.explain(room.row(0, used), " ".join([*said, facts.about_cards()]))

    @property
    def shows_score(self) -> bool:
        """Whether the cards that have just scored fill the details. They soon make way for any others."""
        has_others = len(self.pay.cards) > len(self.scored) or self.facts.scoring_cards()
        return bool(self.scored) and (self.progress < 1 or not has_others)

    def scored_title(self) -> str:
        return f"{len(self.scored)} cards" if len(self.scored) > 1 else titled(self.scored[0].card)

    def scored_points(self) -> str:
        return f"+{sum(event.vp for event in self.scored)}"

    def flash(self) -> str:
        """Return the color behind a card that has scored, which blinks while it is new."""
        return WHITE if self.progress < 1 and int(self.progress * 6) % 2 == 0 else GOLD

    def draw_defended(self, box: Rect) -> None:
        """Say in two rows what the diver has just defended with."""
        last = self.defended[-1]
        means = defense_name(last.means, last.by_spot)
        namings = (means, means.removeprefix("the "), "a spot" if last.by_spot else "a card")
        wordings = [f"with {naming}" for naming in namings]
        lines = [f"[b {DARK}]✓ DEFENDS", f"[{DARK}]{first_that_fits(wordings, box.width)}"]
        self.write_lines(box, lines, "center")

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
        self.page.write(room, self.fitted_name(room.width))
        safe = [f"{self.pay.safe} VP safe", f"{self.pay.safe} safe"]
        words = [f"{self.pay.total} VP"] if self.playback.ended else safe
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
        self.draw_hull(self.fitted_name(boat.width - 2))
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
            box.row(4), first_that_fits([f"[{DARK}]for {listed(needs)}", ""], box.width), "center"
        )

    def draw_loss(self, lost: int) -> None:
        self.spill(self.details.row(1, 8), "small", len(SPILL))
        fill_rounded(self.page, self.number.row(0, 4), WHITE)
        badge = self.number.centered(min(self.number.width, 17), 3)
        self.draw_badge(
            badge.columns(0, max(16, badge.width - 1)), f"-{lost}" if lost else "0", LOSS, ("VP", "lost")
        )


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
        if layout.goals:
            row = layout.goals.columns(rect.x, rect.width - 1)
            draw_goal(page, row, inputs, dive, seat, is_over=playback.ended is not None)
