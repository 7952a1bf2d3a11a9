"""The form for a new game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deepblue.core.english import titled
from deepblue.core.fields import HeaderField
from deepblue.core.rules import SetupOption
from deepblue.games.captains import Captain, captains
from deepblue.records.sets import COMPONENTS, Edition
from deepblue.table.options import LABELS, STYLES
from deepblue.table.start import NewGame
from deepblue.tui.app import App
from deepblue.tui.captains import PORTRAIT_HEIGHT, draw_captain
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.form import LABEL_WIDTH, Form, FormRow
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, PLAYERS, blend
from deepblue.tui.kit.sprites import sprite
from deepblue.tui.setup.option_rows import ButtonRow, MoreRow, StyleRow, Switches
from deepblue.tui.setup.seat_rows import SeatRow, SeatRows

BOAT_ROWS = 5  # a boat and the name under it
CUSTOM = "custom"  # as the choice of set


class SetupScreen(Form):
    """The seats, the game's own options, and the table's switches. The rarer options start folded away."""

    def __init__(self, app: App, new_game: NewGame) -> None:
        super().__init__(app)
        asked = new_game.for_full_screen()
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
        self.app.replace(self.app.router.play(new_game.begin()))
