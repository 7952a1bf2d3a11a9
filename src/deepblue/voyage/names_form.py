"""The form that asks who plays, since progress is kept by name."""

from collections.abc import Callable, Sequence
from functools import partial

from deepblue.records.seats import MAX_NAME
from deepblue.shell.app import App
from deepblue.shell.progress import UNNAMED
from deepblue.terminal.canvas import Rect
from deepblue.terminal.form import LABEL_WIDTH, Form, FormRow, TextField
from deepblue.terminal.markup import literal
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen
from deepblue.voyage.voyage import checked_crew


class NamesForm(Form):
    """Asks for up to `most` names, and gives way to the screen that `then` makes for them."""

    def __init__(
        self, app: App, title: str, names: Sequence[str], most: int, then: Callable[[Sequence[str]], Screen]
    ) -> None:
        super().__init__(app)
        self.title, self.then = f"[title]{title}", then
        typed = [*names, *[""] * most][:most]
        self._rows = [NameRow(app, number, name, most) for number, name in enumerate(typed, 1)]

    def rows(self) -> Sequence[FormRow]:
        return self._rows

    def offer_enter(self, page: Page, row: FormRow) -> None:
        if isinstance(row, NameRow) and row.was_edited and row.field.text and row is not self._rows[-1]:
            page.offer("enter", partial(self.move, 1), "Next", primary=True)
        super().offer_enter(page, row)

    def start(self) -> None:
        typed = [row.field.text for row in self._rows if row.field.text.strip()] or [UNNAMED]
        self.stack.replace(self.then(checked_crew(typed)))


class NameRow(FormRow):
    """One person's name."""

    def __init__(self, app: App, number: int, name: str, most: int) -> None:
        self.app, self.number, self.most, self.was_edited = app, number, most, False
        self.field = TextField(name, MAX_NAME, self._on_edit, list)

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        name = self.field.with_cursor() if is_current else f"[b]{literal(self.field.text)}[/]"
        blank = "" if self.field.text else f"[faint]{UNNAMED if self.number == 1 else 'nobody'}"
        page.write(
            line, f"{f'Player {self.number}' if self.most > 1 else 'Name':<{LABEL_WIDTH}}{name}{blank}"
        )
        if is_current:
            self.field.offer_keys(page)

    def about(self) -> str:
        together = f" Up to {self.most} can sail together, and all win if one does." if self.most > 1 else ""
        return f"Type a name and press Enter. Progress is kept by name.{together}"

    def leave(self) -> None:
        self.was_edited = False

    def _on_edit(self) -> None:
        self.was_edited = True
        self.app.allow_names([self.field.text])
