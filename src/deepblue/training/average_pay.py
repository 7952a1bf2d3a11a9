"""What a dive pays on average. Learning from this, and not from the bag's luck, takes far fewer games."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from deepblue.games.deep_blue.bots.expert.dive_tree import BLACK, BLUE
from deepblue.games.deep_blue.bots.expert.diver import divers_of, safe_pays
from deepblue.games.deep_blue.engine.needs import ANY, SAME
from deepblue.games.deep_blue.engine.pieces import GEMS
from deepblue.games.deep_blue.engine.scoring import card_value
from deepblue.games.deep_blue.engine.state import Dive, State
from deepblue.games.deep_blue.odds import survives
from deepblue.training.learner import Array

TRIALS = 24
HOPE = 0.5  # the share of a card's VP that the leader counts on when it is one gem short
ANY_GEM = 0.25  # each further gem of any color that a card lacks counts as this much of a colored one

Counts = NDArray[np.integer]  # the last axis is the color, in the order of GEMS


def average_pay(state: State, dive: Dive, rng: np.random.Generator) -> Array:
    """Estimate each seat's pay from a dive in which no gem has been drawn.

    It follows some trial dives side by side, and counts for each draw the mean of all that it could have
    brought. The leader draws while that gains on the average seat, at once or by bringing a card nearer.
    """
    stakes, seats = _Stakes(state, dive), len(state.players)
    drawn, scored = np.zeros((TRIALS, len(GEMS)), int), np.zeros((TRIALS, len(dive.divers)))
    total = stakes.gems(drawn).sum(0)
    while len(drawn):
        chances, after = _draws(stakes.bag, drawn, dive.scenario.gems_per_draw)
        was_down, is_down = stakes.down(drawn), stakes.down(after)
        cards, hopes = stakes.cards(after)
        pays = np.where(is_down, stakes.gems(after) + cards, scored[:, None])
        gain = was_down * (_mean(chances, pays) - stakes.gems(drawn) - scored)
        hoped = gain + _mean(chances, hopes * is_down * is_down[..., :1])
        goes_on = ~drawn.any(1) | _favors_leader(gain, seats) | _favors_leader(hoped, seats)
        total += gain[goes_on].sum(0)
        picks = np.arange(len(drawn)), (chances.cumsum(1) > rng.random((len(drawn), 1))).argmax(1)
        goes_on &= is_down[picks][:, 0] & (after[picks] < stakes.bag).any(1)
        drawn, scored = after[picks][goes_on], cards[picks][goes_on]
    average = np.array(safe_pays(state, dive), float)
    average[list(dive.divers)] += total / TRIALS
    return average


class _Stakes:
    """What any number of boards, given as the gems drawn, mean to each diver. The leader is the first."""

    def __init__(self, state: State, dive: Dive) -> None:
        divers = divers_of(state, dive)
        self.bag, self._board = (
            np.array([pile.count(gem) for gem in GEMS]) for pile in (state.bag, dive.gems)
        )
        self._values = np.array([diver.values for diver in divers], float).T
        self._down = np.array(
            [
                [
                    [survives(dive.scenario, dive.gems, diver.defenses, black, blue) for diver in divers]
                    for blue in range(self.bag[BLUE] + 1)
                ]
                for black in range(self.bag[BLACK] + 1)
            ]
        )
        owned = [(number, card) for number, diver in enumerate(divers) for card in diver.cards]
        needs = [card.scoring.need for _, card in owned if card.scoring]
        self._needs = np.array([(*GEMS, ANY, SAME).index(need.kind) for need in needs], int)
        self._counts = np.array([need.count for need in needs], int)
        self._effort = np.array([ANY_GEM if need.kind == ANY else 1 for need in needs])
        self._possible = self._progress(self.bag) >= self._counts
        self._vp = np.zeros((len(owned), len(divers)))
        for row, (number, card) in enumerate(owned):
            self._vp[row, number] = card_value(card, dive.scenario)

    def down(self, drawn: Counts) -> NDArray[np.bool_]:
        return self._down[drawn[..., BLACK], drawn[..., BLUE]]

    def gems(self, drawn: Counts) -> Array:
        return np.asarray((self._board + drawn) @ self._values)

    def cards(self, drawn: Counts) -> tuple[Array, Array]:
        """Return the VP of the cards that can be played, and the VP to hope for from the others."""
        missing = self._counts - self._progress(drawn)
        hopes = HOPE * ((missing > 0) & self._possible) / (1 + np.maximum(missing - 1, 0) * self._effort)
        return (missing <= 0) @ self._vp, hopes @ self._vp

    def _progress(self, drawn: Counts) -> Counts:
        board = self._board + drawn
        measures = [board, board.sum(-1, keepdims=True), board.max(-1, keepdims=True)]
        return np.concatenate(measures, -1)[..., self._needs]


def _draws(bag: Counts, drawn: Counts, size: int) -> tuple[Array, Counts]:
    """Return, for each trial and each draw that it could make next, the chance and the gems then drawn."""
    draws, left = _handfuls(min(size, int(bag.sum() - drawn[0].sum()))), (bag - drawn)[:, None]
    ways = np.ones((len(drawn), *draws.shape))
    for taken in range(draws.max()):
        ways *= np.where(draws > taken, (left - taken) / (taken + 1), 1)
    ways = ways.prod(-1)
    return ways / ways.sum(1, keepdims=True), np.minimum(bag, drawn[:, None] + draws)


@cache
def _handfuls(size: int) -> Counts:
    colors = range(len(GEMS))
    return np.array([[*map(gems.count, colors)] for gems in combinations_with_replacement(colors, size)])


def _mean(chances: Array, outcomes: Array) -> Array:
    return np.asarray((chances[:, None] @ outcomes)[:, 0])


def _favors_leader(gains: Array, seats: int) -> NDArray[np.bool_]:
    return np.asarray(gains[:, 0] >= gains.sum(1) / seats - 1e-6)
