"""A form: rows that the arrows or clicks move between and change, and a line of text to edit."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import accumulate

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from deepblue.core.english import titled
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import BAR, DARK, PANEL, ROW, TEXT, literal, width, wrapped
from deepblue.terminal.page import Action, Page
from deepblue.terminal.screen import Screen, ScreenStack
from deepblue.terminal.sprites import sea_backdrop

LABEL_WIDTH = 16
MAX_ITEMS = 12  # in a MultiSelector


class TextField:
    """A line of text being edited, in a prompt_toolkit buffer."""

    def __init__(
        self, text: str, max_length: int, on_edit: Action, history: Callable[[], Sequence[str]]
    ) -> None:
        """Start with `text`. `history` lists earlier entries, the latest first."""
        self._buffer = Buffer(document=Document(text), multiline=False)
        self._max_length, self._on_edit, self._history = max_length, on_edit, history
        self._recalled = 0
        self._cut = ""

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def is_at_end(self) -> bool:
        return self._buffer.document.is_cursor_at_the_end

    def with_cursor(self) -> str:
        """Return the text as markup, with the cursor showing."""
        document = self._buffer.document
        after = document.text_after_cursor
        cursor = f"[{DARK} on {TEXT}]{literal(after[0])}[/]" if after else "[key]_[/]"
        return f"[b]{literal(document.text_before_cursor)}{cursor}{literal(after[1:])}[/]"

    def offer_keys(self, page: Page) -> None:
        """Offer the editing keys. Right at the end, and Left in an empty field, stay free for the screen."""
        document = self._buffer.document
        start, end = -document.cursor_position, len(document.text_after_cursor)
        back, forward = max(start, -1), min(end, 1)
        word_back = document.find_previous_word_beginning() or start
        word_forward = document.find_next_word_ending(include_current_position=True) or end
        actions = {
            "c-b left" if self.text else "c-b": partial(self._move, back),
            "c-f right" if end else "c-f": partial(self._move, forward),
            "home c-a": partial(self._move, start),
            "end c-e": partial(self._move, end),
            "alt-b alt-left c-left": partial(self._move, word_back),
            "alt-f alt-right c-right": partial(self._move, word_forward),
            "backspace": partial(self._delete, back),
            "delete c-d": partial(self._delete, forward),
            "alt-backspace c-w": partial(self._delete, word_back),
            "alt-d c-delete": partial(self._delete, word_forward),
            "c-u": partial(self._delete, start),
            "c-k": partial(self._delete, end),
            "c-y": partial(self._insert, self._cut),
            "pageup c-p": partial(self._recall, 1),
            "pagedown c-n": partial(self._recall, -1),
        }
        for keys, action in actions.items():
            for key in keys.split():
                page.offer(key, action)
        page.on_text = self._insert

    def _move(self, offset: int) -> None:
        self._buffer.cursor_position += offset

    def _insert(self, text: str) -> None:
        self._buffer.insert_text(text[: self._max_length - len(self.text)], fire_event=False)
        self._on_edit()

    def _delete(self, offset: int) -> None:
        gone = self._buffer.delete_before_cursor(-offset) if offset < 0 else self._buffer.delete(offset)
        if len(gone) > 1:
            self._cut = gone
        self._on_edit()

    @cached_property
    def _entries(self) -> list[str]:
        return [self.text, *self._history()]

    def _recall(self, step: int) -> None:
        self._entries[self._recalled] = self.text
        self._recalled = min(max(self._recalled + step, 0), len(self._entries) - 1)
        self._buffer.document = Document(self._entries[self._recalled])
        self._on_edit()


class FormRow(ABC):
    """One line of a form."""

    gap = False  # whether a blank line comes before it
    tip = ""  # a line of advice that goes under it

    @property
    def height(self) -> int:
        return self.gap + 1 + bool(self.tip)

    @abstractmethod
    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        """Draw the row. The current one also offers its keys."""

    @abstractmethod
    def about(self) -> str:
        """Return the help that shows below the form while this row is current."""

    def leave(self) -> None:  # noqa: B027
        """Check the row as the cursor leaves it. A `DeepBlueError` keeps the cursor here."""


@dataclass
class Selector(FormRow):
    """A row that chooses one of several values."""

    label: str
    choices: Mapping[str, str]  # each value, and what it means
    value: str
    gap: bool = False

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        page.write(line, f"{self.label:<{LABEL_WIDTH}}{self.value_markup(is_current)}")
        if is_current:
            self.offer_cycling(page, line.columns(LABEL_WIDTH))

    def offer_cycling(self, page: Page, value: Rect) -> None:
        """Offer the keys that change the value. A click goes on, or back if on the left arrow."""
        page.offer("right", partial(self.cycle, 1), area=value)
        page.offer("left", partial(self.cycle, -1), area=value.columns(-1, 3))
        page.offer("space", partial(self.cycle, 1))
        page.label_keys("←→", "Change")

    def value_markup(self, is_current: bool) -> str:
        return (
            f"[key]◄[/] [b]{titled(self.value)}[/] [key]►[/]" if is_current else f"  [b]{titled(self.value)}"
        )

    def about(self) -> str:
        return self.choices[self.value]

    def cycle(self, step: int) -> None:
        values = list(self.choices)
        self.value = values[(values.index(self.value) + step) % len(values)]


@dataclass
class MultiSelector(Selector):
    """A row that builds a list. Space adds the selected value, and the latest is listed first."""

    items: list[str] = field(default_factory=list)
    in_stock: Callable[[str], bool] = lambda item: True

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        if is_current:
            full = f"{MAX_ITEMS} is the most here." if len(self.items) == MAX_ITEMS else None
            gone = (
                None if self.in_stock(self.value) else f"The game has no more of these: {titled(self.value)}."
            )
            add = partial(self.items.append, self.value)
            page.offer("space", add, "Add", why_not=full or gone)
            page.offer("backspace", self._remove_last, "Remove")
            value_width = width(self.value_markup(is_current))
            self.offer_cycling(page, value := line.columns(line.width - value_width))
            page.offer("space", add, why_not=full or gone, area=value.inset(2))
        items = f"  [b]{', '.join(map(titled, reversed(self.items)))}" if self.items else "  [faint]none"
        to_add = f" [quiet]add[/] {self.value_markup(is_current)}" if is_current else ""
        page.write_ends(line, f"{self.label:<{LABEL_WIDTH}}{items}", to_add)

    def _remove_last(self) -> None:
        if self.items:
            self.items.pop()


class Form(Screen):
    """A screen of rows to fill in, and Enter to start."""

    title = ""

    def __init__(self, stack: ScreenStack) -> None:
        self.stack, self.row_number = stack, 0

    @abstractmethod
    def rows(self) -> Sequence[FormRow]:
        """List the rows, which may depend on what has been chosen."""

    @abstractmethod
    def start(self) -> None:
        """Act on the finished form."""

    def draw(self, page: Page) -> None:
        rows = self.rows()
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        page.title_bar(self.title)
        page.fill(card := self.card(page), PANEL)
        self.offer_enter(page, rows[self.row_number])
        for number, (row, line) in enumerate(zip(rows, self.lines(page), strict=True)):
            if number == self.row_number:
                page.fill(line, ROW)
                page.put(line.x, line.y, "[key]►")
            page.offer_click(line, partial(self.move, number - self.row_number), f"[quiet]{row.about()}")
            row.draw(page, line.inset(2), number == self.row_number)
            if row.tip:
                page.write(line._replace(y=line.y + 1).inset(2), f"[gold]{row.tip}")
            if number != self.row_number:
                page.glow_if_pointed_at(line)
        _draw_about(page, card.row(-4, 4), page.explanation or f"[quiet]{rows[self.row_number].about()}")
        for key, step in {"up": -1, "s-tab": -1, "down": 1, "tab": 1}.items():
            page.offer(key, partial(self.move, step))
        page.label_keys("↑↓", "Move")
        page.offer("escape", self.stack.pop, "Back")

    def card(self, page: Page) -> Rect:
        """Return the panel that holds the rows and their explanation."""
        height = sum(row.height for row in self.rows()) + 6
        return page.body.centered(72, min(height, page.body.height))

    def lines(self, page: Page) -> list[Rect]:
        """Return where each row goes."""
        card = self.card(page)
        rows = self.rows()
        ends = accumulate(row.height for row in rows)
        return [card.row(end - bool(row.tip)).inset(1) for row, end in zip(rows, ends, strict=True)]

    def offer_enter(self, page: Page, row: FormRow) -> None:
        """Offer what Enter does on the current row."""
        page.offer("enter", self.start, "Start", primary=True)

    def move(self, step: int) -> None:
        """Move the cursor `step` rows down, wrapping around."""
        rows = self.rows()
        rows[self.row_number].leave()
        self.row_number = (self.row_number + step) % len(rows)

    def go_to(self, row: FormRow) -> None:
        """Move the cursor to a row."""
        self.move(self.rows().index(row) - self.row_number)


def _draw_about(page: Page, box: Rect, text: str) -> None:
    """Draw a row's explanation in `box`, which grows downward for a long one."""
    needed = len(wrapped(text, box.inset(3).width))
    box = box._replace(height=min(max(box.height, needed + 1), page.body.bottom - box.y))
    page.fill(box, BAR)
    page.paragraphs(box.inset(3).below(1 if needed < box.height else 0), [text])
