"""The table of card effects: each one's keys in a component file, its kind, and how it is worded.

The file check, the rules pages, line mode and the cards on screen all come from `EFFECTS`. A new effect
takes a field of `engine.pieces.Card` for each key, an entry here, and its rule in the engine.
"""

from collections.abc import Callable, Mapping
from enum import IntFlag
from typing import Literal, NamedTuple

from deepblue.core.english import upper_first
from deepblue.games.deep_blue.engine.pay import amount
from deepblue.games.deep_blue.engine.pieces import ANY, DANGERS, GEMS, HAZARDS, SAME, Card
from deepblue.games.deep_blue.engine.scoring import need


class CardKind(IntFlag):
    """What a card is mainly for. It gives the card its color, and a hand is sorted by it."""

    PLAIN = 0
    SCORING = 1
    DEFENSE = 2


class Span(NamedTuple):
    """A piece of a card's wording, and what it stands for, so that a screen can style it."""

    text: str
    # A "spare" span is the last thing to go when space is tight.
    role: Literal["plain", "cash", "propellers", "vp", "count", "gem", "spare"] = "plain"
    gem: str = ""  # the color that a "gem" span is about
    tight: str | None = None  # what to write instead when space is tight


class Effect(NamedTuple):
    """One thing that a card can do. A card has it when the first of its keys is set."""

    keys: Mapping[str, range | tuple[str, ...]]  # each key, given all or none, and the values that it allows
    long: Callable[[Card], str]  # follows the card's name: "pays $2". If automatic, a whole sentence
    short: Callable[[Card], list[Span]]  # a few plain words for the card's face
    kind: CardKind = CardKind.PLAIN
    automatic: bool = False  # it happens by itself, and is not something that the card is played for
    market_only: bool = False  # starting crew cannot have it


def _hazard_words(danger: str) -> list[Span]:
    article = [Span("a ", tight="")] if HAZARDS[danger].startswith("a ") else []
    return [*article, Span(HAZARDS[danger].removeprefix("a "), "gem", danger)]


def _scoring_words(card: Card) -> list[Span]:
    noun, verb = ("gem", "is") if card.count == 1 else ("gems", "are")
    if card.needs in GEMS:
        gems = [
            Span(f"{card.count} ", "count"),
            Span(card.needs, "gem", card.needs),
            Span(f" {noun}", tight=""),
        ]
    elif card.needs == ANY:
        gems = [Span(f"{card.count} {noun}", "count")]
    else:
        gems = [Span(need(card), tight=f"{card.count} alike")]
    return [
        Span(f"{card.vp} VP", "vp"),
        Span(" if "),
        *gems,
        Span(f" {verb}", tight=""),
        Span(" drawn", "spare"),
    ]


# In the order in which a card lists them.
EFFECTS = (
    Effect(  # the rule is `pay` in engine/pay.py
        keys={"cash": range(10)},
        long=lambda card: f"pays {amount(card.cash, 'cash')}",
        short=lambda card: [Span("get "), Span(f"${card.cash}", "cash")],
    ),
    Effect(  # the rule is `pay` in engine/pay.py
        keys={"propellers": range(10)},
        long=lambda card: f"gives {amount(card.propellers, 'propellers')}",
        short=lambda card: [Span("sail "), Span(str(card.propellers), "propellers")],
    ),
    Effect(  # the rule is `defend` in engine/dive.py
        keys={"defends": DANGERS},
        long=lambda card: f"defends against a {card.defends} gem ({HAZARDS[str(card.defends)]})",
        short=lambda card: [Span("blocks "), *_hazard_words(str(card.defends))],
        kind=CardKind.DEFENSE,
    ),
    Effect(  # the rule is `score` in engine/scoring.py
        keys={"needs": (*GEMS, ANY, SAME), "count": range(21), "vp": range(31)},
        long=lambda card: f"scores {card.vp} VP once a dive has {need(card)}",
        short=_scoring_words,
        kind=CardKind.SCORING,
    ),
    Effect(  # the rule is `fill` in engine/market.py
        keys={"adds": GEMS},
        long=lambda card: f"When it turns up in the market, a {card.adds} gem goes into the bag.",
        short=lambda card: [Span("adds a "), Span(f"{card.adds} gem", "gem", str(card.adds))],
        automatic=True,
        market_only=True,
    ),
)


def effects_of(card: Card) -> list[Effect]:
    """List the effects that a card has."""
    return [effect for effect in EFFECTS if getattr(card, next(iter(effect.keys)))]


def uses_of(card: Card) -> list[Effect]:
    """List the effects that a card can be played for. Its player chooses one."""
    return [effect for effect in effects_of(card) if not effect.automatic]


def automatic_effects_of(card: Card) -> list[Effect]:
    """List the effects of a card that happen by themselves."""
    return [effect for effect in effects_of(card) if effect.automatic]


def kind_of(card: Card) -> CardKind:
    """Return a card's kind. As a sort key it gives plain crew, then scoring cards, then defenses."""
    kind = CardKind.PLAIN
    for effect in effects_of(card):
        kind |= effect.kind
    return kind


def short_wording(card: Card) -> list[Span]:
    """Return what a card is played for in a few words, such as "Sail 1, or 7 VP if 8 gems are drawn"."""
    spans: list[Span] = []
    for effect in uses_of(card):
        if spans:
            spans.append(Span(", or ", tight=" or "))
        spans += effect.short(card)
    first, *rest = spans or [Span("has no use in hand")]
    return [first._replace(text=upper_first(first.text)), *rest]


def plain_text(spans: list[Span]) -> str:
    """Join spans into text with no styles."""
    return "".join(span.text for span in spans)
