"""The end of a game: the chests opened one at a time, the winner, the awards, and the race dive by dive."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from deepblue.core.english import counted, listed, ordinal, titled, upper_first, who
from deepblue.core.luck import roll
from deepblue.engine.collect import ending
from deepblue.engine.events import DiveEnded, GameEnded
from deepblue.game.highlights import Standing, dive_awards, final_standings, luck_award
from deepblue.game.words import announce_winners, describe_chest, tie_break
from deepblue.screens.dive_page import LAST_DIVE
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.screens.seabed import big_number
from deepblue.screens.series import Series
from deepblue.screens.thinking import NOTABLE_LUCK, luck_of_game
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import ALARM, BAR, DARK, GOLD, GOOD, PANEL, PLAYERS, SEA, TEXT, blend, width
from deepblue.terminal.page import Animation, Page
from deepblue.terminal.sprites import fill_gradient, sprite

WAITING, COUNTING = 0.15, 0.6  # the shares of a chest's time before it opens, and while it counts up
CHEST_WIDTH, CHEST_HEIGHT = 11, 4  # in cells, at scale 1
MAX_WIDTH = 170  # of the whole picture

SECONDS_A_PEEK = 1.2

MOST_AWARDS = 3
TITLE_WIDTH = 14

CONFETTI_SECONDS = 2.5
CONFETTI = (("●", GOLD), ("◆", ALARM), ("■", TEXT), ("▲", GOOD), ("▼", PLAYERS["violet"]))

MAX_PITCH = 18  # columns for one dive

SECONDS_A_CHEST = 2.0
ROOMY_HEIGHT = 40  # in a lower window, the awards and the race take turns


class ChestLayout(NamedTuple):
    """Where the parts of a page of chests go."""

    sea: Rect
    headline: Rect
    stage: Rect  # the totals, the chests and what they stand on
    facts: Rect  # each player's name, and where their VP came from
    panel: Rect  # for the scene's own words, above the last row of the body
    scale: int

    @classmethod
    def of(cls, area: Rect, players: int, panel_height: int) -> "ChestLayout":
        inner = area.inset(max(area.width - MAX_WIDTH, 0) // 2)
        panel = inner.row(-panel_height - 2, panel_height).inset(2)
        facts_height = 6 if area.height >= 32 else 4
        facts = inner.row(panel.y - facts_height, facts_height)
        headline = inner.row(1, 2)
        stage = inner.row(headline.bottom, facts.y - headline.bottom)
        scale = max(min(inner.width // players // (CHEST_WIDTH + 1), (stage.height - 1) // 8, 3), 1)
        return cls(area.row(1, facts.y - 1), headline, stage, facts, panel, scale)


def draw_chests(
    page: Page,
    layout: ChestLayout,
    inputs: RenderInput,
    standings: Sequence[Standing],
    opened: float,
    winners: Collection[int] = (),
) -> None:
    """Draw every chest. `opened` counts those that are open, and how much of the next."""
    for number, standing in enumerate(reversed(standings)):
        _draw_chest(page, layout, inputs, standing, opened - number, standing.seat in winners)
    if opened < len(standings):
        page.on_any_key = lambda: None  # the key finishes the animation, and must do nothing else
        page.label_keys("Any key", "Skip")


def _draw_chest(
    page: Page, layout: ChestLayout, inputs: RenderInput, standing: Standing, progress: float, has_won: bool
) -> None:
    """Draw one player's chest. It opens and is counted as `progress` goes from 0 to 1."""
    seat, scale, styles = standing.seat, layout.scale, inputs.styles
    players, most = len(inputs.view.players), max(player.paid_out for player in inputs.view.players)
    lane_width = min(layout.stage.width // players, 22 * scale)
    left = (layout.stage.width - lane_width * players) // 2 + seat * lane_width
    stage, facts = layout.stage.columns(left, lane_width), layout.facts.columns(left, lane_width).inset(1)
    color = styles.colors[seat]
    counted_share = min(max((progress - WAITING) / COUNTING, 0), 1)
    total = round(standing.chest * counted_share)

    # The digits and the crown shrink before the chest does. A row of water parts digits and chest.
    spare = stage.height - CHEST_HEIGHT * scale
    digit_scale = max(min(scale, (spare - 3) // 3), 1)
    digits_height = 5 * digit_scale // 2 + 1
    crown_scale = max(min(digit_scale, 2, (spare - digits_height - 1) // 2), 0)
    crown_height = 2 * crown_scale + 1 if crown_scale else 0
    tallest = max(spare - digits_height - crown_height, 0)
    rise = round(tallest * total / max(most, 1))
    pedestal = Rect(facts.x, stage.bottom - rise, facts.width, rise)
    page.fill(pedestal, blend(color, DARK, 0.35))
    chest = stage.row(stage.height - rise - CHEST_HEIGHT * scale, CHEST_HEIGHT * scale)
    picture = "closed-chest" if progress < WAITING else "open-chest" if standing.chest else "empty-chest"
    sprite("evening", picture).draw(page, chest, scale)
    digits = Rect(stage.x, chest.y - digits_height, stage.width, digits_height)
    if progress >= WAITING:
        page.recolor(digits, lambda cell: (" ", *cell[1:]))  # confetti would spoil the figures
        ink = GOLD if has_won else TEXT
        if inputs.only_ascii:  # big digits cannot be read in ASCII
            page.write(digits.row(digits.height // 2), f"[b {ink}]{total} VP", "center")
        else:
            big_number(str(total), ink, is_raised=True).draw(page, digits, digit_scale)
    if has_won and crown_scale:
        crown = digits._replace(y=digits.y - crown_height, height=crown_height)
        sprite("evening", "crown").draw(page, crown, crown_scale)

    page.fill(facts.row(0), color)
    score = styles.badge(seat, f" {total} ") if progress >= WAITING else ""
    page.write_ends(facts, styles.banner(who(seat)), score)
    if counted_share == 1:
        _draw_sources(page, facts.below(1), standing)
        page.explain(facts, styles.prose(describe_chest(standing)))


def _draw_sources(canvas: Canvas, room: Rect, standing: Standing) -> None:
    """Write where a player's VP came from, under their place and total if there is room."""
    lines = [("gems", standing.from_gems), ("cards", standing.from_cards), ("leading", standing.from_bonuses)]
    room = room.inset(max(room.width - 18, 0) // 2)
    if room.height > len(lines):
        canvas.write_ends(room, f"[b]{upper_first(ordinal(standing.place))}", f"[key]{standing.chest} VP")
        room = room.below(1)
    for number, (source, vp) in enumerate(lines):
        canvas.write_ends(room.row(number), f"[quiet]{source}", f"[b]{vp}[/] [quiet]VP")


class LastDiveScene(Scene):
    """Opens the chests, so that everyone knows what the last dive must bring them."""

    topic = "end"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        history = self.table.history
        self.standings = final_standings(history.state, [e for step in history.steps for e in step.events])
        self.opening = Animation(SECONDS_A_PEEK * len(self.standings))

    def draw(self, page: Page) -> None:
        inputs, players = self.host.render_input(), len(self.standings)
        dive, prose = inputs.view.dive, inputs.styles.prose
        assert dive
        layout, opened = ChestLayout.of(page.area, players, 2), self.opening.progress(page) * players
        fill_gradient(page, layout.sea, SEA[::-1])
        page.title_bar(f"{LAST_DIVE} [title]THE SCORES SO FAR")
        called = f"{who(dive.leader)} calls the last dive, at the {titled(dive.tile)}. Open the chests!"
        page.write(layout.headline, f"[b]{prose(called)}", "center")
        draw_chests(page, layout, inputs, self.standings, opened)
        if opened < players:
            return
        page.write(layout.panel.row(1), prose(f"{self._lead()} One dive is left."), "center")
        page.offer("enter", self.host.show_next_scene, "Go on", primary=True)

    def _lead(self) -> str:
        first, second = self.standings[:2]
        if first.chest > second.chest:
            return f"{who(first.seat)} leads {who(second.seat)} by {first.chest - second.chest} VP."
        return f"{listed(who(each.seat) for each in self.standings if each.chest == first.chest)} are level."


def draw_confetti(canvas: Canvas, sea: Rect, progress: float) -> None:
    """Draw gems that fall from the top of the sea, each as far as its own resting place."""
    fallen = 1 - (1 - progress) ** 2
    for piece in range(sea.width * sea.height // 28):
        luck = roll(piece, "confetti")
        x, depth = luck % sea.width, luck // sea.width % sea.height
        if (y := round(depth - sea.height * (1 - fallen))) >= 0:
            glyph, color = CONFETTI[piece % len(CONFETTI)]
            canvas.put_cells(sea.x + x, sea.y + y, [(glyph, color, "", False)])


def draw_race(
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
            column.columns(0, text_width), f"[{'key]⚑' if city else 'quiet]'}{ended.dive.site}", "right"
        )
        earned = {pay.seat: pay.total for pay in ended.payouts}
        for number, seat in enumerate(seats, 1):
            cell, color, total = column.row(number), inputs.styles.colors[seat], totals[seat]
            leads = total == max(totals) > 0
            canvas.fill(
                cell, color if leads else blend(PANEL, color, 0.06 + 0.3 * total / max(*end.chests, 1))
            )
            ink = "text" if earned.get(seat) else "quiet"
            text = inputs.styles.badge(seat, f"►{total}") if leads else f"[{ink}]{total}"
            canvas.write(cell.columns(0, text_width), text, "right")
        totals = [total - earned.get(seat, 0) for seat, total in enumerate(totals)]
    canvas.write(room.row(len(seats) + 1), "[quiet]VP after each dive   ► in the lead   ⚑ city", "right")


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
        self.series = Series.of(history)
        self.opening = Animation(SECONDS_A_CHEST * len(self.standings))
        self.confetti = Animation(CONFETTI_SECONDS)
        self.awards = dive_awards(history.steps, history.relabeled)
        self.shows_race, self.wants_luck = not self.awards, False
        self.luck: list[float] | None = None

    def draw(self, page: Page) -> None:
        inputs, players = self.host.render_input(), len(self.standings)
        opened = self.opening.progress(page) * players
        is_over, has_both = opened >= players, page.area.height >= ROOMY_HEIGHT
        race, awards = players + 2, MOST_AWARDS + 1
        panel_height = race + awards if has_both else max(race, awards + 1)
        layout = ChestLayout.of(page.area, players, panel_height)
        fill_gradient(page, layout.sea, SEA[::-1])
        flags = "⚑" * inputs.view.rules.cities
        page.title_bar(f"[title]FINAL SCORES[/]  [key]{flags}", self._series_markup(is_over))
        if is_over and not inputs.only_ascii:  # where gems are letters, they would be litter
            draw_confetti(page, layout.sea, self.confetti.progress(page))
        draw_chests(page, layout, inputs, self.standings, opened, self.end.winners if is_over else ())
        if not is_over:
            self._draw_count(page, layout, int(opened))
            return
        self._draw_winner(page, layout.headline)
        self.host.offer_ending(page)
        self._draw_panel(page, layout.panel, inputs, has_both)
        if page.explanation:
            page.notice(page.explanation, BAR)

    def _draw_count(self, page: Page, layout: ChestLayout, opened: int) -> None:
        """Tell what the chests that are open so far hold."""
        page.write(layout.headline, "[b]The last Sunken City is explored. Count the treasure!", "center")
        told = [f"[quiet]{self.styles.prose(describe_chest(each))}" for each in self.standings[::-1][:opened]]
        page.last_paragraphs(layout.panel.below(1), told)

    def _draw_panel(self, page: Page, room: Rect, inputs: RenderInput, has_both: bool) -> None:
        """Draw the awards above the race, or else one of them and a button for the other."""
        if has_both:
            self._draw_awards(page, room)
            room = room.below(MOST_AWARDS + 1)
        elif not self.shows_race:
            self._draw_awards(page, room.below(1))
        if has_both or self.shows_race:
            draw_race(page, room, inputs, self.end, self.dives, [each.seat for each in self.standings])
        if not has_both:
            other = "awards" if self.shows_race else "race"
            label = f"[key]Tab[/] The {other}"
            page.write(button := room.row(-1).columns(0, width(label)), label)
            page.glow_if_pointed_at(button)
            page.offer("tab", self._turn_panel, upper_first(other), at=button)

    def _draw_awards(self, page: Page, room: Rect) -> None:
        """List the awards. The luckiest player takes a moment to find, so that one joins the others later."""
        awards = self.awards
        if not self.wants_luck:
            page.on_idle = self._weigh_luck  # any sooner, it would make the confetti stutter
        elif self.luck is None:
            self._weigh_luck()
        if self.luck and max(self.luck) > NOTABLE_LUCK:
            awards = [*awards, luck_award(self.luck)]
        for number, award in enumerate(awards):
            page.write(room.row(number), f"[key]{award.title}")
            page.write(room.row(number).columns(TITLE_WIDTH), self.styles.prose(award.reason))
            page.explain(room.row(number), award.about)

    def _weigh_luck(self) -> None:
        """Ask the worker for everyone's luck. It redraws the page when it has the answer."""
        self.wants_luck = True
        self.luck = self.host.app.worker.result(luck_of_game, self.table.history, wait=0)

    def _turn_panel(self) -> None:
        self.shows_race = not self.shows_race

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
        margin = f"{first.chest - second.chest} VP ahead of {who(second.seat)}, after {dives}."
        page.fill(page.area.row(headline.y), self.styles.colors[first.seat])
        page.write(headline, self.styles.banner(announce_winners(self.end)), "center")
        page.write(headline.row(1), f" {self.styles.prose(tie_break(self.end) or margin)} ", "center")
