"""From rich markup to cells. Screens write markup; text from outside goes through `literal` first."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from prompt_toolkit.utils import get_cwidth
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from deepblue.files.text import without_controls
from deepblue.tui.kit.palette import THEME

# A character, its color, its background and whether it is bold. An empty color is left to the canvas.
# The right half of a wide character is a cell with no character.
Cell = tuple[str, str, str, bool]
Cells = tuple[Cell, ...]
Align = Literal["left", "center", "right"]


class Column(NamedTuple):
    """One column of a table."""

    width: int | None = None  # None takes all that is left
    align: Align = "left"


_CONSOLE = Console(theme=THEME, color_system="truecolor", width=200, legacy_windows=False, emoji=False)
# Markup cannot start without a bracket, so literal ones travel as Unicode noncharacters.
_HIDE = str.maketrans("[\\\t\xa0", "\ufdd0\ufdd1  ")
_REVEAL = str.maketrans("\ufdd0\ufdd1", "[\\")
# Terminals disagree on the width of joined emoji, skin tones and flags.
_JOINERS = re.compile("[\u200d\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_FLAG_LETTERS = {0x1F1E6 + n: chr(ord("A") + n) for n in range(26)}


def simplified(text: str) -> str:
    """Return text without control characters, and without what terminals give different widths."""
    return _JOINERS.sub("", unicodedata.normalize("NFC", without_controls(text))).translate(_FLAG_LETTERS)


@lru_cache(maxsize=2048)
def literal(text: str) -> str:
    """Return text in a form that markup shows as it is."""
    return simplified(text).translate(_HIDE)


@lru_cache(maxsize=4096)
def cells(markup: str) -> Cells:
    """Return one line of markup as cells."""
    return _cells(Text.from_markup(markup, emoji=False, end="").render(_CONSOLE))


def width(markup: str) -> int:
    """Return how many cells a line of markup takes."""
    return len(cells(markup))


@lru_cache(maxsize=2048)
def wrapped(markup: str, columns: int) -> tuple[Cells, ...]:
    """Return markup as lines of cells, none wider than `columns`."""
    if "\n" not in markup and width(markup) <= columns:
        return (cells(markup),)
    lines = Text.from_markup(markup, emoji=False).wrap(_CONSOLE, columns)
    return tuple(_cells(line.render(_CONSOLE)) for line in lines)


def rendered(renderable: RenderableType, columns: int) -> tuple[Cells, ...]:
    """Return anything that rich can render, as lines of cells."""
    return tuple(map(_cells, _CONSOLE.render_lines(renderable, _CONSOLE.options.update_width(columns))))


@lru_cache(maxsize=512)
def table_row(columns: tuple[Column, ...], texts: tuple[str, ...], total_width: int) -> Cells:
    """Return one row of a rich table, with a space between columns.

    Rows are rendered and cached one by one, because most stay the same from frame to frame.
    """
    from rich.table import Table  # not needed for the first frame

    table = Table.grid(padding=(0, 1))
    rest = total_width - sum(column.width + 1 for column in columns if column.width)
    for column in columns[: len(texts)]:
        table.add_column(width=column.width or rest, justify=column.align, no_wrap=True)
    table.add_row(*(Text.from_markup(text, emoji=False) for text in texts))
    return _cells(_CONSOLE.render_lines(table, _CONSOLE.options.update_width(total_width), pad=False)[0])


def _cells(segments: Iterable[Segment]) -> Cells:
    row: list[Cell] = []
    for text, style, _ in segments:
        ink = _ink(style)
        for letter in text.translate(_REVEAL):
            size = 1 if " " <= letter <= "~" else get_cwidth(letter)
            if size:
                row += _letter(letter, ink, size)
            elif row and row[-1][0]:  # an accent joins the letter before it
                row[-1] = (row[-1][0] + letter, *ink)
    return tuple(row)


@lru_cache(maxsize=4096)
def _letter(letter: str, ink: tuple[str, str, bool], size: int) -> Cells:
    """Return a letter's one or two cells. All lines share them, which keeps the caches above small."""
    return ((letter, *ink), ("", *ink))[:size]


@lru_cache(maxsize=1024)
def _ink(style: Style | None) -> tuple[str, str, bool]:
    """Return a style's color, background and boldness."""
    if style is None:
        return "", "", False
    color, background = (side.get_truecolor().hex if side else "" for side in (style.color, style.bgcolor))
    return color, background, bool(style.bold)
