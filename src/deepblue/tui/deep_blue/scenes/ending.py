"""The end of the game."""

from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.events import DiveEnded
from deepblue.tui.deep_blue.scores import draw_scores
from deepblue.tui.kit.page import Page
from deepblue.tui.scene import Scene


class EndingScene(Scene):
    topic = "end"

    def draw(self, page: Page) -> None:
        history = self.table.history
        dives = [event for step in history.steps for event in step.events if isinstance(event, DiveEnded)]
        draw_scores(page, self.host.render_input(), ending(history.state), dives)
        self.host.offer_ending(page)
