"""The captains' lines, laid over a game for a few seconds. Play never waits for one."""

from collections import deque

from deepblue.table.table_talk import Line, TableTalk
from deepblue.tui.bot_turn import BotTurnScene
from deepblue.tui.captains import PORTRAIT_HEIGHT, draw_captain
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, blend
from deepblue.tui.scene import SceneHost

CARD_WIDTH = 46
SECONDS, SECONDS_IF_OTHERS_WAIT = 5.0, 2.5
MOST_WAITING = 2  # an older line would come too long after its moment


class TalkOverlay:
    """Shows each line: with a portrait while the bots move, or else in one row that hides no choice."""

    def __init__(self, host: SceneHost) -> None:
        self.host, self.table = host, host.table
        self.has_shown_winner, self._talk = False, TableTalk(host.table)
        self._heard: object = None  # the latest steps that have been looked at
        self._waiting: deque[Line] = deque(maxlen=MOST_WAITING)
        self._line: Line | None = None
        self._since = 0.0

    def draw(self, page: Page) -> None:
        """Draw over a finished page."""
        self._listen()
        if self._seconds_left(page) <= 0:
            self._dismiss()
        # A line must not give away what an animation is about to show.
        is_early = not self.has_shown_winner if self.table.history.to_move is None else bool(page.on_skip)
        if self._waiting and not self._line and not is_early:
            self._line, self._since = self._waiting.popleft(), page.now
        if self._line and self.host.app.settings.table_talk:
            self._draw_line(page, self._line)
            if not page.timer and not page.is_animated:
                page.timer = self._seconds_left(page), self._dismiss

    def _listen(self) -> None:
        """Queue any line about the latest moves."""
        if self.table.latest_steps is not self._heard:
            self._heard = self.table.latest_steps
            if self.table.history.to_move is None:
                self._waiting.clear()
                self._dismiss()
            if line := self._talk.latest_line():
                self._waiting.append(line)

    def _seconds_left(self, page: Page) -> float:
        return self._since + (SECONDS_IF_OTHERS_WAIT if self._waiting else SECONDS) - page.now

    def _dismiss(self) -> None:
        self._line = None

    def _draw_line(self, page: Page, line: Line) -> None:
        styles, text = self.host.styles, f'[b]"{literal(line.text)}"'
        speaker = styles.badge(line.seat, f" {line.captain.short_name} ")
        if line.to is not None:
            speaker += f" [text]to {styles.name(line.to)}[/]"
        color = blend(styles.colors[line.seat], DARK, 0.7)
        if isinstance(self.host.scene, BotTurnScene):
            box = page.body.row(-PORTRAIT_HEIGHT - 1, PORTRAIT_HEIGHT).columns(page.area.width - CARD_WIDTH)
            draw_captain(page, box, line.captain, [speaker, text], self.host.app.caps.only_ascii, color)
        else:
            page.fill(box := page.area.row(0), color)
            page.write(box, f"{speaker}  {text}")
        page.offer_click(box, self._dismiss)
