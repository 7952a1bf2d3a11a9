"""Looking around without moving: at the team's gear, or at any space."""

from functools import partial

from deepblue.core.english import listed, who
from deepblue.games.deep_sea_diving.engine.pieces import SHIP
from deepblue.tui.deep_sea_diving.aliases import Scene, SceneHost
from deepblue.tui.deep_sea_diving.cards import draw_find
from deepblue.tui.deep_sea_diving.gear import draw_table, tokens_of
from deepblue.tui.deep_sea_diving.giving import offer_giving
from deepblue.tui.deep_sea_diving.reef_page import ReefPage, about_space
from deepblue.tui.kit.page import ARROWS, Page
from deepblue.tui.kit.palette import DARK, TEXT


def offer_common_keys(page: Page, scene: Scene) -> None:
    """Offer Give, Team and Inspect, and Dive again if anyone is staying aboard."""
    host = scene.host
    if staying := [seat for seat in host.table.repeating if seat != host.table.view.turn]:
        page.offer("d", partial(_dive_again, host, staying), "Dive again", about="Stop staying aboard.")
    offer_giving(page, scene)
    page.offer("t", lambda: host.show(TeamScene(host)), "Team", about="See who has what.")
    page.offer("i", lambda: host.show(InspectScene(host)), "Inspect", about="Look at any space.")


def _dive_again(host: SceneHost, seats: list[int]) -> None:
    host.table.repeating.clear()
    host.app.inform(f"{listed(map(who, seats))} may dive again next turn.")


class TeamScene(Scene):
    """Shows every diver's tools and air."""

    topic = "giving"

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        state = reef.state
        room, tokens = reef.panel.below(2).inset(1), tokens_of(state.components)
        page.write(reef.panel.inset(1), "[title]Who has what?")
        offer_giving(page, self, draw_table(page, room, state, reef.styles, tokens))
        page.paragraphs(room.below(len(tokens) + 2), [about_space(state, SHIP)])
        page.offer("escape", self.host.show_next_scene, "Back", primary=True)
        page.offer("t", self.host.show_next_scene)
        reef.draw_gallery()
        reef.finish()


class InspectScene(Scene):
    """Numbers the spaces, and explains the one that is chosen by its number, the arrows or a click."""

    topic = "board"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.space, self.typed = self.table.view.diver.at, ""

    def _choose(self, space: int, typed: str = "") -> None:
        self.typed = typed
        if space in self.table.view.components.board.steps:
            self.space = space

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        state, spaces = reef.state, reef.layout.spaces
        for space, rect in spaces.items():
            page.offer(f"space-{space}", partial(self._choose, space), at=rect)
            if space != SHIP:
                style, text = ("chosen", f"►{space}") if space == self.space else (f"{TEXT} on {DARK}", space)
                page.write(rect.row(-1), f"[{style}]{text:^{rect.width - 1 + reef.layout.size.gap}}")
        far = state.components.board.to_finish[self.space]
        where = f"Space {self.space}. Home is {far} away." if far else ""
        page.write(reef.panel.inset(1), "[title]Inspect")
        page.paragraphs(reef.panel.below(2).inset(1), [about_space(state, self.space), where])
        draw_find(page, reef.panel, state, reef.styles, self.space, where)
        for arrow in ARROWS:
            toward = page.choice_toward(arrow, f"space-{self.space}") or ""
            page.offer(arrow, page.choices[toward].action)
        for digit in "0123456789":
            longer = self.typed + digit
            typed = longer if len(longer) == 2 and int(longer) in spaces else digit
            page.offer(digit, partial(self._choose, int(typed), typed))
        page.label_keys("←→↑↓", "Look")
        page.label_keys("0-9", "Space")
        page.offer("escape", self.host.show_next_scene, "Back")
        reef.finish()
