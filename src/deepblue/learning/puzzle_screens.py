"""Puzzles on screen: the list by theme, a position with its answer, and the wait for one's own mistakes."""

from collections.abc import Sequence
from functools import partial

from deepblue.core.commands import ANALYZE
from deepblue.core.english import percent
from deepblue.learning.mistakes import MistakeFinder, people_to_ask
from deepblue.learning.puzzles import (
    RIGHT,
    THEMES,
    Feedback,
    PuzzleFile,
    PuzzleSource,
    list_puzzles,
    of_theme,
)
from deepblue.records.history import History
from deepblue.screens.scene import RenderInput, SceneHost
from deepblue.shell.app import App
from deepblue.shell.progress import Progress
from deepblue.terminal.canvas import Rect
from deepblue.terminal.captions import BACKGROUND, Callout
from deepblue.terminal.markup import BAR, GOOD, PANEL, ROW, SKY, literal, wrapped
from deepblue.terminal.menu import POPUP_WIDTH, MenuItem, draw_dialog, draw_menu, offer_on_key_bar
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.sprites import sea_backdrop
from deepblue.terminal.worker import PROGRESS_SECONDS

ANSWER_WIDTH, BAR_WIDTH = 78, 10

TABS: dict[str | None, str] = {None: "All"} | THEMES
WIDTH, TABS_WIDTH, MOST_ROWS = 78, 24, 30


class PuzzleScreen(SceneHost):
    """The first of some puzzles: its position with its question, and then the answer over it."""

    is_scripted = True

    def __init__(self, app: App, sources: Sequence[PuzzleSource]) -> None:
        self.puzzle, self.following = sources[0].open(), sources[1:]
        super().__init__(app, self.puzzle)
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
        offer_on_key_bar(page, [MenuItem.of(ANALYZE, partial(self.app.open, "analysis", self.behind.table))])
        page.offer("escape", self.app.pop, "Look again" if is_right else "Try again")

    def _go_on(self) -> None:
        self.app.pop()
        self.app.pop()
        if self.behind.following:
            self.app.push(PuzzleScreen(self.app, self.behind.following))


class MistakesScreen(Screen):
    """Shows the judging of a player's games, and then asks their mistakes, or says why none is due."""

    def __init__(self, app: App, history: History | None = None, player: str = "") -> None:
        self.app, self.history = app, history
        self.people = [player] if player else people_to_ask(history)
        app.allow_names(self.people)
        self.finder = MistakeFinder(history, "".join(self.people[:1]))
        self._search = self.finder.search()
        self.is_menu, self.focus = len(self.people) > 1, "1"

    def _ask_whose(self, page: Page) -> None:
        items = [
            MenuItem(str(n), literal(name), partial(self.app.switch, "mistakes", self.history, name))
            for n, name in enumerate(self.people, 1)
        ]
        draw_menu(page, draw_dialog(page, POPUP_WIDTH, min(len(items), 12), "Whose mistakes?"), items)

    def close(self) -> None:
        self.app.worker.run_when_idle(None)

    def _ask_if_found(self) -> None:
        if self.finder.is_done and self.finder.mistakes:
            self.app.replace(PuzzleScreen(self.app, self.finder.mistakes))

    def draw(self, page: Page) -> None:
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        page.title_bar("[title]YOUR MISTAKES[/]  [quiet]try each one again")
        if self.is_menu:
            self._ask_whose(page)
        else:
            self._draw_search(page)
        page.offer("escape", self.app.pop, "Back")

    def _draw_search(self, page: Page) -> None:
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


