"""Past moves in the review's words: `core.rules.ReviewWords`."""

from collections.abc import Sequence

from deepblue.core.english import who
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.events import DiveEnded, Event
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.advice import phrase
from deepblue.games.deep_blue.words.descriptions import place_name

# The move played, the best move, and what to call that. The first row that fits is used.
HABITS = (
    (m.Draw | m.Stop, m.Score, "kept back a scoring card"),
    (m.Stop, m.Move, "stopped early"),
    (m.Draw, m.Move, "pushed your luck too far"),
    (m.Surface, m.Move, "surfaced too readily"),
    (m.Defend, m.Move, "spent a defense badly"),
    (m.Score, m.Move, "played a scoring card at the wrong time"),
    (m.Stay, m.Move, "passed up a rush"),
    (m.Rush, m.Move, "rushed a boat that was better left"),
    (m.Anchor, m.Move, "anchored on a weaker spot"),
    (m.Hire | m.Take, m.Hire | m.Take, "took the wrong crew card"),
    (m.Sail, m.Sail, "sailed to the wrong place"),
    (m.Lead, m.Lead, "dived at the wrong site"),
    (m.Lead, m.Move, "dived too soon"),
    (m.Move, m.Lead, "put off a good dive"),
    (m.Rest, m.Move, "rested too soon"),
    (m.Move, m.Rest, "put off a rest"),
    (m.Move, m.Hire | m.Refresh, "passed up a better hire"),
    (m.Move, m.Move, "went to the market when it was time to sail"),
)


def recount(before: View, move: m.Move) -> str:
    """Say what a player chose, and what was at stake, without how it turned out."""
    player = who(move.seat)
    if dive := before.dive:
        paid = payout(before.components, dive, move.seat, before.players[move.seat].boats)
        match move:
            case m.Draw():
                return f"{player} drew again with {paid.at_risk} VP at risk."
            case m.Stop():
                return f"{player} stopped the dive with {paid.total} VP."
            case m.Surface():
                return f"{player} surfaced with {paid.at_risk} VP at risk."
            case m.Stay() if move.seat not in dive.divers:
                return f"{player} stayed out of the dive at {dive.site}."
            case m.Stay():
                return f"{player} did not rush the other boat in."
    return f"{player} chose to {_briefly(before, move)}."


def alternative(before: View, played: m.Move, best: m.Move) -> str:
    """Return the better move as advice. Its payment is named only if nothing else differs."""
    return phrase(before, best) if m.unpaid(best) == m.unpaid(played) else _briefly(before, best)


def _briefly(before: View, move: m.Move) -> str:
    match move:
        case m.Stay():
            return "stay put"
        case m.Sail(_, (str(first), str(second))) if first == second:
            return f"sail both boats to {place_name(first)}"
        case m.Sail(_, (str(first), str(second))):
            return f"sail to {place_name(first)} and {place_name(second)}"
    return phrase(before, m.unpaid(move))


def habit(played: m.Move, best: m.Move) -> str:
    """Name a kind of fault by what its player did. The kinds are broad, so that like faults add up."""
    if played != best and m.unpaid(played) == m.unpaid(best):
        return "paid with the wrong cards"
    return next(name for did, better, name in HABITS if isinstance(played, did) and isinstance(best, better))


def dive_ended(before: View, events: Sequence[Event]) -> str | None:
    """Return "city" or "wreck" if these events end a dive at one."""
    for event in events:
        if isinstance(event, DiveEnded):
            return "city" if before.components.tiles[event.dive.tile].city else "wreck"
    return None
