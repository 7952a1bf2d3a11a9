"""What is at stake in a dive, compiled from its cards, spots and scenario."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from deepblue.core.piles import Pile, replaced
from deepblue.engine.cards import Need, Scoring
from deepblue.engine.gems import DANGERS, EITHER, GEMS
from deepblue.engine.pieces import Components, Scenario
from deepblue.engine.scoring import gem_value, payout
from deepblue.engine.state import Boats, Dive, State, spots_held
from deepblue.engine.view import View

MOST_GEMS = 60  # in any bag

Costs = Mapping[str, float]  # the VP that each card is worth for as long as it stays in hand


class Prize(NamedTuple):
    """What a card can score."""

    need: Need
    vp: tuple[float, ...]  # by the gems beyond its need. The last holds for any more
    is_played: bool = False


class Guard(NamedTuple):
    """One way to stay down through a black or blue gem: a warning, a spot or a card."""

    kind: str  # black, blue or either
    cost: float = 0
    prize: Prize | None = None  # what the same card can score instead


class Diver(NamedTuple):
    """A player who is still down."""

    gem_vp: tuple[int, ...]  # in the order of GEMS
    guards: tuple[Guard, ...]
    prizes: tuple[Prize, ...] = ()
    bonus: int = 0  # that surfacing would lose
    scores_first: bool = True  # plays the cards that the board already meets before the next draw

    def survives(self, black: int, blue: int) -> bool:
        """Return whether the diver, always defending, is still down after so many more of each gem."""
        kinds = [guard.kind for guard in self.guards]
        return max(0, black - kinds.count("black")) + max(0, blue - kinds.count("blue")) <= kinds.count(
            EITHER
        )


class Stakes(NamedTuple):
    """A dive at a point where no hazard is waiting for an answer."""

    bag: Pile
    board: Pile
    gems_per_draw: int
    divers: tuple[Diver | None, ...]  # for each seat; None if it is not down
    safe: tuple[int, ...] = (0,)  # each seat's VP that no further gem can change
    leader: int = 0
    must_draw: bool = True

    @property
    def can_draw(self) -> bool:
        return bool(self.bag) and self.divers[self.leader] is not None

    def drawing_at_once(self) -> "Stakes":
        """Return the stakes of a leader who draws now, without first playing any card that can score."""
        leader = self.divers[self.leader]
        assert leader
        divers = replaced(self.divers, self.leader, leader._replace(scores_first=False))
        return self._replace(divers=divers, must_draw=True)

    def danger(self, seat: int | None = None) -> Fraction:
        """Return the chance that the next draw forces a diver up. The default is the leader."""
        diver = self.divers[self.leader if seat is None else seat]
        assert diver
        blacks, blues = map(self.bag.count, DANGERS)
        size, treasures = min(self.gems_per_draw, len(self.bag)), len(self.bag) - blacks - blues
        fatal = [
            comb(blacks, black) * comb(blues, blue) * comb(treasures, size - black - blue)
            for black in range(size + 1)
            for blue in range(size + 1 - black)
            if not diver.survives(black, blue)
        ]
        return Fraction(sum(fatal), comb(len(self.bag), size))


def stakes_of(state: State, dive: Dive, costs: Sequence[Costs] | None = None) -> Stakes:
    """Compile a dive for every seat. With `costs`, each seat is charged for the cards that it plays."""
    seats = [
        _seat(state.components, dive, seat, player.boats, player.hand, costs[seat] if costs else {})
        for seat, player in enumerate(state.players)
    ]
    divers, safe = zip(*seats, strict=True)
    board, per_draw = tuple(sorted(dive.gems)), dive.scenario.gems_per_draw
    return Stakes(state.bag, board, per_draw, divers, safe, dive.leader, not dive.drawn)


def leader_stakes(view: View, dive: Dive) -> Stakes:
    """Compile a dive for its leader alone, counting only the cards that `view` is sure of."""
    boats, (hand, _) = view.players[dive.leader].boats, view.known_cards(dive.leader)
    diver, safe = _seat(view.components, dive, dive.leader, boats, hand, {})
    return Stakes(view.bag, tuple(sorted(dive.gems)), dive.scenario.gems_per_draw, (diver,), (safe,))


def diver_with(
    components: Components,
    scenario: Scenario,
    board: Pile,
    spots: Pile = (),
    hand: Pile = (),
    costs: Costs | None = None,
) -> Diver:
    """Compile a diver who holds these spots and cards, and has come through the hazards on the board."""
    warnings = [kind for kind in DANGERS for _ in range(scenario.warnings(kind) - board.count(kind))]
    guards = [Guard(kind) for kind in (*warnings, *spots) if kind in (*DANGERS, EITHER)]
    prizes = []
    for name in hand:
        card, cost = components.cards[name], costs.get(name, 0) if costs else 0
        prize = prize_of(card.scoring, scenario.card_bonus - cost) if card.scoring else None
        if card.defense:
            guards.append(Guard(card.defense.kind, cost, prize))
        elif prize:
            prizes.append(prize)
    gem_vp = tuple([gem_value(components, scenario, gem, spots) for gem in GEMS])
    return Diver(gem_vp, tuple(guards), tuple(prizes))


@lru_cache(maxsize=1024)
def prize_of(scoring: Scoring, extra: float) -> Prize:
    """Compile a scoring effect, with `extra` VP added to what it pays."""
    surpluses = range(MOST_GEMS if scoring.grows else 1)
    return Prize(scoring.need, tuple([max(0, scoring.vp_at(surplus) + extra) for surplus in surpluses]))


def _seat(
    components: Components, dive: Dive, seat: int, boats: Boats, hand: Pile, costs: Costs
) -> tuple[Diver | None, int]:
    paid = payout(components, dive, seat, boats)
    if seat not in dive.divers:
        return None, paid.total
    diver = diver_with(components, dive.scenario, dive.gems, spots_held(boats, dive.site), hand, costs)
    safe, prizes = paid.safe, diver.prizes
    for name, vp in paid.cards:
        if (scoring := components.cards[name].scoring) and scoring.grows:
            safe -= vp
            prizes += (prize_of(scoring, dive.scenario.card_bonus)._replace(is_played=True),)
    return diver._replace(prizes=prizes, bonus=paid.bonus_at_risk, scores_first=dive.drawn > 0), safe
