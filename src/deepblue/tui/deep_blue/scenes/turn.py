"""The curtain, the choice of an action, and the two actions that take no payment."""

from functools import partial

from deepblue.core.english import counted, who
from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.moves import Hire, Lead, Refresh, Rest, Sail
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.faces import cards_named
from deepblue.tui.deep_blue.board import ChartPage, key_of
from deepblue.tui.deep_blue.hand import CardDisplay, draw_cards, draw_hand, in_order, slots
from deepblue.tui.deep_blue.scenes.cards import CardsScene
from deepblue.tui.deep_blue.scenes.hire import HireScene
from deepblue.tui.deep_blue.scenes.inspect import InspectScene
from deepblue.tui.deep_blue.scenes.sail import SailScene
from deepblue.tui.deep_blue.side import draw_close_up
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import GOLD
from deepblue.tui.scene import Scene, SceneHost


class CurtainScene(Scene):
    topic = "keys"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat = seat

    def draw(self, page: Page) -> None:
        board = ChartPage(page, self.host.render_input(), f"{who(self.seat)}'s turn")
        board.chart()
        board.side()
        tray, key = board.layout.tray, str(self.seat + 1)
        missed = self.table.log(max(self.table.missed(self.seat), len(self.table.history.steps) - 24))
        page.tail(tray.row(0, tray.height - 1), board.told(missed))
        page.fill(page.body.row(-1), board.inputs.styles.colors[self.seat])
        page.write(
            tray.row(-1), board.inputs.styles.banner(f"{who(self.seat)}, press {key}.", whole=True), "center"
        )
        page.secret_ahead = True
        page.offer(key, self._lift)
        page.label_keys(key, "Lift the curtain")
        page.offer("i", lambda: self.host.show(InspectScene(self.host)), "Inspect")

    def _lift(self) -> None:
        self.table.show_hand(self.seat)
        self.host.show_next_scene()


class TurnScene(Scene):
    def draw(self, page: Page) -> None:
        host, inputs = self.host, self.host.render_input()
        view: View = inputs.view
        seat = view.turn
        board = ChartPage(page, inputs, f"{who(seat)}'s turn")
        board.chart()
        board.side()
        board.latest_news()
        draw_hand(page, board.layout, inputs, seat)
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
    topic = "resting"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view: View = inputs.view
        board = ChartPage(page, inputs, f"{who(view.turn)} rests")
        board.chart()
        board.side()
        pile, limit = view.secrets[view.turn].resting, view.rules.rest
        if len(pile) > limit:
            board.say(f"[b]Rest?[/] You draw {limit} of these {len(pile)} cards, at random.")
        elif pile:
            board.say(f"[b]Rest?[/] You get back your whole rest pile: {counted(len(pile), 'card')}.")
        else:
            board.say("[b]Rest?[/] Nobody is resting, so this only passes your turn.")
        page.write(board.layout.heading, f"{inputs.styles.name(view.turn)}'s rest pile")
        tabs = [CardDisplay(name, pile.count(name)) for name in in_order(view.components, pile)]
        draw_cards(page, slots(board.layout.hand, len(tabs)), view.components, tabs)
        page.offer("enter", partial(self.host.play, Rest(view.turn)), "Rest")
        page.offer("escape", self.host.show_next_scene, "Back")


class RestedScene(Scene):
    """Only its owner may see what a Rest drew, so the curtain waits."""

    topic = "resting"

    def __init__(self, host: SceneHost, seat: int, drawn: Pile) -> None:
        super().__init__(host)
        self.seat, self.drawn = seat, drawn

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        # The rules have moved on to the next player, but the laptop must not.
        inputs = inputs._replace(view=inputs.view._replace(turn=self.seat))
        board = ChartPage(page, inputs, f"Still {who(self.seat)}'s turn")
        board.chart()
        board.side()
        page.fill(strip := board.layout.bag.row(0), GOLD)
        page.write(strip, "[chosen]Do not pass the laptop yet: your hand is showing.", "center")
        board.say(f"[b]Back in hand:[/] {cards_named(self.drawn)}.")
        draw_hand(page, board.layout, board.inputs, self.seat, self.drawn)
        page.offer("enter", self.host.show_next_scene, "End the turn and hide your hand")


class LeadScene(Scene):
    topic = "diving"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        legal = self.table.history.legal([self.table.view.turn])
        self.sites = distinct(move.site for move in legal if isinstance(move, Lead))
        self.site = self.sites[0] if len(self.sites) == 1 else ""

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        seat = inputs.view.turn
        board = ChartPage(page, inputs, f"{who(seat)} dives")
        places = board.chart(dict.fromkeys(self.sites, ""), bell=self.site)
        draw_hand(page, board.layout, inputs, seat)
        letters = " or ".join(f"[key]{site}[/]" for site in self.sites)
        if self.site:
            draw_close_up(page, board.layout.side, inputs, self.site, with_spots=False)
            board.say(f"[b]Dive at {self.site}?[/] You lead: you draw the gems, and say when to stop.")
        else:
            board.side()
            board.say(f"[b]Dive where?[/] You have boats at {letters}.")
        unchosen = None if self.site else f"First choose where to dive: {' or '.join(self.sites)}."
        page.offer("enter", partial(self.host.play, Lead(seat, self.site)), "Dive", why_not=unchosen)
        for site in self.sites:
            page.offer(key_of(site), partial(setattr, self, "site", site), at=places[site])
        if len(self.sites) > 1:
            page.label_keys(" ".join(self.sites), "Site")
        page.offer("escape", self.host.show_next_scene, "Back")
