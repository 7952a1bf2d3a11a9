"""Cards in rows, each with as much as its size allows: a title, its words, an emblem and a portrait."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from deepblue.core.english import titled, upper_first
from deepblue.core.piles import Pile, distinct
from deepblue.engine.cards import ANY, SAME, Card, Cash, Propellers, Span
from deepblue.engine.pieces import TOKEN, Components
from deepblue.engine.words import automatic_sentences, card_uses, cards_named
from deepblue.screens.glyphs import COLORS, GEM, SCORING_CARD, first_that_fits, write_lines
from deepblue.screens.scene import RenderInput
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import (
    BAR,
    DARK,
    FAINT,
    GOLD,
    MAROON,
    PANEL,
    ROW,
    SAND,
    SLATE,
    TEXT,
    blend,
    width,
)
from deepblue.terminal.page import Page
from deepblue.terminal.sprites import sprite

TOKEN_CARD = Card((Cash(1), Propellers(1)))
GLUE = "\xa0"  # a space that no line is broken at

PORTRAIT_SIZE, EMBLEM_SIZE, WORDS_SIZE = (20, 13), (12, 8), (10, 4)  # the least for each kind of face
EMBLEM_BESIDE_SIZE = (26, 4)
TOKEN_COLOR = "#6b5a26"
# Cards that have pictures although another card does the same job.
OWN_ART = {"boatswain": "deckhand", TOKEN: TOKEN}

# The least size of each kind of face, and the most columns that it is worth.
FACES = ((PORTRAIT_SIZE, 22), (EMBLEM_SIZE, 18), (WORDS_SIZE, 20))
TITLE_ONLY = ((10, 1), 19)
MORE_WIDTH = 4


class Brevity(IntEnum):
    """How much of a wording is left out. Each level leaves out what the one before it does, and more."""

    FULL = 0
    NO_GLYPH = 1
    NO_SMALL_WORDS = 2
    BARE = 3
    SIGNS = 4  # a gem's sign stands for its color


def about_card(components: Components, name: str, aside: str = "") -> str:
    """Return markup for the explaining line about a card or a token. `aside` follows its name."""
    if name == TOKEN:
        return f"[key]Token:[/] {card_uses(TOKEN_CARD)}. Once spent, it is gone for good."
    card = components.cards[name]
    return " ".join([f"[key]{titled(name)}{aside}:[/] {card_uses(card)}.", *automatic_sentences(card)])


def automatic_wordings(card: Card, in_market: bool) -> list[str]:
    """List markup for what a card does by itself, from "adds a red gem" down to a sign, or else nothing."""
    shorts = [effect.short() for effect in card.automatic_effects if in_market or not effect.MARKET_ONLY]
    if not shorts:
        return []
    levels = [brevity for brevity in Brevity if brevity < Brevity.SIGNS]
    words = [", ".join(_markup(spans, brevity) for spans in shorts).replace(GLUE, " ") for brevity in levels]
    gems = "".join(GEM[span.gem] for spans in shorts for span in spans if span.gem)
    return [*words, f"[quiet](+{gems})[/]"]


@lru_cache(maxsize=1024)
def card_lines(card: Card, columns: int, rows: int, spare: int = 0) -> tuple[str, ...]:
    """Return a card's wording as lines of markup, with `spare` columns after the last if it can."""
    lines: list[str] = []
    for brevity in Brevity:
        uses = [effect.short() for effect in card.uses]
        layouts = [_stacked(uses, brevity, columns)] if uses else []
        layouts.append(_wrap(_markup(card.short(), brevity), columns))
        for lines in layouts:
            if len(lines) <= rows and max(*map(width, lines), width(lines[-1]) + spare) <= columns:
                return tuple(lines)
    return (*lines[: rows - 1], "[quiet]and more") if len(lines) > rows > 1 else tuple(lines[:rows])


