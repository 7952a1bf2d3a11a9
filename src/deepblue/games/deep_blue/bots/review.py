"""Judging positions and moves by the chance of winning, with the game's last dive worked out exactly."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from deepblue.core.judgment import Judgment
from deepblue.core.piles import minus, plus
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, settled, trained
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.search import Search, price_of
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.events import Event, Paid
from deepblue.games.deep_blue.engine.pay import default_payment
from deepblue.games.deep_blue.engine.pieces import TOKEN
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.engine.view import View

NEED_NO_CARD = (m.Take, m.Anchor, m.Rush, m.Stay, m.Draw, m.Stop)
EXACT_BOARDS = 100_000  # only a custom set's last dive has more
ROUNDING = 1e-9  # a smaller gap comes from the order of a sum
# How wrong a gap between two moves can be. docs/review.md says how the first two were chosen.
NOISE_ABOVE_WATER, NOISE_IN_A_DIVE, NOISE_WHEN_EXACT = 0.06, 0.04, 0.001


@cache
def thorough() -> Evaluator:
    """Return the expert's evaluator, with no limit to speak of on the last dive."""
    return replace(trained(), exact_boards=EXACT_BOARDS)


def win_chances(view: View) -> Sequence[float]:
    """Return each seat's chance of winning, from what the view shows."""
    return Search(thorough(), likely_state(view)).chances()


def judge(view: View, legal: Sequence[m.Move], move: m.Move) -> Judgment[m.Move] | None:
    """Compare a move with the other legal ones, from what the view shows.

    If the view does not tell the mover's whole hand, only the moves that need no card are compared, so that
    the answer gives nothing away. Returns None if that leaves no choice.
    """
    is_guessed = len(view.known_cards(move.seat)[0]) < view.players[move.seat].hand_size
    if is_guessed:
        legal = [other for other in legal if isinstance(other, NEED_NO_CARD)]
        if len(legal) < 2 or not isinstance(move, NEED_NO_CARD):
            return None
    state = likely_state(view)
    # The look ahead counts a card that can score as both scored and still in hand, which flatters a draw.
    if state.phase is Phase.DRAW and (is_guessed or isinstance(move, m.Draw)):
        state, legal = settled(state), [other for other in legal if not isinstance(other, m.Score)]
    elif any(isinstance(other, m.Score) for other in legal):
        legal = [other for other in legal if not isinstance(other, m.Draw)]  # one can draw after scoring
    search = Search(thorough(), state)
    played = search.weigh(_with_default_payment(state, move))
    best = search.options(legal)[0]
    if best.value <= played.value + ROUNDING:
        best = played._replace(move=move)
    if not state.dive or state.phase is Phase.RUSH:
        noise = NOISE_ABOVE_WATER
    else:
        noise = NOISE_WHEN_EXACT if ends_the_game(state, state.dive.tile) else NOISE_IN_A_DIVE
    return Judgment(best.move, best.value, played.value, noise)


def chances_before_luck(view: View, move: m.Move, events: Sequence[Event]) -> Sequence[float] | None:
    """Return the chances once a move is chosen but before the bag, deck or tiles answer it.

    Returns None for a Rest, whose luck is its player's secret.
    """
    if isinstance(move, m.Rest):
        return None
    state = likely_state(view)
    if isinstance(move, m.Draw):
        state = settled(state)  # as `win_chances` does
    elif isinstance(move, m.Hire | m.Refresh | m.Sail) and isinstance(paid := events[0], Paid):
        # The payment shows that these cards were in hand, whatever the table had guessed.
        player = state.players[move.seat]
        shown = minus(minus(paid.payment, [TOKEN] * player.tokens), player.hand)
        player = player._replace(hand=plus(player.hand, shown), resting=minus(player.resting, shown))
        state, move = state.with_player(move.seat, player), replace(move, payment=paid.payment)
    return Search(thorough(), state).weigh(move).chances


def _with_default_payment(state: State, move: m.Move) -> m.Move:
    """Fill in the payment that the rules would choose, where the search would choose a better one."""
    if not isinstance(move, m.Hire | m.Refresh | m.Sail) or move.payment is not None:
        return move
    player, (price, currency) = state.players[move.seat], price_of(state, move)
    payment = default_payment(state.components, player.hand, player.tokens, price, currency)
    return replace(move, payment=payment)
