"""A screen, and the stack of them. No terminal is needed here: keys go in, pages come out."""

from abc import ABC, abstractmethod

from deepblue.core.errors import DeepBlueError
from deepblue.tui.kit.keyboard_layouts import in_latin
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import ARROWS, Action, Page
from deepblue.tui.kit.worker import Worker

MIN_WIDTH, MIN_HEIGHT = 80, 24
REFUSAL, INFORMATION = "#7a3540", "#1f5c48"


class Screen(ABC):
    focus: str | None = None  # the choice that the arrows are on
    last_focus: str | None = None
    is_menu = False  # a menu always has a focus, and marks it itself

    @abstractmethod
    def draw(self, page: Page) -> None: ...

    def markup_for(self, sentence: str) -> str:
        """Markup for a plain sentence."""
        return literal(sentence)

    def hide_secrets(self) -> None:  # noqa: B027
        """The program is about to be suspended."""

    def close(self) -> None:  # noqa: B027
        """The screen is leaving the stack."""


class ScreenStack:
    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.size = (MIN_WIDTH, MIN_HEIGHT)
        self.moves_made = 0  # lets the shell tell a key that made a move from one that did not
        self.worker = Worker()
        self._notice = ("", "")
        self._page: Page | None = None

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def refuse(self, reason: str) -> None:
        self._notice = reason, REFUSAL

    def inform(self, news: str) -> None:
        self._notice = news, INFORMATION

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self.size:
            self.size, self._page = (width, height), None

    def redraw(self) -> None:
        self._page = None

    @property
    def page(self) -> Page:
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
        if sentence := self._notice[0]:
            page.notice(f"[b]{screen.markup_for(sentence)}", self._notice[1])
        page.finish(not screen.is_menu)
        return page

    def press(self, key: str) -> None:
        self.run(lambda: self._press(key))

    def paste(self, text: str) -> None:
        """Only a text field takes a paste, and only its first line."""
        if typing := self.page.typing:
            self.run(lambda: typing(next(iter(text.strip().splitlines()), "")))

    def run(self, action: Action) -> None:
        self.inform("")
        try:
            action()
        except DeepBlueError as error:
            self.refuse(str(error))
        self.redraw()

    def _press(self, key: str) -> None:
        page, screen = self.page, self.screens[-1]
        if page.any_key:
            page.any_key()
            return
        if not page.typing:
            key = in_latin(key)
        if key in ARROWS and key not in page.choices:
            screen.focus = screen.last_focus = page.toward(key, screen.focus or screen.last_focus)
            return
        if key == "enter" and screen.focus in page.choices:
            key = screen.focus
        if not screen.is_menu:
            screen.focus = None
        if choice := page.choices.get(key) or (None if page.typing else page.choices.get(key.lower())):
            if choice.why_not:
                self.refuse(choice.why_not)
            else:
                choice.action()
        elif page.typing and (len(key) == 1 or key == "space"):
            page.typing(" " if key == "space" else key)
        elif not key.isascii() and len(key) == 1:
            self.refuse(
                f"{key} is not a key here. Switch to a Latin keyboard layout, or use the arrows and Enter."
            )
