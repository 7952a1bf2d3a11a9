"""From cells to what this terminal can show: fewer colors, none, or only ASCII."""

import os
import re
import sys
from colorsys import rgb_to_hsv
from functools import lru_cache
from itertools import product, starmap
from math import dist

from prompt_toolkit.layout.screen import Char
from prompt_toolkit.output import ColorDepth

from deepblue.terminal.console import ASCII
from deepblue.terminal.markup import FAINT, IN_256, WOOD, Cell, brightness, channels

BLOCKS = "█▀▄▆▃▂▌▐▜▛▗▖▁▅▇▘▝▚▒"
_SHADES = dict(zip(BLOCKS, "#\"_=-.||\\/___=#''\\:", strict=True))
_BASIC = "black red green yellow blue magenta cyan gray".split()  # noqa: SIM905
# The hue of each of the 256 colors that is neither bright nor gray.
_HUES = {rgb: rgb_to_hsv(*rgb)[0] for rgb in product((0, 95, 135, 175, 215), repeat=3) if len(set(rgb)) > 1}
_HUE_WEIGHT = 600  # a sixth of the color wheel counts as much as 100 of red, green or blue


class TerminalCaps:
    """What this terminal can show, and the translation of cells to fit it."""

    def __init__(self, only_ascii: bool) -> None:
        self.depth = _color_depth()
        self.only_ascii = only_ascii or not _can_encode("".join(ASCII) + BLOCKS)
        self._name_letters: set[str] = set()
        self._char = lru_cache(maxsize=20_000)(self._char_of)
        self._seen_wide = False

    def allow(self, letters: str) -> None:
        """Let the letters of a name through `--ascii`."""
        if not self._name_letters.issuperset(letters):
            self._name_letters.update(letters)
            self._char.cache_clear()

    def row(self, cells: list[Cell]) -> list[Char]:
        """Translate a row of cells into prompt_toolkit's characters."""
        chars = list(starmap(self._char, cells))
        if self._seen_wide:  # where half of a wide character was drawn over, the other half goes too
            for x, char in enumerate(chars):
                orphan = char.width == 0 and (x == 0 or chars[x - 1].width != 2)
                if orphan or (char.width == 2 and (x + 1 == len(chars) or chars[x + 1].width)):
                    chars[x] = Char(" ", char.style)
        return chars

    def _char_of(self, letter: str, color: str, background: str, bold: bool) -> Char:
        self._seen_wide |= not letter
        if self.only_ascii and letter in ("█", "▀", "▄") and self.depth is not ColorDepth.MONOCHROME:
            letter, background = " ", color
        elif not letter.isascii() and not self._can_show(letter):
            letter = ASCII.get(letter) or _SHADES.get(letter) or "?"
        return Char(letter, sys.intern(self._style_of(color, background, bold)))

    def _can_show(self, letter: str) -> bool:
        return _can_encode(letter) and (not self.only_ascii or self._name_letters.issuperset(letter))

    def _style_of(self, color: str, background: str, bold: bool) -> str:
        weight = " bold" if bold else ""
        if self.depth is ColorDepth.MONOCHROME:
            return ("reverse" if brightness(background) > 0.6 else "dim" if color == FAINT else "") + weight
        if self.depth is ColorDepth.ANSI_COLORS_ONLY:
            color, background = _in_16_colors(color, background)
        elif self.depth is ColorDepth.DEPTH_8_BIT:
            color, background = _in_256_colors(color), _in_256_colors(background)
        return f"fg:{color} bg:{background}{weight}"


def _color_depth() -> ColorDepth:
    term = os.environ.get("TERM", "")
    if os.environ.get("NO_COLOR") or re.match(r"vt\d", term):
        return ColorDepth.MONOCHROME
    if "STY" in os.environ or (term.startswith("screen") and "TMUX" not in os.environ):
        # GNU screen inherits COLORTERM but garbles true color, and its own way down to 16 is unreadable.
        return ColorDepth.DEPTH_8_BIT if "256color" in term else ColorDepth.ANSI_COLORS_ONLY
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in os.environ:
        return ColorDepth.TRUE_COLOR
    if re.fullmatch(r"linux|ansi|eterm-color|cygwin|xterm-color|.*-(8|16)color", term):
        return ColorDepth.ANSI_COLORS_ONLY
    return ColorDepth.DEPTH_8_BIT


@lru_cache(maxsize=1024)
def _can_encode(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True


@lru_cache(maxsize=4096)
def _in_256_colors(color: str) -> str:
    """Return a color that keeps its hue among 256, where the nearest to a dark one is gray, olive or teal."""
    values = channels(color)
    if color in IN_256 or max(values) - min(values) < 42 or not 70 < max(values) <= 200:
        return IN_256.get(color, color)
    hue = rgb_to_hsv(*values)[0]

    def difference(other: tuple[int, ...]) -> float:
        turn = abs(_HUES[other] - hue)
        return dist(values, other) + _HUE_WEIGHT * min(turn, 1 - turn)

    return "#" + bytes(min(_HUES, key=difference)).hex()


def _in_16_colors(color: str, background: str) -> tuple[str, str]:
    """Return the basic colors with the hues of a text and its background.

    Light text goes only on black, blue, red, green or magenta, so that it always stands out.
    """
    if brightness(background) > 0.6:
        return "ansiblack", f"ansi{_hue(background).replace('blue', 'gray')}"
    darker = {"cyan": "blue", "gray": "black", "yellow": "red"}
    behind = "black" if max(channels(background)) < 80 else darker.get(_hue(background), _hue(background))
    if color == WOOD:
        return "ansired", f"ansi{behind}"
    hue = _hue(color)
    if brightness(color) < 0.2:
        return "ansiblack" if behind != "black" else "ansigray", f"ansi{behind}"
    if hue == behind and brightness(color) > 0.55:  # the bright shade of a color is hard to read on it
        return "ansiwhite", f"ansi{behind}"
    if hue == "gray" or color == FAINT:
        return "ansiwhite" if brightness(color) > 0.8 else "ansigray", f"ansi{behind}"
    is_bright = brightness(color) > 0.45 or hue == behind
    return f"ansibright{hue}" if is_bright else f"ansi{hue}", f"ansi{behind}"


def _hue(color: str) -> str:
    """Return the name of the nearest of the eight basic colors."""
    values = channels(color)
    if max(values) - min(values) < 42:
        return "gray"
    cut = min(values) + (max(values) - min(values)) * 0.35
    return _BASIC[sum(1 << bit for bit, value in enumerate(values) if value > cut)]
