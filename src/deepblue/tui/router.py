"""The one place that knows every screen, and which game has which scenes.

A screen is imported only when it is asked for, so that the first frame comes quickly.
"""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, cast

from deepblue.core.rules import C, E, M, S, Topic, V
from deepblue.judging.replay import Replay
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.tui.app import App
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import Screen
from deepblue.tui.scene import GameUI

if TYPE_CHECKING:
    from deepblue.learning.deep_blue.practice_setup import PracticeSetup
    from deepblue.learning.deep_blue.puzzles.puzzle import PuzzleSource
    from deepblue.learning.script import LessonFile


class ScreenRouter:
    """Implements `app.Router`."""

    def __init__(self, app: App) -> None:
        self.app = app

    def title(self) -> Screen:
        from deepblue.tui.title import TitleScreen

        return TitleScreen(self.app)

    def setup(self, new_game: NewGame) -> Screen:
        from deepblue.tui.setup.screen import SetupScreen

        return SetupScreen(self.app, new_game)

    def play(self, table: Table) -> Screen:
        from deepblue.tui.play import PlayScreen

        return PlayScreen(self.app, table, game_ui_of(table.rules.ID))

    def first_game(self) -> Screen:
        from deepblue.learning.deep_blue.coach import first_game

        return self.play(first_game().begin())

    def viewer(self, replay: Replay) -> Screen:
        from deepblue.tui.viewer.board import ViewerScreen

        return ViewerScreen(self.app, replay, game_ui_of(replay.rules.ID))

    def review(self, replay: Replay) -> Screen:
        from deepblue.tui.review.screen import ReviewScreen

        return ReviewScreen(self.app, replay)

    def saved_games(self, on_choose: Callable[[Path], None]) -> Screen:
        from deepblue.tui.saved_games import SavedGamesScreen

        return SavedGamesScreen(self.app, on_choose)

    def voyage(self, names: Sequence[str] = ()) -> Screen:
        from deepblue.tui.deep_blue.challenges.voyage import open_voyage

        return open_voyage(self.app, names)

    def daily(self, names: Sequence[str] = (), day: date | None = None) -> Screen:
        from deepblue.tui.deep_blue.challenges.daily import open_daily

        return open_daily(self.app, names, day)

    def hall_of_fame(self) -> Screen:
        from deepblue.tui.hall_of_fame import HallOfFameScreen

        return HallOfFameScreen(self.app)

    def lesson_list(self) -> Screen:
        from deepblue.tui.lesson import LessonListScreen

        return LessonListScreen(self.app)

    def lesson(self, lesson_file: "LessonFile") -> Screen:
        from deepblue.learning.lesson import Lesson
        from deepblue.tui.lesson import LessonScreen

        lesson = Lesson(lesson_file)
        return LessonScreen(self.app, lesson, game_ui_of(lesson.rules.ID))

    def puzzle_list(self, theme: str | None = None) -> Screen:
        from deepblue.tui.deep_blue.puzzle_list import PuzzleListScreen

        return PuzzleListScreen(self.app, theme)

    def puzzles(self, sources: Sequence["PuzzleSource"]) -> Screen:
        from deepblue.tui.deep_blue.puzzles import PuzzleScreen

        return PuzzleScreen(self.app, sources)

    def mistakes(self, replay: Replay | None = None) -> Screen:
        from deepblue.tui.deep_blue.puzzles import MistakesScreen

        return MistakesScreen(self.app, replay.history if replay else None)

    def practice_setup(self, setup: "PracticeSetup | None" = None) -> Screen:
        from deepblue.learning.deep_blue.practice_setup import PracticeSetup
        from deepblue.tui.deep_blue.practice_form import PracticeSetupScreen

        return PracticeSetupScreen(self.app, setup or PracticeSetup.usual())

    def rules(self, topics: Sequence[Topic], first_topic: str = "") -> Screen:
        from deepblue.tui.reading import RulesScreen

        return RulesScreen(self.app, topics, first_topic)

    def log(self, styles: PlayerStyles, sentences: Sequence[str]) -> Screen:
        from deepblue.tui.reading import LogScreen

        return LogScreen(self.app, styles, sentences)


def game_ui_of(game: str) -> GameUI:
    """Return a game's scenes by its id, with its own types hidden."""
    if game == "deep-blue":
        from deepblue.tui.deep_blue import game_ui as deep_blue

        return _as_any_game(deep_blue)
    from deepblue.tui.deep_sea_diving import game_ui as deep_sea_diving

    return _as_any_game(deep_sea_diving)


def _as_any_game(game_ui: GameUI[C, S, V, M, E]) -> GameUI:
    """Have mypy check that a game implements `GameUI` with consistent types, and then forget which."""
    return cast(GameUI, game_ui)
