"""Drawing afresh the cards that one seat has not seen, in a way that fits all that it has seen."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deepblue.core.english import who
from deepblue.core.luck import shuffled
from deepblue.core.piles import Pile, holds, minus, plus
from deepblue.core.rules import HeaderField, Opening, Redeal, Step
from deepblue.engine import events as e
from deepblue.engine.pieces import TOKEN
from deepblue.engine.state import UNSEEN, State
from deepblue.engine.view import view

OPENING = -1  # in place of a move's index: the hand that a starting position dealt
TRIES = 50  # at choosing unseen cards that fit what their owners went on to play


class _Stretch(NamedTuple):
    """One player's cards from one hidden draw to the next, as everyone saw them."""

    move: int
    drawn: int
    events: list[e.Event]


def redeal(opening: Opening, steps: Sequence[Step], seat: int, seed: int) -> Redeal:
    """Return other hidden hands and Rests under which every move so far could have been made."""
    state = steps[-1].state if steps else opening.state
    rivals = [rival for rival in range(len(state.players)) if rival != seat]
    stretches = {rival: _stretches(opening.state, steps, rival) for rival in rivals}
    for attempt in range(TRIES):
        crews = _opening_crews(opening.state, state, steps, seat, seed + attempt)
        draws = {rival: _draws(crews[rival], stretches[rival], seed + attempt, rival) for rival in rivals}
        if all(draws.values()):
            break
    else:
        return Redeal(opening.position, {})
    position, luck = opening.position, {}
    for rival, drawn in draws.items():
        hand = drawn.pop(OPENING)
        luck.update(drawn)
        if UNSEEN in opening.state.players[rival].memory.crew:
            lines = {"hand": hand, "resting": minus(crews[rival], hand)}
            position = tuple(f for f in position if f.key not in lines or f.words[0] != who(rival))
            position += tuple(HeaderField(key, (who(rival), *cards)) for key, cards in lines.items())
    return Redeal(position, luck)


def _stretches(opening: State, steps: Sequence[Step], seat: int) -> list[_Stretch]:
    """Split a seat's moves at each Rest whose draw was hidden."""
    stretches = [_Stretch(OPENING, len(opening.players[seat].hand), [])]
    for index, step in enumerate(steps):
        if step.seat == seat:
            if isinstance(first := step.events[0], e.Rested) and first.left:
                stretches.append(_Stretch(index, first.drawn, []))
            else:
                stretches[-1].events.append(first)
    return stretches


def _opening_crews(opening: State, state: State, steps: Sequence[Step], seat: int, seed: int) -> list[Pile]:
    """Return each seat's first crew, with a card chosen for each one that is still unseen."""
    crews = [player.memory.crew for player in state.players]
    if not any(UNSEEN in crew for crew in crews):
        return [plus(player.hand, player.resting) for player in opening.players]
    for step in steps:
        if isinstance(hired := step.events[0], e.Hired):
            crews[hired.seat] = minus(crews[hired.seat], [hired.card])
    from_deck = shuffled(view(state, [seat]).unseen_cards(), seed, "unseen")[len(state.deck) :]
    starting = [
        shuffled(minus(state.components.starting_crew, crew), seed, f"starting/{n}")
        for n, crew in enumerate(crews)
    ]
    # Of each starting card a player has one at most, so some unseen cards can only have come from the deck.
    slots = [
        (rival, n) for rival, crew in enumerate(crews) if rival != seat for n in range(crew.count(UNSEEN))
    ]
    slots = sorted(shuffled(slots, seed, "slots"), key=lambda slot: slot[1] < len(starting[slot[0]]))
    for rival, _ in slots:
        card = from_deck.pop() if from_deck else starting[rival].pop()
        crews[rival] = plus(minus(crews[rival], [UNSEEN]), [card])
    return crews


def _draws(crew: Pile, stretches: Sequence[_Stretch], seed: int, seat: int) -> dict[int, Pile]:
    """Choose each hidden draw at random, backing up when a later card could not have been played."""

    def ways(index: int, hand: Pile, resting: Pile) -> Iterator[tuple[Pile, Pile, Pile]]:
        stretch = stretches[index]
        order = shuffled(resting, seed, f"draw/{seat}/{index}")
        for drawn in (plus((), cards) for cards in combinations(order, stretch.drawn)):
            if end := _played_out(plus(hand, drawn), minus(resting, drawn), stretch.events):
                yield drawn, *end

    chosen: list[Pile] = []
    stack, tried = [ways(0, (), crew)], set()
    while stack:
        if (way := next(stack[-1], None)) is None:
            stack.pop()
        elif (key := (len(stack), way[1])) not in tried:
            tried.add(key)
            chosen[len(stack) - 1 :] = [way[0]]
            if len(chosen) == len(stretches):
                return {stretch.move: drawn for stretch, drawn in zip(stretches, chosen, strict=True)}
            stack.append(ways(len(stack), *way[1:]))
    return {}


def _played_out(hand: Pile, resting: Pile, events: Sequence[e.Event]) -> tuple[Pile, Pile] | None:
    """Return the hand and rest pile after these events, or None if the hand lacked a card that was played."""
    for event in events:
        played: Pile = ()
        match event:
            case e.Hired(_, payment) | e.Refreshed(_, payment) | e.Sailed(_, payment):
                played = tuple(item for item in payment if item != TOKEN)
            case e.Scored(_, card) | e.Defended(_, _, card, False):
                played = (card,)
            case e.Rested():
                hand, resting = plus(hand, resting), ()
        if not holds(hand, played):
            return None
        hand, resting = minus(hand, played), plus(resting, played)
        if isinstance(event, e.Hired):
            hand = plus(hand, [event.card])
    return hand, resting
