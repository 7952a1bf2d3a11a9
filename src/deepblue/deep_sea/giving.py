"""What any diver can do between moves: look at the team's gear or a space, and give tokens to a buddy."""

from collections.abc import Mapping
from functools import partial

from deepblue.core.english import listed, who
from deepblue.core.piles import Pile, plus
from deepblue.deep_sea.engine import possible_gifts, together
from deepblue.deep_sea.panels import NAME_WIDTH, draw_find, draw_table, token_name, tokens_of
from deepblue.deep_sea.reef_page import ReefPage, about_space
from deepblue.deep_sea.scene import Scene, SceneHost
from deepblue.deep_sea.state import SHIP, Give, is_air
from deepblue.deep_sea.words import tokens_named
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import DARK, PANEL, QUIET, TEXT
from deepblue.terminal.page import ARROWS, Page

TAKEN_KEYS = "qz"  # Quit and Undo


def givers(scene: Scene) -> list[int]:
    """List the people who may give now, the likeliest first."""
    state = scene.table.view
    able = {giver for giver, _ in possible_gifts(state)}
    seats = [seat for seat in together(state) if seat in able and seat in scene.table.people]
    if state.faces_a_card:  # most likely, it is the current diver who needs something
        seats.sort(key=lambda seat: seat == state.turn)
    return seats


def offer_giving(page: Page, scene: Scene, cells: Mapping[tuple[int, str], Rect] | None = None) -> None:
    """Offer the key that starts a gift, and a click on any of the `cells` of the team's table."""
    host, seats = scene.host, givers(scene)
    nobody = None if seats else "To give, two divers must be on the same space."
    page.offer("g", lambda: host.show(GiveScene(host, seats[0])), "Give", why_not=nobody)
    for (seat, token), cell in (cells or {}).items():
        if seat in seats and token in scene.table.view.divers[seat].tokens:
            page.offer_click(cell, partial(host.show, GiveScene(host, seat, (token,))))
            page.glow_if_pointed_at(cell)


def _keys(tokens: tuple[str, ...]) -> dict[str, str]:
    """Return a key for each token: air goes by its number, and a tool by its first free letter."""
    keys: dict[str, str] = {}
    for token in tokens:
        letters = [token[-1]] if is_air(token) else filter(str.isalpha, token + "abcdefghijk")
        keys[token] = next(letter for letter in letters if letter not in (*keys.values(), *TAKEN_KEYS))
    return keys


def _step(seats: list[int], seat: int, step: int) -> int:
    return seats[(seats.index(seat) + step) % len(seats)]


class GiveScene(Scene):
    """Picking the tokens that one diver gives another."""

    topic = "giving"

    def __init__(self, host: SceneHost, giver: int, picked: Pile = ()) -> None:
        super().__init__(host)
        self.giver, self.picked = giver, picked
        self.taker = self._takers()[0]

    def _takers(self) -> list[int]:
        return [seat for seat in together(self.table.view) if seat != self.giver]

    def _choose_giver(self, seat: int) -> None:
        if seat != self.giver:
            self.giver, self.picked = seat, ()
        if seat == self.taker:
            self.taker = self._takers()[0]

    def _choose_taker(self, seat: int) -> None:
        self.taker = seat

    def _pick(self, seat: int, token: str) -> None:
        """Pick one more of a diver's token, or put them all back if there are no more."""
        self._choose_giver(seat)
        if self.picked.count(token) < self.table.view.divers[seat].tokens.count(token):
            self.picked = plus(self.picked, [token])
        else:
            self.picked = tuple(other for other in self.picked if other != token)

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        room = reef.banner(f"{who(self.giver)}, give what?", self.giver)
        empty = None if self.picked else "First pick something to give, by its key."
        give = partial(self.host.play, Give(self.giver, self.taker, self.picked))
        page.offer("enter", give, "Give", why_not=empty, primary=True)
        self._draw_divers(page, room)
        tokens = tokens_of(reef.state.components)
        self._draw_tokens(page, room.below(2), tokens)
        what = f"[b]{tokens_named(self.picked)}." if self.picked else "… [quiet]Press its key, or click it."
        names = f"{reef.styles.name(self.giver)} gives {reef.styles.name(self.taker)}"
        page.paragraphs(room.below(len(tokens) + 4), [f"{names} {what}"])
        page.offer("escape", self.host.show_next_scene, "Back")
        reef.finish()

    def _draw_divers(self, page: Page, room: Rect) -> None:
        """Draw and offer the choice of who gives, and to whom."""
        sources, takers, styles = givers(self), self._takers(), self.host.styles
        rows = (
            ("From", sources, self.giver, self._choose_giver),
            ("To", takers, self.taker, self._choose_taker),
        )
        for number, (label, seats, chosen, choose) in enumerate(rows):
            page.write(room.row(number), f"[b]{label}")
            for seat in seats:
                at = room.row(number).columns(4 + 5 * seat, 4)
                page.write(at, f"{'[key]►[/]' if seat == chosen else ' '}{styles.tag(seat)}")
                if seat != chosen:
                    page.recolor(at, lambda cell: (cell[0], QUIET, PANEL, False))
                page.offer_click(at, partial(choose, seat))
        next_giver = partial(self._choose_giver, _step(sources, self.giver, 1))
        page.offer("tab", next_giver, "From" if len(sources) > 1 else "")
        page.offer("left", partial(self._choose_taker, _step(takers, self.taker, -1)))
        page.offer("right", partial(self._choose_taker, _step(takers, self.taker, 1)))
        if len(takers) > 1:
            page.label_keys("←→", "To")

    def _draw_tokens(self, page: Page, room: Rect, tokens: tuple[str, ...]) -> None:
        state, sources = self.table.view, givers(self)
        cells = draw_table(page, room, state, self.host.styles, tokens)
        for token, key in _keys(tokens).items():
            name = cells[self.giver, token]._replace(x=room.x, width=NAME_WIDTH)
            is_held = token in state.divers[self.giver].tokens
            label = f"{token_name(token):<{NAME_WIDTH - 2}}"
            page.write(name, f"[key]{key}[/] {label}" if is_held else f"[faint]  {label}")
            lacking = None if is_held else f"{who(self.giver)} has no {token_name(token)}."
            page.offer(
                key, partial(self._pick, self.giver, token), at=name if is_held else None, why_not=lacking
            )
            if count := self.picked.count(token):
                page.write(cells[self.giver, token], f"[chosen]-{count} ", "center")
                page.write(cells[self.taker, token], f"[chosen]+{count} ", "center")
        for (seat, token), cell in cells.items():
            if seat in sources and token in state.divers[seat].tokens:
                page.offer_click(cell, partial(self._pick, seat, token))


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
