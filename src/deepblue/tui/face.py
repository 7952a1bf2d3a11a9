"""What the screens need from a game: its face. And what a game's scenes get in return: the host."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from deepblue.core.rules import Event, Holds, Move, View
from deepblue.table.table import Table
from deepblue.tui.kit.cast import Cast
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import Screen
from deepblue.tui.stage import Stage


class Sight(NamedTuple):
    """All that a picture of the game is drawn from. It holds a view, so it cannot leak."""

    view: View
    cast: Cast
    news: Sequence[str] = ()  # sentences, the latest last
    latest: Sequence[str] = ()  # those about the last move and what it set off
    held: Holds = ()
    memory: bool = True
    caption: Sequence[str] = ()  # markup that teaches, laid over the picture


class Host(Protocol):
    stage: Stage
    table: Table
    cast: Cast

    def sight(self, moves_back: int = 0) -> Sight: ...

    def play(self, *moves: Move) -> None: ...

    def let_bot_move(self) -> None: ...

    def show(self, scene: "Scene") -> None: ...

    def next_scene(self) -> "Scene":
        """The scene that the position calls for."""

    def carry_on(self) -> None:
        """Show that scene."""

    def offer_ending(self, page: Page) -> None: ...


class Scene(Screen):
    """One step of a game on screen."""

    topic = "turn"  # of the rules, for help

    def __init__(self, host: Host) -> None:
        self.host, self.table = host, host.table

    def phrase(self, sentence: str) -> str:
        return self.host.cast.prose(sentence)


class Face(Protocol):
    def scene(self, host: Host) -> Scene: ...

    def aftermath(self, host: Host) -> Scene | None:
        """A scene that shows what the latest move did, before play goes on."""

    def picture(
        self, page: Page, sight_at: Callable[[int], Sight], events: Sequence[Event], seat: int
    ) -> None:
        """The position after `events`, with `seat`'s hand and no choices. `sight_at` looks moves back."""


def face_of(game: str) -> Face:
    if game == "deep-blue":
        from deepblue.tui.deep_blue import face as deep_blue

        return deep_blue
    from deepblue.tui.deep_sea_diving import face as deep_sea_diving

    return deep_sea_diving
