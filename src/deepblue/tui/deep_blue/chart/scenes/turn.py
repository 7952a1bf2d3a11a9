"""The choice of an action: hire, sail, rest or dive."""

from functools import partial

from deepblue.core.english import who
from deepblue.games.deep_blue.engine.moves import Hire, Lead, Refresh, Rest, Sail
from deepblue.games.deep_blue.engine.rest import cards_back
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.aliases import RenderInput, Scene
from deepblue.tui.deep_blue.chart.announcements import draw_opening
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.layout import MEDIUM
from deepblue.tui.deep_blue.chart.scenes.cards import CardsScene, offer_chest
from deepblue.tui.deep_blue.chart.scenes.curtain import is_opening
from deepblue.tui.deep_blue.chart.scenes.hire import HireScene
from deepblue.tui.deep_blue.chart.scenes.inspect import offer_inspect
from deepblue.tui.deep_blue.chart.scenes.lead import LeadScene, about_dive, dive_sites, undo_protects
from deepblue.tui.deep_blue.chart.scenes.rest import RestScene, about_rest
from deepblue.tui.deep_blue.chart.scenes.sail import SailScene
from deepblue.tui.deep_blue.chart.side_panels import MARKET_KEYS
from deepblue.tui.kit.page import Page

FIRST_TURN = "Take one action. Sail to a wreck now, and you can dive there on a later turn."


class TurnScene(Scene):
    """Offers the four actions. A click on a market card or a place starts the action that it stands for."""

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view, seat = inputs.view, inputs.view.turn
        chart_page = ChartPage(page, inputs, f"{who(seat)}'s turn", seat)
        chart_page.draw_chart()
        for key, rect in zip(MARKET_KEYS, chart_page.draw_side(), strict=False):
            page.offer_click(rect, partial(self._hire, key))
        for place in chart_page.places:
            page.offer_click(chart_page.area_of(place), partial(self._go_to, view, place))
        sites = dive_sites(self.host)
        self._offer_actions(page, inputs, sites)
        offer_chest(page, self, seat)
        offer_inspect(page, self)
        show_cards = partial(self.host.show, CardsScene(self.host, seat))
        page.offer(
            "tab", show_cards, "Cards", about="[key]Cards:[/] read your whole hand, or hold a scoring card."
        )
        if stub := chart_page.draw_hand(seat):
            page.offer_click(stub, show_cards)
        if is_opening(self) and self.table.visible_hand is None:  # otherwise the curtain has shown it
            draw_opening(page, chart_page.layout.sea, inputs)
        is_first_turn = is_opening(self) and not sites
        if self.table.skips_curtains:
            chart_page.announce_turn()
        chart_page.say(FIRST_TURN if is_first_turn else chart_page.latest_news())

    def _offer_actions(self, page: Page, inputs: RenderInput, sites: list[str]) -> None:
        host, view, seat = self.host, inputs.view, inputs.view.turn
        legal = {type(move) for move in self.table.history.legal([seat])}
        cash, propellers = view.funds(seat, "cash"), view.funds(seat, "propellers")
        back = cards_back(view.rules, view.secrets[seat].resting)
        is_wide = page.area.width >= MEDIUM.window[0]
        page.offer(
            "h",
            lambda: host.show(HireScene(host)),
            f"Hire with ${cash}" if is_wide else "Hire",
            why_not=_cannot_hire(view, legal),
            about=f"[key]Hire:[/] add a card from the market to your hand. You can spend ${cash}.",
            primary=True,
        )
        page.offer(
            "s",
            lambda: host.show(SailScene(host)),
            f"Sail up to {propellers}" if is_wide and propellers else "Sail",
            why_not=None if Sail in legal else "No card in hand can sail. Rest to get your crew back.",
            about=f"[key]Sail:[/] move your boats {propellers} in all. Sail 1 is one propeller: one route.",
            primary=True,
        )
        page.offer(
            "r",
            partial(self._rest, view),
            f"Rest: {back} back" if is_wide and back else "Rest",
            about=f"[key]Rest:[/] {about_rest(view)}",
            primary=True,
        )
        about = about_dive(inputs, sites[0]) if len(sites) == 1 else "Lead a dive where you have a boat."
        page.offer(
            "d",
            partial(self._dive, view, sites),
            f"Dive at {' or '.join(sites)}" if is_wide and sites else "Dive",
            why_not=None if sites else "To dive, first sail a boat to a wreck or a city.",
            about=f"[key]Dive:[/] {about}",
            primary=True,
        )

    def _rest(self, view: View) -> None:
        pile = view.secrets[view.turn].resting
        if undo_protects(self.host) and 0 < len(pile) == cards_back(view.rules, pile):
            self.host.play(Rest(view.turn))
        else:
            self.host.show(RestScene(self.host))

    def _dive(self, view: View, sites: list[str]) -> None:
        if undo_protects(self.host) and len(sites) == 1:
            self.host.play(Lead(view.turn, sites[0]))
        else:
            self.host.show(LeadScene(self.host))

    def _hire(self, key: str) -> None:
        scene = HireScene(self.host, key)
        if why_not := scene.refusal(key):
            self.host.app.refuse(why_not)
        else:
            self.host.show(scene)

    def _go_to(self, view: View, place: str) -> None:
        """Start a dive at a place where there is one to lead, or else a Sail to it."""
        distance, propellers = view.components.chart.distance[place], view.funds(view.turn, "propellers")
        away = [distance[boat.place] for boat in view.players[view.turn].boats if boat.place != place]
        if place in dive_sites(self.host):
            self.host.show(LeadScene(self.host, place))
        elif not away:
            self.host.app.refuse("Both of your boats are here. Click a place to sail to.")
        elif min(away) > propellers:
            self.host.app.refuse(
                f"Your nearest boat would need to sail {min(away)}, and you can sail {propellers}."
            )
        else:
            self.host.show(SailScene(self.host, place))


def _cannot_hire(view: View, legal: set[type]) -> str | None:
    if legal & {Hire, Refresh}:
        return None
    if not view.market:
        return "There is nobody left to hire."
    return f"You cannot afford anyone: the cheapest card costs ${min(view.rules.prices)}."
