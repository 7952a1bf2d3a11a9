"""Hiring from the market, and taking a free card after a refresh."""

from functools import partial

from deepblue.core.english import titled, who
from deepblue.engine.market import slot_of
from deepblue.engine.moves import Hire, Move, Refresh, Take
from deepblue.engine.state import Phase
from deepblue.screens.card_faces import draw_card
from deepblue.screens.chart_page import ChartPage
from deepblue.screens.inspecting import offer_inspect
from deepblue.screens.panels import MARKET_KEYS, about_market_card, market_displays
from deepblue.screens.payment import PaymentPicker
from deepblue.screens.scene import Scene, SceneHost
from deepblue.terminal.canvas import Rect
from deepblue.terminal.page import Page

REFRESH = "r"
ABOUT_REFRESH = "[key]Refresh:[/] these cards leave the game, and you take one of the new ones free."


class HireScene(Scene):
    """Choosing a market card or a refresh, and how to pay for it."""

    topic = "hiring"

    def __init__(self, host: SceneHost, key: str = "") -> None:
        super().__init__(host)
        self.view = self.table.view
        self.free = self.view.phase is Phase.TAKE
        self.picker = PaymentPicker(self.view, "cash")
        self.cards = dict(zip(MARKET_KEYS, self.view.market, strict=False))
        self.chosen = ""
        possible = [key] if key else [key for key in (*self.cards, REFRESH) if not self.refusal(key)]
        if len(possible) == 1:
            self._choose(possible[0])

    def _move(self, key: str, paid: bool = False) -> Move:
        seat, payment = self.view.turn, self.picker.ticked if paid else None
        if key == REFRESH:
            return Refresh(seat, payment)
        return Take(seat, self.cards[key]) if self.free else Hire(seat, self.cards[key], payment)

    def refusal(self, key: str) -> str | None:
        """Return why the card with this key, or a refresh, cannot be had."""
        return self.table.history.refusal(self._move(key))

    def _choose(self, key: str) -> None:
        if key == REFRESH:
            self.chosen, price = key, self.view.rules.refresh
        else:
            slot = slot_of(self.view.market, self.cards[key])
            self.chosen, price = MARKET_KEYS[slot], self.view.rules.prices[slot]
        self.picker.charge(price)

    def _confirm(self) -> None:
        self.host.play(self._move(self.chosen, paid=True))

    def draw(self, page: Page) -> None:
        view = self.view
        chart_page = ChartPage(page, self.host.render_input(), f"{who(view.turn)} hires", view.turn)
        chart_page.draw_chart()
        unchosen = None if self.chosen else "First choose a card by its letter."
        page.offer("enter", self._confirm, self._verb(), why_not=unchosen, primary=True)
        self._offer_market(page, chart_page.draw_side(with_keys=True))
        if self.free:
            chart_page.draw_hand(view.turn)
        else:
            label, why_not = f"Refresh ${view.rules.refresh}", self.refusal(REFRESH)
            page.offer(REFRESH, partial(self._choose, REFRESH), label, why_not=why_not, about=ABOUT_REFRESH)
            self.picker.draw(page, chart_page.layout.hand)
            page.offer("escape", self.host.show_next_scene, "Back")
        offer_inspect(page, self)
        chart_page.say(self._prompt(chart_page.layout.explanation.width))

    def _verb(self) -> str:
        if self.chosen == REFRESH:
            return "Refresh"
        return f"{'Take' if self.free else 'Hire'} {titled(self.cards.get(self.chosen, ''))}".strip()

    def _offer_market(self, page: Page, rects: list[Rect]) -> None:
        for display, rect in zip(market_displays(self.view, with_keys=True), rects, strict=True):
            key, why_not = display.key, self.refusal(display.key)
            display = display._replace(
                price="free" if self.free else display.price,
                mark="✓" if key == self.chosen else "",
                lit=key == self.chosen,
                dim=bool(why_not) or self.chosen == REFRESH,
            )
            draw_card(page, rect, self.view.components, display)
            about = about_market_card(self.view, display)
            page.offer(
                key, partial(self._choose, key), at=rect.row(0), area=rect, why_not=why_not, about=about
            )
            if key == self.chosen:
                page.offer_click(
                    rect, self._confirm, f"Click again to {'take' if self.free else 'hire'}. {about}"
                )
        page.label_keys(f"a-{MARKET_KEYS[len(rects) - 1]}", "Market")

    def _prompt(self, room: int) -> str:
        if self.free:
            return "[b]Take one of the new cards, free.[/]"
        if not self.chosen:
            return f"[b]Hire whom?[/] Type a card's letter, or click it. You have ${self.picker.funds}."
        summary = self.picker.summary(room)
        return f"{ABOUT_REFRESH}\n{summary}" if self.chosen == REFRESH else summary
