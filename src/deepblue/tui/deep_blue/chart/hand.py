"""Cards laid out in rows: tall when there is room, and down to one line each when there are many."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import titled
from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.pieces import TOKEN, Card, Components
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.layout import ChartLayout
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import BAR, DARK, FAINT, GOLD, PANEL, blend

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
    """List the kinds of card in a pile: plain crew, then scoring cards, then defenses."""
    return sorted(
        distinct(cards),
        key=lambda name: (bool(components.cards[name].defends), bool(components.cards[name].needs)),
    )


def slots(room: Rect, count: int) -> list[Rect]:
    """Return a place for each card, in the roomiest grid that holds them. If none does, it grows upward."""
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
    canvas: Canvas, rects: Sequence[Rect], components: Components, displays: Sequence[CardDisplay]
) -> None:
    """Draw each card in its rectangle, with as much detail as the height allows."""
    for rect, display in zip(rects, displays, strict=False):
        card = TOKEN_FACE if display.name == TOKEN else components.cards[display.name]
        canvas.fill(rect, BAR)
        canvas.fill(rect.row(0), GOLD if display.lit else glyphs.card_color(card))
        ink = f"[b {DARK}]" if display.lit else "[b]"
        key = display.key and (f"{display.key} " if display.lit else f"[key]{display.key}[/] ")
        end = (f"x{display.copies}" if display.copies > 1 else "") + display.mark
        gap = 1 if display.copies > 1 else 0
        name = titled(display.name)[: rect.width - width(key + end) - gap]
        canvas.write_ends(rect, f"{ink}{key}{name}", f"{ink}{end}")
        if rect.height == 2:
            canvas.write(rect.row(1), glyphs.face(card))
        elif rect.height > 2:
            uses = [line for use in glyphs.uses(card) for line in ("[faint]or[/]", use)][1:6]
            for row, use in enumerate(uses, 1 + (5 - len(uses)) // 2):
                canvas.write(rect.row(row), use, "center")
        if display.dim:
            canvas.recolor(rect, lambda cell: (cell[0], FAINT, blend(cell[2], PANEL, 0.6), False))


def draw_hand(canvas: Canvas, layout: ChartLayout, inputs: RenderInput, seat: int, fresh: Pile = ()) -> None:
    """Draw a seat's hand under its heading, with the `fresh` cards lit up."""
    view = inputs.view
    hand, resting, chest = view.secrets[seat]
    tokens = view.players[seat].tokens
    cash, propellers = view.funds(seat, "cash"), view.funds(seat, "propellers")
    power = f"[quiet]can pay[/] [b]${cash}[/] [quiet]or sail[/] [b]{propellers}»[/]"
    chest_and_rest = f"[quiet]resting[/] {len(resting)}  [quiet]chest[/] [key]★{chest} VP"
    canvas.write_ends(layout.heading, f"{inputs.styles.name(seat)}'s hand  {power}", chest_and_rest)
    displays = [
        CardDisplay(
            name, hand.count(name), mark=" held" if (seat, name) in inputs.held else "", lit=name in fresh
        )
        for name in in_order(view.components, hand)
    ]
    if tokens:
        displays.append(CardDisplay(TOKEN, tokens))
    draw_cards(canvas, slots(layout.hand, len(displays)), view.components, displays)
    if not displays:
        canvas.write(layout.hand.row(1), "[quiet]No cards in hand. Rest to get them back.", "center")
