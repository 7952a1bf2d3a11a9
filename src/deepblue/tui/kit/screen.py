"""A screen, and the stack of them. No terminal is needed here: keys go in, pages come out."""

from abc import ABC, abstractmethod

from deepblue.core.errors import DeepBlueError
from deepblue.tui.kit.keyboard_layouts import in_latin
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import ARROWS, Action, Page
from deepblue.tui.kit.worker import Worker

MIN_WIDTH, MIN_HEIGHT = 80, 24
REFUSAL, INFORMATION = "#7a3540", "#1f5c48"  # the backgrounds of notices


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


class ScreenStack:
    """The open screens. It draws the top one, and gives each key to the choice that its page offers."""

    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.size = (MIN_WIDTH, MIN_HEIGHT)
        self.moves_made = 0  # lets the driver tell a key that made a move from one that did not
        self.worker = Worker()
        self._notice = ("", "")  # a sentence, and its background
        self._page: Page | None = None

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
        return self._page

    def _draw(self) -> Page:
        width, height = self.size
        if not self.screens:
            return Page(width, height)
        screen = self.screens[-1]
        page = Page(width, height, screen.focus)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            need = (
                f"Too small: Deep Blue needs {MIN_WIDTH}x{MIN_HEIGHT}, and this window is {width}x{height}."
            )
            page.paragraphs(page.area, [need, "Enlarge it, or press Ctrl-C to quit."])
            return page
        screen.draw(page)
        sentence, background = self._notice
        if sentence:
            page.notice(f"[b]{screen.markup_for(sentence)}", background)
        page.finish(marks_focus=not screen.is_menu)
        return page

    def press(self, key: str) -> None:
        """Do what the current page offers for a key."""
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

    def _press(self, key: str) -> None:
        page, screen = self.page, self.screens[-1]
        if page.on_any_key:
            page.on_any_key()
            return
        if not page.on_text:
            key = in_latin(key)
        if key in ARROWS and key not in page.choices:
            screen.focus = screen.last_focus = page.choice_toward(key, screen.focus or screen.last_focus)
            return
        if key == "enter" and screen.focus in page.choices:
            key = screen.focus
        if not screen.is_menu:
            screen.focus = None
        if choice := page.choices.get(key) or (None if page.on_text else page.choices.get(key.lower())):
            if choice.why_not:
                self.refuse(choice.why_not)
            else:
                choice.action()
        elif page.on_text and (len(key) == 1 or key == "space"):
            page.on_text(" " if key == "space" else key)
        elif not key.isascii() and len(key) == 1:
            self.refuse(
                f"{key} is not a key here. Switch to a Latin keyboard layout, or use the arrows and Enter."
            )
