"""A real game on screen: its saves, bots, undo, hints, menu and rematch."""

import time
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from deepblue.core import commands
from deepblue.core.english import who
from deepblue.core.rules import SomeMove
from deepblue.records.seats import MAX_NAME, PERSON
from deepblue.shell.app import App
from deepblue.shell.options import LABELS
from deepblue.shell.scene import Scene, SceneHost, game_ui_of
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table, V
from deepblue.terminal.form import TextField
from deepblue.terminal.markup import literal
from deepblue.terminal.menu import POPUP_WIDTH, MenuItem, Popup, draw_dialog
from deepblue.terminal.page import Page
from deepblue.terminal.screen import INFORMATION, REFUSAL, Screen

BOT_PACE = 1.1  # seconds before each move of a bot
SHORTEST_PAUSE = 0.25  # even with no motion, each move is seen
MOST_MOVES_SKIPPED = 200  # a table of bots alone could go on for a long time
LONGEST_SKIP = 2  # seconds without keys; a tester's bot may be slow at every move
ASK_AGAIN = 0.1  # seconds

NEXT_MOTION = {"normal": "fast", "fast": "none", "none": "normal"}


def bot_pause(page: Page, can_undo: bool) -> float:
    """Return the seconds before a bot's move, which are more if it will end a person's chance to undo."""
    return max(SHORTEST_PAUSE, page.pace(2 * BOT_PACE if can_undo else BOT_PACE))


class BotTurnScene(Scene):
    """Lets the bots move, at a pace that people can follow."""

    def draw(self, page: Page) -> None:
        _draw_position(self, page)
        page.timer = bot_pause(page, self.table.undo_limit.can_undo), self.host.let_bot_move
        page.offer("space", self._skip_ahead, "Skip ahead")

    def _skip_ahead(self) -> None:
        deadline = time.monotonic() + LONGEST_SKIP
        for _ in range(MOST_MOVES_SKIPPED):
            is_late = self.table.seating.custom_bots and time.monotonic() > deadline
            if is_late or not isinstance(self.host.scene, BotTurnScene):
                return
            self.host.let_bot_move()


class ThinkingScene(Scene):
    """Waits for a tester's bot that is slow to answer, and says whose it is."""

    def draw(self, page: Page) -> None:
        _draw_position(self, page)
        if (seat := self.table.seating.thinking) is not None:
            words = f"{who(seat)} is thinking. The menu can save, or seat a stand-in."
            page.notice(self.markup_for(words), INFORMATION)
        page.timer = ASK_AGAIN, self._ask_again

    def _ask_again(self) -> None:
        table = self.table
        if table.seating.thinking == table.history.to_move:
            table.let_bot_move()
        else:
            table.catch_up()
        if table.seating.thinking is None and table.latest_steps:
            self.host.after_move()
        elif table.seating.thinking is None:
            self.host.show_next_scene()


def _draw_position(scene: Scene, page: Page) -> None:
    table, host = scene.table, scene.host
    seat = table.people[0] if len(table.people) == 1 else table.history.to_move or 0
    events = [event for step in table.latest_steps for event in step.events]
    host.game_ui.draw_position(page, host.render_input, events, seat)


class NamePopup(Screen):
    """Asks for the name of a person who takes a seat. Typing replaces the name that it suggests."""

    is_overlay = True

    def __init__(self, app: App, behind: Screen, suggested: str, then: Callable[[str], None]) -> None:
        self.app, self.behind, self.suggested, self.then = app, behind, suggested, then
        self.field = TextField("", MAX_NAME, lambda: app.allow_names([self.field.text]), list)

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        blank = "" if self.field.text else f"[faint]{literal(self.suggested)}"
        page.write(
            draw_dialog(page, POPUP_WIDTH, 1, "What is your name?").inset(2), self.field.with_cursor() + blank
        )
        self.field.offer_keys(page)
        page.offer("enter", self._take_seat, "Take the seat", primary=True)
        page.offer("escape", self.app.pop, "Back")

    def _take_seat(self) -> None:
        self.then(self.field.text.strip() or self.suggested)
        self.app.pop()


