"""What the expert cares about, and how much. tests/benchmarks/tune.py sets these by self-play."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Each turns something into VP, so that unlike moves can be compared."""

    # Cards in hand
    ready: float = 1.2  # a VP that they would score in a usual dive
    alert: float = 0.52  # the same, for each dive that a rival may start within reach
    cash: float = 0.14  # a dollar, for each dive left
    propeller: float = 0.88
    token: float = 0.6
    # Cards hired, for each dive left
    scorer: float = 0.32  # a VP that the card would score in a usual dive
    defender: float = 0.67  # a VP that it would save
    income: float = 0.12  # a dollar
    mobility: float = 0.099  # a propeller
    crowding: float = 0.25  # how much less, once one Rest cannot bring everyone back
    # Boats
    best_site: float = 0.12  # a VP of the better dive that they could lead
    other_site: float = 0.14
    soon: float = 0.23  # the chance that a rival on a tile dives there
    later: float = 0.036  # the same for any tile
    explore: float = 0.85  # a face-down tile, against the average of those that it could be
    fare: float = 0.95  # the turn that sailing takes
    # Dives
    lead: float = 0.6  # a VP of a dive led now
    contest: float = 0.26  # the same again, if a rival would otherwise lead it
    lead_cards: float = 0.38  # a card's VP against a gem's: the card could score elsewhere
    patience: float = 1.4  # the tile that a dive uses up
    rush: float = 0.85  # a VP of a dive joined
    rivalry: float = 0.52  # a VP for every rival, when choosing a dive
    spite: float = 0.44  # the same, when choosing to draw
    ending: float = 10.0  # ending the game when well ahead
