"""The chests as the last dive begins, at a table that opens them then."""

from deepblue.core.english import listed, titled, who
from deepblue.games.deep_blue.standings import final_standings
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.dive.dive_page import LAST_DIVE
from deepblue.tui.deep_blue.ending.chests import ChestLayout, draw_chests
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import SEA

SECONDS_A_CHEST = 1.2


class LastDiveScene(Scene):
    """Opens the chests, so that everyone knows what the last dive must bring them."""

    topic = "end"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        history = self.table.history
        self.standings = final_standings(history.state, [e for step in history.steps for e in step.events])
        self.opening = Animation(SECONDS_A_CHEST * len(self.standings))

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
            page.on_any_key = lambda: None  # the key finishes the animation, and must do nothing else
            page.label_keys("Any key", "Skip")
            return
        page.write(layout.panel.row(1), prose(f"{self._lead()} One dive is left."), "center")
        page.offer("enter", self.host.show_next_scene, "Go on", primary=True)

    def _lead(self) -> str:
        first, second = self.standings[:2]
        if first.chest > second.chest:
            return f"{who(first.seat)} leads {who(second.seat)} by {first.chest - second.chest} VP."
        return f"{listed(who(each.seat) for each in self.standings if each.chest == first.chest)} are level."
