"""Resting: the look at the rest pile before, and at what came back after."""

from functools import partial

from deepblue.core.english import counted, who
from deepblue.core.piles import Pile
from deepblue.games.deep_blue.engine.moves import Rest
from deepblue.games.deep_blue.engine.rest import cards_back
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import cards_named
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.card_faces import CardDisplay
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.hand import draw_cards, in_order, squeezed
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import GOLD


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
