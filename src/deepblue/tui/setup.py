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
from deepblue.tui.kit.form import Form, Row, Selector
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, PLAYERS
from deepblue.tui.kit.text_field import TextField
from deepblue.tui.play import PlayScreen

SWITCHES = {
    "open_hands": ("Open hands", "Every hand shows, with no curtains between turns. Good for learners."),
    "memory": ("Table memory", "A dive lists the cards that anyone could know to be in each hand."),
    "odds": ("Odds", "A dive shows the leader's exact odds, worked out from public facts only."),
    "hints": ("Hints", "The ! key gives a person the best bot's suggestion, with its reason."),
}


class SeatRow(Row):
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
        return self.form.seat_rows.index(self) + 1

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
                page.label_keys("←→", "Bot")
            elif self.field.is_at_end:
                page.label_keys("→", "Color")
            page.label_keys("PgUp", "Earlier names")

    def about(self) -> str:
        if self.bot:
            return self.form.levels[self.bot]
        return "Type a name and press Enter, or press → for a bot. Enter without typing starts the game."

    def leave(self) -> None:
        if self.name:
            checked_name(self.name, [other.name for other in self.form.seat_rows if other is not self])
        self.typed = False

    def _edited(self) -> None:
        self.bot, self.typed = None, True
        self.form.app.admit([self.name])

    def _earlier_names(self) -> list[str]:
        """From saved games, the latest first, without the bots and those who are seated already."""
        skipped = {
            name
            for seat_row in self.form.seat_rows
            for name in (seat_row.name, bot_name(seat_row.number - 1))
        }
        names = (name for game in saved_games(self.form.app.settings.recent) for name in game.names)
        return [name for name in dict.fromkeys(names) if name not in skipped]

    def _seat_a_bot(self, step: int) -> None:
        levels = [None, *self.form.levels]
        self.bot = levels[(levels.index(self.bot) + step) % len(levels)]

    def _recolor(self, step: int) -> None:
        color = COLORS[(COLORS.index(self.color) + step) % len(COLORS)]
        for other in self.form.seat_rows:
            if other.color == color:
                other.color = self.color
        self.color = color


class SetupScreen(Form):
    def __init__(self, app: App, new_game: NewGame) -> None:
        super().__init__(app)
        self.app, self.new_game = app, new_game
        trial = new_game.check()
        self.title = f"[title]{trial.rules.TITLE.upper()}[/]  New game"
        if new_game.custom_set:
            self.title += f", with {new_game.edition.set_name}"
        self.fewest, most = trial.rules.SEATS[0], trial.rules.SEATS[-1]
        spare = [
            SeatRow(self, color) for color in COLORS if color not in [seat.color for seat in new_game.seats]
        ]
        self.levels = trial.rules.bots.LEVELS
        people = [
            SeatRow(self, seat.color, seat.name) for seat in new_game.seats if seat.bot not in self.levels
        ]
        bots = [SeatRow(self, seat.color, bot=seat.bot) for seat in new_game.seats if seat.bot in self.levels]
        self.seat_rows = [*people, *bots, *spare][:most]
        chosen = {field.key: field.words[0] for field in trial.opening.options}
        chosen |= {COMPONENTS: trial.components.id, **new_game.edition.chosen}
        self.setup_options = {
            key: Selector(label, choices, chosen.get(key, next(iter(choices))), gap=number == 0)
            for number, (key, label, choices) in enumerate(new_game.edition.setup_options())
        }
        self.switches = {
            key: Selector(
                label, {"off": about, "on": about}, "on" if getattr(new_game.options, key) else "off"
            )
            for key, (label, about) in SWITCHES.items()
            if key in trial.rules.hot_seat.OPTIONS
        }

    def rows(self) -> Sequence[Row]:
        return [*self.seat_rows, *self.setup_options.values(), *self.switches.values()]

    def offer_enter(self, page: Page, row: Row) -> None:
        if isinstance(row, SeatRow) and row.typed:
            page.offer("enter", partial(self.move, 1), "Next")
        super().offer_enter(page, row)

    def start(self) -> None:
        seats: list[Seat] = []
        for seat_row in self.seat_rows:
            if name := seat_row.name or seat_row.default:
                seats.append(
                    Seat(checked_name(name, [seat.name for seat in seats]), seat_row.color, seat_row.bot)
                )
        fields = tuple(HeaderField(key, (selector.value,)) for key, selector in self.setup_options.items())
        options = self.new_game.options._replace(
            **{key: selector.value == "on" for key, selector in self.switches.items()}
        )
        new_game = replace(self.new_game, seats=tuple(seats), fields=fields, options=options)
        self.app.replace(PlayScreen(self.app, new_game.begin()))
