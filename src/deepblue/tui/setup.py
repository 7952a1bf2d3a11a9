"""The setup screen: who plays, and by which rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deepblue.core.fields import HeaderField
from deepblue.records.header import COLORS, MAX_NAME, Seat, bot_name, checked_name
from deepblue.records.saved_games import saved_games
from deepblue.records.sets import COMPONENTS
from deepblue.table.start import NewGame
from deepblue.tui.app import App
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import Form, FormRow, Selector
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, PLAYERS
from deepblue.tui.kit.text_field import TextField

SWITCHES = {
    "open_hands": ("Open hands", "Every hand shows, with no curtains between turns. Good for learners."),
    "memory": ("Table memory", "A dive lists the cards that anyone could know to be in each hand."),
    "odds": ("Odds", "A dive shows the leader's exact odds, worked out from public facts only."),
    "hints": ("Hints", "The ! key gives a person the best bot's suggestion, with its reason."),
}


class SeatRow(FormRow):
    """One seat of the form: a person's name or a bot, and a color."""

    def __init__(self, form: "SetupScreen", color: str, name: str = "", bot: str | None = None) -> None:
        self.form, self.color, self.bot = form, color, bot
        self.was_edited = False
        # Longer than a name may be, to leave room to see why it is refused.
        self.field = TextField(name, MAX_NAME + 8, self._on_edit, self._earlier_names)

    @property
    def name(self) -> str:
        return self.field.text

    @property
    def number(self) -> int:
        return self.form.seat_rows.index(self) + 1

    @property
    def default_name(self) -> str:
        """The name that the seat gets if none is typed. With none, the seat stays empty."""
        if self.bot:
            return bot_name(self.number - 1)
        return f"Player {self.number}" if self.number <= self.form.fewest_seats else ""

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        name = self.field.with_cursor() if is_current else f"[b]{literal(self.name)}[/]"
        if not self.name:
            name += f"[faint]{self.default_name or 'empty'}"
        color = (
            f"[b {DARK} on {PLAYERS[self.color]}] {self.color:<6} [/]"
            if self.name or self.default_name
            else ""
        )
        page.write_ends(
            line,
            f"Seat {self.number}            {name}",
            f"[b]{self.bot} bot[/]  {color}" if self.bot else color,
        )
        if is_current:
            self.field.offer_keys(page)
            change = self._cycle_color if self.name and not self.bot else self._cycle_bot
            page.offer("left", partial(change, -1))
            page.offer("right", partial(change, 1))
            if change != self._cycle_color:
                page.label_keys("←→", "Bot")
            elif self.field.is_at_end:
                page.label_keys("→", "Color")
            page.label_keys("PgUp", "Earlier names")

    def about(self) -> str:
        if self.bot:
            return self.form.bot_levels[self.bot]
        return "Type a name and press Enter, or press → for a bot. Enter without typing starts the game."

    def leave(self) -> None:
        if self.name:
            checked_name(self.name, [other.name for other in self.form.seat_rows if other is not self])
        self.was_edited = False

    def _on_edit(self) -> None:
        self.bot, self.was_edited = None, True
        self.form.app.allow_names([self.name])

    def _earlier_names(self) -> list[str]:
        """List names from saved games, the latest first, without bots and those who are seated already."""
        skipped = {
            name
            for seat_row in self.form.seat_rows
            for name in (seat_row.name, bot_name(seat_row.number - 1))
        }
        names = (name for game in saved_games(self.form.app.settings.recent) for name in game.names)
        return [name for name in dict.fromkeys(names) if name not in skipped]

    def _cycle_bot(self, step: int) -> None:
        levels = [None, *self.form.bot_levels]
        self.bot = levels[(levels.index(self.bot) + step) % len(levels)]

    def _cycle_color(self, step: int) -> None:
        """Take the next color, swapping with whoever has it."""
        color = COLORS[(COLORS.index(self.color) + step) % len(COLORS)]
        for other in self.form.seat_rows:
            if other.color == color:
                other.color = self.color
        self.color = color


class SetupScreen(Form):
    """The form for a new game: its seats, the game's own options, and the table's switches."""

    def __init__(self, app: App, new_game: NewGame) -> None:
        super().__init__(app)
        self.app, self.new_game = app, new_game
        trial_game = new_game.check()
        self.title = f"[title]{trial_game.rules.TITLE.upper()}[/]  New game"
        if new_game.custom_set:
            self.title += f", with {new_game.edition.set_name}"
        self.fewest_seats, most_seats = trial_game.rules.SEATS[0], trial_game.rules.SEATS[-1]
        spare = [
            SeatRow(self, color) for color in COLORS if color not in [seat.color for seat in new_game.seats]
        ]
        self.bot_levels = trial_game.rules.bots.LEVELS
        people = [
            SeatRow(self, seat.color, seat.name) for seat in new_game.seats if seat.bot not in self.bot_levels
        ]
        bots = [
            SeatRow(self, seat.color, bot=seat.bot) for seat in new_game.seats if seat.bot in self.bot_levels
        ]
        self.seat_rows = [*people, *bots, *spare][:most_seats]
        chosen = {field.key: field.words[0] for field in trial_game.opening.options}
        chosen |= {COMPONENTS: trial_game.components.id, **new_game.edition.chosen}
        self.setup_options = {
            key: Selector(label, choices, chosen.get(key, next(iter(choices))), gap=number == 0)
            for number, (key, label, choices) in enumerate(new_game.edition.setup_options())
        }
        self.switches = {
            key: Selector(
                label, {"off": about, "on": about}, "on" if getattr(new_game.options, key) else "off"
            )
            for key, (label, about) in SWITCHES.items()
            if key in trial_game.rules.hot_seat.OPTIONS
        }

    def rows(self) -> Sequence[FormRow]:
        return [*self.seat_rows, *self.setup_options.values(), *self.switches.values()]

    def offer_enter(self, page: Page, row: FormRow) -> None:
        if isinstance(row, SeatRow) and row.was_edited:
            page.offer("enter", partial(self.move, 1), "Next")
        super().offer_enter(page, row)

    def start(self) -> None:
        seats: list[Seat] = []
        for seat_row in self.seat_rows:
            if name := seat_row.name or seat_row.default_name:
                seats.append(
                    Seat(checked_name(name, [seat.name for seat in seats]), seat_row.color, seat_row.bot)
                )
        fields = tuple(HeaderField(key, (selector.value,)) for key, selector in self.setup_options.items())
        options = self.new_game.options._replace(
            **{key: selector.value == "on" for key, selector in self.switches.items()}
        )
        new_game = replace(self.new_game, seats=tuple(seats), fields=fields, options=options)
        self.app.replace(self.app.router.play(new_game.begin()))
