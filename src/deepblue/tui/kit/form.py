"""A form: rows that the arrows or clicks move between and change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

from deepblue.core.english import titled
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, PANEL, ROW
from deepblue.tui.kit.screen import Screen, ScreenStack

LABEL_WIDTH = 16
MAX_ITEMS = 12  # in a MultiSelector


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
