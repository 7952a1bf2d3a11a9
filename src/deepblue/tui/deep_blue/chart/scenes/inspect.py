"""The chart with any place, market card or player explained in words. Nothing here is secret."""

from functools import partial

from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import describe_card
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import HARBOR_KEY, ChartPage, key_of
from deepblue.tui.deep_blue.chart.layout import MEDIUM
from deepblue.tui.deep_blue.chart.legend import legend
from deepblue.tui.deep_blue.chart.place_words import (
    captains_log,
    describe_gems,
    describe_place,
    gems_in_brief,
)
from deepblue.tui.deep_blue.chart.plates import about_cards, about_company, about_player
from deepblue.tui.deep_blue.chart.side_panels import MARKET_KEYS
from deepblue.tui.kit.markup import wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import PANEL


class InspectScene(Scene):
    """Explains the chosen thing. Escape returns to `back`, or else to the turn.

    The places and the market cards both go by letters, so Tab passes the letters from one to the other.
    """

    topic = "tiles"

    def __init__(self, host: SceneHost, back: Scene | None = None) -> None:
        super().__init__(host)
        self.back, self.in_market = back, False
        self.subject: str | int | None = None  # a place, a card or a seat

    def _choose(self, subject: str | int) -> None:
        self.subject = subject

    def _switch_letters(self) -> None:
        self.in_market, self.subject = not self.in_market, None

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        chart_page, chart = ChartPage(page, inputs, "Inspect"), view.components.chart
        lettered: dict[str, str] = {key_of(place): place for place in chart.places}
        if self.in_market:
            lettered = dict(zip(MARKET_KEYS, view.market, strict=False))
        if page.focus in lettered:  # the arrows explain as they go
            self.subject = lettered[page.focus]
        routes = [(str(self.subject), other) for other in chart.neighbors.get(str(self.subject), ())]
        in_sight = [place for place in chart.places if place == self.subject]
        places = chart_page.draw_chart(courses=routes, in_sight=in_sight)
        cards = chart_page.draw_side(with_keys=self.in_market)
        for place in places:
            page.offer_click(chart_page.area_of(place), partial(self._choose, place))
        for name, rect in zip(view.market, cards, strict=True):
            page.offer_click(rect, partial(self._choose, name))
        if self.in_market:
            for (key, name), rect in zip(lettered.items(), cards, strict=True):
                page.offer(key, partial(self._choose, name), at=rect.row(0))
            page.label_keys("a-d", "Market")
        else:
            # The arrows start from the first place offered.
            away = chart.distance[view.players[view.turn].boats[0].place]
            for place in sorted(places, key=away.__getitem__):
                page.offer(
                    key_of(place),
                    partial(self._choose, place),
                    at=places[place],
                    area=chart_page.area_of(place),
                )
            page.label_keys(f"{chart.places[0]}-{chart.places[-2]}", "Place")
            page.label_keys(HARBOR_KEY, "Harbor")
        for seat in range(len(view.players)):
            page.offer(str(seat + 1), partial(self._choose, seat))
        page.label_keys(f"1-{len(view.players)}", "Player")
        page.offer("tab", self._switch_letters, "Chart" if self.in_market else "Market")
        page.offer(
            "escape", partial(self.host.show, self.back) if self.back else self.host.show_next_scene, "Back"
        )
        if isinstance(self.subject, int):
            texts = [about_player(inputs, self.subject, chart_page.moves), about_cards(inputs, self.subject)]
        elif self.subject:
            texts = [inputs.styles.prose(text) for text in _about(view, self.subject)]
        else:
            is_roomy = chart_page.layout.tray.height >= MEDIUM.hand_rows
            gems = list(map(inputs.styles.prose, describe_gems(view))) if is_roomy else [gems_in_brief(view)]
            texts = [*legend(view), *gems, inputs.styles.prose(captains_log(view))]
        room = chart_page.layout.tray
        if (
            isinstance(self.subject, str)
            and not view.dive
            and (company := about_company(inputs, self.subject))
        ):
            texts.append(" ".join(company))
            rows = max(room.height, sum(len(wrapped(text, room.width)) for text in texts))
            room = room.row(-rows, rows)  # it spills upward
            page.fill(room.inset(-1), PANEL)
        page.paragraphs(room, texts)
        chart_page.say()


def _about(view: View, subject: str) -> list[str]:
    if subject in view.components.cards:
        return [describe_card(view.components, subject)]
    return describe_place(view, subject)


def offer_inspect(page: Page, scene: Scene, has_place_keys: bool = False) -> None:
    """Offer Inspect, to come back to `scene`. Its key is `/` everywhere, and `i` too where I is no place."""
    show = partial(scene.host.show, InspectScene(scene.host, scene))
    about = "[key]Inspect:[/] read about any place, card or player, the bag and the Captain's Log."
    if not has_place_keys:
        page.offer("i", show, "Inspect", about=about)
    page.offer("/", show, "Inspect" if has_place_keys else "", about=about)
