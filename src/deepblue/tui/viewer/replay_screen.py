"""What the viewer and the review have in common."""

from collections.abc import Callable

from deepblue.judging.replay import Replay
from deepblue.tui.app import App
from deepblue.tui.kit.menu import MenuItem, Popup
from deepblue.tui.kit.page import Action
from deepblue.tui.kit.screen import Screen


class ReplayScreen(Screen):
    """A screen that shows a replay. The viewer and the review share one, and so its current move."""

    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self.replay = app, replay
        self.styles = app.player_styles(replay.history.header.seats)

    def markup_for(self, sentence: str) -> str:
        return self.styles.prose(sentence)

    def switch_to(self, other: Callable[[Replay], Screen]) -> None:
        """Open the replay's other screen, or go back to it if it opened this one."""
        if any(
            isinstance(each, ReplayScreen) and each.replay is self.replay for each in self.app.screens[:-1]
        ):
            self.app.pop()
        else:
            self.app.push(other(self.replay))

    def ask_about_secrets(self, then: Action) -> None:
        """Run `then`, but ask first if it could reveal the secrets of an unfinished game."""

        def agree() -> None:
            self.replay.hides_secrets = False
            then()

        choices = [MenuItem("n", "No, keep them", lambda: None), MenuItem("y", "Yes, I may know them", agree)]
        title = "This game is not over. Give up its secrets?"
        if self.replay.hides_secrets:
            self.replay.require_no_stakes()
            self.app.push(Popup(self.app, self, title, choices))
        else:
            then()

    def try_again(self) -> None:
        """Play on from just before the current move, against bots."""
        self.ask_about_secrets(lambda: self.app.replace(self.app.router.play(self.replay.try_again())))

    def practice(self) -> None:
        """Ask this game's mistakes again, as puzzles."""
        self.app.push(self.app.router.mistakes(self.replay))
