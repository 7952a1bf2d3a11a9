"""The coach on screen: its tips, the wait for its opinion, and its question before a mistake."""

from collections.abc import Callable, Sequence
from functools import partial

from deepblue.learning.coach import Opinion, Tip
from deepblue.tui.kit.callout import Callout
from deepblue.tui.kit.markup import wrapped
from deepblue.tui.kit.menu import MenuItem, Popup, draw_dialog, draw_menu
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.screen import INFORMATION
from deepblue.tui.scene import Scene, SceneHost

QUESTION_WIDTH = 62


def callout_for(host: SceneHost, tip: Tip) -> Callout:
    return Callout([f"[title]Coach[/]  {host.markup_for(tip.text)}"], tip.parts)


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
