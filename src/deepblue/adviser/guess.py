"""Turning a view back into a state that the rules can play on."""

from deepblue.core.piles import Pile, minus, plus
from deepblue.engine.state import UNSEEN, Memory, Player, State
from deepblue.engine.view import View


def likely_state(view: View) -> State:
    """Return a state that matches the view, with a typical hand for each seat whose hand is hidden."""
    return State(
        players=tuple([_likely_player(view, seat) for seat in range(len(view.players))]),
        turn=view.turn,
        phase=view.phase,
        anchoring=view.anchoring,
        idle_turns=view.idle_turns,
        components=view.components,
        in_play=view.in_play,
        market=view.market,
        deck=_evenly(view.unseen_cards(), view.deck_size),
        bag=view.bag,
        supply=view.supply,
        tiles=view.tiles,
        scattered=view.scattered,
        turned_up=view.turned_up,
        discarded=view.discarded,
        cities=view.cities,
        waiting=view.waiting,
        dive=view.dive,
    )


class _FrozenDict(dict[str, str]):
    """A dict that is never changed, and so can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def hashable(state: State) -> State:
    """Return the same state in a form that can be the key of a cache."""
    return state._replace(tiles=_FrozenDict(state.tiles), scattered=_FrozenDict(state.scattered))


def _likely_player(view: View, seat: int) -> Player:
    public = view.players[seat]
    if seat in view.secrets:
        hand, resting, _ = view.secrets[seat]
    else:
        crew, sure, maybe = public.memory
        hand = plus(sure, _evenly(maybe, public.hand_size - len(sure)))
        resting = minus(crew, hand + public.played)
        if UNSEEN in crew:
            hand, resting = _as_starting_crew(view, hand), _as_starting_crew(view, resting)
    memory = Memory(plus(hand, resting + public.played), hand)
    return Player(hand, memory, public.tokens, public.boats, public.played, resting, public.paid_out)


def _evenly(pile: Pile, count: int) -> Pile:
    """Pick `count` cards at even intervals through a pile."""
    count = min(count, len(pile))
    return tuple([pile[n * len(pile) // count] for n in range(count)])


def _as_starting_crew(view: View, cards: Pile) -> Pile:
    """Stand a starting card in for each card that nobody has seen."""
    crew = view.components.starting_crew
    return plus((), [crew[n % len(crew)] if card == UNSEEN else card for n, card in enumerate(cards)])
