"""What the expert cares about, and how much. tests/benchmarks/tune.py sets these by self-play."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Each turns something into VP, so that unlike moves can be compared."""

    # Cards in hand
    ready: float = 1.1  # a VP that they would score in a usual dive
    alert: float = 0.7  # the same, for each dive that a rival may start within reach
    cash: float = 0.18  # a dollar, for each dive left
    propeller: float = 0.71
    token: float = 0.35
    # Cards hired, for each dive left
    scorer: float = 0.22  # a VP that the card would score in a usual dive
    defender: float = 0.51  # a VP that it would save
    income: float = 0.14  # a dollar
    mobility: float = 0.11  # a propeller
    crowding: float = 0.25  # how much less, once one Rest cannot bring everyone back
    # Boats
    best_site: float = 0.11  # a VP of the better dive that they could lead
    other_site: float = 0.13
    soon: float = 0.16  # how likely a rival on a tile is to dive there
    later: float = 0.032  # the same for any tile
    explore: float = 1.4  # a face-down tile, against the average of those that it could be
    fare: float = 1.5  # the turn that sailing takes
    # Dives
    lead: float = 0.65  # a VP of a dive led now
    contest: float = 0.2  # the same again, if a rival would otherwise lead it
    lead_cards: float = 0.47  # a card's VP against a gem's: the card could score elsewhere
    patience: float = 2.2  # the tile that a dive uses up
    rush: float = 1.2  # a VP of a dive joined
    rivalry: float = 0.5  # a VP for every rival, when choosing a dive
    spite: float = 0.4  # the same, when choosing to draw
    ending: float = 10.0  # ending the game when well ahead; too rare to tune well, so set by judgment
