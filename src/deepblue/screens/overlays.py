"""What is laid over a real game: the coach's tips and questions, and the captains' lines."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from deepblue.screens.hooks import Opinion
from deepblue.screens.table_talk import Remark, TableTalk
from deepblue.shell.play import BotTurnScene
from deepblue.shell.scene import Scene, SceneHost
from deepblue.shell.styles import PORTRAIT_HEIGHT, draw_captain
from deepblue.terminal.markup import DARK, blend, literal, wrapped
from deepblue.terminal.menu import MenuItem, Popup, draw_dialog, draw_menu
from deepblue.terminal.page import Action, Page
from deepblue.terminal.screen import INFORMATION

QUESTION_WIDTH = 62
CARD_WIDTH = 46
SECONDS, SECONDS_IF_OTHERS_WAIT = 5.0, 2.5
MOST_WAITING = 2  # an older line would come too long after its moment


class CoachThinking(Scene):
    """Holds a move back, over the scene in which it was chosen, until the coach has an opinion of it."""

    def __init__(
        self, host: SceneHost, judge: Callable[[], Opinion], then: Callable[[Opinion], None]
    ) -> None:
        super().__init__(host)
        self.behind, self.judge, self.then = host.scene, judge, then

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        page.notice("[b]The coach is thinking about that move…", INFORMATION)
        page.offer("escape", partial(self.host.show, self.behind), "Take it back", primary=True)
        if opinion := self.host.app.worker.result(self.judge):
            page.timer = 0, partial(self._go_on, opinion)

    def _go_on(self, opinion: Opinion) -> None:
        self.host.show(self.behind)
        self.then(opinion)


class CoachQuestion(Popup):
    """Asks "are you sure?" over the scene in which a move was chosen."""

    def __init__(self, host: SceneHost, sentences: Sequence[str], go_ahead: Action) -> None:
        answers = [
            MenuItem("n", "No, think again", host.show_next_scene),
            MenuItem("y", "Yes, do it", go_ahead),
        ]
        super().__init__(host.app, host.scene, "Coach: are you sure?", answers)
        self.lines = [
            line
            for sentence in sentences
            for line in (*wrapped(host.markup_for(sentence), QUESTION_WIDTH - 4), *wrapped(" ", 1))
        ]

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        room = draw_dialog(page, QUESTION_WIDTH, len(self.lines) + len(self.items), self.title)
        page.lines(room.inset(2), self.lines)
        draw_menu(page, room.below(len(self.lines)), self.items)
        page.offer("escape", self.stack.pop, "Back")


class TalkOverlay:
    """Shows each line: with a portrait while the bots move, or else in one row that hides no choice."""

    def __init__(self, host: SceneHost) -> None:
        self.host, self.table = host, host.table
        self.has_shown_winner, self._talk = False, TableTalk(host.table)
        self._heard: object = None  # the latest steps that have been looked at
        self._waiting: deque[Remark] = deque(maxlen=MOST_WAITING)
        self._line: Remark | None = None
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

    def _draw_line(self, page: Page, line: Remark) -> None:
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
