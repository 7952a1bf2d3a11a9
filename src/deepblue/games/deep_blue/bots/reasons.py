"""Why a move is good, in a player's words. Each reason states facts of the position."""

from collections.abc import Iterator, Sequence

from deepblue.core.english import counted, listed, titled, upper_first
from deepblue.core.piles import distinct
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.expert.features import features_of
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.usual import after, settled
from deepblue.games.deep_blue.dives.payoffs import lead_of
from deepblue.games.deep_blue.dives.solver import solve
from deepblue.games.deep_blue.dives.stakes import leader_stakes, stakes_of
from deepblue.games.deep_blue.dives.tree import Limit
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.scoring import card_value, payout
from deepblue.games.deep_blue.engine.state import Dive, State
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import card_uses, place_name, spot_use


def reason(view: View, move: m.Move, legal: Sequence[m.Move]) -> str:
    """Return one sentence that says what the move achieves."""
    state, components = likely_state(view), view.components
    if state.dive:
        return _in_a_dive(view, state, state.dive, move, len(legal) > 1)
    match move:
        case m.Hire(_, card) | m.Take(_, card):
            return f"The {titled(card)} {card_uses(components.cards[card])}."
        case m.Refresh():
            return "The best of the new cards is likely to suit you better than any on offer."
        case m.Sail(_, to):
            return f"That {listed(distinct([aim for place in to if place for aim in _aims(state, place)]))}."
        case m.Anchor(_, spot) if spot != CENTER:
            tile = components.tiles[state.tiles[state.players[move.seat].boats[state.anchoring[0]].place]]
            return f"That spot {spot_use(components, spot, scenario_at(tile, view.scenario))}."
        case m.Anchor():
            return "The boat is in any dive here, with or without a spot."
        case m.Lead():
            return _lead(after(state, move), move.seat)
    back = min(len(state.players[move.seat].resting), view.rules.rest)
    return f"You get {counted(back, 'card')} back to play again." if back else "There is nothing else to do."


def _aims(state: State, place: str) -> Iterator[str]:
    board = board_of(state)
    near = [site for site in board.surroundings(place).reach if site != place]
    if place in board.face_down:
        yield f"turns up the tile at {place}"
    elif place in board.face_up:
        tile = state.components.tiles[state.tiles[place]]
        free = free_spots(tile, place, [player.boats for player in state.players])
        yield f"reaches a free spot at {place}" if free else f"lets you dive at {place}"
    elif near:
        yield f"lets you rush from {place_name(place)} to {listed(sorted(near), 'or')}"
    else:
        yield f"moves a boat on to {place_name(place)}"


def _expected_pay(called: State, seat: int) -> float:
    return features_of(called).counted[seat] - called.players[seat].chest


def _lead(called: State, seat: int) -> str:
    assert called.dive
    rivals = len({*called.dive.divers, *called.waiting}) - 1
    company = f"{counted(rivals, 'rival')} can share it" if rivals else "nobody can share it"
    ending = " It ends the game." if ends_the_game(called, called.dive.tile) else ""
    return f"It should pay you about {_expected_pay(called, seat):.0f} VP, and {company}.{ending}"


def _in_a_dive(view: View, state: State, dive: Dive, move: m.Move, has_choice: bool) -> str:
    at_risk = payout(view.components, dive, move.seat, state.players[move.seat].boats).from_gems
    match move:
        case m.Score(_, card):
            return (
                f"Its {card_value(view.components.cards[card], dive.scenario)} VP are safe, whatever follows."
            )
        case m.Defend():
            return f"You stay down, with {at_risk} VP of gems at stake."
        case m.Surface() if has_choice:
            return f"You give up {at_risk} VP of gems, and keep your defense."
        case m.Surface():
            return f"You have no defense against a {dive.hazards[0]} gem."
        case m.Rush() if move.seat in dive.divers:
            return f"You are in this dive already, but the move to {dive.site} is free."
        case m.Rush():
            pay = _expected_pay(after(state, move), move.seat)
            return f"It is free, and the dive should pay you about {pay:.0f} VP."
        case m.Stay() if move.seat in dive.divers:
            return "You are in this dive already, and your other boat keeps its place."
        case m.Stay():
            pay = _expected_pay(state, move.seat)
            return f"The dive would pay you about {pay:.0f} VP, but your boat would give up its place."
        case m.Draw() if not has_choice:
            return "The leader must draw at least once."
        case m.Stop() if not has_choice:
            return "There can be no further draw."
    return _draw_or_stop(view, settled(state), isinstance(move, m.Draw))


def _draw_or_stop(view: View, state: State, draws: bool) -> str:
    assert state.dive and view.dive
    leader = state.dive.leader
    once = solve(stakes_of(state, state.dive), lead_of(leader), Limit(1)).drawing_exactly(1)
    now, then = [*map(round, once.vp_now)], once.endings.mean(once.endings.vp)
    if ends_the_game(state, state.dive.tile):
        chests = [player.chest + vp for player, vp in zip(state.players, now, strict=True)]
        lead = chests.pop(leader) - max(chests)
        standing = f"{abs(lead)} VP {'ahead' if lead > 0 else 'behind'}" if lead else "level on VP"
        return f"This dive ends the game, and stopping now leaves you {standing}."
    danger = leader_stakes(view, view.dive).danger()
    risk = f"{float(danger):.0%} of draws force you up" if danger else "the next draw cannot force you up"
    gain = then[leader] - now[leader]
    theirs = max([b - a for seat, (a, b) in enumerate(zip(now, then, strict=True)) if seat != leader])
    outlook = f"one more {'gains' if gain >= 0 else 'costs'} you {abs(gain):.1f} VP on average"
    if not draws and gain > 0 and theirs > 0:
        outlook += f", but a rival {theirs:.1f}"
    elif draws and gain < 0:
        outlook += ", but staying down is still your better chance to win"
    return f"{upper_first(risk)}, and {outlook}."
