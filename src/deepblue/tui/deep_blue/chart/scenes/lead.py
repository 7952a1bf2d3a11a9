"""Choosing where to lead a dive."""

from functools import partial

from deepblue.core.english import titled, who
from deepblue.games.deep_blue.engine.moves import Lead
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage, key_of
from deepblue.tui.deep_blue.chart.plates import about_company
from deepblue.tui.deep_blue.chart.side_panels import draw_close_up
from deepblue.tui.kit.page import Page


def dive_sites(host: SceneHost) -> list[str]:
    """List where the player whose turn it is can lead a dive."""
    history = host.table.history
    return [move.site for move in history.legal([history.state.turn]) if isinstance(move, Lead)]


def undo_protects(host: SceneHost) -> bool:
    """Return whether a move without luck can be taken back at leisure. A bot or a lesson would answer it."""
    return len(host.table.people) == len(host.table.history.seats)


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
        if undo_protects(self.host) and not self.site:
            self.host.play(Lead(self.table.view.turn, site))
        else:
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
            label = f"At {site}" if self.sites[1:] else ""
            page.offer(
                key_of(site), partial(self._choose, site), label, at=places[site], area=area, about=about
            )
            if site == self.site:
                page.offer_click(area, dive, f"Click again to dive. {about}")
        page.offer("escape", self.host.show_next_scene, "Back")
        chart_page.say(prompt)
