"""A screen, and the stack of them. No terminal is needed here: keys and clicks go in, pages come out."""

import time
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from deepblue.core.errors import DeepBlueError
from deepblue.terminal.canvas import Point
from deepblue.terminal.markup import MAROON, cells, literal
from deepblue.terminal.page import ARROWS, MORE_KEY, Action, Choice, Page, Target, key_name
from deepblue.terminal.worker import Worker

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = {  # a space stands for a key that types no letter of its own
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian and Belarusian": "        ў  і              ",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
}
_LATIN = {
    letter: latin
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, _QWERTY, strict=True)
    if letter != " "
}

MIN_WIDTH, MIN_HEIGHT = 80, 24
REFUSAL, INFORMATION = MAROON, "#1f5c48"  # the backgrounds of notices
DOUBLE_CLICK = 0.5  # seconds


def in_latin(key: str) -> str:
    """Return the key as a US keyboard would send it, if that is known. Full-width forms become plain ones."""
    if latin := _LATIN.get(key.lower()):
        return latin.upper() if key.isupper() else latin
    plain = unicodedata.normalize("NFKC", key)
    return plain if plain.isascii() and len(plain) == 1 else key


class Screen(ABC):
    """Something that fills the window and takes the keys while it is on top of the stack."""

    focus: str | None = None  # the choice that the arrows are on
    last_focus: str | None = None  # where the arrows start from, after another key has cleared the focus
    is_menu = False  # a menu always has a focus, and marks it itself
    is_overlay = False  # part of the screen below it, so it closes when that one hides its secrets

    @abstractmethod
    def draw(self, page: Page) -> None:
        """Paint the page, and offer the choices that it shows."""

    def markup_for(self, sentence: str) -> str:
        """Return markup for a plain sentence, such as a refusal."""
        return literal(sentence)

    def hide_secrets(self) -> None:  # noqa: B027
        """Hide whatever is private, because the program is about to be suspended."""

    def on_return(self) -> None:  # noqa: B027
        """Catch up with what changed while another screen was on top of this one."""

    def close(self) -> None:  # noqa: B027
        """Release what the screen holds, because it is leaving the stack."""


class Click(NamedTuple):
    """A click that has been handled, kept to judge the second half of a double click."""

    point: Point
    time: float
    repeatable: Target | None  # what it hit, if all that it did was to choose or change that one thing


