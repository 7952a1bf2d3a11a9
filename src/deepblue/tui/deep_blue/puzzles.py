"""A puzzle on the game's own scenes, its answer, and the wait for a player's own mistakes."""

from collections.abc import Sequence

from deepblue.core.judgment import percent
from deepblue.learning.deep_blue.puzzles.mistakes import MistakeFinder
from deepblue.learning.deep_blue.puzzles.puzzle import RIGHT, Feedback, PuzzleSource
from deepblue.records.history import History
from deepblue.tui.app import App
from deepblue.tui.deep_blue import game_ui
from deepblue.tui.deep_blue.aliases import RenderInput, SceneHost
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.callout import BACKGROUND, Callout
from deepblue.tui.kit.markup import literal, wrapped
from deepblue.tui.kit.menu import draw_dialog
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import GOOD, PANEL, SKY
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.worker import PROGRESS_SECONDS

ANSWER_WIDTH, BAR_WIDTH = 78, 10


class PuzzleScreen(SceneHost):
    """The first of some puzzles: its position with its question, and then the answer over it."""

    is_scripted = True

    def __init__(self, app: App, sources: Sequence[PuzzleSource]) -> None:
        self.puzzle, self.following = sources[0].open(), sources[1:]
        super().__init__(app, self.puzzle, game_ui)
        self.question = f"[title]{self.puzzle.heading}[/]  {self.markup_for(self.puzzle.question)}"
        self.callout = Callout([self.question], name="question")
        self.show_next_scene()
        self._first_scene = type(self.scene)

    def render_input(self, moves_back: int = 0) -> RenderInput:
        """Leave out the latest move, whose line the question takes."""
        return super().render_input(moves_back)._replace(latest=())

    def after_move(self) -> None:
        super().after_move()
        assert self.puzzle.feedback
        self.app.push(AnswerScreen(self, self.puzzle.feedback))

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        if type(self.scene) is self._first_scene:
            if self.puzzle.view.dive:
                self.callout.draw(page)
            elif not page.explanation:  # any part of the chart may matter, so none is covered
                page.notice(self.question, BACKGROUND)
        page.offer("escape", self.app.pop, "Leave")
        self.offer_commands(page)


class AnswerScreen(Screen):
    """Says whether the move was right and why, with a bar for each move that it is compared with."""

    is_overlay = True

    def __init__(self, behind: PuzzleScreen, feedback: Feedback) -> None:
        self.app, self.behind, self.feedback = behind.app, behind, feedback

    def draw(self, page: Page) -> None:
        is_right, verdict, paragraphs, moves = self.feedback
        self.behind.scene.draw(page)
        page.clear_choices()
        why = [
            line
            for each in paragraphs
            for line in (*wrapped(self.behind.markup_for(each), ANSWER_WIDTH - 4), ())
        ]
        title = f"[good]✓ {verdict}" if is_right else verdict
        room = draw_dialog(page, ANSWER_WIDTH, len(why) + len(moves) + 1, title).inset(2)
        page.lines(room, why)
        page.write(room.row(len(why)), "[quiet]Your chance of winning, before any rival's reply")
        for row, (label, chance, grade, mark) in enumerate(moves, len(why) + 1):
            bar = "█" * round(BAR_WIDTH * chance / (moves[0].chance or 1))
            color = GOOD if grade in RIGHT else SKY
            figures = f"[b]{percent(chance):>4}[/] [{color}]{bar:<{BAR_WIDTH}}[/] [quiet]{grade:<10}"
            page.write_ends(room.row(row), f"{label} [key]◄ {mark}" if mark else label, figures)
        page.offer("enter", self._go_on, "Next" if self.behind.following else "Done", primary=True)
        page.offer("escape", self.app.pop, "Look again" if is_right else "Try again")

    def _go_on(self) -> None:
        self.app.pop()
        self.app.pop()
        if self.behind.following:
            self.app.push(PuzzleScreen(self.app, self.behind.following))


class MistakesScreen(Screen):
    """Shows the judging of a player's games, and then asks their mistakes, or says why none is due."""

    def __init__(self, app: App, history: History | None = None) -> None:
        self.app, self.finder = app, MistakeFinder(history)
        self._search = self.finder.search()

    def close(self) -> None:
        self.app.worker.run_when_idle(None)

    def _ask_if_found(self) -> None:
        if self.finder.is_done and self.finder.mistakes:
            self.app.replace(PuzzleScreen(self.app, self.finder.mistakes))

    def draw(self, page: Page) -> None:
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        page.title_bar("[title]YOUR MISTAKES[/]  [quiet]try each one again")
        page.fill(box := page.body.centered(64, 5), PANEL)
        room = box.inset(2, 1)
        if self.finder.is_done and not self.finder.mistakes:
            page.paragraphs(room, [self.finder.why_none()])
        else:
            self.app.worker.run_when_idle(self._search)
            page.timer = PROGRESS_SECONDS, self._ask_if_found
            page.write(room.row(0), "Looking for your mistakes")
            if self.finder.judging:
                players, move, moves = self.finder.judging
                self.app.allow_names([players])
                done = room.width * move // moves
                page.write_ends(room.row(1), f"[quiet]{literal(players)}", f" move {move} of {moves}")
                page.write(room.row(2), f"[{SKY}]{'█' * done}[/][faint]{'─' * (room.width - done)}")
        page.offer("escape", self.app.pop, "Back")
