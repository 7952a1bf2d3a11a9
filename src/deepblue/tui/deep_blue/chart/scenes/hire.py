"""Hiring from the market, and taking a free card after a refresh."""

from functools import partial

from deepblue.core.english import titled, who
from deepblue.games.deep_blue.engine.moves import Hire, Move, Refresh, Take
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.games.deep_blue.words.descriptions import card_uses
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.hand import draw_hand
from deepblue.tui.deep_blue.chart.scenes.payment import PaymentPicker
from deepblue.tui.deep_blue.chart.side_panels import MARKET_ROWS, draw_market
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, DARK, FAINT, GOLD, PANEL, SAND, blend

SLOTS, REFRESH = "abcd", "r"


class HireScene(Scene):
    """Choosing a market card or a refresh, and how to pay for it."""

    topic = "hiring"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.view = self.table.view
        self.free = self.view.phase is Phase.TAKE
        self.picker = PaymentPicker(self.view, "cash")
        self.cards = dict(zip(SLOTS, self.view.market, strict=False))
        self.chosen = ""
        possible = [key for key in (*self.cards, REFRESH) if not self._refusal(key)]
        if len(possible) == 1:
            self._choose(possible[0])

    def _move(self, key: str, paid: bool = False) -> Move:
        seat, payment = self.view.turn, self.picker.ticked if paid else None
        if key == REFRESH:
            return Refresh(seat, payment)
        return Take(seat, self.cards[key]) if self.free else Hire(seat, self.cards[key], payment)

    def _refusal(self, key: str) -> str | None:
        return self.table.history.refusal(self._move(key))

    def _choose(self, key: str) -> None:
        if key == REFRESH:
            self.chosen, price = key, self.view.rules.refresh
        else:
            slot = self.view.market.index(self.cards[key])  # of two alike, the cheaper
            self.chosen, price = SLOTS[slot], self.view.rules.prices[slot]
        self.picker.charge(price)

    def draw(self, page: Page) -> None:
        view = self.view
        chart_page = ChartPage(page, self.host.render_input(), f"{who(view.turn)} hires")
        chart_page.draw_chart()
        rows = dict(zip(SLOTS, draw_market(page, chart_page.layout.side, view, SLOTS), strict=False))
        if not self.free:
            rows[REFRESH] = self._draw_refresh(page, chart_page.layout.side.below(MARKET_ROWS + 1))
        unchosen = None if self.chosen else "First choose a card by its letter."
        verb = "Refresh" if self.chosen == REFRESH else "Take" if self.free else "Hire"
        page.offer(
            "enter", lambda: self.host.play(self._move(self.chosen, paid=True)), verb, why_not=unchosen
        )
        for key, row in rows.items():
            page.offer(key, partial(self._choose, key), at=row, why_not=self._refusal(key))
            if key == self.chosen:
                page.recolor(row, lambda cell: (cell[0], DARK, GOLD, True))
                page.put(row.x - 1, row.y, "[key]►")
            elif self._refusal(key):
                page.recolor(
                    row.row(0, 3 if key == REFRESH else 2),
                    lambda cell: (cell[0], FAINT, blend(cell[2], PANEL, 0.7), False),
                )
        page.label_keys(f"a-{SLOTS[len(self.cards) - 1]}", "Market")
        chart_page.say(self._prompt())
        if self.free:
            draw_hand(page, chart_page.layout, chart_page.inputs, view.turn)
        else:
            page.label_keys(REFRESH, "Refresh")
            self.picker.draw(page, chart_page.layout)
            page.offer("escape", self.host.show_next_scene, "Back")

    def _draw_refresh(self, page: Page, rect: Rect) -> Rect:
        page.fill(rect.row(0, 3), BAR)
        page.write_ends(
            rect, f"[key]{REFRESH}[/] [b]Refresh", f"[b {DARK} on {SAND}]${self.view.rules.refresh}"
        )
        page.paragraphs(rect.row(1, 2), ["[quiet]a new row, and one card free"])
        return rect.row(0)

    def _prompt(self) -> str:
        if self.chosen == REFRESH:
            return "[b]Refresh?[/] This row leaves the game. You take one of the new cards free."
        if self.chosen:
            name = self.cards[self.chosen]
            return f"[b]{titled(name)}[/] {card_uses(self.view.components.cards[name])}."
        return (
            "[b]Take one of the new cards, free.[/]"
            if self.free
            else "[b]Hire whom?[/] Type a card's letter."
        )
