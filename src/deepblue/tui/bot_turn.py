"""The scenes in which people watch the bots move."""

import time

from deepblue.core.english import who
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import INFORMATION
from deepblue.tui.scene import Scene

BOT_PACE = 1.1  # seconds before each move of a bot
SHORTEST_PAUSE = 0.25  # even with no motion, each move is seen
MOST_MOVES_SKIPPED = 200  # a table of bots alone could go on for a long time
LONGEST_SKIP = 2  # seconds without keys; a tester's bot may be slow at every move
ASK_AGAIN = 0.1  # seconds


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
