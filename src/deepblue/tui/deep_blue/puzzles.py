"""Puzzles on screen: the list of them, and one on the game's own scenes."""

from functools import partial
from string import ascii_lowercase

from deepblue.learning.deep_blue.puzzle import Puzzle, PuzzleFile, list_puzzles
from deepblue.settings import Settings
from deepblue.tui.app import App
from deepblue.tui.deep_blue import game_ui
from deepblue.tui.deep_blue.aliases import SceneHost
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.callout import Callout
from deepblue.tui.kit.markup import wrapped
from deepblue.tui.kit.menu import MenuItem, draw_dialog, draw_menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import GOOD, PANEL, SKY
from deepblue.tui.kit.screen import Screen

KEYS = "123456789" + ascii_lowercase
ANSWER_WIDTH, BAR_WIDTH = 72, 20


class PuzzleListScreen(Screen):
    """The menu of puzzles, with a tick for each that is solved."""

    is_menu = True

    def __init__(self, app: App) -> None:
        self.app, self.puzzles = app, dict(zip(KEYS, list_puzzles(), strict=False))
        self.on_return()

    def on_return(self) -> None:
        solved = Settings.load().puzzles
        self.unsolved = [key for key, puzzle in self.puzzles.items() if puzzle.key not in solved]
        self.focus = next(iter(self.unsolved), KEYS[0])

    def draw(self, page: Page) -> None:
        items = [
            MenuItem(
                key,
                puzzle.title,
                partial(self._open, puzzle),
                f"{'' if key in self.unsolved else '✓ solved'}  {puzzle.level:>6}",
            )
            for key, puzzle in self.puzzles.items()
        ]
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        solved = f"{len(items) - len(self.unsolved)} of {len(items)} solved "
        page.title_bar("[title]PUZZLES[/]  [quiet]one move each", solved)
        page.fill(box := page.body.centered(56, min(len(items) + 2, page.body.height)), PANEL)
        draw_menu(page, box.inset(0, 1), items)
        page.offer("escape", self.app.pop, "Back")

    def _open(self, puzzle_file: PuzzleFile) -> None:
        self.app.push(self.app.router.puzzle(puzzle_file))


class PuzzleScreen(SceneHost):
    """A puzzle's position with its question, and then the answer over it."""

    def __init__(self, app: App, puzzle: Puzzle) -> None:
        super().__init__(app, puzzle, game_ui)
        self.puzzle, about = puzzle, puzzle.puzzle_file
        heading = f"[title]Puzzle {about.number}[/]  {self.markup_for(about.question)}"
        self.question = Callout([heading], name="question")
        self.show_next_scene()

    def after_move(self) -> None:
        super().after_move()
        self.app.push(AnswerScreen(self))

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        self.question.draw(page)
        page.offer("escape", self.app.pop, "Leave")
        self.offer_commands(page)


class AnswerScreen(Screen):
    """Says whether the move was right and why, with a bar for what each choice is worth."""

    is_overlay = True

    def __init__(self, behind: PuzzleScreen) -> None:
        self.app, self.behind, self.puzzle = behind.app, behind, behind.puzzle
        self.measure, self.worths = self.puzzle.worths()
        self.next_puzzle = self.puzzle.next_puzzle

    def draw(self, page: Page) -> None:
        puzzle = self.puzzle
        self.behind.scene.draw(page)
        page.clear_choices()
        why = wrapped(self.behind.markup_for(puzzle.puzzle_file.explanation), ANSWER_WIDTH - 4)
        verdict = f"[good]✓ {puzzle.verdict()}" if puzzle.is_solved else puzzle.verdict()
        room = draw_dialog(page, ANSWER_WIDTH, len(why) + len(self.worths) + 2, verdict).inset(2)
        page.lines(room, why)
        page.write(room.row(len(why) + 1), f"[quiet]{self.measure}")
        longest = max(len(worth.label) for worth in self.worths)
        for row, worth in enumerate(self.worths, len(why) + 2):
            bar = "█" * round(BAR_WIDTH * worth.value / self.worths[0].value)
            color = GOOD if worth.move == puzzle.answer else SKY
            mark = " [key]◄ you" if worth.move == puzzle.attempt else ""
            line = f"{worth.label:<{longest}} [b]{worth.figure:>8}[/] [{color}]{bar}[/]{mark}"
            page.write(room.row(row), line)
        page.offer("enter", self._go_on, "Next puzzle" if self.next_puzzle else "Done", primary=True)
        page.offer("escape", self.app.pop, "Try again" if not puzzle.is_solved else "Look again")

    def _go_on(self) -> None:
        self.app.pop()
        self.app.pop()
        if self.next_puzzle:
            self.app.push(self.app.router.puzzle(self.next_puzzle))
