"""The leader's exact odds, beside the choice that they are about."""

from deepblue.games.deep_blue.engine.scoring import is_met, payout
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import (
    MAX_POSITIONS,
    DrawOutlook,
    LeaderPosition,
    Odds,
    draw_outlooks,
    odds,
    size,
)
from deepblue.games.deep_blue.words.advice import advise, chart
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.menu import dialog
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW
from deepblue.tui.scene import Scene

WIDTH = 34


def _work_out(position: LeaderPosition) -> tuple[Odds, tuple[DrawOutlook, ...]]:
    return odds(position), draw_outlooks(position)


class OddsPanel(Scene):
    """Drawn small in the prompt by `draw_brief`; as a scene, it shows the whole chart."""

    topic = "hazards"

    def __init__(self, behind: Scene, view: View, dive: Dive) -> None:
        super().__init__(behind.host)
        self.behind, self.position = behind, LeaderPosition.of(view, dive)
        self.safe = payout(view.components, dive, dive.leader, view.players[dive.leader].boats).safe
        self.may_stop = bool(dive.drawn)
        self.unplayed = any(is_met(view.components.cards[card], dive.gems) for card in self.position.cards)
        self.basis = "open hands" if dive.leader in view.secrets else "public facts only"

    def _answer(self) -> tuple[Odds, tuple[DrawOutlook, ...]] | str:
        if size(self.position) > MAX_POSITIONS:
            return "This bag is too big to count."
        return self.host.app.worker.result(_work_out, self.position) or "Counting…"

    def draw_brief(self, page: Page, prompt: Rect) -> None:
        page.fill(panel := prompt.columns(prompt.width - WIDTH), ROW)
        if isinstance(answer := self._answer(), str):
            lines = [answer]
        else:
            danger, stop, draw = answer[0]
            on = f"[gold]★{float((draw or 0) + self.safe):.1f}[/]"
            now = f"[gold]★{stop + self.safe}[/] {'with cards' if self.unplayed else 'now'}"
            verdict = (
                f"[b]{answer[0].advice.title()}:[/] {on} vs {now}"
                if self.may_stop
                else f"Worth {on} on average"
            )
            lines = [verdict, f"{float(danger):.0%} forced up, after defenses"]
        page.paragraphs(panel.inset(1), [f"[key]o[/] [quiet]Odds, from {self.basis}", *lines])
        page.offer("o", lambda: self.host.show(self), at=panel.row(0).inset(1))

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.withdraw()
        room = dialog(page, 66, 15, f"The leader's odds, from {self.basis}").inset(3)
        if isinstance(answer := self._answer(), str):
            page.write(room, answer)
        else:
            page.paragraphs(room, [advise(answer[0], self.safe)])
            head, *rows = chart(answer[1], "▆", self.safe)
            page.write(room.row(4), "[b]If the leader draws exactly this many more times")
            page.write(room.row(5), f"[quiet]{head}")
            for line, row in enumerate(rows, 6):
                page.write(room.row(line), f"{row[:7]}[gold]{row[7:33]}[/][alarm]{row[33:]}")
        for key in ("o", "enter", "escape"):
            page.offer(key, lambda: self.host.show(self.behind), "Back" * (key == "escape"))
