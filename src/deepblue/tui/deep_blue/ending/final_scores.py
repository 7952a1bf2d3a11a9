"""The final scores: the chests opened one at a time, the awards, and the race dive by dive."""

from deepblue.core.english import counted, upper_first, who
from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.events import DiveEnded
from deepblue.games.deep_blue.standings import final_standings
from deepblue.games.deep_blue.words.describe import describe_chest
from deepblue.games.deep_blue.words.log import announce_winners, tie_break
from deepblue.judging.series import Series
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.challenges.sequel import count_result
from deepblue.tui.deep_blue.ending.awards import MOST_AWARDS, Awards
from deepblue.tui.deep_blue.ending.chests import ChestLayout, draw_chests
from deepblue.tui.deep_blue.ending.confetti import CONFETTI_SECONDS, draw_confetti
from deepblue.tui.deep_blue.ending.race import draw_race
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, SEA

SECONDS_A_CHEST = 2.0
ROOMY_HEIGHT = 40  # in a lower window, the awards and the race take turns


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
        self.series, self.sequel = Series.of(history), count_result(host)
        self.opening = Animation(SECONDS_A_CHEST * len(self.standings))
        self.confetti = Animation(CONFETTI_SECONDS)
        self.awards = Awards(host)
        self.shows_race = not self.awards.earned

    def draw(self, page: Page) -> None:
        inputs, players = self.host.render_input(), len(self.standings)
        opened = self.opening.progress(page) * players
        is_over, has_both = opened >= players, page.area.height >= ROOMY_HEIGHT
        race, awards = players + 2, MOST_AWARDS + 1
        panel_height = race + awards if has_both else max(race, awards + 1)
        layout = ChestLayout.of(page.area, players, panel_height)
        fill_gradient(page, layout.sea, SEA[::-1])
        page.title_bar(f"[title]FINAL SCORES[/]  [key]{'⚑' * self.cities}", self._series_markup(is_over))
        if is_over and not inputs.only_ascii:  # where gems are letters, they would be litter
            draw_confetti(page, layout.sea, self.confetti.progress(page))
        draw_chests(page, layout, inputs, self.standings, opened, self.end.winners if is_over else ())
        if not is_over:
            self._draw_count(page, layout, int(opened))
            return
        self._draw_winner(page, layout.headline)
        self.host.offer_ending(page, self.sequel)
        self._draw_panel(page, layout.panel, inputs, has_both)
        if page.explanation:
            page.notice(page.explanation, BAR)

    def _draw_count(self, page: Page, layout: ChestLayout, opened: int) -> None:
        """Tell what the chests that are open so far hold."""
        page.write(layout.headline, "[b]The last Sunken City is explored. Count the treasure!", "center")
        told = [f"[quiet]{self.styles.prose(describe_chest(each))}" for each in self.standings[::-1][:opened]]
        page.last_paragraphs(layout.panel.below(1), told)
        page.on_any_key = lambda: None  # the key finishes the animation, and must do nothing else
        page.label_keys("Any key", "Skip")

    def _draw_panel(self, page: Page, room: Rect, inputs: RenderInput, has_both: bool) -> None:
        """Draw the awards above the race, or else one of them and a button for the other."""
        if has_both:
            self.awards.draw(page, room)
            room = room.below(MOST_AWARDS + 1)
        elif not self.shows_race:
            self.awards.draw(page, room.below(1))
        if has_both or self.shows_race:
            draw_race(page, room, inputs, self.end, self.dives, [each.seat for each in self.standings])
        if not has_both:
            other = "awards" if self.shows_race else "race"
            label = f"[key]Tab[/] The {other}"
            page.write(button := room.row(-1).columns(0, width(label)), label)
            page.glow_if_pointed_at(button)
            page.offer("tab", self._turn_panel, upper_first(other), at=button)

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
