"""Which moves are too much alike to be worth comparing."""

from deepblue.games.deep_blue.engine.moves import Move, Rush, Sail, unpaid
from deepblue.games.deep_blue.engine.view import View


def are_alike(view: View, one: Move, other: Move) -> bool:
    """Return whether two moves share a destination or a rushing boat, or differ only in the payment."""
    match one, other:
        case Sail(to=ends), Sail(to=other_ends):
            return any(end and end in other_ends for end in ends)
        case Rush(seat, numbers), Rush(_, other_numbers):
            boats = view.players[seat].boats
            return any(boats[n] == boats[other_n] for n in numbers for other_n in other_numbers)
    return unpaid(one) == unpaid(other)
