"""The list of puzzles, by theme."""

from functools import partial

from deepblue.challenges.progress import Progress
from deepblue.learning.deep_blue.puzzles.collection import THEMES, PuzzleFile, list_puzzles, of_theme
from deepblue.tui.app import App
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.menu import MenuItem, draw_menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, GOOD, PANEL, ROW
from deepblue.tui.kit.screen import Screen

TABS: dict[str | None, str] = {None: "All"} | THEMES
WIDTH, TABS_WIDTH, MOST_ROWS = 78, 24, 30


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
        page.offer("m", lambda: self.app.push(self.app.router.mistakes()), "Your mistakes", area=row)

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
        self.app.push(self.app.router.puzzles(self.listed[place:]))


def _key(puzzle: PuzzleFile) -> str:
    return f"puzzle {puzzle.number}"
