"""The form for a new game: who plays, and by which rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar

from deepblue.core.english import titled
from deepblue.core.games import DEFAULT_GAME, Captain, captains, offered_levels
from deepblue.core.rules import HeaderField, Rules, Seat, SetupOption
from deepblue.records.seats import BOT_SUFFIX, COLORS, MAX_NAME, bot_name, checked_name
from deepblue.records.sets import COMPONENTS, Edition
from deepblue.shell.app import App
from deepblue.shell.options import LABELS, MEANINGS, STYLES, Options
from deepblue.shell.saved_games import saved_games
from deepblue.shell.start import NewGame
from deepblue.shell.styles import PORTRAIT_HEIGHT, draw_captain
from deepblue.terminal.canvas import Rect
from deepblue.terminal.form import LABEL_WIDTH, Form, FormRow, Selector, TextField
from deepblue.terminal.markup import BAR, DARK, FOAM, PLAYERS, QUIET, blend, literal
from deepblue.terminal.page import Action, Page
from deepblue.terminal.sprites import sprite

BOAT_ROWS = 5  # a boat and the name under it
CUSTOM = "custom"  # as the choice of set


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
            page.write(line, "[quiet]mix", "right")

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


class SeatRows:
    """A row for each seat that a game has: first the people, then the bots, then the empty seats."""

    def __init__(
        self, app: App, form: Form, rules: Rules, seats: Sequence[Seat], are_remembered: bool
    ) -> None:
        self.app, self.form, self.are_remembered = app, form, are_remembered
        self.fewest, self.bots = rules.SEATS[0], [*offered_levels(rules), *captains(rules.ID)]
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


class SetupScreen(Form):
    """The seats, the game's own options, and the table's switches. The rarer options start folded away."""

    def __init__(self, app: App, new_game: NewGame | str = DEFAULT_GAME) -> None:
        super().__init__(app)
        asked = (NewGame(new_game) if isinstance(new_game, str) else new_game).for_full_screen()
        new_game = asked.as_last_time()
        self.app, self.new_game, self.is_folded = app, new_game, True
        app.allow_names(seat.name for seat in new_game.seats)
        trial_game = new_game.check()
        self.rules = trial_game.rules
        self.seats = SeatRows(app, self, self.rules, new_game.seats, are_remembered=new_game is not asked)
        chosen = {field.key: field.words[0] for field in trial_game.opening.options}
        self._lay_out_options(chosen | {COMPONENTS: trial_game.components.id, **new_game.edition.chosen})
        self.switches = Switches(self, new_game.options, self.rules.hot_seat.OPTIONS)
        has_styles = STYLES[0].options.keys() <= self.switches.rows.keys()
        self.style_rows = [StyleRow(self, self.switches)] if has_styles else []
        self.seats.rows[0].gap = has_styles
        self.row_number = len(self.style_rows)  # the first seat, so that a name can be typed at once

    def _lay_out_options(self, chosen: dict[str, str]) -> None:
        """Make a row for each option of the chosen set. Where there is a custom set, it is one choice."""
        edition, self.uses_custom_set = self.new_game.edition, chosen[COMPONENTS] == CUSTOM
        offered = (edition if self.uses_custom_set else Edition(edition.game)).setup_options()
        self.title = f"[title]{self.rules.TITLE.upper()}[/]  New game"
        if edition.custom_set:
            sets = {CUSTOM: f"Play with {edition.set_name}.", **self.rules.SETS}
            offered = [
                *(each for each in offered if each.key != COMPONENTS),
                SetupOption(COMPONENTS, "Set", sets),
            ]
        if self.uses_custom_set:
            self.title += f", with {edition.set_name}"
        self.option_rows: dict[str, ButtonRow] = {}
        self.rare_rows: list[ButtonRow] = []
        for key, label, choices, is_rare, tip in sorted(offered, key=lambda option: option.is_rare):
            value = chosen[key] if chosen.get(key) in choices else next(iter(choices))
            row = self.option_rows[key] = ButtonRow(label, choices, value, not self.option_rows, form=self)
            row.tip = tip
            if key == COMPONENTS:
                row.on_change = self._follow_set
            if is_rare:
                self.rare_rows.append(row)

    def _follow_set(self) -> None:
        """Offer the options of the set that has just been chosen, with the cursor still on that choice."""
        self._lay_out_options({key: row.value for key, row in self.option_rows.items()})
        self.row_number = self.rows().index(self.option_rows[COMPONENTS])

    def rows(self) -> Sequence[FormRow]:
        usual = [row for row in self.option_rows.values() if row not in self.rare_rows]
        # The style of table is what chooses the curtains.
        switches = [row for name, row in self.switches.rows.items() if name != "skip_curtains"]
        rare = [*self.rare_rows, *switches]
        more: Sequence[FormRow] = [MoreRow(self._unfold, self._unusual())] if self.is_folded else rare
        return [*self.style_rows, *self.seats.rows, *usual, *more]

    def _unfold(self) -> None:
        self.move(len(self.rows()) - 1 - self.row_number)
        self.is_folded = False

    def _unusual(self) -> list[str]:
        """Name the folded options that are not as usual, except those that the style of table tells."""
        styled = STYLES[0].options if self.style_rows else {}
        switched = self.switches.options.unusual.items()
        return [
            *(titled(row.value) for row in self.rare_rows if row.value != next(iter(row.choices))),
            *(LABELS[name] + ("" if on else " off") for name, on in switched if name not in styled),
        ]

    def draw(self, page: Page) -> None:
        super().draw(page)
        card = self.card(page)
        if (above := card.y - page.body.y) >= BOAT_ROWS:
            scale = 2 if above > 2 * BOAT_ROWS and page.area.width >= 150 else 1
            self._draw_boats(page, page.body.row(above - 4 * scale - 1, 4 * scale + 1), scale)
        if isinstance(row := self.rows()[self.row_number], SeatRow) and row.captain:
            self._introduce(page, card, row.captain)
        if len(self.seats.taken) == 2 and self.rules.BEST_WITH_FOUR:
            self._offer_two_bots(page, self.lines(page)[self.rows().index(self.seats.rows[-1])])

    def _introduce(self, page: Page, card: Rect, captain: Captain) -> None:
        """Show a captain where a row is explained, unless the pointer asks about something else."""
        if page.explanation.removeprefix("[quiet]") not in ("", captain.about):
            return
        top = min(card.bottom - 4, page.body.bottom - PORTRAIT_HEIGHT)
        box, ids = card._replace(y=top, height=PORTRAIT_HEIGHT), list(captains(captain.game))
        words = [
            f"[title]{captain.name}[/]  [quiet]strength {ids.index(captain.id) + 1} of {len(ids)}",
            captain.about,
            f'[gold]"{captain.lines["greeting"][0]}"',
        ]
        draw_captain(page, box, captain, words, self.app.caps.only_ascii)

    def _offer_two_bots(self, page: Page, last_seat: Rect) -> None:
        line = last_seat._replace(y=last_seat.y + 1).inset(2).columns(LABEL_WIDTH)
        add, about = partial(self.seats.add_bots, 2), "Two players dive alone most of the time."
        page.write(line, "[gold]It is best with four.[/] Press [key]+[/] to add two bots.")
        page.offer_click(line, add, about)
        page.glow_if_pointed_at(line)
        if not any(row.was_edited for row in self.seats.rows):  # in the middle of a name, it is a letter
            page.offer("+", add, "Add two bots")

    def _draw_boats(self, page: Page, water: Rect, scale: int) -> None:
        """Draw a boat for each player so far, in their color."""
        seated, pitch = self.seats.taken, 15 * scale
        fleet = water.centered(pitch * len(seated), water.height)
        for number, seat_row in enumerate(seated):
            berth, color = fleet.columns(number * pitch, pitch), PLAYERS[seat_row.color]
            boat = sprite("evening", "boat").recolored(P=color, Q=blend(color, DARK, 0.3))
            boat.draw(page, berth.row(0, 4 * scale), scale)
            page.write(berth.row(-1).inset(1), f"[b]{literal(seat_row.player)}", "center")

    def offer_enter(self, page: Page, row: FormRow) -> None:
        if isinstance(row, SeatRow) and row.was_edited:
            page.offer("enter", partial(self.move, 1), "Next")
        super().offer_enter(page, row)

    def start(self) -> None:
        chosen = {key: selector.value for key, selector in self.option_rows.items()}
        if self.uses_custom_set:
            del chosen[COMPONENTS]
        options = self.switches.options
        new_game = replace(
            self.new_game,
            seats=self.seats.checked(),
            fields=tuple(HeaderField(key, (value,)) for key, value in chosen.items()),
            options=options,
            custom_set=self.new_game.custom_set if self.uses_custom_set else None,
        )
        if self.style_rows and options.skip_curtains != self.app.settings.skip_curtains:
            self.app.settings = self.app.settings.update(skip_curtains=options.skip_curtains)
        self.app.switch("play", new_game.begin())