class ScreenStack:
    """The open screens. It draws the top one, and gives each key to the choice that its page offers."""

    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.size = (MIN_WIDTH, MIN_HEIGHT)
        self.moves_made = 0  # lets the driver tell a key that made a move from one that did not
        self.worker = Worker()
        self._notice = ("", "")  # a sentence, and its background
        self._page: Page | None = None
        self.clock: Callable[[], float] = time.monotonic
        self._pointer: Point | None = None
        self._last_click: Click | None = None
        self._shows_more = False

    @property
    def motion(self) -> str:
        """How fast things move: "normal", "fast" or "none"."""
        return "normal"

    @property
    def wants_mouse(self) -> bool:
        return True

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()
        if self.screens:
            self.screens[-1].on_return()

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def refuse(self, reason: str) -> None:
        """Show why something cannot be done, until the next key."""
        self._notice = reason, REFUSAL

    def inform(self, news: str) -> None:
        """Show some news, until the next key."""
        self._notice = news, INFORMATION

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self.size:
            self.size, self._page = (width, height), None

    def redraw(self) -> None:
        """Discard the current page, so that it is drawn again when it is next needed."""
        self._page = None

    @property
    def page(self) -> Page:
        """The current frame. It is drawn once, and kept until something changes."""
        if self._page is None:
            self._page = self._draw()
            if about := self._page.explain_pointed_button():  # known only once the key bar is laid out
                self._page = self._draw(about)
        return self._page

    def _draw(self, button_explanation: str = "") -> Page:
        width, height = self.size
        if not self.screens:
            return Page(width, height)
        screen = self.screens[-1]
        page = Page(width, height, screen.focus, self._pointer, self.clock(), self.motion)
        page.button_explanation = button_explanation
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            need = (
                f"Too small: Deep Blue needs {MIN_WIDTH}x{MIN_HEIGHT}, and this window is {width}x{height}."
            )
            page.paragraphs(page.area, [need, "Enlarge it, or press Ctrl-C to quit."])
            page.on_any_key = lambda: None
            return page
        screen.draw(page)
        sentence, background = self._notice
        if sentence:
            page.notice(f"[b]{screen.markup_for(sentence)}", background)
        page.finish(marks_focus=not screen.is_menu, shows_more=self._shows_more)
        return page

    def press(self, key: str) -> None:
        """Do what the current page offers for a key."""
        self._pointer = None  # the explaining line goes back to the focus
        self.run(lambda: self._press(key) if self._skip_animations() else None)

    def hover(self, point: Point | None) -> bool:
        """Move the pointer, and return whether that changes the page."""
        self._pointer = point
        if self._page and self._page.looks_the_same_with(point):
            return False
        self.redraw()
        return True

    def click(self, point: Point) -> None:
        """Do what the current page offers at a point, unless this is a stray half of a double click."""
        page, now, moves, screen = self.page, self.clock(), self.moves_made, self.screens[-1]
        target = page.target_at(point)
        self.hover(point)
        if self._is_stray(point, target, now):
            return
        self.run(lambda: self._click(page, point))
        led_on = moves != self.moves_made or self.screens[-1:] != [screen]
        was_waiting = page.is_curtain or page.on_any_key or page.on_skip
        self._last_click = Click(point, now, None if led_on or was_waiting else target)

    def scroll(self, key: str) -> None:
        """Take a turn of the wheel as "up" or "down", if the page scrolls."""
        if key not in self.page.choices and f"s-{key}" in self.page.choices:
            key = f"s-{key}"
        if not self.page.on_any_key and (key in self.page.choices or self.screens[-1].is_menu):
            self.run(lambda: self._press(key))

    def paste(self, text: str) -> None:
        """Give the first line of pasted text to the text field, if there is one."""
        if on_text := self.page.on_text:
            self.run(lambda: on_text(next(iter(text.strip().splitlines()), "")))

    def run(self, action: Action) -> None:
        """Run an action and redraw. A `DeepBlueError` from it is shown as a refusal."""
        self.inform("")
        try:
            action()
        except DeepBlueError as error:
            self.refuse(str(error))
        self.redraw()

    def _skip_animations(self) -> bool:
        """Finish all that moves. Return whether the key or click that did so is still to act."""
        page = self.page
        for finish in page.on_skip:
            finish()
        if page.on_any_key:
            page.on_any_key()
            return False
        if page.on_skip:
            self.redraw()
        return page.is_curtain or not self.page.is_curtain

    def _is_stray(self, point: Point, target: Target | None, now: float) -> bool:
        """Return whether a click is the second of a pair, and would hit what the first one brought up."""
        last = self._last_click
        if not last or now - last.time > DOUBLE_CLICK:
            return False
        if max(abs(point[0] - last.point[0]), abs(point[1] - last.point[1])) > 1:
            return False
        first = last.repeatable
        if not (first and target and first.area == target.area):
            return True
        return not target.choice and target.key != first.key

    def _click(self, seen: Page, point: Point) -> None:
        """Act on a click, if what was seen there is still there when the animations have finished."""
        aimed_at = seen.target_at(point)
        target = self.page.target_at(point) if self._skip_animations() else None
        if not (target and aimed_at and target.key == aimed_at.key):
            self._shows_more = False
        elif target.choice:
            screen, self._shows_more = self.screens[-1], False
            screen.focus = (target.key or screen.focus) if screen.is_menu else None
            self._choose(target.choice)
        elif target.key:
            self._press(target.key)

    def _press(self, key: str) -> None:
        page, screen = self.page, self.screens[-1]
        if not page.on_text:
            key = in_latin(key)
        showed_more, self._shows_more = self._shows_more, False
        if showed_more and key in (MORE_KEY, "escape"):
            return
        if key in ARROWS and key not in page.choices:
            screen.focus = screen.last_focus = page.choice_toward(key, screen.focus or screen.last_focus)
            return
        if key == "enter" and screen.focus in page.choices:
            key = screen.focus
        if not screen.is_menu:
            screen.focus = None
        if choice := page.choices.get(key) or (None if page.on_text else page.choices.get(key.lower())):
            self._choose(choice)
        elif key == MORE_KEY and page.has_more:
            self._shows_more = True
        elif page.on_text and (len(key) == 1 or key == "space"):
            page.on_text(" " if key == "space" else key)
        else:
            self.refuse(_does_nothing(key, page))

    def _choose(self, choice: Choice) -> None:
        if choice.why_not:
            self.refuse(choice.why_not)
        else:
            choice.action()


def _does_nothing(key: str, page: Page) -> str:
    """Return a sentence that says that a key does nothing, and names some that would."""
    if not key.isascii() and len(key) == 1:
        return f"{key} is not a key here. Switch to a Latin keyboard layout, or use the arrows and Enter."
    working = [button for button in page.buttons.values() if not button.is_refused]
    main = [button for button in working if button.is_primary] or working[:3]
    names = [f"{button.name} ({''.join(cell[0] for cell in cells(button.label))})" for button in main[:4]]
    if not names:
        return f"{key_name(key)} does nothing here."
    listed = f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]
    return f"{key_name(key)} does nothing here. Try {listed}."
