"""The scene in which people watch the bots move."""

from deepblue.tui.kit.page import Page
from deepblue.tui.scene import Scene

BOT_PACE = 1.1  # seconds before each move of a bot
MOST_MOVES_SKIPPED = 200  # a table of bots alone could go on for a long time


class BotTurnScene(Scene):
    """Lets the bots move, at a pace that people can follow."""

    def draw(self, page: Page) -> None:
        table, host = self.table, self.host
        seat = table.people[0] if len(table.people) == 1 else table.history.to_move or 0
        events = table.latest_steps[-1].events if table.latest_steps else ()
        host.game_ui.draw_position(page, host.render_input, events, seat)
        # A bot's move ends a person's chance to undo a slip, so then it waits longer.
        page.timer = 2 * BOT_PACE if table.undo_limit.can_undo else BOT_PACE, host.let_bot_move
        page.offer("space", self._skip_ahead, "Skip ahead")

    def _skip_ahead(self) -> None:
        for _ in range(MOST_MOVES_SKIPPED):
            if not isinstance(self.host.scene, BotTurnScene):
                return
            self.host.let_bot_move()