class GameMenu:
    """Opens menus over a game's scene. One that changes a setting stays open, to show the new value."""

    def __init__(self, host: SceneHost) -> None:
        self.host, self.app, self.table = host, host.app, host.table

    def open(self, focus: str = "b") -> None:
        settings = self.app.settings
        items = [
            MenuItem("b", "Back to the game", lambda: None),
            *(item for item in self.host.commands() if not item.why_not),
            MenuItem("t", "Save and go to the title", self._go_to_title),
        ]
        if self.table.history.to_move is not None:
            items += [
                MenuItem.of(commands.OPTIONS, self._open_options),
                MenuItem.of(commands.SEAT_BOT, self._choose_seat),
            ]
        if self.table.can_return_to_setup:
            items.append(MenuItem.of(commands.SETUP, self._return_to_setup))
        items += [
            MenuItem("s", "Speed of motion", self._change_motion, settings.motion),
            MenuItem("m", "Mouse", self._toggle_mouse, _on_or_off(settings.mouse)),
        ]
        if self.table.seating.captains:
            items.append(MenuItem("k", "Captains' talk", self._toggle_talk, _on_or_off(settings.table_talk)))
        self.pop_up("Menu", items, focus)

    def pop_up(self, title: str, items: Sequence[MenuItem], focus: str = "") -> None:
        """Open a menu over the current scene."""
        self.app.push(popup := Popup(self.app, self.host.scene, title, items))
        popup.focus = focus or popup.focus

    def _go_to_title(self) -> None:
        self.app.quit()
        self.app.open("title")

    def _open_options(self, focus: str = "") -> None:
        """List the table's options. They concern everyone, so any hand is put away first."""
        table = self.table
        if table.visible_hand is not None:
            table.hide_hand()
            self.host.show_next_scene()
        names = [name for name in LABELS if name in table.rules.hot_seat.OPTIONS]
        items = [
            MenuItem(
                key, LABELS[name], partial(self._toggle, name, key), _on_or_off(getattr(table.options, name))
            )
            for key, name in zip("1234567", names, strict=False)
        ]
        self.pop_up(
            "Table options: everyone should agree",
            [MenuItem("b", "Back to the game", lambda: None), *items],
            focus,
        )

    def _toggle(self, name: str, key: str) -> None:
        news = self.table.change_option(name, not getattr(self.table.options, name))
        if self.table.catch_up():  # with open hands, a diver may be seen to have no defense
            self.host.after_move()
        else:
            self.host.show_next_scene()
        self._open_options(key)
        self.app.inform(news)

    def _choose_seat(self) -> None:
        name, level = self.host.styles.name, self.table.seating.level
        items = [
            MenuItem(str(seat + 1), name(seat), partial(self._choose_player, seat), level(seat))
            for seat in self.table.history.seats
        ]
        self.pop_up("Which seat?", items)

    def _choose_player(self, seat: int) -> None:
        seating, change = self.table.seating, partial(self._change_player, seat)
        ask_name = partial(
            NamePopup, self.app, self.host.scene, seating.last_person(seat), partial(change, PERSON)
        )
        person = MenuItem("p", "A person", lambda: self.app.push(ask_name()))
        bots = [MenuItem(level[0], f"A bot: {level}", partial(change, level)) for level in seating.stand_ins]
        items = [*bots, person] if seat in self.table.people else [person, *bots]
        title = f"Who takes {self.host.styles.name(seat)}'s seat?"
        self.app.push(Popup(self.app, self.host.scene, title, items, seating.what_counts(seat)))

    def _change_player(self, seat: int, level: str, name: str = "") -> None:
        self.table.change_player(seat, level, name)
        self.host.name_players()
        self.host.show_next_scene()

    def _return_to_setup(self) -> None:
        self.app.table = None
        self.app.switch("setup", self.table.abandon())

    def _change_motion(self) -> None:
        self.app.settings = self.app.settings.update(motion=NEXT_MOTION[self.app.settings.motion])
        self.open("s")

    def _toggle_talk(self) -> None:
        self.app.settings = self.app.settings.update(table_talk=not self.app.settings.table_talk)
        self.open("k")

    def _toggle_mouse(self) -> None:
        self.app.settings = self.app.settings.update(mouse=not self.app.settings.mouse)
        self.open("m")
        if not self.app.settings.mouse:
            self.app.inform("The terminal has the mouse back, so you can select text. Press m to undo this.")


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


