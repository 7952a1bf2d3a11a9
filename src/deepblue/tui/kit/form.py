"""A form: rows that the arrows move between and change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from deepblue.core.english import titled
from deepblue.tui.kit.art import sea
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, PANEL, ROW
from deepblue.tui.kit.screen import Screen, ScreenStack

LABEL = 16
MOST = 12  # things in a basket


class Row(ABC):
    gap = False  # whether a blank line comes before it

    @abstractmethod
    def draw(self, page: Page, line: Rect, current: bool) -> None:
        """The current row also offers its keys."""

    @abstractmethod
    def about(self) -> str: ...

    def leave(self) -> None:  # noqa: B027
        """May refuse to be left."""


@dataclass
class Selector(Row):
    label: str
    choices: Mapping[str, str]  # each value, and what it means
    value: str
    gap: bool = False

    def draw(self, page: Page, line: Rect, current: bool) -> None:
        page.write(line, f"{self.label:<{LABEL}}{self.shown(current)}")
        if current:
            for key, step in {"left": -1, "right": 1, "space": 1}.items():
                page.offer(key, partial(self.turn, step))
            page.label_keys("←→", "Change")

    def shown(self, current: bool) -> str:
        return f"[key]◄[/] [b]{titled(self.value)}[/] [key]►[/]" if current else f"  [b]{titled(self.value)}"

    def about(self) -> str:
        return self.choices[self.value]

    def turn(self, step: int) -> None:
        values = list(self.choices)
        self.value = values[(values.index(self.value) + step) % len(values)]


@dataclass
class MultiSelector(Selector):
    """The dial shows the one that Space would add. The latest is listed first, in sight."""

    items: list[str] = field(default_factory=list)
    in_stock: Callable[[str], bool] = lambda item: True

    def draw(self, page: Page, line: Rect, current: bool) -> None:
        if current:
            full = f"{MOST} is the most here." if len(self.items) == MOST else None
            gone = (
                None if self.in_stock(self.value) else f"The game has no more of these: {titled(self.value)}."
            )
            page.offer("space", partial(self.items.append, self.value), "Add", why_not=full or gone)
            page.offer("backspace", lambda: self.items and self.items.pop(), "Remove")
        items = f"  [b]{', '.join(map(titled, reversed(self.items)))}" if self.items else "  [faint]none"
        super().draw(page, line._replace(width=0), current)
        page.between(line, f"{self.label:<{LABEL}}{items}", f" [quiet]add[/] {self.shown(True)}" * current)


class Form(Screen):
    title = ""

    def __init__(self, stack: ScreenStack) -> None:
        self.stack, self.at = stack, 0

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    @abstractmethod
    def start(self) -> None: ...

    def draw(self, page: Page) -> None:
        rows = self.rows()
        page.paste(sea(page.area.width, page.area.height), 0, 0)
        page.title_bar(self.title)
        page.fill(card := page.body.centered(72, len(rows) + sum(row.gap for row in rows) + 6), PANEL)
        self.offer_enter(page, rows[self.at])
        y = 0
        for number, row in enumerate(rows):
            y += 1 + row.gap
            line = card.row(y).inset(1)
            if number == self.at:
                page.fill(line, ROW)
                page.put(line.x, line.y, "[key]►")
            row.draw(page, line.inset(2), number == self.at)
        page.fill(about := card.row(-4, 4), BAR)
        page.paragraphs(about.inset(3).below(1), [f"[quiet]{rows[self.at].about()}"])
        for key, step in {"up": -1, "s-tab": -1, "down": 1, "tab": 1}.items():
            page.offer(key, partial(self.move, step))
        page.label_keys("↑↓", "Move")
        page.offer("escape", self.stack.pop, "Back")

    def offer_enter(self, page: Page, row: Row) -> None:
        page.offer("enter", self.start, "Start")

    def move(self, step: int) -> None:
        rows = self.rows()
        rows[self.at].leave()
        self.at = (self.at + step) % len(rows)
