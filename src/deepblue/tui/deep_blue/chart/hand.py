"""Cards laid out in rows, each as large as their number allows."""

from collections.abc import Sequence

from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.pieces import TOKEN, Components
from deepblue.games.deep_blue.words.descriptions import cards_named
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.card_faces import (
    EMBLEM_SIZE,
    PORTRAIT_SIZE,
    WORDS_SIZE,
    CardDisplay,
    draw_card,
)
from deepblue.tui.deep_blue.chart.card_words import about_card
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW

# The least size of each kind of face, and the most columns that it is worth.
FACES = ((PORTRAIT_SIZE, 22), (EMBLEM_SIZE, 18), (WORDS_SIZE, 20))
TITLE_ONLY = ((10, 1), 19)
MORE_WIDTH = 4
RESTING_WIDTH = 18


def in_order(components: Components, cards: Pile) -> list[str]:
    """List the kinds of card in a pile: plain crew, then scoring cards, then defenses."""
    faces = components.cards
    return sorted(distinct(cards), key=lambda name: (bool(faces[name].defense), bool(faces[name].scoring)))


def slots(room: Rect, displays: Sequence[CardDisplay]) -> list[Rect] | None:
    """Return a place for each card, with the largest faces that fit, or None if not even the words do."""
    return next((rects for face in FACES if (rects := _fit(room, displays, *face)) is not None), None)


def squeezed(room: Rect, displays: Sequence[CardDisplay]) -> list[Rect]:
    """Return `slots`, or else places for the titles alone, of as many cards as fit."""
    if (rects := slots(room, displays)) is not None:
        return rects
    return _fit(room, displays, *TITLE_ONLY) or squeezed(room, displays[:-1])


def _fit(room: Rect, displays: Sequence[CardDisplay], least: tuple[int, int], most: int) -> list[Rect] | None:
    """Lay cards out as wide as they can be, in the fewest rows. Only a long title makes one wider."""
    needs = [min(max(least[0], len(d.title) + (2 if d.key else 0)), most) for d in displays]
    for columns in range(most, least[0] - 1, -1):
        for row_count in range(1, room.height // least[1] + 1):
            across = max(-(-len(needs) // row_count), 1)
            rows = [needs[start : start + across] for start in range(0, len(needs), across)]
            widths = [[max(need, columns) for need in row] for row in rows]
            if all(sum(row) + len(row) - 1 <= room.width for row in widths):
                margin = 1 if all(sum(row) + len(row) <= room.width for row in widths) else 0
                return [
                    Rect(room.x + margin + sum(row[:n]) + n, room.y + y * least[1], wide, least[1])
                    for y, row in enumerate(widths)
                    for n, wide in enumerate(row)
                ]
    return None


def draw_cards(
    page: Page, rects: Sequence[Rect], components: Components, displays: Sequence[CardDisplay]
) -> None:
    """Draw each card in its rectangle, and explain it to the pointer."""
    for rect, display in zip(rects, displays, strict=False):
        draw_card(page, rect, components, display)
        page.explain(rect, about_card(components, display.name))
        page.mark("hand", rect)
        page.mark(f"card:{display.name}", rect)


def hand_displays(inputs: RenderInput, seat: int, fresh: Pile = ()) -> list[CardDisplay]:
    """List a seat's cards and then its tokens, with the `fresh` cards lit up."""
    view = inputs.view
    hand, tokens = view.secrets[seat].hand, view.players[seat].tokens
    displays = [
        CardDisplay(
            name, hand.count(name), mark=" held" if (seat, name) in inputs.held else "", lit=name in fresh
        )
        for name in in_order(view.components, hand)
    ]
    return [*displays, CardDisplay(TOKEN, tokens)] if tokens else displays


def draw_hand(page: Page, room: Rect, inputs: RenderInput, seat: int, fresh: Pile = ()) -> Rect | None:
    """Draw a seat's hand. If some cards do not fit, return the place of the stub that counts them."""
    components, displays = inputs.view.components, hand_displays(inputs, seat, fresh)
    if not displays:
        page.write(room.row(1), "[quiet]No cards in hand. Rest to get them back.", "center")
        return None
    if rects := slots(room, displays):
        draw_cards(page, rects, components, displays)
        _draw_resting(
            page, room.columns(max(rect.right for rect in rects) + 2), inputs.view.secrets[seat].resting
        )
        return None
    displays.sort(key=lambda display: not display.lit)
    shown = len(displays)
    while (rects := slots(room.columns(0, room.width - MORE_WIDTH - 1), displays[:shown])) is None:
        shown -= 1
    draw_cards(page, rects, components, displays)
    hidden = [display.name for display in displays[shown:] for _ in range(display.copies)]
    page.fill(stub := room.columns(room.width - MORE_WIDTH), ROW)
    page.paragraphs(
        stub.below(1), [f"[b]+{len(hidden)}", "more", "[key]Tab" if "tab" in page.choices else ""]
    )
    page.explain(stub, f"[key]Also in hand:[/] {cards_named(hidden)}.")
    return stub


def _draw_resting(page: Page, room: Rect, resting: Pile) -> None:
    if resting and room.width >= RESTING_WIDTH:
        page.paragraphs(
            room.inset(0, room.height // 8), ["[b][quiet]RESTING", f"[quiet]{cards_named(resting)}"]
        )
