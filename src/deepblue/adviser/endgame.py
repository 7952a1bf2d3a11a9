"""The moves that keep a sure win and avoid a sure loss, in the last dive and on the turn that could call it.

It works from bounds, and searches only a call that they leave in doubt, so that even the quickest bot can
afford it. Rivals are expected to rush and to defend.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from deepblue.adviser.guess import likely_state
from deepblue.adviser.outlook import goal_of
from deepblue.adviser.stakes import Diver, Stakes, diver_with, stakes_of
from deepblue.core.luck import Luck
from deepblue.engine import moves as m
from deepblue.engine import turn
from deepblue.engine.collect import cities_left, ends_the_game, merit
from deepblue.engine.gems import DANGERS, GEMS
from deepblue.engine.state import Phase, State
from deepblue.engine.view import View

STALEMATE = 60  # turns without a dive, after which a bot may end a game that it is sure to lose


def sensible(view: View, legal: Sequence[m.Move], chosen: m.Move | None = None) -> Sequence[m.Move]:
    """Leave out the moves that give up a sure win, or that settle for a sure loss.

    If a move is already `chosen`, calling the last dive is looked into only if it is that move.
    """
    if cities_left(view) > 1:
        return legal
    if view.phase is Phase.ACTION:
        return _sensible_actions(view, legal, chosen)
    if not (view.dive and ends_the_game(view, view.dive.tile)):
        return legal
    if view.phase is Phase.HAZARD:
        return [move for move in legal if _has_no_other_use(view, move, view.dive.hazards[0])] or legal
    draw, stop = m.Draw(view.dive.leader), m.Stop(view.dive.leader)
    if draw in legal and stop in legal:
        goal = goal_of(view, view.dive, stop.seat)
        if not goal.short_by:
            return [move for move in legal if move != draw]
        if not goal.wins and min(_best_margins(_known_state(view))) >= 0:
            return [move for move in legal if move != stop]
    return legal


def stop_shares_the_win(view: View, seat: int) -> bool:
    """Return whether a seat leads the last dive, and would tie for first by stopping."""
    dive = view.dive
    if not (dive and dive.leader == seat and view.phase is Phase.DRAW and ends_the_game(view, dive.tile)):
        return False
    goal = goal_of(view, dive, seat)
    return goal.wins and goal.short_by > 0


def _sensible_actions(view: View, legal: Sequence[m.Move], chosen: m.Move | None) -> Sequence[m.Move]:
    places = sorted({boat.place for boat in view.players[view.turn].boats})
    calls = [m.Lead(view.turn, place) for place in places if (tile := view.tile(place)) and tile.city]
    dives = {call: _called(view, call) for call in calls if call in legal}
    if winning := [call for call, state in dives.items() if _wins_after_any_draw(state)]:
        return winning
    if view.idle_turns >= STALEMATE or (chosen and chosen not in dives):
        return legal
    losing = [call for call, state in dives.items() if _is_hopeless(state)]
    return [move for move in legal if move not in losing] if losing else legal


def _has_no_other_use(view: View, move: m.Move, danger: str) -> bool:
    """Return whether a move defends with something that guards only against this danger, and cannot score."""
    if not isinstance(move, m.Defend):
        return False
    if move.by_spot:
        return move.means == danger
    card = view.components.cards[move.means]
    return bool(card.defense and card.defense.kind == danger and not card.scoring)


def _known_state(view: View) -> State:
    """Return the position with only the cards that are surely in each hand."""
    state = likely_state(view)
    players = [player._replace(hand=view.known_cards(seat)[0]) for seat, player in enumerate(state.players)]
    return state._replace(players=tuple(players))


def _called(view: View, call: m.Lead) -> State:
    """Return the position once a dive is called, and every rival in reach has joined it."""
    state = turn.play(likely_state(view), call, Luck(0))[0]
    while state.dive and state.waiting:
        stay, rush, *_ = turn.legal(state, state.waiting[0])
        state = turn.play(state, stay if stay.seat in state.dive.divers else rush, Luck(0))[0]
    return state


def _is_hopeless(state: State) -> bool:
    """Return whether the leader of a dive just called cannot win."""
    assert state.dive
    stakes, margin = stakes_of(state, state.dive), min(_best_margins(state))
    followers = [diver for seat, diver in enumerate(stakes.divers) if diver and seat != stakes.leader]
    if margin < 0 or margin >= max([_card_vp(diver, stakes.bag) for diver in followers], default=0):
        return margin < 0
    from deepblue.adviser.evaluator import trained  # numpy is slow to import

    return trained(state).if_played_on(state, state.dive).chances[stakes.leader] == 0


def _best_margins(state: State) -> Iterator[int]:
    """Yield the most VP that the leader could have to spare over each rival, if they score no more cards."""
    assert state.dive
    stakes, leader = stakes_of(state, state.dive), state.players[state.dive.leader]
    for seat, rival in enumerate(state.players):
        if seat != stakes.leader:
            loses_a_tie = merit(leader, 0) < merit(rival, 0)
            yield leader.chest + _best_gain(stakes, seat) - rival.chest - loses_a_tie


def _best_gain(stakes: Stakes, seat: int) -> int:
    """Return the most VP that the dive could pay its leader beyond what it pays a rival."""
    leader, rival = stakes.divers[stakes.leader], stakes.divers[seat]
    assert leader
    gems = stakes.board + stakes.bag
    margin = stakes.safe[stakes.leader] - stakes.safe[seat] + _card_vp(leader, gems)
    hazards = product(*[range(stakes.bag.count(danger) + 1) for danger in DANGERS])
    # A rival may need a card that can defend or score for its VP, and so be forced up first.
    if not rival or any(leader.survives(*each) and not _plain(rival).survives(*each) for each in hazards):
        return margin + leader.bonus + sum(_values(leader, gems))
    gaps = [own - other for own, other in zip(_values(leader, gems), _values(rival, gems), strict=True)]
    out = len(stakes.board)
    if_both_stay_down = leader.bonus + sum(gaps[:out]) + sum([gap for gap in gaps[out:] if gap > 0])
    return margin + max(0, if_both_stay_down)


def _wins_after_any_draw(state: State) -> bool:
    """Return whether the leader of a dive just called is sure to win by stopping after the first draw."""
    dive = state.dive
    assert dive
    stakes, leader = stakes_of(state, dive), state.players[dive.leader]
    diver, size = stakes.divers[dive.leader], dive.scenario.gems_per_draw
    assert diver
    least = leader.chest + stakes.safe[dive.leader] + (0 if stakes.danger() else diver.bonus)
    for seat, rival in enumerate(state.players):
        most = rival.chest
        if seat != dive.leader and (follower := stakes.divers[seat]):
            any_hand = diver_with(state.components, dive.scenario, (), hand=rival.memory.crew)
            most += sum(sorted(_values(follower, stakes.bag))[-size:]) + _card_vp(any_hand, stakes.bag, size)
        if seat != dive.leader and merit(rival, most) >= merit(leader, least):
            return False
    return True


def _plain(diver: Diver) -> Diver:
    return diver._replace(guards=tuple([guard for guard in diver.guards if not guard.prize]))


def _values(diver: Diver, gems: Sequence[str]) -> list[int]:
    return [diver.gem_vp[GEMS.index(gem)] for gem in gems]


def _card_vp(diver: Diver, gems: tuple[str, ...], drawn: int | None = None) -> int:
    """Return the most that a diver's cards could score from these gems, or from any so many of them."""
    total = 0.0
    for prize in (*diver.prizes, *[guard.prize for guard in diver.guards if guard.prize]):
        surplus = min(prize.need.surplus(gems), (drawn or len(gems)) - prize.need.count)
        total += max(prize.vp[: surplus + 1]) if surplus >= 0 else 0
    return round(total)