def _stacked(uses: Sequence[list[Span]], brevity: Brevity, columns: int) -> list[str]:
    """Return the lines with each use starting a new one."""
    first = [uses[0][0]._replace(text=upper_first(uses[0][0].text)), *uses[0][1:]]
    texts = [_markup(first, brevity), *(f"or {_markup(use, brevity)}" for use in uses[1:])]
    return [line for text in (*(f"{t}," for t in texts[:-1]), texts[-1]) for line in _wrap(text, columns)]


def _markup(spans: Sequence[Span], brevity: Brevity) -> str:
    """Return spans as markup in which each word carries its own style, so that it can break at a space."""
    parts = []
    for span in spans:
        text = span.tight if span.tight is not None and brevity >= Brevity.NO_SMALL_WORDS else span.text
        match span.role:
            case "vp":
                parts.append(_glued(f"[key]{text}[/]"))
            case "cash" | "propellers":
                parts.append(f"[b]{text}[/]")
            case "gem" if brevity is Brevity.FULL:
                parts.append(_glued(f"{GEM[span.gem]} {text}"))
            case "gem" if brevity is Brevity.SIGNS:
                parts.append(GEM[span.gem])
            case "gem" if span.gem in COLORS:
                parts.append(_glued(f"[{COLORS[span.gem]}]{text}[/]"))
            case "count":
                parts.append(_glued(text))
            case "spare" if brevity >= Brevity.BARE:
                pass
            case _:
                parts.append(text)
    return "".join(parts)


def _glued(markup: str) -> str:
    return markup.replace(" ", GLUE)


def _wrap(markup: str, columns: int) -> list[str]:
    lines: list[str] = []
    for glued in markup.split(" "):
        word = glued.replace(GLUE, " ")
        if lines and width(lines[-1]) + 1 + width(word) <= columns:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class CardDisplay(NamedTuple):
    """How one kind of card is shown."""

    name: str
    copies: int = 1
    key: str = ""
    mark: str = ""  # follows the name
    price: str = ""
    lit: bool = False
    dim: bool = False

    @property
    def title(self) -> str:
        """The card's top line as plain text, without its key and price."""
        copies = f" ×{self.copies}" if self.copies > 1 else ""
        return f"{titled(self.name)}{copies}{self.mark}"


def art_for(name: str, card: Card) -> str:
    """Return the name of a card's pictures, which go by what the card does."""
    if name in OWN_ART:
        return OWN_ART[name]
    cash, propellers = card.gives("cash"), card.gives("propellers")
    if card.defense:
        return "medic" if card.defense.covers("blue") else "harpooner"
    if card.scoring:
        return {
            "silver": "silversmith" if cash or propellers else "swimmer",
            "gold": "assayer" if cash else "goldsmith",
            "red": "jeweler",
            "green": "historian",
            "purple": "curator" if cash else "antiquarian",
            ANY: "reporter" if cash else "veteran",
            SAME: "collector",
        }.get(card.scoring.need.kind, "swimmer")
    if not cash:
        return "navigator" if propellers > 1 else "skipper"
    if not propellers:
        return "purser"
    if cash == propellers:
        return "deckhand"
    return "banker" if cash > propellers else "engineer"


def draw_card(canvas: Canvas, rect: Rect, components: Components, display: CardDisplay) -> None:
    """Draw a card that fills `rect`."""
    card = TOKEN_CARD if display.name == TOKEN else components.cards[display.name]
    canvas.paste(_face(card, display, rect.width, rect.height), rect.x, rect.y)


