"""One frame: what is drawn, and what the keys do while it shows.

A screen draws itself and offers its choices in the same pass, so the two cannot disagree. A choice
that has a place on the page can also be reached with the arrows and Enter.
"""

from collections.abc import Callable
from typing import NamedTuple

from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.palette import BAR, DARK, TEXT

Action = Callable[[], object]
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
KEY_NAMES = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
PINNED_KEYS = ("?", "escape")  # these stay on a bar that is too full


class Choice(NamedTuple):
    """What one key does."""

    action: Action
    at: Rect | None  # where it is on the page, if the arrows can reach it
    why_not: str | None  # the reason, if it is refused just now


class Page(Canvas):
    """A canvas that also collects the choices on offer, and lists them on the key bar."""

    def __init__(self, columns: int, rows: int, focus: str | None = None) -> None:
        super().__init__(columns, rows)
        self.body = self.area.inset(0, 1)  # between the title bar and the key bar
        self.focus = focus
        self.choices: dict[str, Choice] = {}
        self.on_text: Callable[[str], object] | None = None  # gets the keys that are not offered
        self.on_any_key: Action | None = None  # takes every key, whatever else is offered
        self.timer: tuple[float, Action] | None = None  # seconds, and what to do if no key comes first
        self.title_override = ""  # replaces the right end of the title bar
        self.notices_end = rows - 1  # the row just below where the next notice goes
        self.is_curtain = False  # it hides a hand, so keys typed before it showed must not lift it
        self._labels: dict[str, str] = {}

    def offer(
        self, key: str, action: Action, label: str = "", at: Rect | None = None, why_not: str | None = None
    ) -> None:
        """Make a key run an action while this page shows. The first offer of a key wins.

        A `label` puts it on the key bar. `at` lets the arrows reach it. With `why_not`, the key is dimmed,
        and pressing it gives that reason.
        """
        if key not in self.choices:
            self.choices[key] = Choice(action, at, why_not)
            if label:
                name = KEY_NAMES.get(key, key.title() if len(key) > 1 else key)
                self._labels[key] = f"[faint]{name} {label}[/]" if why_not else f"[key]{name}[/] {label}"

    def label_keys(self, keys: str, label: str) -> None:
        """Put one label on the key bar for a group of keys that are offered one by one."""
        self._labels[f"hint {keys}"] = f"[key]{keys}[/] {label}"

    def clear_choices(self) -> None:
        """Drop all that was offered, and keep the picture as a backdrop."""
        self.choices, self._labels = {}, {}
        self.timer = self.on_text = self.on_any_key = None
        self.is_curtain = False

    def title_bar(self, left: str, right: str = "") -> None:
        self.fill(self.area.row(0), BAR)
        self.write_ends(self.area.row(0).columns(1), left + " ", self.title_override or right)

    def notice(self, markup: str, background: str) -> None:
        """Draw a strip of text over the bottom of the page. Several stack upward."""
        lines = wrapped(markup, self.area.width - 2)[:4]
        self.notices_end -= len(lines)
        self.fill(strip := self.area.row(self.notices_end, len(lines)), background)
        self.lines(strip.inset(1), lines)

    def finish(self, marks_focus: bool) -> None:
        """Draw the key bar, and highlight the focused choice if `marks_focus`."""
        focused = self.focus in self.choices and marks_focus
        if focused and self.focus != "enter":
            self._labels = {"": "[key]Enter[/] Choose"} | {
                k: v for k, v in self._labels.items() if k != "enter"
            }
        self._draw_key_bar()
        if focused and (at := self.choices[self.focus or ""].at):
            self.recolor(at, lambda cell: (cell[0], DARK, TEXT, True))
            self.put(max(at.x - 1, 0), at.y, f"[b {DARK} on {TEXT}]►")

    def _draw_key_bar(self) -> None:
        labels = dict(sorted(self._labels.items(), key=lambda item: item[0] in PINNED_KEYS))
        while sum(width(label) + 2 for label in labels.values()) > self.area.width:
            del labels[[key for key in labels if key not in PINNED_KEYS][-1]]
        bar, x = self.area.row(-1), 1
        self.fill(bar, BAR)
        for key, label in labels.items():
            if key in self.choices and not self.choices[key].at:
                self.choices[key] = self.choices[key]._replace(at=bar.columns(x, width(label)))
            x = self.put(x, bar.y, label) + 2

    def choice_toward(self, arrow: str, start: str | None) -> str | None:
        """Return the key of the nearest choice in an arrow's direction. Sideways distance counts more."""
        places = {key: choice.at for key, choice in self.choices.items() if choice.at}
        if start not in places:
            return min(places, key=lambda key: places[key].y == self.body.bottom, default=None)
        here, (dx, dy) = places[start], ARROWS[arrow]
        scores = {}
        for key, there in places.items():
            across = max(there.x - here.right + 1, 0) - max(here.x - there.right + 1, 0)
            down = 3 * (there.y - here.y)
            if (ahead := across * dx + down * dy) > 0:
                scores[key] = (ahead + 4 * abs(across * dy + down * dx), abs(there.x - here.x))
        return min(scores, key=scores.__getitem__, default=start)
