"""What each diver has at stake in a dive, in the form that the looks ahead need."""

from typing import NamedTuple

from deepblue.core.piles import Pile
from deepblue.games.deep_blue.engine.cards import Card
from deepblue.games.deep_blue.engine.pieces import GEMS, Scenario
from deepblue.games.deep_blue.engine.scoring import card_value, gem_value, is_met, payout
from deepblue.games.deep_blue.engine.state import Dive, State, spots_held


class Diver(NamedTuple):
    """A player who is still down. A card that can defend or score counts as a defense."""

    seat: int
    at_risk: int  # the VP of the gems on the board
    values: tuple[int, ...]  # of each gem, in the order of GEMS
    cards: tuple[Card, ...]  # the scoring cards in hand
    defenses: Pile

    def scores(self, scenario: Scenario, board: Pile) -> int:
        """Return the VP of the cards that this board lets the diver play."""
        return sum([card_value(card, scenario) for card in self.cards if is_met(card, board)])


def divers_of(state: State, dive: Dive) -> tuple[Diver, ...]:
    """Return the divers who are still down, from the leader on."""
    components, divers = state.components, []
    for seat in dive.divers:
        player = state.players[seat]
        spots, hand = spots_held(player.boats, dive.site), [components.cards[name] for name in player.hand]
        divers.append(
            Diver(
                seat,
                payout(components, dive, seat, player.boats).from_gems,
                tuple([gem_value(components, dive.scenario, gem, spots) for gem in GEMS]),
                tuple([card for card in hand if card.scoring and not card.defense]),
                (*spots, *[card.defense.kind for card in hand if card.defense]),
            )
        )
    return tuple(divers)


def safe_pays(state: State, dive: Dive) -> list[int]:
    """Return the VP that no hazard can take from each seat: the bonus, and the cards already played."""
    players = enumerate(state.players)
    return [payout(state.components, dive, seat, player.boats).safe for seat, player in players]
