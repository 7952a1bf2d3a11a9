"""The awards under the final scores."""

from typing import cast

from deepblue.games.deep_blue.words.highlights import dive_awards, luck_award
from deepblue.judging.fortune import NOTABLE_LUCK, luck_of_game
from deepblue.records.history import History
from deepblue.tui.deep_blue.aliases import SceneHost
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page

MOST_AWARDS = 3
TITLE_WIDTH = 14


class Awards:
    """A game's awards. The luckiest player takes a moment to find, so that award joins the others later."""

    def __init__(self, host: SceneHost) -> None:
        self.host, self.earned = host, dive_awards(host.table.history.steps)
        self._wants_luck = False
        self._luck: list[float] | None = None

    def draw(self, page: Page, room: Rect) -> None:
        if not self._wants_luck:
            page.on_idle = self._weigh_luck  # any sooner, it would make the confetti stutter
        elif self._luck is None:
            self._weigh_luck()
        for number, award in enumerate(self.earned):
            page.write(room.row(number), f"[key]{award.title}")
            page.write(room.row(number).columns(TITLE_WIDTH), self.host.styles.prose(award.reason))
            page.explain(room.row(number), award.about)

    def _weigh_luck(self) -> None:
        """Ask the worker for everyone's luck. It redraws the page when it has the answer."""
        self._wants_luck, history = True, cast(History, self.host.table.history)
        self._luck = self.host.app.worker.result(luck_of_game, history, wait=0)
        if self._luck and max(self._luck) > NOTABLE_LUCK:
            self.earned.append(luck_award(self._luck))
