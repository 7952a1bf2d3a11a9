"""One frame: what is drawn, and what the keys do while it shows.

A screen draws itself and offers its choices in the same pass, so the two cannot disagree. A choice
that has a place on the page can also be reached with the arrows and Enter.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deepblue.terminal.canvas import Canvas, Point, Rect
from deepblue.terminal.markup import BAR, BUTTON, DARK, GOLD, PANEL, ROW, TEXT, blend, literal, width, wrapped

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

Action = Callable[[], object]
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PACES = {"normal": 1.0, "fast": 0.4, "none": 0.0}  # what each motion setting does to the length of a wait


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


class Choice(NamedTuple):
    """What one key or click does."""

    action: Action
    at: Rect | None = None  # where it is on the page, if the arrows can reach it
    why_not: str | None = None  # the reason, if it is refused just now
    about: str = ""


class Target(NamedTuple):
    """A place to click."""

    area: Rect
    key: str | None  # None where only the mouse can do this
    choice: Choice | None  # None on the key bar, where a click is just a press of the key


class Page(Canvas):
    """A canvas that also collects the choices on offer, and lists them on the key bar."""

    def __init__(
        self,
        columns: int,
        rows: int,
        focus: str | None = None,
        pointer: Point | None = None,
        now: float = 0.0,
        motion: str = "none",
    ) -> None:
        super().__init__(columns, rows)
        self.body = self.area.inset(0, 1)  # between the title bar and the key bar
        self.focus, self.now, self.motion = focus, now, motion
        self.choices: dict[str, Choice] = {}
        self.targets: list[Target] = []  # later ones cover earlier ones
        self.buttons: dict[str, Button] = {}
        self.parts: dict[str, list[Rect]] = {}  # where each named thing was drawn, for `highlight`
        self.on_text: Callable[[str], object] | None = None  # gets the keys that are not offered
        self.on_any_key: Action | None = None  # takes every key and click, whatever else is offered
        self.on_skip: list[Action] = []  # what finishes each running animation
        self.is_animated = False
        self.timer: tuple[float, Action] | None = None  # seconds, and what to do if no key comes first
        self.on_idle: Action | None = None  # runs once the page has stood still for a moment
        self.title_override = ""  # replaces the right end of the title bar
        self.notices_end = rows - 1  # the row just below where the next notice goes
        self.notice_room: Rect | None = None  # if set, notices keep to its columns, and off every choice
        self.is_curtain = False  # it hides a hand, so keys typed before it showed must not lift it
        self.audience = ""  # whom it is for; when that changes, keys typed ahead are dropped too
        self.highlights_main_buttons = False  # on the key bar, which is drawn after `highlight` is called
        self.has_more = False  # whether some buttons are behind "More"
        self.button_explanation = ""  # for the button with the pointer, which is drawn after all else
        self._pointer, self._pointed_about = pointer, ""
        self._watched: list[Rect] = []  # the areas whose look depends on whether they have the pointer
        self._follows_pointer = self._has_explaining_line = False

    def offer(
        self,
        key: str,
        action: Action,
        label: str = "",
        at: Rect | None = None,
        why_not: str | None = None,
        about: str = "",
        area: Rect | None = None,
        primary: bool = False,
    ) -> None:
        """Make a key, and a click within `area` or else `at`, run an action. The first offer of a key wins.

        A `label` gives it a button on the key bar, a main one if `primary`. `at` lets the arrows reach it.
        `about` is markup that explains it. With `why_not`, it is dimmed, and choosing it gives that reason.
        """
        choice = Choice(action, at, why_not, about)
        if area := area or at:
            self.targets.append(Target(area, key, choice))
            self.explain(area, about)
        if key not in self.choices:
            self.choices[key] = choice
            if label:
                self.buttons[key] = Button(key, key_name(key), label, primary, bool(why_not))

    def offer_click(self, area: Rect, action: Action, about: str = "") -> None:
        """Make a click run an action that keys reach in some other way."""
        self.targets.append(Target(area, None, Choice(action)))
        self.explain(area, about)

    def label_keys(self, keys: str, label: str) -> None:
        """Put one label on the key bar for a group of keys that are offered one by one."""
        self.buttons[f"group {keys}"] = Button(None, keys, label)

    def mark(self, name: str, *rects: Rect) -> None:
        """Note where a named thing was drawn, so that it can be highlighted."""
        self.parts.setdefault(name, []).extend(rects)

    def clear_choices(self) -> None:
        """Drop all that was offered, and keep the picture as a backdrop."""
        self.choices, self.targets, self.buttons = {}, [], {}
        self.timer = self.on_text = self.on_any_key = None
        self.is_curtain = self._has_explaining_line = False
        self._pointed_about = ""

    def explain(self, rect: Rect, about: str) -> None:
        """Give the markup that explains a part of the page while it has the pointer."""
        if about and self.is_pointed_at(rect):
            self._pointed_about = about

    @property
    def explanation(self) -> str:
        """What explains the thing that has the pointer, or else the focus. Read it after all offers."""
        self._has_explaining_line = True
        focused = self.choices.get(self.focus or "")
        return self.button_explanation or self._pointed_about or (focused.about if focused else "")

    @property
    def pointer(self) -> Point | None:
        """Where the mouse is. A page that reads this is drawn again at its every move."""
        self._follows_pointer = True
        return self._pointer

    def is_pointed_at(self, rect: Rect) -> bool:
        self._watched.append(rect)
        return rect.contains(self._pointer)

    def looks_the_same_with(self, pointer: Point | None) -> bool:
        """Return whether this page would be drawn just as it is, if the pointer were there."""
        if self._follows_pointer:
            return pointer == self._pointer
        return all(rect.contains(pointer) == rect.contains(self._pointer) for rect in self._watched)

    def glow_if_pointed_at(self, rect: Rect) -> None:
        """Lighten something that can be clicked, if it has the pointer."""
        if self.is_pointed_at(rect):
            self.recolor(rect, lambda cell: (cell[0], cell[1], blend(cell[2], TEXT, 0.18), True))

    def target_at(self, point: Point | None) -> Target | None:
        return next((target for target in reversed(self.targets) if target.area.contains(point)), None)

    def animate(self, on_skip: Action | None = None) -> None:
        """Ask for another frame soon. `on_skip` runs first if a key or a click comes."""
        self.is_animated = True
        if on_skip:
            self.on_skip.append(on_skip)

    def pace(self, seconds: float) -> float:
        """Return how long a wait of this normal length takes under the motion setting."""
        return seconds * PACES[self.motion]

    def title_bar(self, left: str, right: str = "") -> None:
        self.fill(self.area.row(0), BAR)
        self.write_ends(self.area.row(0).columns(1), left + " ", self.title_override or right)

    def notice(self, markup: str, background: str) -> None:
        """Draw a strip of text over the bottom of the page. Several stack upward."""
        room = self.notice_room or self.area
        lines = wrapped(markup, room.width - 2)[:4]
        strip = Rect(room.x, self.notices_end - len(lines), room.width, len(lines))
        if self.notice_room:
            strip = min((strip._replace(y=y) for y in range(max(strip.y, 0), -1, -1)), key=self._cells_hidden)
        self.notices_end = strip.y
        self.fill(strip, background)
        self.lines(strip.inset(1), lines)

    def _cells_hidden(self, strip: Rect) -> int:
        """Return how many cells of the places to click lie under a strip."""
        parts = (target.area.within(strip) for target in self.targets)
        return sum(part.width * part.height for part in parts)

    def finish(self, marks_focus: bool, shows_more: bool = False) -> None:
        """Draw the key bar, and highlight the focused choice if `marks_focus`."""
        if not self._has_explaining_line and (about := self.button_explanation or self._pointed_about):
            self.notice(about, ROW)
        focused = self.focus in self.choices and marks_focus
        if focused and self.focus != "enter":
            self.buttons.pop("enter", None)
            self.buttons = {"enter": Button("enter", "Enter", "Choose", is_primary=True)} | self.buttons
        self._draw_key_bar(shows_more)
        if focused and (at := self.choices[self.focus or ""].at):
            self.recolor(at, lambda cell: (cell[0], DARK, TEXT, True))
            self.put(max(at.x - 1, 0), at.y, f"[b {DARK} on {TEXT}]►")

    def _draw_key_bar(self, shows_more: bool) -> None:
        for button, at in draw_key_bar(self, list(self.buttons.values()), shows_more):
            self.has_more |= button is MORE
            if self.highlights_main_buttons and button.is_primary and not button.is_refused:
                self.recolor(at, lambda cell: (cell[0], DARK, GOLD, True))
            if (choice := self.choices.get(button.key or "")) and not choice.at:
                self.choices[button.key or ""] = choice._replace(at=at)
            for key, area in button.keys(at):
                if button.key or key in self.choices or key in ("enter", *ARROWS):
                    self.targets.append(Target(area, key, None))
                    self.glow_if_pointed_at(area)

    def explain_pointed_button(self) -> str:
        """Return what explains the button that has the pointer, once the key bar has been drawn."""
        target = self.target_at(self._pointer)
        choice = self.choices.get(target.key or "") if target and not target.choice else None
        return choice.about if choice else ""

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


class Animation:
    """Something that moves for a while. Keep one in a scene, and ask for its progress in each frame."""

    def __init__(self, seconds: float, can_skip: bool = True) -> None:
        self.seconds, self.can_skip = seconds, can_skip
        self.is_done = False
        self._started: float | None = None

    def progress(self, page: Page) -> float:
        """Return how far along it is, from 0 in its first frame to 1. It asks for frames until then."""
        if self._started is None:
            self._started = page.now
        elapsed, length = page.now - self._started, page.pace(self.seconds)
        if self.is_done or elapsed >= length:
            self.finish()
            return 1.0
        page.animate(on_skip=self.finish if self.can_skip else None)
        return elapsed / length

    def finish(self) -> None:
        self.is_done = True
