"""What the expert cares about, and how much. tests/benchmarks/tune.py sets these by self-play."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Each turns something into VP, so that unlike moves can be compared."""

    # Cards in hand
    ready: float = 0.86  # a VP that they would score in a usual dive
    alert: float = 0.58  # the same, for each dive that a rival may start within reach
    cash: float = 0.1  # a dollar, for each dive left
    propeller: float = 0.8
    token: float = 0.66
    # Cards hired, for each dive left
    scorer: float = 0.35  # a VP that the card would score in a usual dive
    defender: float = 0.41  # a VP that it would save
    income: float = 0.1  # a dollar
    mobility: float = 0.088  # a propeller
    crowding: float = 0.27  # how much less, once one Rest cannot bring everyone back
    # Boats
    best_site: float = 0.14  # a VP of the better dive that they could lead
    other_site: float = 0.17
    soon: float = 0.26  # the chance that a rival on a tile dives there
    later: float = 0.056  # the same for any tile
    explore: float = 0.66  # a face-down tile, against the average of those that it could be
    fare: float = 1.1  # the turn that sailing takes
    # Dives
    lead: float = 0.79  # a VP of a dive led now
    contest: float = 0.2  # the same again, if a rival would otherwise lead it
    lead_cards: float = 0.5  # a card's VP against a gem's: the card could score elsewhere
    patience: float = 1.4  # the tile that a dive uses up
    rush: float = 0.78  # a VP of a dive joined
    rivalry: float = 0.65  # a VP for every rival, when choosing a dive
    spite: float = 0.49  # the same, when choosing to draw
    ending: float = 5.1  # ending the game when well ahead