@lru_cache(maxsize=96)
def _face(card: Card, display: CardDisplay, columns: int, rows: int) -> Canvas:
    face = Canvas(columns, rows)
    color = _color(display.name, card)
    art = art_for(display.name, card)

    def holds(size: tuple[int, int]) -> bool:
        return columns >= size[0] and rows >= size[1]

    if holds(PORTRAIT_SIZE):
        _draw_portrait_face(face, card, display, color, art)
    elif holds(EMBLEM_SIZE):
        face.fill(face.area, blend(color, PANEL, 0.5))
        _draw_title(face, face.area.row(0), display, color, centered=True)
        sprite("crew", art).draw(face, face.area.row(1, 4))
        write_lines(face, face.area.below(5), _lines(card, display, columns, rows - 5), "center")
    elif holds(EMBLEM_BESIDE_SIZE) and display.price:
        face.fill(face.area, blend(color, PANEL, 0.5))
        sprite("crew", art).draw(face, face.area.columns(0, 9))
        text = face.area.columns(9)
        _draw_title(face, text.row(0), display, color)
        write_lines(face, text.below(1), _lines(card, display, text.width, rows - 1))
    else:
        face.fill(face.area, ROW if display.lit else BAR)
        _draw_title(face, face.area.row(0), display, color)
        write_lines(face, face.area.below(1), _lines(card, display, columns, rows - 1) if rows > 1 else ())
    if display.dim:
        face.recolor(
            face.area, lambda cell: (cell[0], _dimmed(cell[0], cell[1]), blend(cell[2], PANEL, 0.6), False)
        )
    return face


def _color(name: str, card: Card) -> str:
    """Return the color behind a card's name."""
    if name == TOKEN:
        return TOKEN_COLOR
    return SCORING_CARD if card.scoring else MAROON if card.defense else SLATE


def _lines(card: Card, display: CardDisplay, columns: int, rows: int) -> tuple[str, ...]:
    """Return a card's uses, and then what it does by itself: on a spare line, or else as a sign."""
    lines = card_lines(card, columns, rows)
    if not (automatic := automatic_wordings(card, in_market=bool(display.price))):
        return lines
    if len(lines) < rows:
        return (*lines, f"[quiet]{first_that_fits(automatic, columns)}")
    sign = automatic[-1]
    *first, last = card_lines(card, columns, rows, spare=width(sign) + 1)
    return (*first, first_that_fits([f"{last} {sign}", last], columns))


def _dimmed(letter: str, color: str) -> str:
    return blend(color, PANEL, 0.6) if letter in "█▀▄▐▌" else FAINT


def _draw_portrait_face(face: Canvas, card: Card, display: CardDisplay, color: str, art: str) -> None:
    area, frame = face.area, GOLD if display.lit else color
    face.put(0, 0, f"[{frame}]{'▄' * area.width}")
    face.put(0, area.height - 1, f"[{frame}]{'▀' * area.width}")
    face.fill(area.inset(0, 1), frame)
    _draw_title(face, area.row(1).inset(1), display, color, centered=not display.price)
    picture, words = area.row(2, 6).inset(1), area.row(8, area.height - 9).inset(1)
    face.fill(picture, blend(color, TEXT, 0.15))
    face.fill(words, BAR)
    if art == TOKEN:
        sprite("crew", art).draw(face, picture)
    else:
        both = picture.centered(18, 6)
        sprite("crew", f"{art}-portrait").draw(face, both.columns(0, 10))
        sprite("crew", art).draw(face, both.columns(11))
    lines = _lines(card, display, words.width, words.height)
    write_lines(face, words.below((words.height - len(lines)) // 2), lines, "center")


def _draw_title(face: Canvas, row: Rect, display: CardDisplay, color: str, centered: bool = False) -> None:
    face.fill(row, GOLD if display.lit else color)
    key = display.key and (f"{display.key} " if display.lit else f"[key]{display.key}[/] ")
    title = f"[b {DARK}]{key}{display.title}" if display.lit else f"[b]{key}{display.title}"
    if display.price:
        padded = f" {display.price} " if width(title) + len(display.price) + 2 <= row.width else display.price
        face.write_ends(row, title, f"[b {DARK} on {SAND}]{padded}")
    elif width(title) > row.width:  # a long name gives way to its count and its mark
        name = titled(display.name)
        ink = f"[b {DARK}]" if display.lit else "[b]"
        face.write_ends(row, f"{ink}{key}{name}", ink + display.title.removeprefix(name))
    else:
        face.write(row, title, "center" if centered else "left")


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
