"""The setup screen: who plays, and by which rules."""

from dataclasses import dataclass, replace
from functools import partial

from deepblue.core.english import titled
from deepblue.core.fields import Field
from deepblue.core.rules import Variant
from deepblue.records.header import COLORS, MAX_NAME, Seat, checked_name
from deepblue.table.opening import Plan
from deepblue.tui.kit.art import sea
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, DARK, PANEL, PLAYERS, ROW
from deepblue.tui.kit.screen import Screen
from deepblue.tui.play import PlayScreen
from deepblue.tui.stage import Stage

SWITCHES = {
    "open_hands": ("Open hands", "Every hand shows, with no curtains between turns. Good for learners."),
    "memory": ("Table memory", "A dive lists the cards that anyone could know to be in each hand."),
}


@dataclass
class Chair:
    color: str
    name: str = ""
    typed: bool = False


@dataclass
class Dial:
    """A setting that the arrows turn."""

    variant: Variant
    value: str

    def turn(self, step: int) -> None:
        values = list(self.variant.choices)
        self.value = values[(values.index(self.value) + step) % len(values)]


class SetupScreen(Screen):
    def __init__(self, stage: Stage, plan: Plan) -> None:
        self.stage, self.plan = stage, plan
        trial = plan.check()
        self.rules = trial.rules
        spare = [color for color in COLORS if color not in [seat.color for seat in plan.seats]]
        self.chairs = [Chair(seat.color, seat.name) for seat in plan.seats] + list(map(Chair, spare))
        del self.chairs[self.rules.SEATS[-1] :]
        chosen = {field.key: field.words[0] for field in (*trial.opening.options, *plan.fields)}
        self.variants = [Dial(v, chosen.get(v.key, "off")) for v in self.rules.variants(trial.box)]
        self.switches = [
            Dial(
                Variant(key, label, {"off": about, "on": about}),
                "on" if getattr(plan.options, key) else "off",
            )
            for key, (label, about) in SWITCHES.items()
        ]
        self.rows: list[Chair | Dial] = [*self.chairs, *self.variants, *self.switches]
        self.at = 0

    def draw(self, page: Page) -> None:
        page.paste(sea(page.area.width, page.area.height), 0, 0)
        page.title_bar(f"[title]{self.rules.TITLE.upper()}[/]  New game")
        page.fill(card := page.body.centered(68, len(self.rows) + 8), PANEL)
        page.write(card.row(1).inset(3), "[b]Players[/]  [quiet]in the order you sit")
        for number, row in enumerate(self.rows):
            line = card.row(number + 2 + isinstance(row, Dial)).inset(1)
            if number == self.at:
                page.fill(line, ROW)
                page.put(line.x, line.y, "[key]►")
            if isinstance(row, Chair):
                self._draw_chair(page, line.inset(2), number, row)
            else:
                page.write(
                    line.inset(2), f"{row.variant.label:<16}[key]◄[/] [b]{titled(row.value)}[/] [key]►"
                )
        page.fill(about := card.row(-4, 4), BAR)
        page.paragraphs(about.inset(3, 1), [f"[quiet]{self._about()}"])
        self._offer_keys(page)

    def _draw_chair(self, page: Page, line: Rect, number: int, chair: Chair) -> None:
        cursor = "[key]_[/]" if number == self.at else ""
        default = self._default_name(number)
        name = (
            f"[b]{literal(chair.name)}[/]{cursor}"
            if chair.name
            else f"{cursor}[faint]{default or 'empty seat'}"
        )
        taken = chair.name or default
        color = f"[b {DARK} on {PLAYERS[chair.color]}] {chair.color:<6} [/]" if taken else ""
        page.between(line, f"[quiet]{number + 1}[/]  {name}", color)

    def _default_name(self, number: int) -> str:
        return f"Player {number + 1}" if number < self.rules.SEATS[0] else ""

    def _about(self) -> str:
        if isinstance(row := self.rows[self.at], Dial):
            return row.variant.choices[row.value]
        return "Type a name and press Enter for the next seat. Press Enter without typing to start the game."

    def _offer_keys(self, page: Page) -> None:
        row = self.rows[self.at]
        if isinstance(row, Chair) and row.typed:
            page.offer("enter", partial(self._move, 1), "Next")
        else:
            page.offer("enter", self._start, "Start")
        for key, step in {"up": -1, "s-tab": -1, "down": 1, "tab": 1}.items():
            page.offer(key, partial(self._move, step))
        change = partial(self._recolor, row) if isinstance(row, Chair) else row.turn
        page.offer("left", partial(change, -1))
        page.offer("right", partial(change, 1))
        page.hint("↑↓", "Move")
        page.hint("←→", "Color" if isinstance(row, Chair) else "Change")
        if isinstance(row, Chair):
            page.typing = lambda text: self._rename(row, row.name + text)
            page.offer("backspace", lambda: self._rename(row, row.name[:-1]))
            page.offer("c-u", lambda: self._rename(row, ""))
        else:
            page.offer("space", partial(change, 1))
        page.offer("escape", self.stage.pop, "Back")

    def _rename(self, chair: Chair, name: str) -> None:
        chair.name, chair.typed = name[: MAX_NAME + 8], True  # room to see why it is refused
        self.stage.admit([name])

    def _move(self, step: int) -> None:
        if isinstance(row := self.rows[self.at], Chair):
            if row.name:
                checked_name(row.name, [other.name for other in self.chairs if other is not row])
            row.typed = False
        self.at = (self.at + step) % len(self.rows)

    def _recolor(self, chair: Chair, step: int) -> None:
        color = COLORS[(COLORS.index(chair.color) + step) % len(COLORS)]
        for other in self.chairs:
            if other.color == color:
                other.color = chair.color
        chair.color = color

    def _start(self) -> None:
        seats: list[Seat] = []
        for number, chair in enumerate(self.chairs):
            if name := chair.name or self._default_name(number):
                seats.append(Seat(checked_name(name, [seat.name for seat in seats]), chair.color))
        fields = tuple(Field(dial.variant.key, (dial.value,)) for dial in self.variants)
        options = self.plan.options._replace(
            **{dial.variant.key: dial.value == "on" for dial in self.switches}
        )
        plan = replace(self.plan, seats=tuple(seats), fields=fields, options=options)
        self.stage.replace(PlayScreen(self.stage, plan.begin()))
