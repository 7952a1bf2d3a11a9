"""Moves in a player's words, for hints."""

from deepblue.core.english import listed, titled
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.faces import cards_named, place_name


def phrase(view: View, move: m.Move) -> str:
    """Return a move as advice to its player, such as "hire the Doctor for $2"."""
    payment = move.payment if isinstance(move, m.Hire | m.Refresh | m.Sail) else None
    return f"{_action(view, move)}, paying with {cards_named(payment)}" if payment else _action(view, move)


def _action(view: View, move: m.Move) -> str:
    boats = view.players[move.seat].boats
    match move:
        case m.Hire(_, card):
            return f"hire the {titled(card)} for ${view.rules.prices[view.market.index(card)]}"
        case m.Refresh():
            return "refresh the market"
        case m.Take(_, card):
            return f"take the {titled(card)}"
        case m.Sail(_, to):
            return "sail " + listed(f"boat {n} to {place_name(end)}" for n, end in enumerate(to, 1) if end)
        case m.Anchor(_, spot):
            return "anchor in the center" if spot == CENTER else f"anchor on the {spot} spot"
        case m.Lead(_, site):
            return f"dive at {site}"
        case m.Rush(_, (number,)):
            return f"rush boat {number + 1} in from {place_name(boats[number].place)}"
        case m.Rush():
            return "rush both boats in"
        case m.Stay():
            return "stay where you are"
        case m.Defend(_, means, by_spot):
            return f"defend with the {means} spot" if by_spot else f"defend with the {titled(means)}"
        case m.Score(_, card):
            return f"score the {titled(card)}"
    return {m.Rest: "rest", m.Draw: "draw", m.Surface: "surface", m.Stop: "stop"}[type(move)]
