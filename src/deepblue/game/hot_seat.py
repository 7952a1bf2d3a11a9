"""How a game goes around one laptop: when a hand is up, and which moves make themselves."""

from collections.abc import Sequence

from deepblue.adviser.odds import hazard_chance
from deepblue.core.rules import HeldCards, HotSeatPolicy, Seats
from deepblue.engine.collect import ends_the_game
from deepblue.engine.dive import can_draw, defending_cards, defending_spots
from deepblue.engine.events import Event, Rested, Scored
from deepblue.engine.moves import Defend, Hire, Lead, Move, Refresh, Sail, Score, Stop, Surface
from deepblue.engine.rush import dive_moves
from deepblue.engine.scoring import is_met
from deepblue.engine.state import Dive, Phase, State
from deepblue.engine.turn import legal
from deepblue.engine.view import View, view
from deepblue.game.redeal import redeal


class DeepBlueHotSeat(HotSeatPolicy):
    """Deep Blue's policy: hands are secret on a turn, and a dive is played in the open."""

    SECRETS = True
    OPTIONS = ("open_hands", "memory", "odds", "hints", "open_scores", "coach", "skip_curtains")
    redeal = staticmethod(redeal)

    def needs_curtain(self, state: State) -> bool:
        """Return True except in a dive, which is played with the laptop in the middle."""
        return state.phase in (Phase.ACTION, Phase.TAKE, Phase.ANCHOR)

    def is_hand_known(self, state: State, seat: int) -> bool:
        player = state.players[seat]
        return player.memory.is_complete(len(player.hand))

    def keeps_hand_visible(self, state: State, events: Sequence[Event]) -> bool:
        match events:
            case [Rested(left=left)]:
                return left > 0  # its owner has to see what was drawn
            case [Scored()]:
                return True
        return state.phase in (Phase.TAKE, Phase.ANCHOR)

    def reveals_hand(self, move: Move) -> bool:
        return isinstance(move, Hire | Refresh | Sail | Score) or (
            isinstance(move, Defend) and not move.by_spot
        )

    def automatic_move(self, state: State, people: Seats, viewers: Seats, held: HeldCards) -> Move | None:
        """Surface a diver with no defense, score a card that is not held back, or stop an empty dive."""
        if (dive := state.dive) is None:
            return None
        if state.phase is Phase.HAZARD:
            seat = state.waiting[0]
            return (
                Surface(seat)
                if seat in people and not could_defend(view(state, viewers), dive, seat)
                else None
            )
        for move in (move for seat in dive.divers if seat in people for move in legal(state, seat)):
            if isinstance(move, Score) and (move.seat, move.card) not in held:
                return move
        return None if dive.divers else Stop(dive.leader)

    def obvious_move(self, state: State, people: Seats, viewers: Seats) -> Move | None:
        """Use a spot that is a diver's only possible defense, since surfacing would lose the spot too."""
        if (dive := state.dive) is None or state.phase is not Phase.HAZARD or state.waiting[0] not in people:
            return None
        known, seat, danger = view(state, viewers), state.waiting[0], dive.hazards[0]
        spots = set(defending_spots(known.players[seat].boats, dive.site, danger))
        has_cards = defending_cards(known.components, known.could_hold(seat), danger)
        return Defend(seat, spots.pop(), True) if len(spots) == 1 and not has_cards else None

    def holdable_card(self, move: Move) -> str | None:
        return move.card if isinstance(move, Score) else None

    def bot_waits(self, state: State, people: Seats) -> bool:
        """Return whether a person is still down. Hands do not count, or the wait would give one away.

        The full screen goes on after a pause unless someone `could_score`. Line mode always asks.
        """
        divers = state.dive.divers if state.dive and state.phase is Phase.DRAW else ()
        return any(seat in people for seat in divers)

    def is_finale(self, state: State) -> bool:
        """Return whether the last dive has been called."""
        return state.dive is not None and ends_the_game(state, state.dive.tile)

    def caution(self, state: State, move: Move) -> str:
        """Warn a leader who is about to call the last dive of the game."""
        if (
            isinstance(move, Lead)
            and move in dive_moves(state)
            and ends_the_game(state, state.tiles[move.site])
        ):
            return "This is the last Sunken City, so this dive will end the game."
        return ""


def could_defend(known: View, dive: Dive, seat: int) -> bool:
    """Return whether a diver might have a defense against the current hazard.

    It goes only by what `known` shows, so that asking or not asking a diver gives nothing away.
    """
    return could_defend_against(known, dive, seat, dive.hazards[0])


def could_defend_against(known: View, dive: Dive, seat: int, danger: str) -> bool:
    """Return whether a diver might have a defense against this danger, going only by what `known` shows."""
    spots = defending_spots(known.players[seat].boats, dive.site, danger)
    return bool(spots or defending_cards(known.components, known.could_hold(seat), danger))


def could_score(known: View, dive: Dive, seat: int) -> bool:
    """Return whether a diver might have a scoring card to play now, going only by what `known` shows."""
    if not dive.drawn or seat not in dive.divers:
        return False
    return any(is_met(known.components.cards[card], dive.gems) for card in known.could_hold(seat))


def safe_to_draw(known: View) -> bool:
    """Return whether the leader can draw with no chance of a hazard, and no card in sight waits to be played.

    A card that is held in a hidden hand does not count: it can still be played after a harmless draw.
    """
    dive = known.dive
    if dive is None or known.phase is not Phase.DRAW or not can_draw(dive, known.bag):
        return False
    return not hazard_chance(known, dive) and not any(
        could_score(known, dive, seat) for seat in known.secrets
    )
