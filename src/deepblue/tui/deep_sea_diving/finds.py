"""Facing a danger, or a treasure that the diver has just landed on."""

from collections.abc import Iterator
from functools import partial

from deepblue.games.deep_sea_diving.engine.moves import Collect, Line, Move, Pass, Solve
from deepblue.games.deep_sea_diving.engine.pieces import LINE, air_in, is_air
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.outlook import nearest_helper
from deepblue.tui.deep_sea_diving.aliases import Scene, SceneHost
from deepblue.tui.deep_sea_diving.gear import token_name
from deepblue.tui.deep_sea_diving.looking import offer_common_keys
from deepblue.tui.deep_sea_diving.reef_page import ReefPage
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.key_bar import key_name
from deepblue.tui.kit.markup import literal, width
from deepblue.tui.kit.menu import MenuItem
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR

LETTERS = "abcdefhjkmnorsvxyABCDEFHJKMNORSVXY"  # without the keys that mean something else here


class FindScene(Scene):
    """Shows the card in the panel, with a button for each thing that the diver may do."""

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.topic = "dangers" if self.table.view.is_caught(self.table.view.turn) else "treasure"

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        rows = _draw_buttons(page, reef.panel, list(self._items(reef.state)))
        reef.draw_find(reef.panel.row(0, reef.panel.height - rows))
        if reef.trip:
            reef.draw_swimmer(reef.trip)
        seat, history = reef.state.turn, self.table.history
        for key, move in (("p", Pass(seat)), ("w", Pass(seat)), ("u", Line(seat))):
            page.offer(key, partial(self.host.play, move), why_not=history.refusal(move))
        offer_common_keys(page, self)
        reef.finish()

    def _items(self, state: State) -> Iterator[MenuItem]:
        legal = self.table.history.legal([state.turn])
        is_only_way = sum(isinstance(move, Solve) for move in legal) == 1
        used: list[str] = []
        for move in sorted(legal, key=lambda move: isinstance(move, Line)):
            wanted, label, bar_label = _wording(state, move, self.host)
            if isinstance(move, Solve) and is_only_way:
                wanted, label, bar_label = "enter", f"Use {label}", "Use it"
            used.append(next(key for key in (wanted, *LETTERS) if key and key not in used))
            yield MenuItem(used[-1], label, partial(self.host.play, move), bar_label=bar_label)


def _wording(state: State, move: Move, host: SceneHost) -> tuple[str, str, str]:
    """Return a move's best key if it has one, its label on the card, and any label on the key bar."""
    match move:
        case Solve(_, tokens):
            key = "".join(map(str, air_in(tokens)))
            return key, " and ".join(map(token_name, sorted(tokens, key=is_air))), ""
        case Collect():
            return "enter", "Raise it!", "Raise it"
        case Line(_, None):
            return "u", f"Up your {LINE}", "Up the line"
        case Line(_, int(starfish)):
            treasure = state.components.treasures[dict(state.treasures)[starfish]]
            return "", f"Borrow a line: -${treasure.value}", ""
    if not state.is_caught(state.turn):
        return "p", "Leave it", "Leave it"
    helper = nearest_helper(state)
    return "w", f"Wait for {host.styles.name(helper[0])}" if helper else "Wait", "Wait"


def _draw_buttons(page: Page, panel: Rect, items: list[MenuItem]) -> int:
    """Draw and offer buttons at the bottom of the panel, side by side if they fit. Return their rows."""
    rows: list[list[tuple[int, str, MenuItem]]] = []
    x = panel.width
    for item in items:
        face = f"[chosen] {literal(key_name(item.key))} [/] [b]{item.label}"
        if x + width(face) > panel.width:
            rows.append([])
            x = 1
        rows[-1].append((x, face, item))
        x += width(face) + 2
    pitch = 2 if panel.height > 30 and len(rows) < 4 else 1
    page.fill(tray := panel.row(-pitch * len(rows) - pitch + 1, pitch * len(rows) + pitch - 1), BAR)
    for number, row in enumerate(rows):
        for x, face, item in row:
            at = tray.row(pitch * number + pitch - 1).columns(x, min(width(face), panel.width - x))
            page.write(at, face)
            page.offer(item.key, item.action, item.bar_label, at=at, primary=True)
            page.glow_if_pointed_at(at)
    if unlabeled := [item.key for item in items if not item.bar_label]:
        page.label_keys(" ".join(unlabeled[:6]), "Use")
    page.mark("choices", tray)
    return tray.height
