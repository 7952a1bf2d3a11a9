"""A turn on the chart: the curtain before it, the choice of an action, and resting or calling a dive."""

from functools import partial

from deepblue.core.english import counted, titled, who
from deepblue.core.piles import Pile
from deepblue.engine.moves import Hire, Lead, Refresh, Rest, Sail
from deepblue.engine.rest import cards_back
from deepblue.engine.view import View
from deepblue.engine.words import cards_named
from deepblue.screens.card_faces import CardDisplay, draw_cards, in_order, squeezed
from deepblue.screens.chart_page import ChartPage, draw_opening, key_of
from deepblue.screens.hiring import HireScene
from deepblue.screens.inspecting import CardsScene, offer_chest, offer_inspect
from deepblue.screens.layout import MEDIUM
from deepblue.screens.panels import MARKET_KEYS, about_company, draw_close_up
from deepblue.screens.place_words import legend
from deepblue.screens.sailing import SailScene
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.terminal.markup import GOLD
from deepblue.terminal.page import Page

MOST_MOVES_TOLD = 24
FIRST_CURTAIN = "Hands are secret, so take the laptop first."

FIRST_TURN = "Take one action. Hire crew, or sail to a wreck to dive there on a later turn."


def is_opening(scene: Scene) -> bool:
    """Return whether this is a real game, and no rematch, in which no person has moved yet."""
    table = scene.table
    is_new = table.save is not None and not table.history.annotations("series")
    people = table.people
    return is_new and all(step.seat not in people for step in table.history.steps)


def lift_curtain(host: SceneHost, seat: int) -> None:
    """Show a seat its hand, and start its turn."""
    host.table.show_hand(seat)
    host.show_next_scene()


