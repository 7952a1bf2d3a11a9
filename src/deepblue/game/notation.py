"""Reading and writing moves in the record's notation, such as `sail 1>A with deckhand`."""

from collections.abc import Sequence

from deepblue.core.english import nearest, one_of, unknown
from deepblue.core.errors import MalformedMove
from deepblue.core.piles import Pile
from deepblue.engine import moves as m
from deepblue.engine.events import Event, Paid
from deepblue.engine.gems import DANGERS, EITHER
from deepblue.engine.pieces import CENTER, HARBOR, TOKEN, Components
from deepblue.engine.state import State

FORMS = {
    "hire": "hire CARD [with CARD... token]",
    "refresh": "refresh [with CARD... token]",
    "take": "take CARD",
    "sail": "sail 1>PLACE 2>PLACE [with CARD... token]",
    "anchor": "anchor SPOT, or anchor center",
    "rest": "rest",
    "dive": "dive SITE",
    "rush": "rush 1, rush 2 or rush 1 2",
    "stay": "stay",
    "draw": "draw",
    "defend": "defend CARD, or defend spot KIND",
    "surface": "surface",
    "score": "score CARD",
    "stop": "stop",
}
# The moves that are a verb alone.
_BARE = {"rest": m.Rest, "stay": m.Stay, "draw": m.Draw, "surface": m.Surface, "stop": m.Stop}
_BARE_VERBS = {kind: verb for verb, kind in _BARE.items()}
_BOATS = ("1", "2")


def parse(state: State, seat: int, words: Sequence[str]) -> m.Move:
    """Return the move that these words name, or raise `MalformedMove`. It may still be illegal."""
    components, verb = state.components, one_of("move", words[0], FORMS)
    payment = None
    if verb in ("hire", "refresh", "sail") and "with" in words[:-1]:
        split = words.index("with")
        words, payment = words[:split], _payment(components, words[split + 1 :])
    match list(words):
        case [_] if verb in _BARE:
            return _BARE[verb](seat)
        case ["hire", card]:
            return m.Hire(seat, one_of("card", card, components.cards), payment)
        case ["refresh"]:
            return m.Refresh(seat, payment)
        case ["take", card]:
            return m.Take(seat, one_of("card", card, components.cards))
        case ["sail", *legs] if legs and all(leg[:2] in ("1>", "2>") for leg in legs):
            to = {leg[0]: place(components, leg[2:]) for leg in legs}
            if len(to) < len(legs):
                raise MalformedMove("Name each boat once, with the place where it ends.")
            return m.Sail(seat, tuple(to.get(boat) for boat in _BOATS), payment)
        case ["anchor", spot]:
            return m.Anchor(seat, one_of("spot", spot, (*spot_kinds(components), CENTER)))
        case ["dive", site]:
            return m.Lead(seat, place(components, site))
        case ["rush", *boats] if sorted(boats) in (["1"], ["2"], ["1", "2"]):
            return m.Rush(seat, tuple(sorted(map(_BOATS.index, boats))))
        case ["defend", "spot", spot]:
            return m.Defend(seat, one_of("spot", spot, spot_kinds(components)), by_spot=True)
        case ["defend", card] if card != "spot":
            return m.Defend(seat, one_of("card", card, components.cards))
        case ["score", card]:
            return m.Score(seat, one_of("card", card, components.cards))
    for word in words[1:]:
        if word not in ("with", "spot") and (close := nearest(word, ("with", "spot"), 0.7)):
            raise MalformedMove(unknown("word", word, [close]))
    raise MalformedMove(f"Write this move as: {FORMS[verb]}.")


def place(components: Components, word: str) -> str:
    """Return the place on the chart that a word names, or raise `MalformedMove`."""
    name = word.upper() if len(word) == 1 else word
    if name not in components.chart.places and len(word) <= 1:
        raise MalformedMove(f"There is no place {name!r} on the chart.")
    return one_of("place", name, (*components.chart.places[:-1], HARBOR))


def spot_kinds(components: Components) -> tuple[str, ...]:
    """List the kinds of scouting spot that this set can have."""
    return (*components.spot_vp, *DANGERS, EITHER)


def _payment(components: Components, words: Sequence[str]) -> Pile:
    return tuple(one_of("card", word, (*components.cards, TOKEN)) for word in words)


def write(move: m.Move, events: Sequence[Event] = ()) -> str:
    """Return a move in notation. Given its events, it also spells out the payment that was made."""
    paid = events[0].payment if events and isinstance(events[0], Paid) else ()
    return " ".join((_words(move), "with", *paid)) if paid else _words(move)


def _words(move: m.Move) -> str:
    match move:
        case m.Sail(_, to):
            return " ".join(["sail", *[f"{boat}>{end}" for boat, end in zip(_BOATS, to, strict=True) if end]])
        case m.Hire(_, card):
            return f"hire {card}"
        case m.Refresh():
            return "refresh"
        case m.Take(_, card):
            return f"take {card}"
        case m.Score(_, card):
            return f"score {card}"
        case m.Anchor(_, spot):
            return f"anchor {spot}"
        case m.Lead(_, site):
            return f"dive {site}"
        case m.Rush(_, boats):
            return " ".join(["rush", *[_BOATS[boat] for boat in boats]])
        case m.Defend(_, means, by_spot):
            return f"defend spot {means}" if by_spot else f"defend {means}"
    return _BARE_VERBS[type(move)]
