"""The bots that bend the expert's judgment: `skilled` by a person's faults, and each captain by their tastes.

It shares the expert's judgment, but often takes the second- or third-best move when the call is close. In
a dive it watches only its own gems, and its nerve comes and goes.
"""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from random import Random
from typing import Any, NamedTuple

from deepblue.adviser.evaluator import trained
from deepblue.adviser.guess import likely_state
from deepblue.adviser.search import (
    QUICK,
    Effort,
    Search,
    WeighedMove,
    candidates,
    in_contention,
    usual_answer,
    with_payments,
)
from deepblue.adviser.stakes import leader_stakes
from deepblue.engine import moves as m
from deepblue.engine.collect import clear_dive, ends_the_game
from deepblue.engine.moves import Move, PaidMove
from deepblue.engine.rush import in_reach, scenario_at
from deepblue.engine.state import Boats, Phase
from deepblue.engine.view import View
from deepblue.game import casual

APPEAL_OF_A_DIVE = 50  # a usual dive, on the scale of `casual.appeal`

SHORTLIST = 4  # moves that it takes seriously
MISJUDGMENT = 0.08  # the most by which it overrates a move's chance of winning


class Style(NamedTuple):
    """A captain's way of playing. Each taste is the usual dives that it would give up for such a move."""

    risk: float = 0  # a draw that could force it up
    joining: float = 0  # a rush into a rival's dive
    hiring: float = 0  # and half as much for a Rest that brings cash back
    cities: float = 0  # sailing to a Sunken City or leading a dive there, and against leading any other
    solitude: float = 0  # leading a dive that no rival can reach, and against mooring or diving in company
    poaching: float = 0  # each tile that it sails to where a rival is moored

    shortlist: int | None = None  # it weighs only so many moves, picked by rules of thumb
    effort: Effort = QUICK
    solves_dives: bool = False  # or else, under water, it watches only its own gems
    noise: float = 0  # the most usual dives by which it overrates a move

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> "Style":
        style = cls(**table)
        return style._replace(effort=Effort(*style.effort))

    def choose(self, view: View, seat: int, legal: Sequence[m.Move], rng: Random) -> m.Move | None:
        """Return the move that this captain likes best."""
        if not legal:
            return None
        state = likely_state(view)
        moves = candidates(state, legal)
        is_under_water = view.phase in (Phase.DRAW, Phase.HAZARD)
        if self.shortlist == 1 or (is_under_water and not self.solves_dives):
            return self._by_rules_of_thumb(view, moves, 1, rng)[0]
        if len(moves) == 1 and not isinstance(moves[0], PaidMove):
            return moves[0]
        search = Search(trained(state), state, self.effort)
        if self.shortlist:
            moves = self._by_rules_of_thumb(view, moves, self.shortlist, rng)
            options = [search.weigh(with_payments(state, move)[0]) for move in moves]
        else:
            options = search.options(moves)
        return self._favorite(view, search, options, rng)

    def _by_rules_of_thumb(self, view: View, moves: Sequence[m.Move], most: int, rng: Random) -> list[m.Move]:
        """List the moves that appeal most at a glance."""

        def appeal(move: m.Move) -> float:
            return casual.appeal(view, move) + APPEAL_OF_A_DIVE * self._taste(view, move) + rng.random()

        return nlargest(most, moves, key=appeal)

    def _favorite(self, view: View, search: Search, options: Sequence[WeighedMove], rng: Random) -> m.Move:
        """Return the best move once tastes and noise are added. The last dive has neither."""
        state = search.state
        if state.dive and ends_the_game(state, state.dive.tile):
            return max(options, key=lambda option: option.merit).move
        estimate = search.evaluator.estimate(clear_dive(state, state.dive) if state.dive else state)
        log_odds_of_a_dive = estimate.certainty[options[0].move.seat] * estimate.features.unit

        def liking(option: WeighedMove) -> tuple[float, float]:
            log_odds, lead = option.merit
            bias = self._taste(view, option.move) + self.noise * rng.random()
            return log_odds + bias * log_odds_of_a_dive, lead

        return max(options, key=liking).move

    def _taste(self, view: View, move: m.Move) -> float:
        """Return how much more this captain likes a move than it deserves, in usual dives."""
        dive = view.dive
        match move:
            case m.Draw() if dive and self.risk:
                return self.risk if leader_stakes(view, dive).danger() else 0
            case m.Rush() if dive and move.seat not in dive.divers:
                return self.joining
            case m.Hire():
                return self.hiring
            case m.Rest(seat) if self.hiring:
                cards = view.components.cards
                return self.hiring / 2 * any(cards[name].gives("cash") for name in view.secrets[seat].resting)
            case m.Sail(seat, to) if self.cities or self.poaching or self.solitude:
                to_a_city = any(_is_city(view, place) for place in to if place)
                to_rivals = sum(place in view.tiles and _has_rival(view, seat, place) for place in set(to))
                return self.cities * to_a_city + (self.poaching - self.solitude) * to_rivals
            case m.Lead(seat, site):
                is_alone = not _has_rival(view, seat, site) and not _rival_can_rush(view, seat, site)
                return self.cities * _sign(_is_city(view, site)) + self.solitude * _sign(is_alone)
        return 0


def _sign(is_liked: bool) -> int:
    return 1 if is_liked else -1


def _is_city(view: View, place: str) -> bool:
    return bool((tile := view.tile(place)) and tile.city)


def _has_rival(view: View, seat: int, place: str | None) -> bool:
    return any(boat.place == place for boats in _rival_fleets(view, seat) for boat in boats)


def _rival_can_rush(view: View, seat: int, site: str) -> bool:
    scenario = scenario_at(view.components.tiles[view.tiles[site]], view.scenario)
    return any(in_reach(view.components.chart, boats, site, scenario) for boats in _rival_fleets(view, seat))


def _rival_fleets(view: View, seat: int) -> list[Boats]:
    return [player.boats for other, player in enumerate(view.players) if other != seat]


def choose(view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    if len(legal) < 2 or view.phase is Phase.DRAW:
        return casual.choose(view, seat, legal, rng)
    if view.phase is Phase.HAZARD:
        return usual_answer(legal)
    state = likely_state(view)
    shortlist = Search(trained(state), state, QUICK).options(candidates(state, legal))[:SHORTLIST]
    ratings = {option.move: option.chance + MISJUDGMENT * rng.random() for option in shortlist}
    return max([option.move for option in in_contention(shortlist)], key=ratings.__getitem__)
