"""Cards laid out in rows: tall when there is room, and down to one line each when there are many."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import titled
from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.pieces import TOKEN, Card, Components
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.layout import ChartLayout
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import BAR, DARK, FAINT, GOLD, PANEL, blend
from deepblue.tui.scene import RenderInput

TOKEN_FACE = Card(cash=1, propellers=1)


class CardDisplay(NamedTuple):
    """How one kind of card is shown."""

    name: str
    copies: int
    key: str = ""
    mark: str = ""
    lit: bool = False
    dim: bool = False


def in_order(components: Components, cards: Pile) -> list[str]:
    """Plain crew, then scoring cards, then defenses."""
    return sorted(
        distinct(cards),
        key=lambda name: (bool(components.cards[name].defends), bool(components.cards[name].needs)),
    )


def slots(room: Rect, count: int) -> list[Rect]:
    """The roomiest grid that holds them all. If none does, the last one grows upward."""
    tall = count <= (room.width + 1) // 14 * (room.height // 6)
    pitch = 14 if tall and count > (room.width + 1) // 16 else 16
    across = (room.width + 1) // pitch
    rows = -(-count // across)
    height = 6 if tall else 2 if 2 * rows <= room.height else 1
    top = min(room.y, room.bottom - rows * height)
    return [
        Rect(room.x + n % across * pitch, top + n // across * height, pitch - 1, height) for n in range(count)
    ]


def draw_cards(
    canvas: Canvas, rects: Sequence[Rect], components: Components, tabs: Sequence[CardDisplay]
) -> None:
    for rect, tab in zip(rects, tabs, strict=False):
        card = TOKEN_FACE if tab.name == TOKEN else components.cards[tab.name]
        canvas.fill(rect, BAR)
        canvas.fill(rect.row(0), GOLD if tab.lit else glyphs.band(card))
        ink = f"[b {DARK}]" if tab.lit else "[b]"
        key = tab.key and (f"{tab.key} " if tab.lit else f"[key]{tab.key}[/] ")
        end = (f"x{tab.copies}" if tab.copies > 1 else "") + tab.mark
        name = titled(tab.name)[: rect.width - width(key + end) - (tab.copies > 1)]
        canvas.between(rect, f"{ink}{key}{name}", f"{ink}{end}")
        if rect.height == 2:
            canvas.write(rect.row(1), glyphs.face(card))
        elif rect.height > 2:
            uses = "\n[faint]or[/]\n".join(glyphs.uses(card)).split("\n")[:5]
            for row, use in enumerate(uses, 1 + (5 - len(uses)) // 2):
                canvas.write(rect.row(row), use, "center")
        if tab.dim:
            canvas.recolor(rect, lambda cell: (cell[0], FAINT, blend(cell[2], PANEL, 0.6), False))


def purchasing_power(components: Components, hand: Pile, tokens: int) -> tuple[int, int]:
    return worth(components, hand, "cash") + tokens, worth(components, hand, "propellers") + tokens


def draw_hand(canvas: Canvas, layout: ChartLayout, inputs: RenderInput, seat: int, fresh: Pile = ()) -> None:
    """`fresh` cards are lit up."""
    view = inputs.view
    hand, resting, chest = view.secrets[seat]
    tokens = view.players[seat].tokens
    cash, propellers = purchasing_power(view.components, hand, tokens)
    power = f"[quiet]can pay[/] [b]${cash}[/] [quiet]or sail[/] [b]{propellers}»[/]"
    chest_and_rest = f"[quiet]resting[/] {len(resting)}  [quiet]chest[/] [key]★{chest} VP"
    canvas.between(layout.heading, f"{inputs.styles.name(seat)}'s hand  {power}", chest_and_rest)
    tabs = [
        CardDisplay(name, hand.count(name), mark=" held" * ((seat, name) in inputs.held), lit=name in fresh)
        for name in in_order(view.components, hand)
    ] + [CardDisplay(TOKEN, tokens)] * bool(tokens)
    draw_cards(canvas, slots(layout.hand, len(tabs)), view.components, tabs)
    if not tabs:
        canvas.write(layout.hand.row(1), "[quiet]No cards in hand. Rest to get them back.", "center")
