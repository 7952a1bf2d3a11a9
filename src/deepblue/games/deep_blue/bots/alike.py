"""Which moves are too much alike to be worth comparing."""

from dataclasses import replace

from deepblue.games.deep_blue.engine.moves import Hire, Move, Refresh, Rush, Sail
from deepblue.games.deep_blue.engine.view import View


def unpaid(move: Move) -> Move:
    """Return a move without its payment."""
    return replace(move, payment=None) if isinstance(move, Hire | Refresh | Sail) else move


def are_alike(view: View, one: Move, other: Move) -> bool:
    """Return whether two moves share a destination, or differ only in a twin boat or the payment."""
    match one, other:
        case Sail(to=ends), Sail(to=other_ends):
            return any(end and end in other_ends for end in ends)
        case Rush(seat, numbers), Rush(_, other_numbers):
            boats = view.players[seat].boats
            return [boats[n] for n in numbers] == [boats[n] for n in other_numbers]
    return unpaid(one) == unpaid(other)
