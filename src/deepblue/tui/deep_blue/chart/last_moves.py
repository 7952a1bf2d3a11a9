"""Each player's latest turn, in a few words and as the wakes of their boats. All of it is public."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import counted, listed, titled, who
from deepblue.games.deep_blue.engine import events as e
from deepblue.games.deep_blue.engine.market import price_of
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.glyphs import letter_of


class BoatMove(NamedTuple):
    """One boat's part in a Sail."""

    boat: int
    start: str
    end: str


class LastMove(NamedTuple):
    """A player's latest turn."""

    wordings: Sequence[str]  # to follow the player's name, from the fullest to the shortest
    voyages: Sequence[BoatMove] = ()
    dived_at: str = ""
    cities: Sequence[str] = ()  # the sites where it found a Sunken City
    moves_since: int = 0  # how many moves have been made since its first


def last_moves(inputs: RenderInput) -> dict[int, LastMove]:
    """Return the latest turn of each seat that has had one, the most recent first."""
    found: dict[int, LastMove] = {}
    events: list[object] = []
    for moves_since, (before, step_events) in enumerate(inputs.past() if inputs.past else ()):
        events[:0] = step_events
        if move := _turn_of(before, events):
            found.setdefault(before.turn, move._replace(moves_since=moves_since))
            events = []
            if len(found) == len(before.players):
                break
    return found


def _turn_of(before: View, events: Sequence[object]) -> LastMove | None:
    """Sum up the turn that these events make, or return None if the first does not begin a turn."""
    match events[0]:
        case e.Hired(_, payment, card) if payment:
            price = price_of(before.rules, before.market, card)
            return LastMove([f"hired the {titled(card)} for ${price}", *_hiring_words(card)])
        case e.Refreshed():
            taken = next((event.card for event in events if isinstance(event, e.Hired)), None)
            if taken:
                return LastMove([f"refreshed the market and took the {titled(taken)}", *_hiring_words(taken)])
            return LastMove(["refreshed the market", "refreshed"])
        case e.Rested(_, 0):
            return LastMove(["rested"])
        case e.Rested(_, drawn):
            return LastMove([f"rested: {counted(drawn, 'card')} back", "rested"])
        case e.Sailed(seat, _, to):
            boats = before.players[seat].boats
            return _sailing(
                before, [BoatMove(n, boats[n].place, end) for n, end in enumerate(to) if end], events
            )
        case e.DiveBegan(dive):
            return LastMove(_diving_words(dive.site, dive.leader, events), dived_at=dive.site)
    return None


def _hiring_words(card: str) -> list[str]:
    return [f"hired {titled(card)}", f"got {titled(card)}", f"+{titled(card)}", "hired"]


def _sailing(before: View, voyages: Sequence[BoatMove], events: Sequence[object]) -> LastMove:
    legs = " ".join(dict.fromkeys(f"{letter_of(voyage.start)}→{letter_of(voyage.end)}" for voyage in voyages))
    ends = ",".join(dict.fromkeys(letter_of(voyage.end) for voyage in voyages))
    turned_up = [event for event in events if isinstance(event, e.TileTurnedUp)]
    cities = [site for site, tile in turned_up if before.components.tiles[tile].city]
    spots = [
        event.boat.spot for event in events if isinstance(event, e.Anchored) and event.boat.spot != CENTER
    ]
    wordings = [f"sailed {legs}", f"sailed to {ends}", f"sailed {ends}", "sailed"]
    if cities:
        wordings = [
            f"sailed {legs} and found a Sunken City",
            f"found a city at {cities[0]}",
            "found a city",
            "found ⚑",
        ]
    elif spots:
        taken = f"the {listed(spots)} {'spots' if spots[1:] else 'spot'}"
        wordings[:0] = [f"sailed {legs} and took {taken}", f"sailed {legs}, took {listed(spots)}"]
    return LastMove(wordings, voyages, cities=cities)


def _diving_words(site: str, leader: int, events: Sequence[object]) -> list[str]:
    ended = next((event for event in events if isinstance(event, e.DiveEnded)), None)
    if ended is None:
        return [f"is diving at {site}", f"dives at {site}"]
    takings = ", ".join(f"{who(payout.seat)} +{payout.total}" for payout in ended.payouts)
    own = sum(payout.total for payout in ended.payouts if payout.seat == leader)
    wordings = [f"dived at {site}: +{own} VP", f"dived at {site}"]
    return [f"dived at {site}: {takings} VP", *wordings] if ended.payouts[1:] else wordings
