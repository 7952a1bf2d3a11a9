"""The page between dives: the title bar, the chart, the market, the crews and the bag."""

import re
from collections.abc import Mapping, Sequence

from deepblue.core.english import listed, titled
from deepblue.games.deep_blue.engine.pieces import HARBOR
from deepblue.games.deep_blue.words.descriptions import scenario_effects
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.layout import lay_out
from deepblue.tui.deep_blue.chart.sea_chart import Places, draw_chart
from deepblue.tui.deep_blue.chart.side_panels import MARKET_ROWS, draw_crews, draw_market
from deepblue.tui.deep_blue.glyphs import gem_counts
from deepblue.tui.deep_blue.summaries import city_flags, draw_bag
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.caption import draw_caption
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.page import Page

HARBOR_KEY = "0"


class ChartPage:
    """Draws the title bar and the bag at once. A scene asks for the other parts that it wants."""

    def __init__(self, page: Page, inputs: RenderInput, banner: str) -> None:
        self.page, self.inputs = page, inputs
        self.view = inputs.view
        self.layout = lay_out(page.body)
        self._title_bar(inputs.styles.banner(banner))
        draw_bag(page, self.layout.bag, self.view.bag)
        if self.layout.bag.height > 1:
            page.write(self.layout.bag.row(1), f"[b]Supply[/] {gem_counts(self.view.supply, named=True)}")

    def _title_bar(self, banner: str) -> None:
        view, room = self.view, self.page.area.width - width(self.page.title_override or banner) - 2
        name = f"[quiet]{titled(view.in_play.scenario)}[/]"
        explained = f"{name}[quiet]: {listed(scenario_effects(view.scenario))}[/]"
        supply = f"  [quiet]Supply[/] {gem_counts(view.supply)}" if self.layout.bag.height == 1 else ""
        tail = f"  [quiet]Cities[/] {city_flags(len(view.cities))}{supply}"
        lines = [f"[title]DEEP BLUE[/]  {explained}{tail}", f"[title]DEEP BLUE[/]  {name}{tail}", name + tail]
        self.page.title_bar(next((line for line in lines if width(line) <= room), lines[-1]), banner)

    def draw_chart(
        self,
        costs: Mapping[str, str] | None = None,
        courses: Sequence[Sequence[str]] = (),
        dive_site: str = "",
    ) -> Places:
        """Draw the chart, as `sea_chart.draw_chart` does, with any caption over it."""
        dive_site = self.view.dive.site if self.view.dive else dive_site
        places = draw_chart(
            self.page, self.layout.sea, self.layout.scale, self.inputs, costs, courses, dive_site
        )
        draw_caption(self.page, self.layout.sea, self.inputs.caption)
        return places

    def draw_side(self, keys: str = "") -> list[Rect]:
        """Draw the market, the crews and, if it fits, the log. Return the top row of each market card."""
        side, crews = self.layout.side, len(self.view.players) + 1
        gap = 1 if side.height > MARKET_ROWS + crews else 0
        draw_crews(self.page, side.below(MARKET_ROWS + gap), self.inputs)
        if (log := side.below(MARKET_ROWS + crews + 2)).height >= 4 and side.width >= 21:
            self.page.write(log, "[b]Log")
            self.page.last_paragraphs(log.below(1), self.quiet_prose(self.inputs.news))
        return draw_market(self.page, side, self.view, keys)

    def quiet_prose(self, sentences: Sequence[str]) -> list[str]:
        return [f"[quiet]{self.inputs.styles.prose(sentence)}" for sentence in sentences]

    def say(self, markup: str) -> None:
        """Write the scene's message, above the hand."""
        line = self.layout.message
        if line.height > 1:
            self.page.paragraphs(line, [markup])
        else:
            self.page.write(line, markup)

    def draw_latest_news(self) -> None:
        """Write as many whole sentences about the last move as fit the message line."""
        if self.inputs.caption:
            return
        # This split only chooses where to stop. Nothing is read from the sentences.
        line, sentences = self.layout.message, re.split(r"(?<=[.!]) ", " ".join(self.inputs.latest))
        tries = self.quiet_prose([" ".join(sentences[:count]) for count in range(len(sentences), 0, -1)])
        self.say(next((text for text in tries if len(wrapped(text, line.width)) <= line.height), tries[-1]))


def key_of(place: str) -> str:
    """Return the key that chooses a place."""
    return HARBOR_KEY if place == HARBOR else place.lower()
