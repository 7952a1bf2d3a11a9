"""The final scores: the chests opened one at a time, where the VP came from, and the race dive by dive."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import counted, ordinal, upper_first, who
from deepblue.core.luck import roll
from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.events import DiveEnded, GameEnded
from deepblue.games.deep_blue.standings import Standing, final_standings
from deepblue.games.deep_blue.words.describe import describe_chest
from deepblue.games.deep_blue.words.log import announce_winners, tie_break
from deepblue.judging.series import Series
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.dive.pictures import big_number
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ALARM, BAR, DARK, GOLD, GOOD, PANEL, PLAYERS, SEA, TEXT, blend
from deepblue.tui.kit.sprites import sprite

SECONDS_A_CHEST = 2.0
WAITING, COUNTING = 0.15, 0.6  # the shares of a chest's time before it opens, and while it counts up
CONFETTI_SECONDS = 2.5
CONFETTI = (("●", GOLD), ("◆", ALARM), ("■", TEXT), ("▲", GOOD), ("▼", PLAYERS["violet"]))
CHEST_WIDTH, CHEST_HEIGHT = 11, 4  # in cells, at scale 1
MAX_WIDTH, MAX_PITCH = 170, 18  # of the whole picture, and of a dive in the race


class EndingLayout(NamedTuple):
    """Where the parts of the final scores go."""

    sea: Rect
    headline: Rect
    stage: Rect  # the totals, the chests and what they stand on
    facts: Rect  # each player's name, and where their VP came from
    race: Rect
    scale: int

    @classmethod
    def of(cls, area: Rect, players: int) -> "EndingLayout":
        inner = area.inset(max(area.width - MAX_WIDTH, 0) // 2)
        scale = max(min(inner.width // players // (CHEST_WIDTH + 1), (area.height - 8) // 13, 3), 1)
        is_roomy = area.height >= 32
        race = inner.row(-players - 4, players + 2).inset(2)
        facts_height = 6 if is_roomy else 4
        facts = inner.row(race.y - facts_height, facts_height)
        headline = inner.row(1, 2)
        stage = inner.row(headline.bottom, facts.y - headline.bottom)
        return cls(area.row(1, facts.y - 1), headline, stage, facts, race, scale)


class EndingScene(Scene):
    """Opens the chests from last place, then names the winner and offers what to do next."""

    topic = "end"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        history = self.table.history
        events = [event for step in history.steps for event in step.events]
        self.styles, self.end = host.styles, ending(history.state)
        self.dives = [event for event in events if isinstance(event, DiveEnded)]
        self.standings = final_standings(history.state, events)
        self.cities = history.state.rules.cities
        self.series = Series.of(history)
        self.opening = Animation(SECONDS_A_CHEST * len(self.standings))
        self.confetti = Animation(CONFETTI_SECONDS)

    def draw(self, page: Page) -> None:
        players = len(self.standings)
        opened = self.opening.progress(page) * players  # how many chests, and how much of the next
        is_over = opened >= players
        layout = EndingLayout.of(page.area, players)
        fill_gradient(page, layout.sea, SEA[::-1])
        page.title_bar(f"[title]FINAL SCORES[/]  [key]{'⚑' * self.cities}", self._series_markup(is_over))
        if is_over and not self.host.app.caps.only_ascii:  # where gems are letters, they would be litter
            _draw_confetti(page, layout.sea, self.confetti.progress(page))
        for number, standing in enumerate(reversed(self.standings)):
            self._draw_lane(page, layout, standing, opened - number, is_over)
        if is_over:
            self._draw_winner(page, layout.headline)
            _draw_race(
                page,
                layout.race,
                self.host.render_input(),
                self.end,
                self.dives,
                [s.seat for s in self.standings],
            )
            self.host.offer_ending(page)
            if page.explanation:
                page.notice(page.explanation, BAR)
            return
        page.write(layout.headline, "[b]The last Sunken City is explored. Open the chests!", "center")
        told = [
            f"[quiet]{self.styles.prose(describe_chest(each))}"
            for each in self.standings[::-1][: int(opened)]
        ]
        page.last_paragraphs(layout.race.below(1), told)
        page.on_any_key = lambda: None  # the key finishes the animation, and must do nothing else
        page.label_keys("Any key", "Skip")

    def _series_markup(self, is_over: bool) -> str:
        """Return the series score for the title bar. It would give the winner away, so it comes last."""
        games = len(self.series.winners)
        if games < 2 or not is_over:
            return f"Game {games} of the series " if games > 1 else ""
        wins = "".join(
            f" {self.styles.tag(seat)} [b]{self.series.wins(seat)}[/] " for seat in self.table.history.seats
        )
        return f"Wins in {games} games:{wins}"

    def _draw_winner(self, page: Page, headline: Rect) -> None:
        first, second = self.standings[:2]
        dives = counted(len(self.dives), "dive")
        margin = f"{first.chest - second.chest} ahead of {who(second.seat)}, after {dives}."
        page.fill(page.area.row(headline.y), self.styles.colors[first.seat])
        page.write(headline, self.styles.banner(announce_winners(self.end)), "center")
        page.write(headline.row(1), f" {self.styles.prose(tie_break(self.end) or margin)} ", "center")

    def _draw_lane(
        self, page: Page, layout: EndingLayout, standing: Standing, progress: float, is_over: bool
    ) -> None:
        """Draw one player's chest. It opens and is counted as `progress` goes from 0 to 1."""
        seat, scale = standing.seat, layout.scale
        lane_width = min(layout.stage.width // len(self.standings), 22 * scale)
        left = (layout.stage.width - lane_width * len(self.standings)) // 2 + seat * lane_width
        stage, facts = layout.stage.columns(left, lane_width), layout.facts.columns(left, lane_width).inset(1)
        color, has_won = self.styles.colors[seat], is_over and seat in self.end.winners
        counted_share = min(max((progress - WAITING) / COUNTING, 0), 1)
        total = round(standing.chest * counted_share)

        # The digits and the crown shrink before the chest does. A row of water parts digits and chest.
        spare = stage.height - CHEST_HEIGHT * scale
        digit_scale = max(min(scale, (spare - 3) // 3), 1)
        digits_height = 5 * digit_scale // 2 + 1
        crown_scale = max(min(digit_scale, 2, (spare - digits_height - 1) // 2), 0)
        crown_height = 2 * crown_scale + 1 if crown_scale else 0
        tallest = max(spare - digits_height - crown_height, 0)
        rise = round(tallest * total / max(*self.end.chests, 1))
        pedestal = Rect(facts.x, stage.bottom - rise, facts.width, rise)
        page.fill(pedestal, blend(color, DARK, 0.35))
        chest = stage.row(stage.height - rise - CHEST_HEIGHT * scale, CHEST_HEIGHT * scale)
        picture = "closed-chest" if progress < WAITING else "open-chest" if standing.chest else "empty-chest"
        sprite("evening", picture).draw(page, chest, scale)
        digits = Rect(stage.x, chest.y - digits_height, stage.width, digits_height)
        if progress >= WAITING:
            page.recolor(digits, lambda cell: (" ", *cell[1:]))  # confetti would spoil the figures
            ink = GOLD if has_won else TEXT
            if self.host.app.caps.only_ascii:  # big digits cannot be read in ASCII
                page.write(digits.row(digits.height // 2), f"[b {ink}]{total} VP", "center")
            else:
                big_number(str(total), ink, is_raised=True).draw(page, digits, digit_scale)
        if has_won and crown_scale:
            crown = digits._replace(y=digits.y - crown_height, height=crown_height)
            sprite("evening", "crown").draw(page, crown, crown_scale)

        page.fill(facts.row(0), color)
        name = self.styles.banner(who(seat))
        if progress >= WAITING:
            page.write_ends(facts, name, self.styles.badge(seat, f" {total} "))
        else:
            page.write(facts, name)
        if counted_share == 1:
            _draw_sources(page, facts.below(1), standing)
            page.explain(facts, self.styles.prose(describe_chest(standing)))


def _draw_sources(canvas: Canvas, room: Rect, standing: Standing) -> None:
    """Write where a player's VP came from, under their place and total if there is room."""
    lines = [("gems", standing.from_gems), ("cards", standing.from_cards), ("leading", standing.from_bonuses)]
    room = room.inset(max(room.width - 18, 0) // 2)
    if room.height > len(lines):
        canvas.write_ends(room, f"[b]{upper_first(ordinal(standing.place))}", f"[key]{standing.chest} VP")
        room = room.below(1)
    for number, (source, vp) in enumerate(lines):
        canvas.write_ends(room.row(number), f"[quiet]{source}", f"[b]{vp}[/] [quiet]VP")


def _draw_confetti(canvas: Canvas, sea: Rect, progress: float) -> None:
    """Draw gems that fall from the top of the sea, each as far as its own resting place."""
    fallen = 1 - (1 - progress) ** 2
    for piece in range(sea.width * sea.height // 28):
        luck = roll(piece, "confetti")
        x, depth = luck % sea.width, luck // sea.width % sea.height
        if (y := round(depth - sea.height * (1 - fallen))) >= 0:
            glyph, color = CONFETTI[piece % len(CONFETTI)]
            canvas.put_cells(sea.x + x, sea.y + y, [(glyph, color, "", False)])


def _draw_race(
    canvas: Canvas,
    room: Rect,
    inputs: RenderInput,
    end: GameEnded,
    dives: Sequence[DiveEnded],
    seats: list[int],
) -> None:
    """Draw everyone's VP after each of the latest dives."""
    canvas.write(room, "[b]The race")
    for number, seat in enumerate(seats, 1):
        canvas.write(room.row(number).columns(2), inputs.styles.tag(seat))
    pitch = max(4, min(MAX_PITCH, (room.width - 10) // max(len(dives), 1)))
    text_width = pitch - 1 if pitch > 4 else pitch
    totals = list(end.chests)  # worked backward, so that chests from a starting position count too
    shown = dives[-((room.width - 10) // pitch) :]
    for index, ended in reversed(list(enumerate(shown))):
        column = room.columns(10 + index * pitch, pitch)
        city = inputs.view.components.tiles[ended.dive.tile].city
        canvas.write(
            column.columns(0, text_width),
            f"[{'key]⚑' if city else 'quiet]'}{ended.dive.site}",
            "right",
        )
        earned = {pay.seat: pay.total for pay in ended.payouts}
        for number, seat in enumerate(seats, 1):
            cell, color, total = column.row(number), inputs.styles.colors[seat], totals[seat]
            leads = total == max(totals) > 0
            canvas.fill(
                cell, color if leads else blend(PANEL, color, 0.06 + 0.3 * total / max(*end.chests, 1))
            )
            text = (
                inputs.styles.badge(seat, f"►{total}")
                if leads
                else f"[{'text' if earned.get(seat) else 'quiet'}]{total}"
            )
            canvas.write(cell.columns(0, text_width), text, "right")
        totals = [total - earned.get(seat, 0) for seat, total in enumerate(totals)]
    canvas.write(room.row(len(seats) + 1), "[quiet]VP after each dive   ► in the lead   ⚑ city", "right")
