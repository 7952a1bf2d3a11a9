"""The colors, and from rich markup to cells. Text from outside goes through `literal` first."""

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
from rich.theme import Theme

from deepblue.core.files import without_controls

TEXT, QUIET, FAINT, DARK = "#f2f6fa", "#a9bed1", "#70869c", "#0b1622"
PANEL, BAR, ROW, BUTTON = DARK, "#1b2b3d", "#2c4159", "#2b6ca3"
GOLD, SAND, ALARM, GOOD, SKY = "#ffcf40", "#e3cf9b", "#ff6b6b", "#5fe08a", "#7fdcff"
DEEP, SHALLOW, FOAM, WOOD = "#0a2a55", "#12708a", "#8fc6dc", "#8a5a33"
MAROON, FOREST, SLATE, PLUM, NIGHT = "#7a3540", "#1f6034", "#2f5273", "#5c4a7d", "#06172e"
PLAYERS = {"orange": "#ff9e64", "green": "#7ee0a0", "pink": "#ff9ad5", "cyan": SKY, "violet": "#c4b0ff"}

THEME = Theme(
    {
        "text": TEXT,
        "quiet": QUIET,
        "faint": FAINT,
        "gold": GOLD,
        "key": f"bold {GOLD}",
        "good": GOOD,
        "alarm": f"bold {ALARM}",
        "title": f"bold {SKY}",
        "chosen": f"bold {DARK} on {GOLD}",
        "markdown.h2": f"bold {SKY}",
        "markdown.h3": f"bold {SKY}",
        "markdown.code": f"bold {GOLD}",
        "markdown.item.bullet": GOLD,
        "markdown.item.number": GOLD,
        "markdown.list": GOLD,
        "markdown.table.border": FAINT,
        "markdown.table.header": f"bold {SKY}",
    }
)

# A character, its color, its background and whether it is bold. An empty color is left to the canvas.
# The right half of a wide character is a cell with no character.
Cell = tuple[str, str, str, bool]
Cells = tuple[Cell, ...]
Align = Literal["left", "center", "right"]


@lru_cache(maxsize=4096)
def channels(color: str) -> tuple[int, ...]:
    """Return the red, green and blue of a color such as `#0a2a55`."""
    return tuple(bytes.fromhex(color[1:]))


@lru_cache(maxsize=8192)
def blend(one: str, other: str, share: float) -> str:
    """Return the color that is `share` of the way from one to the other."""
    mixed = (round(a + (b - a) * share) for a, b in zip(channels(one), channels(other), strict=True))
    return "#" + bytes(mixed).hex()


def brightness(color: str) -> float:
    """Return how light a color seems, from 0 to 1."""
    red, green, blue = channels(color)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def shades(first: str, last: str) -> tuple[str, ...]:
    """Return a gradient. Its steps are few, so that neighbors share a style and the terminal draws less."""
    return tuple(blend(first, last, step / 16) for step in range(17))


def shallow_tint(water: str) -> str:
    """Return a slightly paler shade of water."""
    return blend(water, FOAM, 0.16)


def faded(color: str, water: str) -> str:
    """Return a color that has all but sunk into the water."""
    return blend(color, water, 0.7)


def wave_tint(water: str) -> str:
    """Return the color of a wave on some water."""
    return blend(water, FOAM, 0.3)


SEA = shades(DEEP, SHALLOW)
# Among 256 colors, the nearest turns a gradient into blotches, brown into olive, and both green and
# slate into teal. So these are chosen by eye.
IN_256 = {
    **dict.fromkeys(SEA, "#005faf"),
    **dict.fromkeys(map(shallow_tint, SEA), "#0087d7"),
    **dict.fromkeys(map(wave_tint, SEA), "#5fafd7"),
    **{faded(NIGHT, water): "#005f87" for water in SEA},
    NIGHT: "#00005f",
    WOOD: "#875f00",
    SAND: "#ffd7af",
    QUIET: "#bcbcbc",
    FAINT: "#8a8a8a",
    ROW: "#444444",
    BUTTON: "#005fd7",
    MAROON: "#870000",
    FOREST: "#008700",
    SLATE: "#005f87",
    PLUM: "#5f5faf",
}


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