class CurtainScene(Scene):
    """Shows only what is public, until the next player presses their seat's number or clicks their button."""

    topic = "keys"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat = seat

    def draw(self, page: Page) -> None:
        inputs, table, key = self.host.render_input(), self.table, str(self.seat + 1)
        chart_page = ChartPage(page, inputs, f"{who(self.seat)}'s turn")
        chart_page.draw_chart()
        chart_page.draw_side()
        if is_opening(self):
            draw_opening(page, chart_page.layout.sea, inputs)
        else:
            chart_page.announce_city()
        tray = chart_page.layout.tray
        button = tray.row(0, 1 if tray.height < 8 else 3)
        page.fill(button, inputs.styles.colors[self.seat])
        words = inputs.styles.banner(f"{who(self.seat)}, press {key}.", whole=True)
        page.write(button.row(button.height // 2), words, "center")
        page.glow_if_pointed_at(button)
        first = max(table.first_unseen_move(self.seat), len(table.history.steps) - MOST_MOVES_TOLD, 1)
        missed = table.log(first, as_recap=True)
        room, told = tray.below(button.height), chart_page.quiet_prose(missed or [FIRST_CURTAIN])
        if table.save and all(step.seat != self.seat for step in table.history.steps):
            lines = legend(inputs.view)
            page.paragraphs(room, lines)
            room = room.below(len(lines))
        page.last_paragraphs(room, told)
        page.is_curtain = True
        page.offer(key, partial(lift_curtain, self.host, self.seat), area=button)
        for other in ("enter", "space"):
            page.offer(other, self.host.show_next_scene, why_not=f"Only {key} shows {who(self.seat)}'s hand.")
        offer_inspect(page, self)
        chart_page.say()


def about_rest(view: View) -> str:
    """Say what a Rest would bring the player whose turn it is."""
    pile = view.secrets[view.turn].resting
    if (back := cards_back(view.rules, pile)) < len(pile):
        return f"You draw {back} of your {len(pile)} resting cards, at random."
    if pile:
        return f"You get back {cards_named(pile) if len(pile) < 4 else counted(len(pile), 'card')}."
    return "Your rest pile is empty, so this only passes your turn."


class RestScene(Scene):
    """Shows the rest pile, and asks before resting."""

    topic = "resting"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        chart_page = ChartPage(page, inputs, f"{who(view.turn)}'s rest pile", view.turn)
        chart_page.draw_chart()
        chart_page.draw_side()
        pile = view.secrets[view.turn].resting
        displays = [CardDisplay(name, pile.count(name)) for name in in_order(view.components, pile)]
        draw_cards(page, squeezed(chart_page.layout.hand, displays), view.components, displays)
        page.offer("enter", partial(self.host.play, Rest(view.turn)), "Rest", primary=True)
        page.offer("escape", self.host.show_next_scene, "Back")
        is_secret = self.table.visible_hand is None and self.table.skips_curtains
        later = " Which ones stays secret." if is_secret and cards_back(view.rules, pile) < len(pile) else ""
        chart_page.say(f"[b]Rest?[/] {about_rest(view)}{later}")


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
        chart_page = ChartPage(page, inputs, f"Still {who(self.seat)}'s turn", self.seat)
        chart_page.draw_chart()
        chart_page.draw_side()
        page.fill(strip := chart_page.layout.sea.row(-1), GOLD)
        page.write(strip, "[chosen]Do not pass the laptop yet: your hand is showing.", "center")
        chart_page.draw_hand(self.seat, self.drawn)
        page.offer("enter", self.host.show_next_scene, "End the turn and hide your hand", primary=True)
        chart_page.say(f"[b]Back in hand:[/] {cards_named(self.drawn)}.")


def dive_sites(host: SceneHost) -> list[str]:
    """List where the player whose turn it is can lead a dive."""
    history = host.table.history
    return [move.site for move in history.legal([history.state.turn]) if isinstance(move, Lead)]


def about_dive(inputs: RenderInput, site: str) -> str:
    """Return markup for what leading a dive at a site would bring, and who else would or could be in it."""
    name = inputs.view.tiles[site]
    text = f"You lead at the {titled(name)}, for +{inputs.view.components.tiles[name].bonus} VP."
    return " ".join([inputs.styles.prose(text), *about_company(inputs, site)])


class LeadScene(Scene):
    """Shows a dive site, or the choice of two, before the dive is called."""

    topic = "diving"

    def __init__(self, host: SceneHost, site: str = "") -> None:
        super().__init__(host)
        self.sites = dive_sites(host)
        self.site = self.sites[0] if len(self.sites) == 1 else site

    def _choose(self, site: str) -> None:
        self.site = site

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        seat = inputs.view.turn
        chart_page = ChartPage(page, inputs, f"{who(seat)} dives", seat)
        in_sight = chart_page.focused_place(), self.site, *self.sites
        places = chart_page.draw_chart(dict.fromkeys(self.sites, ""), dive_site=self.site, in_sight=in_sight)
        chart_page.draw_hand(seat)
        if self.site:
            draw_close_up(page, chart_page.layout.side, inputs, self.site, with_spots=False)
            prompt = f"[b]Dive at {self.site}?[/] You lead: you draw the gems, and say when to stop."
        else:
            chart_page.draw_side()
            prompt = (
                f"[b]Dive where?[/] You have boats at {' and '.join(f'[key]{s}[/]' for s in self.sites)}."
            )
        unchosen = None if self.site else f"First choose where to dive: {' or '.join(self.sites)}."
        dive = partial(self.host.play, Lead(seat, self.site))
        page.offer("enter", dive, "Dive", why_not=unchosen, primary=True)
        for site in self.sites:
            area, about = chart_page.area_of(site), about_dive(inputs, site)
            label = f"At {site}" if len(self.sites) > 1 else ""
            page.offer(
                key_of(site), partial(self._choose, site), label, at=places[site], area=area, about=about
            )
            if site == self.site:
                page.offer_click(area, dive, f"Click again to dive. {about}")
        page.offer("escape", self.host.show_next_scene, "Back")
        chart_page.say(prompt)


class TurnScene(Scene):
    """Offers the four actions. A click on a market card or a place starts the action that it stands for.

    No key here makes a move: at every table, an action is shown first, and Enter takes it.
    """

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
            lambda: host.show(RestScene(host)),
            f"Rest: {back} back" if is_wide and back else "Rest",
            about=f"[key]Rest:[/] {about_rest(view)}",
            primary=True,
        )
        about = about_dive(inputs, sites[0]) if len(sites) == 1 else "Lead a dive where you have a boat."
        page.offer(
            "d",
            lambda: host.show(LeadScene(host)),
            f"Dive at {' or '.join(sites)}" if is_wide and sites else "Dive",
            why_not=None if sites else "To dive, first sail a boat to a wreck or a city.",
            about=f"[key]Dive:[/] {about}",
            primary=True,
        )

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
