"""What each diver needs in order to win, once the last dive has been called. It takes only public facts."""

from typing import NamedTuple

from deepblue.games.deep_blue.engine.collect import merit, winners
from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.events import Payout
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View


class Goal(NamedTuple):
    """Where a player would finish if the dive stopped now."""

    total: int
    rival: int  # the best of the others
    short_by: int  # the VP to gain on the rival to win alone; 0 if there is no need
    wins: bool  # perhaps with others
    must_surface: tuple[int, ...]  # the divers who are ahead, but would not be without their VP at risk
    is_beaten: bool  # the player can gain no more, and somebody's safe VP are already too many


def goal_of(view: View, dive: Dive, seat: int) -> Goal:
    """Return how a player stands against the others, with ties settled as at the end."""
    players = view.players
    pays = [payout(view.components, dive, n, player.boats) for n, player in enumerate(players)]
    totals = [player.paid_out + pay.total for player, pay in zip(players, pays, strict=True)]
    merits = list(map(merit, players, totals))
    others = [n for n in range(len(players)) if n != seat]
    rival = max(others, key=merits.__getitem__)
    loses_a_tie = merit(players[seat], totals[rival]) <= merits[rival]
    ahead = [n for n in others if merits[n] > merits[seat]]

    def is_ahead_for_good(pay: Payout) -> bool:
        could_lose = pay.at_risk if dive.hazards or can_draw(dive, view.bag) else 0
        return merit(players[pay.seat], totals[pay.seat] - could_lose) > merits[seat]

    return Goal(
        total=totals[seat],
        rival=rival,
        short_by=max(0, totals[rival] - totals[seat] + loses_a_tie),
        wins=seat in winners(view, totals),
        must_surface=tuple(n for n in ahead if not is_ahead_for_good(pays[n])),
        is_beaten=seat not in dive.divers and any(is_ahead_for_good(pays[n]) for n in ahead),
    )
