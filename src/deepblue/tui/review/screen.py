"""The review's screen."""

from deepblue.table.replay import Replay
from deepblue.tui.app import App
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import Screen


class ReviewScreen(Screen):
    """The frame of the review. It has no contents yet."""

    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self.replay = app, replay

    def draw(self, page: Page) -> None:
        page.title_bar("[title]REVIEW")
        page.offer("escape", self.app.pop, "Back")
