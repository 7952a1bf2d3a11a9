"""The scene in which people watch the bots move."""

from deepblue.tui.kit.page import Page
from deepblue.tui.scene import Scene

BOT_PACE = 1.1  # seconds before each move of a bot
SHORTEST_PAUSE = 0.25  # even with no motion, each move is seen
MOST_MOVES_SKIPPED = 200  # a table of bots alone could go on for a long time


def bot_pause(page: Page, can_undo: bool) -> float:
    """Return the seconds before a bot's move, which are more if it will end a person's chance to undo."""
    return max(SHORTEST_PAUSE, page.pace(2 * BOT_PACE if can_undo else BOT_PACE))


class BotTurnScene(Scene):
    """Lets the bots move, at a pace that people can follow."""

    def draw(self, page: Page) -> None:
        table, host = self.table, self.host
        seat = table.people[0] if len(table.people) == 1 else table.history.to_move or 0
        events = [event for step in table.latest_steps for event in step.events]
        host.game_ui.draw_position(page, host.render_input, events, seat)
        page.timer = bot_pause(page, table.undo_limit.can_undo), host.let_bot_move
        page.offer("space", self._skip_ahead, "Skip ahead")

    def _skip_ahead(self) -> None:
        for _ in range(MOST_MOVES_SKIPPED):
            if not isinstance(self.host.scene, BotTurnScene):
                return
            self.host.let_bot_move()
