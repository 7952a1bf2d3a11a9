"""Choosing a spot for a boat that has reached a tile."""

from functools import partial

from deepblue.core.english import titled, upper_first, who
from deepblue.games.deep_blue.engine.gems import DANGERS, EITHER, HAZARDS
from deepblue.games.deep_blue.engine.moves import Anchor
from deepblue.games.deep_blue.engine.pieces import CENTER, Scenario
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.notation import spot_kinds
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.place_words import about_spot
from deepblue.tui.deep_blue.chart.scenes.cards import CardsScene
from deepblue.tui.deep_blue.chart.scenes.inspect import offer_inspect
from deepblue.tui.deep_blue.chart.scenes.spots import SpotPicker
from deepblue.tui.deep_blue.summaries import known_defenses
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, ROW

SPOT_KEYS = {"black": "k", "green": "n"}  # the others go by their initials
BUTTON_WIDTH = 30


class AnchorScene(Scene):
    """Offers each free spot of the tile, and its center, as a button.

    If the second boat has reached another tile, the button also anchors that one where proposed.
    """

    topic = "spots"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        view = self.table.view
        first, second = view.players[view.turn].boats
        self.spots = SpotPicker(host)
        self.later = None, second.place if view.anchoring[1:] and second.place != first.place else None

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        seat = view.turn
        site = view.players[seat].boats[view.anchoring[0]].place
        tile = view.components.tiles[view.tiles[site]]
        chart_page = ChartPage(page, inputs, f"{who(seat)} anchors", seat)
        chart_page.draw_chart(dive_site=site)
        chart_page.draw_side()
        chart_page.announce_city(keep_clear=site)
        room = chart_page.layout.hand.inset(1)
        question = f"[b]Take a spot on the {titled(view.tiles[site])} at {site}.[/]"
        page.write_ends(room, question, f"[quiet]Defenses in your hand:[/] {known_defenses(view, seat)}")
        moves = [move for move in self.table.history.legal([seat]) if isinstance(move, Anchor)]
        pitch = min((room.width + 1) // len(moves), BUTTON_WIDTH)
        buttons = room.row(1, 3) if room.height < 6 else room.row(2, 4)
        for number, move in enumerate(moves):
            spot, button = move.spot, buttons.columns(number * pitch, pitch - 1)
            _draw_button(page, button, view, spot, scenario_at(tile, view.scenario))
            page.mark("buttons", button)
            anchor = partial(self.host.play, move, *self.spots.moves(self.later))
            about = "The center gives no bonus." if spot == CENTER else about_spot(view, site, spot)
            page.offer(
                _key_of(spot), anchor, spot.title(), at=button.row(0), area=button, about=about, primary=True
            )
            if spot != CENTER:
                page.offer_click(chart_page.area_of_spot(site, tile, tile.spots.index(spot)), anchor, about)
        for spot in spot_kinds(view.components):  # so that the rules say why not
            page.offer(_key_of(spot), partial(self.host.play, Anchor(seat, spot)))
        self.spots.draw(page, chart_page.layout.status, self.later, 1, "Your other boat takes")
        offer_inspect(page, self)
        page.offer("tab", lambda: self.host.show(CardsScene(self.host, seat)), "Cards")
        chart_page.say("[quiet]Your spot counts in the dive here, whoever leads it.")


def _key_of(spot: str) -> str:
    return SPOT_KEYS.get(spot, spot[0])


def _draw_button(page: Page, rect: Rect, view: View, spot: str, scenario: Scenario) -> None:
    page.fill(rect, BAR)
    page.fill(rect.row(0), ROW)
    sign = "" if spot == CENTER else glyphs.spot(view.components, spot, scenario)
    page.write_ends(rect, f"[key]{_key_of(spot)}[/] [b]{upper_first(spot)}", f"{sign} ")
    page.paragraphs(rect.below(1), [_use(view, spot, scenario)])
    page.glow_if_pointed_at(rect)


def _use(view: View, spot: str, scenario: Scenario) -> str:
    if spot == CENTER:
        return "No bonus, but you still dive"
    if spot == EITHER:
        return "Blocks either hazard once"
    if spot in DANGERS:
        return f"Blocks {HAZARDS[spot]} once"
    better, plain = (gem_value(view.components, scenario, spot, held) for held in ((spot,), ()))
    return f"Each {spot} pays\n[key]{better} VP[/], not {plain}"
