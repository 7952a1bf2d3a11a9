"""The bottom line: a button for each labeled key, and "More" for those that do not fit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import literal, width
from deepblue.tui.kit.palette import BAR, BUTTON, PANEL

KEY_NAMES = {
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "s-tab": "Shift-Tab",
}
MORE_KEY = "."
FORWARD = ("→", "↓", "PgDn", "]")
PINNED_KEYS = ("?", "escape")  # these come last, and stay on a bar that is too full


def key_name(key: str) -> str:
    """Return a key as its cap shows it, such as "Esc" for "escape"."""
    if key.startswith("c-"):
        return f"Ctrl-{key[2:].title()}"
    return KEY_NAMES.get(key, key.title() if len(key) > 1 else key)


class Button(NamedTuple):
    """A key's name and label. One for a group of keys, such as "↑↓ Move", has no key of its own."""

    key: str | None
    name: str
    label: str
    is_primary: bool = False
    is_refused: bool = False

    @property
    def markup(self) -> str:
        if self.is_refused:
            return f"[faint]{literal(self.name)} {self.label}[/]"
        return f"[key]{literal(self.name)}[/] [{'b' if self.is_primary else 'quiet'}]{self.label}[/]"

    def keys(self, at: Rect) -> Iterator[tuple[str, Rect]]:
        """Yield each key of a button that is drawn `at`, with where to click for it."""
        names = list(re.finditer(r"[←→↑↓]|[^\s←→↑↓]+", self.name))
        keys = {name: key for key, name in KEY_NAMES.items()}
        if self.key or len(names) == 1:
            yield self.key or keys.get(self.name, self.name.lower()), at
            return
        if names[-1][0] in FORWARD:  # so the label of "←→ Move" steps on
            yield keys.get(names[-1][0], names[-1][0]), at
        margin = (at.width - width(self.markup)) // 2
        for name in names:
            yield keys.get(name[0], name[0].lower()), at.columns(margin + name.start(), len(name[0]))


MORE = Button(MORE_KEY, MORE_KEY, "More")


def draw_key_bar(canvas: Canvas, buttons: Sequence[Button], shows_all: bool) -> list[tuple[Button, Rect]]:
    """Draw the buttons, and return where each went. With `shows_all`, the overflow is drawn above the bar."""
    bar = canvas.area.row(-1)
    shown = sorted(buttons, key=lambda button: (button.key in PINNED_KEYS, not button.is_primary))
    hidden: list[Button] = []
    while _width([*shown, MORE] if hidden else shown, margin=0) > bar.width:
        spare = [button for button in shown if button.key not in PINNED_KEYS] or shown
        shown.remove(spare[-1])
        hidden.insert(0, spare[-1])
    if hidden:
        shown.insert(sum(button.key not in PINNED_KEYS for button in shown), MORE)
    lines = [*_in_lines(hidden if shows_all else [], bar.width), shown]
    return [
        placed
        for number, line in enumerate(lines, -len(lines))
        for placed in _draw_line(canvas, canvas.area.row(number), line)
    ]


def _width(buttons: Sequence[Button], margin: int) -> int:
    """Return the columns that buttons take, with `margin` inside each end and a gap between them."""
    gap = 1 if margin else 2
    return sum(width(button.markup) + 2 * margin + gap for button in buttons) - gap + 1


def _in_lines(buttons: Sequence[Button], columns: int) -> list[list[Button]]:
    lines: list[list[Button]] = []
    for button in buttons:
        if not lines or _width([*lines[-1], button], margin=1) > columns:
            lines.append([])
        lines[-1].append(button)
    return lines


def _draw_line(canvas: Canvas, row: Rect, buttons: Sequence[Button]) -> Iterator[tuple[Button, Rect]]:
    """Draw the main buttons on the left, and the others on the right of them."""
    canvas.fill(row, PANEL)
    margin = 1 if _width(buttons, margin=1) <= row.width else 0
    main = sum(button.is_primary for button in buttons)
    x = 1 - margin
    for number, button in enumerate(buttons):
        if main and number == main:
            x = max(x, row.width - _width(buttons[main:], margin) + margin)
        at = row.columns(x, width(button.markup) + 2 * margin)
        canvas.fill(at, BUTTON if button.is_primary and not button.is_refused else BAR)
        canvas.put(at.x + margin, at.y, button.markup)
        yield button, at
        x = at.right + 2 - margin
