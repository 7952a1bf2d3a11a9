"""What a card does, in as many words as fit its face."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from deepblue.core.english import titled, upper_first
from deepblue.games.deep_blue.engine.cards import Card
from deepblue.games.deep_blue.engine.effects import Cash, Propellers
from deepblue.games.deep_blue.engine.pieces import TOKEN, Components
from deepblue.games.deep_blue.engine.spans import Span
from deepblue.games.deep_blue.words.descriptions import automatic_sentences, card_uses
from deepblue.tui.deep_blue.glyphs import COLORS, GEM
from deepblue.tui.kit.markup import width

TOKEN_CARD = Card((Cash(1), Propellers(1)))
GLUE = "\xa0"  # a space that no line is broken at


class Brevity(IntEnum):
    """How much of a wording is left out. Each level leaves out what the one before it does, and more."""

    FULL = 0
    NO_GLYPH = 1
    NO_SMALL_WORDS = 2
    BARE = 3
    SIGNS = 4  # a gem's sign stands for its color


def card_named(components: Components, name: str) -> Card:
    """Return a card of the set, or a token as if it were one."""
    return TOKEN_CARD if name == TOKEN else components.cards[name]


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
def card_lines(card: Card, columns: int, rows: int, ruled: bool = False, spare: int = 0) -> tuple[str, ...]:
    """Return a card's wording as lines of markup, with `spare` columns after the last if it can.

    If `ruled` and there is room, a rule parts its uses.
    """
    lines: list[str] = []
    for brevity in Brevity:
        uses = [effect.short() for effect in card.uses]
        layouts = [_ruled(uses, brevity, columns)] if ruled and uses else []
        layouts += [_stacked(uses, brevity, columns)] if uses else []
        layouts.append(_wrap(_markup(card.short(), brevity), columns))
        for lines in layouts:
            if len(lines) <= rows and max(*map(width, lines), width(lines[-1]) + spare) <= columns:
                return tuple(lines)
    return (*lines[: rows - 1], "[quiet]and more") if len(lines) > rows > 1 else tuple(lines[:rows])


def _ruled(uses: Sequence[list[Span]], brevity: Brevity, columns: int) -> list[str]:
    rule = "─" * (columns // 4)
    lines = []
    for use in uses:
        lines += [f"[faint]{rule} or {rule}", *_wrap(_markup(_capitalized(use), brevity), columns)]
    return lines[1:]


def _stacked(uses: Sequence[list[Span]], brevity: Brevity, columns: int) -> list[str]:
    """Return the lines with each use starting a new one."""
    texts = [_markup(_capitalized(uses[0]), brevity), *(f"or {_markup(use, brevity)}" for use in uses[1:])]
    return [line for text in (*(f"{t}," for t in texts[:-1]), texts[-1]) for line in _wrap(text, columns)]


def _capitalized(spans: list[Span]) -> list[Span]:
    return [spans[0]._replace(text=upper_first(spans[0].text)), *spans[1:]]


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
