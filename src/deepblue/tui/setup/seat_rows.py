"""The rows of setup that say who plays."""

from collections.abc import Callable, Sequence
from functools import partial

from deepblue.core.rules import Rules
from deepblue.games.captains import Captain, bot_ids, captains
from deepblue.records.header import BOT_SUFFIX, COLORS, MAX_NAME, Seat, bot_name, checked_name
from deepblue.records.saved_games import saved_games
from deepblue.tui.app import App
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import LABEL_WIDTH, Form, FormRow
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, FOAM, PLAYERS
from deepblue.tui.kit.text_field import TextField


class SeatRows:
    """A row for each seat that a game has: first the people, then the bots, then the empty seats."""

    def __init__(
        self, app: App, form: Form, rules: Rules, seats: Sequence[Seat], are_remembered: bool
    ) -> None:
        self.app, self.form, self.are_remembered = app, form, are_remembered
        self.fewest, self.bots = rules.SEATS[0], bot_ids(rules)
        self.levels = rules.bots.LEVELS
        people = [SeatRow(self, seat.color, seat.name) for seat in seats if seat.bot not in self.bots]
        bots = [SeatRow(self, seat.color, bot=seat.bot) for seat in seats if seat.bot in self.bots]
        spare = [SeatRow(self, color) for color in COLORS if color not in [seat.color for seat in seats]]
        self.rows = [*people, *bots, *spare][: rules.SEATS[-1]]

    @property
    def taken(self) -> list["SeatRow"]:
        return [row for row in self.rows if row.player]

    def add_bots(self, count: int) -> None:
        """Put a casual bot in each of the first `count` empty seats."""
        for row in [row for row in self.rows if not row.player][:count]:
            row.bot = "casual"

    def checked(self) -> tuple[Seat, ...]:
        """Return the seats that are taken, or raise an error for a bad name."""
        seats: list[Seat] = []
        for row in self.taken:
            seats.append(Seat(checked_name(row.player, [seat.name for seat in seats]), row.color, row.bot))
        return tuple(seats)


class SeatRow(FormRow):
    """One seat of the form: a person's name or a bot, and a color."""

    def __init__(self, seats: "SeatRows", color: str, name: str = "", bot: str | None = None) -> None:
        self.seats, self.color, self.bot = seats, color, bot
        self.is_remembered = seats.are_remembered and bool(name or bot)  # so typing replaces it
        self.was_edited = self.was_removed = False
        self.field = self._new_field(name)

    def _new_field(self, name: str) -> TextField:
        # Longer than a name may be, to leave room to see why it is refused.
        return TextField(name, MAX_NAME + 8, self._on_edit, self._earlier_names)

    def clear(self) -> None:
        """Leave the seat empty."""
        self.field, self.bot, self.is_remembered = self._new_field(""), None, False

    @property
    def name(self) -> str:
        return self.field.text

    @property
    def captain(self) -> Captain | None:
        return captains().get(self.bot or "")

    @property
    def number(self) -> int:
        return self.seats.rows.index(self) + 1

    @property
    def default_name(self) -> str:
        """The name that the seat gets if none is typed. With none, the seat stays empty."""
        if self.bot:
            earlier = [other.player for other in self.seats.rows[: self.number - 1] if other.bot == self.bot]
            return bot_name(self.number - 1, self.bot, earlier)
        others = sum(bool(other.name or other.bot) for other in self.seats.rows)
        if self.was_removed and others >= self.seats.fewest:
            return ""
        return f"Player {self.number}" if self.number <= self.seats.fewest else ""

    @property
    def player(self) -> str:
        """The name that the seat would start with, or nothing if it is empty."""
        return self.name or self.default_name

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        name = self.field.with_cursor() if is_current else f"[b]{literal(self.name)}[/]"
        if is_current and self.is_remembered and self.name:
            name = f"[b {DARK} on {FOAM}]{literal(self.name)}[/]"
        if not self.name:
            name += f"[faint]{self.default_name or 'empty'}"
        name_room, player, color = (
            line.columns(0, line.width - 23),
            line.columns(line.width - 22, 13),
            line.columns(line.width - 8),
        )
        page.write(name_room, f"{f'Seat {self.number}':<{LABEL_WIDTH}}{name}")
        if not self.name:
            kind = "captain" if self.captain else f"{self.bot} bot"
            page.write(player, f"[b]{kind}" if self.bot else "[faint]add a bot", "right")
            page.offer_click(player, partial(self._click, self._cycle_bot), self.about())
        if self.player:
            page.write(color, f"[b {DARK} on {PLAYERS[self.color]}] {self.color:<6} ")
            page.offer_click(color, partial(self._click, self._cycle_color), "Click for the next color.")
        if is_current:
            self._offer_keys(page)

    def _offer_keys(self, page: Page) -> None:
        if self.is_remembered:
            page.offer("backspace", self._remove, "Remove")
            page.offer("delete", self._remove)
        self.field.offer_keys(page)
        if self.is_remembered:
            page.on_text = self._type_over
        change = self._cycle_color if self.name else self._cycle_bot
        page.offer("left", partial(change, -1))
        page.offer("right", partial(change, 1))
        if not self.name:
            page.label_keys("←→", "Bot")
        elif self.field.is_at_end:
            page.label_keys("→", "Color")
        if not self.is_remembered:
            page.label_keys("PgUp", "Earlier names")

    def about(self) -> str:
        if self.bot:
            return self.captain.about if self.captain else self.seats.levels[self.bot]
        if self.is_remembered:
            typing = "starts a new group" if self.number == 1 else "replaces this name"
            return f"Enter starts with the last group. Typing {typing}, and Backspace empties this seat."
        bot = "a bot or a captain" if len(self.seats.bots) > len(self.seats.levels) else "a bot"
        return f"Type a name and press Enter, or press → for {bot}. Enter without typing starts the game."

    def _click(self, change: Callable[[int], None]) -> None:
        self.seats.form.go_to(self)
        change(1)

    def _remove(self) -> None:
        self.clear()
        self.was_removed = True

    def _type_over(self, text: str) -> None:
        """Replace a remembered name. In the first seat that starts a new group, so the others go too."""
        for seat_row in self.seats.rows if self.number == 1 else [self]:
            if seat_row.is_remembered:
                seat_row.clear()
        self.field = self._new_field(text[: MAX_NAME + 8])
        self._on_edit()

    def leave(self) -> None:
        if self.name:
            checked_name(self.name, [other.name for other in self.seats.rows if other is not self])
        self.was_edited = False

    def _on_edit(self) -> None:
        self.bot, self.was_edited, self.is_remembered = None, True, False
        self.seats.app.allow_names([self.name])

    def _earlier_names(self) -> list[str]:
        """List names from saved games, the latest first, without bots and those who are seated already."""
        seated = {seat_row.name for seat_row in self.seats.rows}
        names = (name for game in saved_games() for name in game.names)
        return [name for name in dict.fromkeys(names) if name not in seated and not name.endswith(BOT_SUFFIX)]

    def _cycle_bot(self, step: int) -> None:
        levels = [None, *self.seats.bots]
        self.bot = levels[(levels.index(self.bot) + step) % len(levels)]

    def _cycle_color(self, step: int) -> None:
        """Take the next color, swapping with whoever has it."""
        color = COLORS[(COLORS.index(self.color) + step) % len(COLORS)]
        for other in self.seats.rows:
            if other.color == color:
                other.color = self.color
        self.color = color
