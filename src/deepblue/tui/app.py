"""What all screens share while the program runs."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from deepblue.core.rules import Topic
from deepblue.judging.replay import Replay
from deepblue.records.header import Seat
from deepblue.settings import Settings
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.tui.kit.markup import simplified
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import Screen, ScreenStack
from deepblue.tui.kit.terminal_caps import TerminalCaps

if TYPE_CHECKING:
    from deepblue.learning.deep_blue.practice_setup import PracticeSetup
    from deepblue.learning.deep_blue.puzzles.puzzle import PuzzleSource
    from deepblue.learning.script import LessonFile


class Router(Protocol):
    """Builds the top-level screens, so that none of them imports another. `router.py` implements it.

    The caller decides where the new screen goes, as in `app.push(app.router.title())`.
    """

    def title(self) -> Screen: ...

    def setup(self, new_game: NewGame) -> Screen: ...

    def play(self, table: Table) -> Screen: ...

    def first_game(self) -> Screen: ...

    def viewer(self, replay: Replay) -> Screen: ...

    def review(self, replay: Replay) -> Screen: ...

    def saved_games(self, on_choose: Callable[[Path], None]) -> Screen: ...

    def voyage(self, names: Sequence[str] = ()) -> Screen: ...

    def daily(self, names: Sequence[str] = (), day: date | None = None) -> Screen: ...

    def hall_of_fame(self) -> Screen: ...

    def lesson_list(self) -> Screen: ...

    def lesson(self, lesson_file: "LessonFile") -> Screen: ...

    def puzzle_list(self, theme: str | None = None) -> Screen: ...

    def puzzles(self, sources: Sequence["PuzzleSource"]) -> Screen: ...

    def mistakes(self, replay: Replay | None = None) -> Screen: ...

    def practice_setup(self, setup: "PracticeSetup | None" = None) -> Screen: ...

    def rules(self, topics: Sequence[Topic], first_topic: str = "") -> Screen: ...

    def log(self, styles: PlayerStyles, sentences: Sequence[str]) -> Screen: ...


class App(ScreenStack):
    """The stack of screens, with the router, the settings and what the terminal can show."""

    def __init__(self, caps: TerminalCaps, make_router: Callable[["App"], Router]) -> None:
        super().__init__()
        self.caps = caps
        self.router = make_router(self)
        self.settings = Settings.load()
        self.table: Table | None = None  # the latest game, to say what became of it
        self.last_words: Callable[[], str] | None = None  # makes text to leave in the terminal

    @property
    def motion(self) -> str:
        return self.settings.motion

    @property
    def wants_mouse(self) -> bool:
        return self.settings.mouse

    def quit(self) -> None:
        """Close every screen. The title screen may follow, so leave word if the game's save failed."""
        super().quit()
        if self.table and (save := self.table.save):
            if save.unsaved:
                self.refuse("The last game is NOT SAVED. Its record will be printed when you quit.")
            elif save.rescue:
                self.inform(f"{save.rescue} It is now among the saved games.")

    def allow_names(self, names: Iterable[str]) -> None:
        """Let the letters of these names show even with `--ascii`."""
        self.caps.allow(simplified("".join(names)))

    def player_styles(self, seats: Sequence[Seat]) -> PlayerStyles:
        """Return the markup for these players, and let their names show."""
        self.allow_names(seat.name for seat in seats)
        return PlayerStyles(seats)
