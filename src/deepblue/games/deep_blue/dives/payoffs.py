"""What a dive's leader can play for."""

from functools import partial

import numpy as np

from deepblue.games.deep_blue.dives.boards import Flags, Floats, Ints
from deepblue.games.deep_blue.dives.tree import Payoff, whole
from deepblue.games.deep_blue.engine.collect import merit
from deepblue.games.deep_blue.engine.state import State

A_HAIR = 1e-9  # of the chance of winning: what a VP is worth between choices that win equally often

# The VP of a leader who is the only seat in the stakes.
OWN_VP = Payoff(lambda vp: vp[0])
EXACT_VP = Payoff(lambda vp: whole(vp[0]).astype(object))


def lead_of(seat: int) -> Payoff:
    """Return the payoff of gaining the most VP on the average rival."""
    return Payoff(partial(lead, seat=seat))


def lead(vp: Floats, seat: int) -> Floats:
    """Return a seat's lead over its average rival."""
    return np.asarray((vp[seat] * len(vp) - vp.sum(0)) / (len(vp) - 1))


class LastDive:
    """The dive that ends the game, in which only winning counts."""

    def __init__(self, state: State) -> None:
        merits = [merit(player, 0) for player in state.players]
        self._chests = np.array([[player.chest] for player in state.players])
        self._tie_breaks = np.array([[sorted(merits).index(each)] for each in merits])

    def chances(self, vp: Floats) -> Floats:
        """Return each seat's share of the win, if the dive pays these VP."""
        ranks = self._ranks(vp)
        wins = ranks == ranks.max(0)
        return np.asarray(wins / wins.sum(0))

    def payoff(self, leader: int) -> Payoff:
        """Return the payoff of winning the game."""
        return Payoff(lambda vp: self.chances(vp)[leader] + A_HAIR * lead(vp, leader), self._best_if_up, 0.99)

    def _ranks(self, vp: Floats) -> Ints:
        return np.asarray((self._chests + whole(vp)) * len(vp) + self._tie_breaks + 1)

    def _best_if_up(self, kept: Floats, is_up: Flags) -> Ints:
        """A seat that is out of the dive can still win only if nobody is sure of more."""
        ranks = self._ranks(kept)
        return np.asarray(ranks * (is_up & (ranks == ranks.max(0))))
