"""The board between dives: the title bar, the chart, the market, the crews and the bag."""

import re
from collections.abc import Mapping, Sequence

from deepblue.core.english import listed, titled
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END, HARBOR
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.faces import scenario_effects
from deepblue.tui.deep_blue.chart import Places, draw_chart
from deepblue.tui.deep_blue.glyphs import gem_counts
from deepblue.tui.deep_blue.layout import lay_out
from deepblue.tui.deep_blue.side import MARKET_ROWS, draw_crews, draw_market
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.caption import draw_caption
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.scene import RenderInput

HARBOR_KEY = "0"


class ChartPage:
    """Scenes draw the parts that they want, and fill the rest themselves."""

    def __init__(self, page: Page, inputs: RenderInput, banner: str) -> None:
        self.page, self.inputs = page, inputs
        self.view: View = inputs.view
        self.layout = lay_out(page.body)
        self._title_bar(inputs.styles.banner(banner))
        draw_bag(page, self.layout.bag, self.view.bag)
        if self.layout.bag.height > 1:
            page.write(self.layout.bag.row(1), f"[b]Supply[/] {gem_counts(self.view.supply, named=True)}")

    def _title_bar(self, banner: str) -> None:
        view, room = self.view, self.page.area.width - width(self.page.corner or banner) - 2
        name = f"[quiet]{titled(view.in_play.scenario)}[/]"
        explained = f"{name}[quiet]: {listed(scenario_effects(view.scenario))}[/]"
        supply = f"  [quiet]Supply[/] {gem_counts(view.supply)}" * (self.layout.bag.height == 1)
        tail = f"  [quiet]Cities[/] {cities(len(view.cities))}{supply}"
        lines = [f"[title]DEEP BLUE[/]  {explained}{tail}", f"[title]DEEP BLUE[/]  {name}{tail}", name + tail]
        self.page.title_bar(next((line for line in lines if width(line) <= room), lines[-1]), banner)

    def chart(
        self, costs: Mapping[str, str] | None = None, courses: Sequence[Sequence[str]] = (), bell: str = ""
    ) -> Places:
        bell = self.view.dive.site if self.view.dive else bell
        places = draw_chart(self.page, self.layout.sea, self.layout.scale, self.inputs, costs, courses, bell)
        draw_caption(self.page, self.layout.sea, self.inputs.caption)
        return places

    def side(self, keys: str = "") -> list[Rect]:
        side, crews = self.layout.side, len(self.view.players) + 1
        airy = side.height > MARKET_ROWS + crews
        draw_crews(self.page, side.below(MARKET_ROWS + airy), self.inputs)
        if (log := side.below(MARKET_ROWS + crews + 2)).height >= 4 and side.width >= 21:
            self.page.write(log, "[b]Log")
            self.page.tail(log.below(1), self.told(self.inputs.news))
        return draw_market(self.page, side, self.view, keys)

    def told(self, sentences: Sequence[str]) -> list[str]:
        return [f"[quiet]{self.inputs.styles.prose(sentence)}" for sentence in sentences]

    def say(self, markup: str) -> None:
        line = self.layout.message
        if line.height > 1:
            self.page.paragraphs(line, [markup])
        else:
            self.page.write(line, markup)

    def latest_news(self) -> None:
        """As many whole sentences about the last move as fit."""
        if self.inputs.caption:
            return
        line, sentences = self.layout.message, re.split(r"(?<=[.!]) ", " ".join(self.inputs.latest))
        tries = self.told([" ".join(sentences[:count]) for count in range(len(sentences), 0, -1)])
        self.say(next((text for text in tries if len(wrapped(text, line.width)) <= line.height), tries[-1]))


def cities(done: int) -> str:
    return " ".join(["[gold]⚑[/]"] * done + ["[quiet]·[/]"] * (CITIES_TO_END - done))


def draw_bag(canvas: Canvas, rect: Rect, bag: tuple[str, ...]) -> None:
    line = f"[b]Bag[/] {gem_counts(bag, named=True) or '[quiet]empty'}"
    canvas.write(rect, line if width(line) <= rect.width else line.replace("  ", " "))


def key_of(place: str) -> str:
    return HARBOR_KEY if place == HARBOR else place.lower()
