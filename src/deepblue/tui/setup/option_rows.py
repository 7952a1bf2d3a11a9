"""The rows of setup that choose the set, the rules and the table's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from deepblue.core.english import titled
from deepblue.table.options import LABELS, MEANINGS, STYLES, Options
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import LABEL_WIDTH, Form, FormRow, Selector
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.palette import BAR, DARK, FOAM, QUIET


@dataclass
class ButtonRow(Selector):
    """A selector that shows all its values side by side, if they fit, and chooses one at a click."""

    form: Form = field(kw_only=True, repr=False, compare=False)
    on_change: Action = field(default=lambda: None, kw_only=True, repr=False, compare=False)

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        page.write(line, self.label)
        room = line.columns(LABEL_WIDTH)
        if is_current:
            self.offer_cycling(page, room)
            page.offer_click(room, lambda: None)  # only the buttons take a click
        labels = {value: titled(value) for value in self.choices}
        if sum(len(label) + 5 for label in labels.values()) > room.width:
            page.write(room, f"[key]◄[/] [b]{labels[self.value]}[/] [key]►")
            page.offer_click(room.columns(0, 2), partial(self._click, partial(self.cycle, -1)), self.about())
            page.offer_click(room.columns(2), partial(self._click, partial(self.cycle, 1)), self.about())
            return
        for value, label in labels.items():
            button, room = room.columns(0, len(label) + 4), room.columns(len(label) + 5)
            ink = "chosen" if is_current else f"b {DARK} on {FOAM}"
            page.write(
                button, f"[{ink}] ✓ {label} " if value == self.value else f"[{QUIET} on {BAR}]   {label} "
            )
            page.offer_click(button, partial(self._click, partial(self.choose, value)), self.choices[value])

    def choose(self, value: str) -> None:
        self.value = value
        self.on_change()

    def cycle(self, step: int) -> None:
        super().cycle(step)
        self.choose(self.value)

    def _click(self, change: Action) -> None:
        self.form.go_to(self)
        change()


class Switches:
    """A row for each of the table's options that a game has."""

    def __init__(self, form: Form, options: Options, offered: Sequence[str]) -> None:
        self.rows = {
            name: ButtonRow(label, dict.fromkeys(("off", "on"), MEANINGS[name]), "off", form=form)
            for name, label in LABELS.items()
            if name in offered
        }
        self.set({name: getattr(options, name) for name in self.rows})

    @property
    def options(self) -> Options:
        return Options(**{name: row.value == "on" for name, row in self.rows.items()})

    def set(self, options: Mapping[str, bool]) -> None:
        for name, on in options.items():
            self.rows[name].value = "on" if on else "off"


class StyleRow(ButtonRow):
    """The style of table. It sets the switches, and follows them when they are set by hand."""

    BY_LABEL: ClassVar = {style.label: style for style in STYLES}

    def __init__(self, form: Form, switches: Switches) -> None:
        self.switches = switches
        choices = {style.label: style.meaning for style in STYLES}
        super().__init__("Style of table", choices, STYLES[0].label, form=form)

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        chosen = self.switches.options._asdict().items()
        self.value = next((style.label for style in STYLES if style.options.items() <= chosen), "")
        super().draw(page, line, is_current)
        if not self.value:
            page.write(line, "[quiet]your own mix", "right")

    def about(self) -> str:
        return self.choices.get(self.value, "Your own mix of the switches under More options.")

    def choose(self, value: str) -> None:
        self.switches.set(self.BY_LABEL[value].options)

    def cycle(self, step: int) -> None:
        self.value = self.value or STYLES[-1].label
        super().cycle(step)


class MoreRow(FormRow):
    """Stands for the rarer options until it is opened, and names those that are not as usual."""

    def __init__(self, unfold: Action, unusual: Sequence[str]) -> None:
        self.unfold, self.unusual = unfold, unusual

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        page.write(line, f"{'More options':<{LABEL_WIDTH}}[key]►[/] [b]{', '.join(self.unusual)}")
        page.offer_click(line, self.unfold, self.about())
        if is_current:
            page.offer("right", self.unfold, "Show")
            page.offer("space", self.unfold)

    def about(self) -> str:
        return "Show the options that most tables leave as they are."