class PlayScreen(SceneHost[V]):
    """Shows a game's own scenes, and adds what every real game has. Each game's screen builds on it."""

    def __init__(self, app: App, table: Table[V]) -> None:
        super().__init__(app, table)
        table.can_skip_curtains = True
        if table.save:
            app.table, table.makes_automatic_moves = table, True
        was_behind = table.save and table.catch_up()
        self.name_players()
        if was_behind:
            self.after_move()
        else:
            self.show_next_scene()

    @abstractmethod
    def scene_after_move(self) -> Scene | None:
        """Return a scene that shows what the latest move did, if one should come before play goes on."""

    @abstractmethod
    def show_hint(self, seat: int) -> None:
        """Show a hint to the seat that is to move."""

    def play(self, *moves: SomeMove) -> None:
        """Make the moves, but ask first if the game has a warning about them."""
        if caution := self.table.rules.hot_seat.caution(self.table.history.state, moves[0]):
            go_ahead = MenuItem("y", "Yes", partial(self.make_moves, moves))
            answers = [MenuItem("n", "No, think again", lambda: None), go_ahead]
            self.app.push(Popup(self.app, self.scene, "Do it anyway?", answers, caution))
        else:
            self.make_moves(moves)

    def make_moves(self, moves: Sequence[SomeMove]) -> None:
        super().play(*moves)

    def after_move(self) -> None:
        self.app.moves_made += 1
        is_settled = self.table.seating.thinking is None
        self.show((is_settled and self.scene_after_move()) or self.next_scene())

    def next_scene(self) -> Scene:
        if self.table.history.to_move is None:
            self.name_players()  # each seat's result is its main player's
        self.table.end_peek()  # the scene after a peek at a hand may be public, however the peek ended
        if self.table.seating.thinking is not None:
            return ThinkingScene(self)
        if self.table.bot_to_move and not self.table.bot_waits:
            return BotTurnScene(self)
        return self.scene_for_people()

    def scene_for_people(self) -> Scene:
        """Return the game's own scene, now that no bot has a move to make."""
        return super().next_scene()

    def draw(self, page: Page) -> None:
        self.draw_scene(page)
        if not page.on_any_key:
            self.offer_commands(page)
            page.offer("escape", GameMenu(self).open, "Menu")
        if (save := self.table.save) and (problem := save.warning or save.notice):
            page.fill(page.area.row(0), REFUSAL)
            page.write(page.area.row(0).inset(1), f"[b]{literal(problem)}")

    def draw_scene(self, page: Page) -> None:
        self.scene.draw(page)

    def commands(self) -> list[MenuItem]:
        no_undo, no_hint = self.table.undo_limit.refusal, self.table.hint_refusal
        return [
            MenuItem.of(commands.UNDO, self._undo, no_undo, on_bar=not no_undo),
            MenuItem.of(
                commands.HINT, lambda: self.show_hint(self.table.take_hint()), no_hint, on_bar=not no_hint
            ),
            *super().commands(),
        ]

    def _undo(self) -> None:
        self.app.inform(self.table.undo())
        self.show_next_scene()

    def offer_ending(self, page: Page) -> None:
        self.table.undo_limit.close("the final scores have been shown")
        self.offer_next_game(page)
        page.offer("n", lambda: self.app.switch("setup", self.game_to_set_up()), "New players")
        page.offer("v", partial(self.app.open, "viewer", self.table), "Replay")
        page.offer("q", self.app.quit, "Quit")

    def game_to_set_up(self) -> NewGame:
        """Return the next game, for a table that wants to change its players or options first."""
        return NewGame.like(self.table)

    def offer_next_game(self, page: Page) -> None:
        page.offer(
            "r", lambda: self.app.switch("play", NewGame.rematch(self.table).begin()), "Rematch", primary=True
        )

    def close(self) -> None:
        self.app.worker.run_when_idle(None)
        self.table.close()


def open_game(app: App, table: Table) -> Screen:
    return game_ui_of(table.rules.ID).play_screen(app, table)
