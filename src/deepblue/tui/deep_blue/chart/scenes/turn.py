"""The curtain, the choice of an action, and the two actions that take no payment."""

from functools import partial

from deepblue.core.english import counted, who
from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.moves import Hire, Lead, Refresh, Rest, Sail
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import cards_named
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage, key_of
from deepblue.tui.deep_blue.chart.hand import CardDisplay, draw_cards, draw_hand, in_order, slots
from deepblue.tui.deep_blue.chart.scenes.cards import CardsScene
from deepblue.tui.deep_blue.chart.scenes.hire import HireScene
from deepblue.tui.deep_blue.chart.scenes.inspect import InspectScene
from deepblue.tui.deep_blue.chart.scenes.sail import SailScene
from deepblue.tui.deep_blue.chart.side_panels import draw_close_up
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import GOLD


class CurtainScene(Scene):
    """Shows only what is public, until the next player presses their seat's number."""

    topic = "keys"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat = seat

    def draw(self, page: Page) -> None:
        chart_page = ChartPage(page, self.host.render_input(), f"{who(self.seat)}'s turn")
        chart_page.draw_chart()
        chart_page.draw_side()
        tray, key = chart_page.layout.tray, str(self.seat + 1)
        missed = self.table.log(
            max(self.table.first_unseen_move(self.seat), len(self.table.history.steps) - 24)
        )
        page.last_paragraphs(tray.row(0, tray.height - 1), chart_page.quiet_prose(missed))
        page.fill(page.body.row(-1), chart_page.inputs.styles.colors[self.seat])
        page.write(
            tray.row(-1),
            chart_page.inputs.styles.banner(f"{who(self.seat)}, press {key}.", whole=True),
            "center",
        )
        page.is_curtain = True
        page.offer(key, self._lift)
        page.label_keys(key, "Lift the curtain")
        page.offer("i", lambda: self.host.show(InspectScene(self.host)), "Inspect")

    def _lift(self) -> None:
        self.table.show_hand(self.seat)
        self.host.show_next_scene()


class TurnScene(Scene):
    """The choice of an action: hire, sail, rest or dive."""

    def draw(self, page: Page) -> None:
        host, inputs = self.host, self.host.render_input()
        view = inputs.view
        seat = view.turn
        chart_page = ChartPage(page, inputs, f"{who(seat)}'s turn")
        chart_page.draw_chart()
        chart_page.draw_side()
        chart_page.draw_latest_news()
        draw_hand(page, chart_page.layout, inputs, seat)
        legal = {type(move) for move in self.table.history.legal([seat])}
        cannot_sail = None if Sail in legal else "No propellers in hand. Rest to get your crew back."
        cannot_dive = None if Lead in legal else "To dive, first sail a boat to a wreck or a city."
        page.offer("h", lambda: host.show(HireScene(host)), "Hire", why_not=self._cannot_hire(view, legal))
        page.offer("s", lambda: host.show(SailScene(host)), "Sail", why_not=cannot_sail)
        page.offer("r", lambda: host.show(RestScene(host)), "Rest")
        page.offer("d", lambda: host.show(LeadScene(host)), "Dive", why_not=cannot_dive)
        page.offer("i", lambda: host.show(InspectScene(host)), "Inspect")
        page.offer("tab", lambda: host.show(CardsScene(host, seat)), "Cards")

    def _cannot_hire(self, view: View, legal: set[type]) -> str | None:
        if legal & {Hire, Refresh}:
            return None
        if not view.market:
            return "There is nobody left to hire."
        return f"You cannot afford anyone: the cheapest card costs ${min(view.rules.prices)}."


class RestScene(Scene):
    """Shows the rest pile, and asks before resting."""

    topic = "resting"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        chart_page = ChartPage(page, inputs, f"{who(view.turn)} rests")
        chart_page.draw_chart()
        chart_page.draw_side()
        pile, limit = view.secrets[view.turn].resting, view.rules.rest
        if len(pile) > limit:
            chart_page.say(f"[b]Rest?[/] You draw {limit} of these {len(pile)} cards, at random.")
        elif pile:
            chart_page.say(f"[b]Rest?[/] You get back your whole rest pile: {counted(len(pile), 'card')}.")
        else:
            chart_page.say("[b]Rest?[/] Nobody is resting, so this only passes your turn.")
        page.write(chart_page.layout.heading, f"{inputs.styles.name(view.turn)}'s rest pile")
        displays = [CardDisplay(name, pile.count(name)) for name in in_order(view.components, pile)]
        draw_cards(page, slots(chart_page.layout.hand, len(displays)), view.components, displays)
        page.offer("enter", partial(self.host.play, Rest(view.turn)), "Rest")
        page.offer("escape", self.host.show_next_scene, "Back")


class RestedScene(Scene):
    """Shows its owner what a Rest drew, before the curtain comes down."""

    topic = "resting"

    def __init__(self, host: SceneHost, seat: int, drawn: Pile) -> None:
        super().__init__(host)
        self.seat, self.drawn = seat, drawn

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        # The rules have moved on to the next player, but the laptop must not.
        inputs = inputs._replace(view=inputs.view._replace(turn=self.seat))
        chart_page = ChartPage(page, inputs, f"Still {who(self.seat)}'s turn")
        chart_page.draw_chart()
        chart_page.draw_side()
        page.fill(strip := chart_page.layout.bag.row(0), GOLD)
        page.write(strip, "[chosen]Do not pass the laptop yet: your hand is showing.", "center")
        chart_page.say(f"[b]Back in hand:[/] {cards_named(self.drawn)}.")
        draw_hand(page, chart_page.layout, chart_page.inputs, self.seat, self.drawn)
        page.offer("enter", self.host.show_next_scene, "End the turn and hide your hand")


class LeadScene(Scene):
    """Choosing where to lead a dive."""

    topic = "diving"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        legal = self.table.history.legal([self.table.view.turn])
        self.sites = distinct(move.site for move in legal if isinstance(move, Lead))
        self.site = self.sites[0] if len(self.sites) == 1 else ""

    def _choose(self, site: str) -> None:
        self.site = site

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        seat = inputs.view.turn
        chart_page = ChartPage(page, inputs, f"{who(seat)} dives")
        places = chart_page.draw_chart(dict.fromkeys(self.sites, ""), dive_site=self.site)
        draw_hand(page, chart_page.layout, inputs, seat)
        letters = " or ".join(f"[key]{site}[/]" for site in self.sites)
        if self.site:
            draw_close_up(page, chart_page.layout.side, inputs, self.site, with_spots=False)
            chart_page.say(f"[b]Dive at {self.site}?[/] You lead: you draw the gems, and say when to stop.")
        else:
            chart_page.draw_side()
            chart_page.say(f"[b]Dive where?[/] You have boats at {letters}.")
        unchosen = None if self.site else f"First choose where to dive: {' or '.join(self.sites)}."
        page.offer("enter", partial(self.host.play, Lead(seat, self.site)), "Dive", why_not=unchosen)
        for site in self.sites:
            page.offer(key_of(site), partial(self._choose, site), at=places[site])
        if len(self.sites) > 1:
            page.label_keys(" ".join(self.sites), "Site")
        page.offer("escape", self.host.show_next_scene, "Back")
