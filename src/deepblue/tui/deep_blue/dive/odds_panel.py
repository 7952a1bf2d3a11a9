"""The leader's exact odds, beside the choice that they are about."""

from collections.abc import Sequence
from functools import partial

from deepblue.games.deep_blue.dives.stakes import Stakes, leader_stakes
from deepblue.games.deep_blue.engine.scoring import is_met
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import DrawOutlook, Odds, can_count, draw_outlooks, odds
from deepblue.games.deep_blue.words.advice import advise
from deepblue.tui.deep_blue.aliases import Scene
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Column
from deepblue.tui.kit.menu import draw_dialog
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW

BAR_LENGTH = 18
COLUMNS = (Column(5, "right"), Column(BAR_LENGTH + 9), Column())


def _work_out(stakes: Stakes) -> tuple[Odds, tuple[DrawOutlook, ...]] | str:
    return (odds(stakes), draw_outlooks(stakes)) if can_count(stakes) else "This dive is too big to count."


class OddsPanel(Scene):
    """The leader's odds: one row with `draw_brief`, or the whole chart as a scene."""

    topic = "hazards"

    def __init__(self, behind: Scene, view: View, dive: Dive) -> None:
        super().__init__(behind.host)
        self.behind, self.stakes = behind, leader_stakes(view, dive)
        self.may_stop = bool(dive.drawn)
        self.unplayed = any(
            is_met(view.components.cards[card], dive.gems) for card in view.known_cards(dive.leader)[0]
        )
        self.basis = "open hands" if dive.leader in view.secrets else "public facts only"

    def _answer(self) -> tuple[Odds, tuple[DrawOutlook, ...]] | str:
        """Return the odds, or a sentence that says why there are none yet."""
        return self.host.app.worker.result(_work_out, self.stakes) or "Counting…"

    def draw_brief(self, page: Page, row: Rect) -> None:
        """Write the verdict on one row, and offer the whole chart."""
        if isinstance(answer := self._answer(), str):
            verdict = answer
        else:
            danger, stop, draw = answer[0]
            on = f"[gold]{float(draw or 0):.1f} VP[/]"
            now = f"[gold]{stop} VP[/] {'with cards' if self.unplayed else 'now'}"
            verdict = (
                f"[b]{answer[0].advice.title()}:[/] {on} vs {now}" if self.may_stop else f"{on} on average"
            )
            verdict += f"; {float(danger):.0%} forced up"
        page.fill(row, ROW)
        page.write_ends(row.inset(1), f"[key]o[/] {verdict}", f"[quiet]Odds, from {self.basis}")
        about = "The leader's average VP if the dive goes on, against stopping. The risk allows for defenses."
        page.offer("o", lambda: self.host.show(self), "Odds", about=about, area=row)

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        room = draw_dialog(page, 66, 15, f"The leader's odds, from {self.basis}").inset(3)
        if isinstance(answer := self._answer(), str):
            page.write(room, answer)
        else:
            page.paragraphs(room, [advise(answer[0])])
            page.write(room.row(4), "[b]If the leader draws exactly this many more times")
            _draw_outlooks(page, room.below(5), answer[1])
        go_back = partial(self.host.show, self.behind)
        page.offer("o", go_back)
        page.offer("enter", go_back)
        page.offer("escape", go_back, "Back")


def _draw_outlooks(page: Page, room: Rect, outlooks: Sequence[DrawOutlook]) -> None:
    """Draw a bar chart of the value and the risk of each number of further draws."""
    best = max(outlook.value for outlook in outlooks) or 1
    page.table_row(room, COLUMNS, ["[quiet]Draws", "[quiet] Average VP", "[quiet]Risk of surfacing"])
    for line, (draws, value, risk) in enumerate(outlooks, 1):
        value_bar, risk_bar = ("▆" * round(share * BAR_LENGTH) for share in (value / best, risk))
        texts = [
            str(draws or "none"),
            f"[gold] {value:5.1f} {value_bar}",
            f"[alarm]{risk:4.0%} {risk_bar}",
        ]
        page.table_row(room.row(line), COLUMNS, texts)
