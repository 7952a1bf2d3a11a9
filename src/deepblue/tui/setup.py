"""The setup screen: who plays, and by which rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar

from deepblue.core.english import titled
from deepblue.core.fields import HeaderField
from deepblue.core.rules import SetupOption
from deepblue.records.header import COLORS, MAX_NAME, Seat, bot_name, checked_name
from deepblue.records.saved_games import saved_games
from deepblue.records.sets import COMPONENTS, Edition
from deepblue.table.options import LABELS, MEANINGS, STYLES, Options
from deepblue.table.start import NewGame
from deepblue.tui.app import App
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import LABEL_WIDTH, Form, FormRow, Selector
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.palette import BAR, DARK, FOAM, PLAYERS, QUIET, blend
from deepblue.tui.kit.sprites import sprite
from deepblue.tui.kit.text_field import TextField

BOAT_ROWS = 5  # a boat and the name under it
CUSTOM = "custom"  # as the choice of set


@dataclass
class ButtonRow(Selector):
    """A selector that shows all its values side by side, if they fit, and chooses one at a click."""

    form: "SetupScreen" = field(kw_only=True, repr=False, compare=False)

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

    def cycle(self, step: int) -> None:
        super().cycle(step)
        self.choose(self.value)

    def _click(self, change: Action) -> None:
        self.form.go_to(self)
        change()


class StyleRow(ButtonRow):
    """The style of table. It sets the switches below it, and follows them when they are set by hand."""

    BY_LABEL: ClassVar = {style.label: style for style in STYLES}

    def __init__(self, form: "SetupScreen") -> None:
        choices = {style.label: style.meaning for style in STYLES}
        super().__init__("Style of table", choices, STYLES[0].label, form=form)

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        chosen = self.form.options._asdict().items()
        self.value = next((style.label for style in STYLES if style.options.items() <= chosen), "")
        super().draw(page, line, is_current)
        if not self.value:
            page.write(line, "[quiet]your own mix", "right")

    def about(self) -> str:
        return self.choices.get(self.value, "Your own mix of open hands and open scores.")

    def choose(self, value: str) -> None:
        for name, on in self.BY_LABEL[value].options.items():
            self.form.switches[name].value = "on" if on else "off"

    def cycle(self, step: int) -> None:
        self.value = self.value or STYLES[-1].label
        super().cycle(step)


class SetRow(ButtonRow):
    """The choice of set, on which the other options depend."""

    def choose(self, value: str) -> None:
        super().choose(value)
        self.form.follow_set()


class SeatRow(FormRow):
    """One seat of the form: a person's name or a bot, and a color."""

    def __init__(self, form: "SetupScreen", color: str, name: str = "", bot: str | None = None) -> None:
        self.form, self.color, self.bot = form, color, bot
        self.is_remembered = form.remembers_group and bool(name or bot)  # so typing replaces it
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
    def number(self) -> int:
        return self.form.seat_rows.index(self) + 1

    @property
    def default_name(self) -> str:
        """The name that the seat gets if none is typed. With none, the seat stays empty."""
        if self.bot:
            return bot_name(self.number - 1)
        others = sum(bool(other.name or other.bot) for other in self.form.seat_rows)
        if self.was_removed and others >= self.form.fewest_seats:
            return ""
        return f"Player {self.number}" if self.number <= self.form.fewest_seats else ""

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
            page.write(player, f"[b]{self.bot} bot" if self.bot else "[faint]add a bot", "right")
            page.offer_click(player, partial(self._click, self._cycle_bot), self.about())
        if self.name or self.default_name:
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
            return self.form.bot_levels[self.bot]
        if self.is_remembered:
            typing = "starts a new group" if self.number == 1 else "replaces this name"
            return f"Enter starts with the last group. Typing {typing}, and Backspace empties this seat."
        return "Type a name and press Enter, or press → for a bot. Enter without typing starts the game."

    def _click(self, change: Callable[[int], None]) -> None:
        self.form.go_to(self)
        change(1)

    def _remove(self) -> None:
        self.clear()
        self.was_removed = True

    def _type_over(self, text: str) -> None:
        """Replace a remembered name. In the first seat that starts a new group, so the others go too."""
        for seat_row in self.form.seat_rows if self.number == 1 else [self]:
            if seat_row.is_remembered:
                seat_row.clear()
        self.field = self._new_field(text[: MAX_NAME + 8])
        self._on_edit()

    def leave(self) -> None:
        if self.name:
            checked_name(self.name, [other.name for other in self.form.seat_rows if other is not self])
        self.was_edited = False

    def _on_edit(self) -> None:
        self.bot, self.was_edited, self.is_remembered = None, True, False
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
        asked = new_game.for_full_screen()
        new_game = asked.as_last_time()
        self.app, self.new_game = app, new_game
        self.remembers_group = new_game is not asked
        app.allow_names(seat.name for seat in new_game.seats)
        trial_game = new_game.check()
        self.title = f"[title]{trial_game.rules.TITLE.upper()}[/]  New game"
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
        self.built_in_sets = trial_game.rules.SETS
        self._lay_out_options(chosen)
        self.switches = {
            name: ButtonRow(
                label,
                dict.fromkeys(("off", "on"), MEANINGS[name]),
                "on" if getattr(new_game.options, name) else "off",
                form=self,
            )
            for name, label in LABELS.items()
            if name in trial_game.rules.hot_seat.OPTIONS
        }
        self.style_rows = [StyleRow(self)] if STYLES[0].options.keys() <= self.switches.keys() else []
        self.seat_rows[0].gap = bool(self.style_rows)
        self.row_number = len(self.style_rows)  # the first seat, so that a name can be typed at once

    def _lay_out_options(self, chosen: dict[str, str]) -> None:
        """Make a row for each option of the chosen set. Where there is a custom set, it is one choice."""
        edition, self.uses_custom_set = self.new_game.edition, chosen[COMPONENTS] == CUSTOM
        offered = (edition if self.uses_custom_set else Edition(edition.game)).setup_options()
        self.title = self.title.partition(", with ")[0]
        if edition.custom_set:
            sets = {CUSTOM: f"Play with {edition.set_name}.", **self.built_in_sets}
            offered = [
                *(each for each in offered if each.key != COMPONENTS),
                SetupOption(COMPONENTS, "Set", sets),
            ]
        if self.uses_custom_set:
            self.title += f", with {edition.set_name}"
        self.setup_options: dict[str, ButtonRow] = {}
        for key, label, choices in offered:
            value = chosen[key] if chosen.get(key) in choices else next(iter(choices))
            row = SetRow if key == COMPONENTS else ButtonRow
            self.setup_options[key] = row(label, choices, value, gap=not self.setup_options, form=self)

    def follow_set(self) -> None:
        """Offer the options of the set that has just been chosen, with the cursor still on that choice."""
        chosen = {key: row.value for key, row in self.setup_options.items()}
        self._lay_out_options(chosen)
        self.row_number += len(self.setup_options) - len(chosen)

    @property
    def options(self) -> Options:
        return Options(**{name: switch.value == "on" for name, switch in self.switches.items()})

    def rows(self) -> Sequence[FormRow]:
        return [*self.style_rows, *self.seat_rows, *self.setup_options.values(), *self.switches.values()]

    def go_to(self, row: FormRow) -> None:
        """Move the cursor to a row."""
        self.move(next(number for number, each in enumerate(self.rows()) if each is row) - self.row_number)

    def draw(self, page: Page) -> None:
        super().draw(page)
        rows = self.rows()
        above = (page.body.height - len(rows) - sum(row.gap for row in rows) - 6) // 2
        if above >= BOAT_ROWS:
            scale = 2 if above > 2 * BOAT_ROWS and page.area.width >= 150 else 1
            self._draw_boats(page, page.body.row(above - 4 * scale - 1, 4 * scale + 1), scale)

    def _draw_boats(self, page: Page, water: Rect, scale: int) -> None:
        """Draw a boat for each player so far, in their color."""
        seated, pitch = [row for row in self.seat_rows if row.name or row.default_name], 15 * scale
        fleet = water.centered(pitch * len(seated), water.height)
        for number, seat_row in enumerate(seated):
            berth, color = fleet.columns(number * pitch, pitch), PLAYERS[seat_row.color]
            boat = sprite("evening", "boat").recolored(P=color, Q=blend(color, DARK, 0.3))
            boat.draw(page, berth.row(0, 4 * scale), scale)
            page.write(
                berth.row(-1).inset(1), f"[b]{literal(seat_row.name or seat_row.default_name)}", "center"
            )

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
        chosen = {key: selector.value for key, selector in self.setup_options.items()}
        if self.uses_custom_set:
            del chosen[COMPONENTS]
        new_game = replace(
            self.new_game,
            seats=tuple(seats),
            fields=tuple(HeaderField(key, (value,)) for key, value in chosen.items()),
            options=self.options,
            custom_set=self.new_game.custom_set if self.uses_custom_set else None,
        )
        if self.style_rows and self.options.skip_curtains != self.app.settings.skip_curtains:
            self.app.settings = self.app.settings.update(skip_curtains=self.options.skip_curtains)
        self.app.replace(self.app.router.play(new_game.begin()))
