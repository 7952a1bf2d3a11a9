"""Hands each page to prompt_toolkit, which sends the terminal what has changed."""

from itertools import groupby
from operator import attrgetter

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from deepblue.tui.kit.markup import Cell
from deepblue.tui.kit.screen import ScreenStack
from deepblue.tui.kit.terminal_caps import TerminalCaps


class CellRun(Char):
    """Neighboring cells of one style, posing as one very wide character.

    prompt_toolkit compares and sends a character at a time, which is too slow for a large window.
    """

    __slots__ = ()

    def __init__(self, text: str, style: str, width: int) -> None:
        self.char, self.style, self.width = text, style, width


class PageWindow(Window):
    """The one window. Pages are already laid out cell by cell, so they go straight onto the screen."""

    def __init__(self, stack: ScreenStack, caps: TerminalCaps) -> None:
        super().__init__(always_hide_cursor=True)
        self.stack, self.caps = stack, caps
        self._shown: dict[int, tuple[list[Cell], dict[int, Char]]] = {}  # each row's cells, and their runs

    def write_to_screen(
        self, screen: Screen, mouse_handlers: object, write_position: WritePosition, *_: object, **__: object
    ) -> None:
        self.stack.resize(write_position.width, write_position.height)
        for y, row in enumerate(self.stack.page.rows):
            if y not in self._shown or self._shown[y][0] != row:
                self._shown[y] = row, self._runs(row)
            screen.data_buffer[y].update(self._shown[y][1])
        screen.height, screen.show_cursor = write_position.height, False

    def _runs(self, row: list[Cell]) -> dict[int, Char]:
        """Return a row's runs, by the column where each starts."""
        runs: dict[int, Char] = {}
        x = 0
        for style, chars in groupby(self.caps.row(row), attrgetter("style")):
            letters = [char.char for char in chars]
            runs[x] = CellRun("".join(letters), style, len(letters))
            x += len(letters)
        runs[x] = CellRun("", "", 1)  # or the row would seem to end where its last run starts, and be erased
        return runs
