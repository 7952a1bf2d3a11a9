"""The rows of the practice dive's form. Each can be typed into, which is quicker than the arrows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from deepblue.core.english import titled
from deepblue.core.errors import SetupError
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import LABEL_WIDTH, FormRow, MultiSelector, Selector
from deepblue.tui.kit.page import Page

AND = " + "  # between the two spots of one diver
GEM_KEYS = {"silver": "s", "gold": "g", "red": "r", "green": "n", "purple": "p", "black": "k", "blue": "b"}


@dataclass
class TypedSelector(Selector):
    """A selector that jumps to the value whose first letters are typed. Two initials name two spots."""

    typed: str = ""
    remark: str = ""  # shown after the value

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        super().draw(page, line, is_current)
        if self.remark:
            page.write(line.columns(line.width - len(self.remark)), f"[gold]{self.remark}")
        if is_current:
            page.on_text = self._type
            page.label_keys("a-z", "Find")

    def value_markup(self, is_current: bool) -> str:
        return (
            super()
            .value_markup(is_current)
            .replace(titled(self.value), AND.join(map(titled, self.value.split(AND))))
        )

    def _type(self, letters: str) -> None:
        for typed in (self.typed + letters.lower(), letters.lower()):
            pairs = (v for v in self.choices if sorted(spot[0] for spot in v.split(AND)) == sorted(typed))
            starts = (v for v in self.choices if v.startswith(typed))
            if found := next(pairs, None) or next(starts, None):
                self.value, self.typed = found, typed
                return
        raise SetupError("No choice here starts like that. The arrows go through them all.")

    def leave(self) -> None:
        self.typed = ""


@dataclass
class HandRow(TypedSelector, MultiSelector):
    """A hand: type the start of a card's name, and add it with Space."""


@dataclass
class GemRow(FormRow):
    """A list of gems, each added by one key or click."""

    label: str
    help: str
    gems: list[str]
    left: Callable[[], tuple[str, ...]]  # the gems that could still be added

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        shown = (" " if len(self.gems) < line.width // 3 else "").join(GEM[gem] for gem in self.gems)
        page.write(line, f"{self.label:<{LABEL_WIDTH}}  {shown or '[faint]none'}")
        if not is_current:
            return
        left = self.left()
        for gem, key in GEM_KEYS.items():
            why_not = None if gem in left else f"There is no {gem} gem left for that."
            page.offer(
                key, partial(self.gems.append, gem), gem if gem in left else "", why_not=why_not, primary=True
            )
        page.offer("backspace", self._remove_last, "Remove")

    def _remove_last(self) -> None:
        del self.gems[-1:]

    def about(self) -> str:
        return f"{self.help}\n" + "  ".join(f"[key]{key}[/] {gem}" for gem, key in GEM_KEYS.items())
