"""One card, drawn with as much as its size allows: a title, its words, an emblem and a portrait."""

from functools import lru_cache
from typing import NamedTuple

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.cards import Card
from deepblue.games.deep_blue.engine.needs import ANY, SAME
from deepblue.games.deep_blue.engine.pieces import TOKEN, Components
from deepblue.tui.deep_blue.chart.card_words import automatic_wordings, card_lines, card_named
from deepblue.tui.deep_blue.glyphs import card_color
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.palette import BAR, DARK, FAINT, GOLD, PANEL, ROW, SAND, TEXT, blend
from deepblue.tui.kit.sprites import sprite

PORTRAIT_SIZE, EMBLEM_SIZE, WORDS_SIZE = (20, 13), (12, 8), (10, 4)  # the least for each kind of face
EMBLEM_BESIDE_SIZE = (26, 4)
TOKEN_COLOR = "#6b5a26"
# Cards that have pictures although another card does the same job.
OWN_ART = {"boatswain": "deckhand", TOKEN: TOKEN}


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
    canvas.paste(
        _face(card_named(components, display.name), display, rect.width, rect.height), rect.x, rect.y
    )


@lru_cache(maxsize=96)
def _face(card: Card, display: CardDisplay, columns: int, rows: int) -> Canvas:
    face = Canvas(columns, rows)
    color = TOKEN_COLOR if display.name == TOKEN else card_color(card)
    art = art_for(display.name, card)

    def holds(size: tuple[int, int]) -> bool:
        return columns >= size[0] and rows >= size[1]

    if holds(PORTRAIT_SIZE):
        _draw_portrait_face(face, card, display, color, art)
    elif holds(EMBLEM_SIZE):
        face.fill(face.area, blend(color, PANEL, 0.5))
        _draw_title(face, face.area.row(0), display, color, centered=True)
        sprite("crew", art).draw(face, face.area.row(1, 4))
        _draw_words(face, face.area.below(5), _lines(card, display, columns, rows - 5), centered=True)
    elif holds(EMBLEM_BESIDE_SIZE) and display.price:
        face.fill(face.area, blend(color, PANEL, 0.5))
        sprite("crew", art).draw(face, face.area.columns(0, 9))
        text = face.area.columns(9)
        _draw_title(face, text.row(0), display, color)
        _draw_words(face, text.below(1), _lines(card, display, text.width, rows - 1))
    else:
        face.fill(face.area, ROW if display.lit else BAR)
        _draw_title(face, face.area.row(0), display, color)
        _draw_words(face, face.area.below(1), _lines(card, display, columns, rows - 1) if rows > 1 else ())
    if display.dim:
        face.recolor(
            face.area, lambda cell: (cell[0], _dimmed(cell[0], cell[1]), blend(cell[2], PANEL, 0.6), False)
        )
    return face


def _lines(card: Card, display: CardDisplay, columns: int, rows: int, ruled: bool = False) -> tuple[str, ...]:
    """Return a card's uses, and then what it does by itself: on a spare line, or else as a sign."""
    lines = card_lines(card, columns, rows, ruled)
    if not (automatic := automatic_wordings(card, in_market=bool(display.price))):
        return lines
    if len(lines) < rows:
        return (*lines, f"[quiet]{first_that_fits(automatic, columns)}")
    sign = automatic[-1]
    *first, last = card_lines(card, columns, rows, ruled, spare=width(sign) + 1)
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
    lines = _lines(card, display, words.width, words.height, ruled=True)
    _draw_words(face, words.below((words.height - len(lines)) // 2), lines, centered=True)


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


def _draw_words(face: Canvas, room: Rect, lines: tuple[str, ...], centered: bool = False) -> None:
    for number, line in enumerate(lines):
        face.write(room.row(number), line, "center" if centered else "left")
