"""What the screens need from a game: its face. And what a game's scenes get in return: the host."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from deepblue.core.rules import HeldCards, SomeEvent, SomeMove, SomeView
from deepblue.table.table import Table
from deepblue.tui.app import App
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import Screen


class RenderInput(NamedTuple):
    """All that a picture of the game is drawn from. It holds a view, so it cannot leak."""

    view: SomeView
    styles: PlayerStyles
    news: Sequence[str] = ()  # sentences, the latest last
    latest: Sequence[str] = ()  # those about the last move and what it set off
    held: HeldCards = ()
    memory: bool = True
    caption: Sequence[str] = ()  # markup that teaches, laid over the picture


class SceneHost(Protocol):
    app: App
    table: Table
    styles: PlayerStyles

    def render_input(self, moves_back: int = 0) -> RenderInput: ...

    def play(self, *moves: SomeMove) -> None: ...

    def let_bot_move(self) -> None: ...

    def show(self, scene: "Scene") -> None: ...

    def next_scene(self) -> "Scene":
        """The scene that the position calls for."""

    def show_next_scene(self) -> None:
        """Show that scene."""

    def offer_ending(self, page: Page) -> None: ...


class Scene(Screen):
    """One step of a game on screen."""

    topic = "turn"  # of the rules, for help

    def __init__(self, host: SceneHost) -> None:
        self.host, self.table = host, host.table

    def markup_for(self, sentence: str) -> str:
        return self.host.styles.prose(sentence)


class GameUI(Protocol):
    def scene(self, host: SceneHost) -> Scene: ...

    def scene_after_move(self, host: SceneHost) -> Scene | None:
        """A scene that shows what the latest move did, before play goes on."""

    def draw_position(
        self, page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[SomeEvent], seat: int
    ) -> None:
        """The position after `events`, with `seat`'s hand and no choices. `inputs_at` looks moves back."""


def ui_for(game: str) -> GameUI:
    if game == "deep-blue":
        from deepblue.tui.deep_blue import game_ui as deep_blue

        return deep_blue
    from deepblue.tui.deep_sea_diving import game_ui as deep_sea_diving

    return deep_sea_diving
