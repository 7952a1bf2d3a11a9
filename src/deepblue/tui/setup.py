"""The setup screen: who plays, and by which rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deepblue.core.fields import Field
from deepblue.records.header import COLORS, MAX_NAME, Seat, bot_name, checked_name
from deepblue.records.sets import COMPONENTS
from deepblue.records.shelf import saved_games
from deepblue.table.opening import Plan
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import Dial, Form, Row
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, PLAYERS
from deepblue.tui.kit.text_field import TextField
from deepblue.tui.play import PlayScreen
from deepblue.tui.stage import Stage

SWITCHES = {
    "open_hands": ("Open hands", "Every hand shows, with no curtains between turns. Good for learners."),
    "memory": ("Table memory", "A dive lists the cards that anyone could know to be in each hand."),
    "odds": ("Odds", "A dive shows the leader's exact odds, worked out from public facts only."),
    "hints": ("Hints", "The ! key gives a person the best bot's suggestion, with its reason."),
}


class Chair(Row):
    def __init__(self, form: "SetupScreen", color: str, name: str = "", bot: str | None = None) -> None:
        self.form, self.color, self.bot = form, color, bot
        self.typed = False
        # Longer than a name may be, to leave room to see why it is refused.
        self.field = TextField(name, MAX_NAME + 8, self._edited, self._earlier_names)

    @property
    def name(self) -> str:
        return self.field.text

    @property
    def number(self) -> int:
        return self.form.chairs.index(self) + 1

    @property
    def default(self) -> str:
        if self.bot:
            return bot_name(self.number - 1)
        return f"Player {self.number}" if self.number <= self.form.fewest else ""

    def draw(self, page: Page, line: Rect, current: bool) -> None:
        name = self.field.with_cursor() if current else f"[b]{literal(self.name)}[/]"
        if not self.name:
            name += f"[faint]{self.default or 'empty'}"
        color = (
            f"[b {DARK} on {PLAYERS[self.color]}] {self.color:<6} [/]" if self.name or self.default else ""
        )
        page.between(
            line,
            f"Seat {self.number}            {name}",
            f"[b]{self.bot} bot[/]  {color}" if self.bot else color,
        )
        if current:
            self.field.offer_keys(page)
            change = self._recolor if self.name and not self.bot else self._seat_a_bot
            page.offer("left", partial(change, -1))
            page.offer("right", partial(change, 1))
            if change != self._recolor:
                page.hint("←→", "Bot")
            elif self.field.is_at_end:
                page.hint("→", "Color")
            page.hint("PgUp", "Earlier names")

    def about(self) -> str:
        if self.bot:
            return self.form.levels[self.bot]
        return "Type a name and press Enter, or press → for a bot. Enter without typing starts the game."

    def leave(self) -> None:
        if self.name:
            checked_name(self.name, [other.name for other in self.form.chairs if other is not self])
        self.typed = False

    def _edited(self) -> None:
        self.bot, self.typed = None, True
        self.form.stage.admit([self.name])

    def _earlier_names(self) -> list[str]:
        """From saved games, the latest first, without the bots and those who are seated already."""
        skipped = {name for chair in self.form.chairs for name in (chair.name, bot_name(chair.number - 1))}
        names = (name for game in saved_games(self.form.stage.settings.recent) for name in game.names)
        return [name for name in dict.fromkeys(names) if name not in skipped]

    def _seat_a_bot(self, step: int) -> None:
        levels = [None, *self.form.levels]
        self.bot = levels[(levels.index(self.bot) + step) % len(levels)]

    def _recolor(self, step: int) -> None:
        color = COLORS[(COLORS.index(self.color) + step) % len(COLORS)]
        for other in self.form.chairs:
            if other.color == color:
                other.color = self.color
        self.color = color


class SetupScreen(Form):
    def __init__(self, stage: Stage, plan: Plan) -> None:
        super().__init__(stage)
        self.stage, self.plan = stage, plan
        trial = plan.check()
        self.title = f"[title]{trial.rules.TITLE.upper()}[/]  New game"
        if plan.custom_set:
            self.title += f", with {plan.edition.set_name}"
        self.fewest, most = trial.rules.SEATS[0], trial.rules.SEATS[-1]
        spare = [Chair(self, color) for color in COLORS if color not in [seat.color for seat in plan.seats]]
        self.levels = trial.rules.bots.LEVELS
        people = [Chair(self, seat.color, seat.name) for seat in plan.seats if seat.bot not in self.levels]
        bots = [Chair(self, seat.color, bot=seat.bot) for seat in plan.seats if seat.bot in self.levels]
        self.chairs = [*people, *bots, *spare][:most]
        chosen = {field.key: field.words[0] for field in trial.opening.options}
        chosen |= {COMPONENTS: trial.box.id, **plan.edition.chosen}
        self.variants = {
            key: Dial(label, choices, chosen.get(key, next(iter(choices))), gap=number == 0)
            for number, (key, label, choices) in enumerate(plan.edition.variants())
        }
        self.switches = {
            key: Dial(label, {"off": about, "on": about}, "on" if getattr(plan.options, key) else "off")
            for key, (label, about) in SWITCHES.items()
            if key in trial.rules.manners.OPTIONS
        }

    def rows(self) -> Sequence[Row]:
        return [*self.chairs, *self.variants.values(), *self.switches.values()]

    def offer_enter(self, page: Page, row: Row) -> None:
        if isinstance(row, Chair) and row.typed:
            page.offer("enter", partial(self.move, 1), "Next")
        super().offer_enter(page, row)

    def start(self) -> None:
        seats: list[Seat] = []
        for chair in self.chairs:
            if name := chair.name or chair.default:
                seats.append(Seat(checked_name(name, [seat.name for seat in seats]), chair.color, chair.bot))
        fields = tuple(Field(key, (dial.value,)) for key, dial in self.variants.items())
        options = self.plan.options._replace(
            **{key: dial.value == "on" for key, dial in self.switches.items()}
        )
        plan = replace(self.plan, seats=tuple(seats), fields=fields, options=options)
        self.stage.replace(PlayScreen(self.stage, plan.begin()))