class PuzzleListScreen(Screen):
    """The themes with their progress, beside the puzzles of one theme from easy to hard."""

    is_menu = True

    def __init__(self, app: App, theme: str | None = None) -> None:
        self.app, self.puzzles, self.theme = app, list_puzzles(), theme
        self._typed = ""  # the digits of a puzzle's number
        self.on_return()

    def on_return(self) -> None:
        self.solved = Progress().done["puzzles"]
        self._show(self.theme)

    def _show(self, theme: str | None) -> None:
        """List a theme's puzzles, with the first that is unsolved in focus."""
        self.theme, self.listed, self._typed = theme, of_theme(self.puzzles, theme), ""
        self.focus = _key(min(self.listed, key=lambda puzzle: puzzle.key in self.solved))

    def draw(self, page: Page) -> None:
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        solved = sum(puzzle.key in self.solved for puzzle in self.puzzles)
        page.title_bar("[title]PUZZLES[/]  [quiet]one move each", f"{solved} of {len(self.puzzles)} solved ")
        page.fill(box := page.body.centered(WIDTH, min(page.body.height, MOST_ROWS)), PANEL)
        rows = Rect(box.x + TABS_WIDTH + 1, box.y + 1, WIDTH - TABS_WIDTH - 2, box.height - 2)
        draw_menu(page, rows, [self._item(place, puzzle) for place, puzzle in enumerate(self.listed)])
        self._draw_tabs(page, Rect(box.x, box.y, TABS_WIDTH, box.height))
        for key, step in (("up", -1), ("down", 1), ("pageup", -rows.height), ("pagedown", rows.height)):
            page.offer(key, partial(self._move_focus, step))
        for digit in "0123456789":
            page.offer(digit, partial(self._type, digit))
        page.label_keys("0-9", "Number")
        page.offer("escape", self.app.pop, "Back")

    def _item(self, place: int, puzzle: PuzzleFile) -> MenuItem:
        detail = f"{'✓' if puzzle.key in self.solved else ''} {puzzle.level:>6}"
        return MenuItem(
            _key(puzzle), f"{puzzle.number:>2} {puzzle.title}", partial(self._open, place), detail
        )

    def _draw_tabs(self, page: Page, room: Rect) -> None:
        page.fill(room, ROW)
        for number, (theme, label) in enumerate(TABS.items()):
            puzzles, tab = of_theme(self.puzzles, theme), room.row(1 + 2 * number, 2)
            solved, width = sum(puzzle.key in self.solved for puzzle in puzzles), tab.width - 4
            if theme == self.theme:
                page.fill(tab, BAR)
                page.put(tab.x, tab.y, "[key]►")
                label = f"[title]{label}"
            page.write_ends(tab.row(0).inset(2), label, f"[quiet]{solved}/{len(puzzles)}")
            done = -(-width * solved // len(puzzles))
            page.write(tab.row(1).inset(2), f"[{GOOD}]{'█' * done}[/][faint]{'─' * (width - done)}")
            page.offer_click(tab, partial(self._show, theme))
        themes = list(TABS)
        for key, step in (("left", -1), ("right", 1), ("tab", 1)):
            page.offer(key, partial(self._show, themes[(themes.index(self.theme) + step) % len(themes)]))
        page.label_keys("←→", "Theme")
        page.write((row := room.row(2 + 2 * len(TABS))).inset(2), "[key]m[/]  Your mistakes")
        page.offer("m", lambda: self.app.open("mistakes"), "Your mistakes", area=row)

    def _move_focus(self, step: int) -> None:
        keys = [*map(_key, self.listed)]
        place = keys.index(self.focus) if self.focus in keys else 0
        self.focus, self._typed = keys[min(max(place + step, 0), len(keys) - 1)], ""

    def _type(self, digit: str) -> None:
        """Move the focus to the puzzle whose number is being typed, in whatever theme it is."""
        by_number = {str(puzzle.number): puzzle for puzzle in self.puzzles}
        typed = self._typed + digit if self._typed + digit in by_number else digit
        if puzzle := by_number.get(typed):
            self._show(self.theme if puzzle in self.listed else None)
            self.focus, self._typed = _key(puzzle), typed

    def _open(self, place: int) -> None:
        self.app.open("puzzles", self.listed[place:])


def _key(puzzle: PuzzleFile) -> str:
    return f"puzzle {puzzle.number}"
