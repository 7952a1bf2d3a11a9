"""Giving: pick the tokens, and press Enter."""

from functools import partial

from deepblue.core.piles import Pile, distinct, plus
from deepblue.games.deep_sea_diving.engine.buddies import possible_gifts
from deepblue.games.deep_sea_diving.engine.moves import Give
from deepblue.games.deep_sea_diving.engine.pieces import is_air
from deepblue.games.deep_sea_diving.words.facts import SHARING, fact
from deepblue.games.deep_sea_diving.words.log import tokens_named
from deepblue.tui.deep_sea_diving.aliases import Scene, SceneHost
from deepblue.tui.deep_sea_diving.gear import columns
from deepblue.tui.deep_sea_diving.reef_page import draw_card, draw_reef_page
from deepblue.tui.kit.page import Page


def offer_giving(page: Page, scene: Scene) -> None:
    """Offer the key that starts a gift, or say why nobody can give."""
    state = scene.table.view
    pairs = [pair for pair in possible_gifts(state) if pair[0] in scene.table.people]
    if state.swam or state.is_caught(state.turn):  # most likely, it is the current diver who needs something
        pairs.sort(key=lambda pair: pair[1] != state.turn)
    nobody = None if pairs else "Only divers on the same space can give, and each to each only once a turn."
    page.offer("g", lambda: scene.host.show(GiveScene(scene.host, pairs)), "Give", why_not=nobody)


def _keys(tokens: tuple[str, ...]) -> dict[str, str]:
    """Return a key for each token: air goes by its number, and a tool by its first free letter."""
    keys: dict[str, str] = {}
    for token in tokens:
        letters = [token[-1]] if is_air(token) else filter(str.isalpha, token + "abcdefghijk")
        keys[token] = next(letter for letter in letters if letter not in (*keys.values(), "q", "z"))
    return keys


class GiveScene(Scene):
    """Picking the tokens that one diver gives another. The first of `pairs` is the giver and the taker."""

    topic = "giving"

    def __init__(self, host: SceneHost, pairs: list[tuple[int, int]]) -> None:
        super().__init__(host)
        self.pairs = pairs
        self.picked: Pile = ()
        self.last = ""

    def _pick(self, token: str, held: int) -> None:
        """Pick one more of a token, or put them all back if there are no more."""
        others = tuple(other for other in self.picked if other != token)
        self.picked, self.last = (
            plus(self.picked, [token]) if self.picked.count(token) < held else others,
            token,
        )

    def _switch(self) -> None:
        self.pairs, self.picked = [*self.pairs[1:], self.pairs[0]], ()

    def draw(self, page: Page) -> None:
        inputs, (giver, taker) = self.host.render_input(), self.pairs[0]
        state = inputs.view
        held, keys = (
            state.divers[giver].tokens,
            _keys(distinct(state.components.air + state.components.equipment)),
        )
        layout = draw_reef_page(page, inputs, picked={giver: self.picked})
        draw_card(page, layout, inputs, state.diver.at)
        empty = None if self.picked else "First pick something to give, by its key."
        page.offer(
            "enter",
            partial(self.host.play, Give(giver, taker, self.picked)),
            "Give",
            why_not=empty,
            primary=True,
        )
        for token, column in columns(state.components, layout.gear).items():
            if token in held:
                page.offer(
                    keys[token], partial(self._pick, token, held.count(token)), at=column.row(giver + 1)
                )
        what = (
            f"[b]{tokens_named(self.picked)}[/]"
            if self.picked
            else "[b]what?[/] Press a key again for one more."
        )
        choices = "  ".join(
            f"[key]{key}[/] {'air' if is_air(t) else t}" for t, key in keys.items() if t in held
        )
        about = (SHARING if is_air(self.last) else fact(self.last, ())) if self.last in self.picked else ""
        lines = [
            f"{inputs.styles.name(giver)} gives {inputs.styles.name(taker)} {what}",
            choices,
            f"[quiet]{about}",
        ]
        page.paragraphs(layout.prompt, lines)
        page.offer("tab", self._switch, "Other divers" if len(self.pairs) > 1 else "")
        page.offer("escape", self.host.show_next_scene, "Back")
