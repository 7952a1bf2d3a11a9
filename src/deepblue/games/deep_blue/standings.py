"""The final ranking, and where each player's VP came from."""

from collections.abc import Iterable
from typing import NamedTuple

from deepblue.games.deep_blue.engine.collect import merit
from deepblue.games.deep_blue.engine.events import DiveEnded, Event
from deepblue.games.deep_blue.engine.state import State


class Standing(NamedTuple):
    """One player's place at the end. A starting position's VP are in the chest, but have no source."""

    seat: int
    place: int  # from 1; those who tie on VP and on crew share it
    chest: int
    from_gems: int
    from_cards: int
    from_bonuses: int
    best_dive: int


def final_standings(state: State, events: Iterable[Event]) -> list[Standing]:
    """Rank the players of a finished game, the winner first, given all of its events."""
    payouts = [payout for event in events if isinstance(event, DiveEnded) for payout in event.payouts]
    merits = [merit(player, player.chest) for player in state.players]
    standings = []
    for seat, own in enumerate(merits):
        paid = [payout for payout in payouts if payout.seat == seat]
        standings.append(
            Standing(
                seat,
                place=1 + sum(other > own for other in merits),
                chest=state.players[seat].chest,
                from_gems=sum(payout.from_gems for payout in paid),
                from_cards=sum(payout.from_cards for payout in paid),
                from_bonuses=sum(payout.bonus for payout in paid),
                best_dive=max((payout.total for payout in paid), default=0),
            )
        )
    return sorted(standings, key=lambda standing: standing.place)
