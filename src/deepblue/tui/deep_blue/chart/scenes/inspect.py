"""The chart with any place or market card explained in words. Nothing here is secret."""

from functools import partial

from deepblue.core.english import listed, titled, upper_first, who
from deepblue.games.deep_blue.engine.pieces import CENTER, HARBOR
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import (
    describe_card,
    describe_scenario,
    describe_tile,
    place_name,
)
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import HARBOR_KEY, ChartPage, key_of
from deepblue.tui.kit.page import Page


class InspectScene(Scene):
    """Explains the chosen place or market card. Escape returns to `back`, or else to the turn."""

    topic = "tiles"

    def __init__(self, host: SceneHost, back: Scene | None = None) -> None:
        super().__init__(host)
        self.back, self.subject = back, ""

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        chart_page, chart = ChartPage(page, inputs, "Inspect"), view.components.chart
        routes = [(self.subject, other) for other in chart.neighbors.get(self.subject, ())]
        for place, rect in chart_page.draw_chart(courses=routes).items():
            page.offer(key_of(place), partial(self._choose, place), at=rect)
        for slot, row in enumerate(chart_page.draw_side(keys="1234")):
            page.offer(str(slot + 1), partial(self._choose, view.market[slot]), at=row)
        page.label_keys(f"{chart.places[0]}-{chart.places[-2]}", "Place")
        page.label_keys(HARBOR_KEY, "Harbor")
        page.label_keys("1-4", "Market card")
        page.paragraphs(chart_page.layout.tray, map(inputs.styles.prose, self._about(view)))
        page.offer(
            "escape", partial(self.host.show, self.back) if self.back else self.host.show_next_scene, "Back"
        )

    def _choose(self, subject: str) -> None:
        self.subject = subject

    def _about(self, view: View) -> list[str]:
        if self.subject in view.components.cards:
            return [describe_card(view.components, self.subject)]
        if self.subject:
            return _describe_place(view, self.subject)
        return [
            "Type a place's letter or a market card's number, or use the arrows.",
            "A boat floats above its spot. ●5 makes each gold gem worth 5 VP; ✗ and ○ spots block a hazard. "
            "★ is the leader's bonus.",
            f"{titled(view.in_play.scenario)}. {describe_scenario(view.scenario)}",
        ]


def _describe_place(view: View, place: str) -> list[str]:
    if tile := view.tile(place):
        what = describe_tile(view.components, view.tiles[place])
        what += f" {describe_scenario(view.scenario)}" if tile.city else ""
    elif place in view.tiles:
        what = "A face-down tile: a wreck, or perhaps a Sunken City. End a Sail here to turn it up."
    elif place == HARBOR or place in view.components.chart.buoys:
        what = "Only a stop on the way, though a boat can rush to a dive from here."
    else:
        what = "An empty site: there is nothing left to dive for."
    if gem := view.scattered.get(place):
        what += f" Its dive starts with a {gem} gem."
    boats = [
        who(seat) + ("" if boat.spot == CENTER else f" on the {boat.spot} spot")
        for seat, player in enumerate(view.players)
        for boat in player.boats
        if boat.place == place
    ]
    routes = listed(map(place_name, view.components.chart.neighbors[place]))
    here = f" Boats: {listed(boats)}." if boats else ""
    return [f"{upper_first(place_name(place))}: {what}", f"Routes lead to {routes}.{here}"]
