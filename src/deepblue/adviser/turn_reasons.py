"""Reasons for moves above water: the facts behind the largest gain and the largest price of a move."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.adviser.comparison import LEAST_VP, Comparison, standing
from deepblue.adviser.gap import GivesUp, Result, result_of
from deepblue.adviser.ranking import wastes_the_turn
from deepblue.adviser.turn_facts import chart_fact, crew_fact, dive_fact, spots_kept, who_gets_what
from deepblue.core.english import listed, percent, titled, upper_first
from deepblue.core.piles import distinct
from deepblue.engine import moves as m
from deepblue.engine.pieces import CENTER
from deepblue.engine.state import State
from deepblue.engine.words import cards_named, place_name, spot_name

LONGEST = 152  # characters: about two lines at 80 columns
FACTS = (dive_fact, chart_fact, crew_fact)  # in the order of the parts
CLOSE = "The two moves are close."
NO_ONE_FACT = "No one fact stands out"  # how a reason starts if the moves are not close either
DOES_BETTER = ("does better from this dive", "leaves the chart more in your favor", "leaves you better cards")


class Gain(NamedTuple):
    """A part of the gap that favors one move, with the fact behind it."""

    vp: float
    fact: str
    is_counted: bool = True  # the fact has its own figures, or needs none

    def told(self, more: str = "") -> str:
        return self.fact if self.is_counted else f"{self.fact} (worth {_about(self.vp)}{more})"


def compare(comparison: Comparison, parts: GivesUp | None) -> str:
    """Say what the first move gains on the second, and at what price. `parts` is what the second gives up."""
    state, move, other = comparison.state, comparison.first.move, comparison.second.move
    ours, theirs = result_of(state, move), result_of(state, other)
    this, that = _name(move, other), _name(other, move)
    if move == other:
        return _alone(state, ours, this)
    if ours.ends_the_game or theirs.ends_the_game:
        return _at_the_end(comparison, ours, theirs, this, that)
    if wastes_the_turn(state, other):
        return f"{_alone(state, ours, this)} Resting brings back no card, and so wastes the turn."
    if not parts:
        return _alone(state, ours, this)
    if isinstance(move, m.Anchor) and ours.state == theirs.state:
        return CLOSE
    gains = _gains(state, ours, theirs, parts)
    price = _price(state, ours, theirs, parts)
    # The facts that are told must cover most of the gain, and outweigh the price that is told.
    needed = max(sum([part for part in parts if part > 0]) / 2, price.vp)
    enough = [gains[:count] for count in (3, 2, 1) if sum([gain.vp for gain in gains[:count]]) > needed]
    enough = [told for told in enough if told[-1].vp >= told[0].vp / 4] or enough[-1:]  # no needless trifle
    if not enough:
        if comparison.is_close or sum(parts) < 1:
            return CLOSE
        where = DOES_BETTER[parts.index(max(parts))]
        return f"{NO_ONE_FACT}: {this} {where}, and gains {_about(sum(parts))} in all."
    if any("for later, though" in gain.fact for gain in enough[-1]):
        price = price._replace(fact=price.fact.partition(", before ")[0])  # the threat is told once
    start = f"It is close: {this}" if comparison.is_close else upper_first(this)
    end = f" But {that} {price.told()}." if price.fact else ""
    if not end and state.dive and ours.dive and theirs.dive and ours.dive.divers == theirs.dive.divers:
        end = " You are in this dive either way."
    more = " more" if price.fact and not price.vp and not gains[0].is_counted else ""
    wordings = [f"{start} {', and '.join([gain.told(more) for gain in told])}.{end}" for told in enough]
    return next((each for each in wordings if len(each) <= LONGEST), wordings[-1])


def _gains(state: State, ours: Result, theirs: Result, parts: Sequence[float]) -> list[Gain]:
    """List the parts that favor our move and have a fact behind them, the largest first."""
    gains = [
        Gain(vp, fact, is_counted=find is dive_fact or "VP to you" in fact)
        for vp, find in zip(parts, FACTS, strict=True)
        if vp >= LEAST_VP and (fact := find(state, ours, theirs))
    ]
    return sorted(gains, key=lambda gain: -round(gain.vp, 6))


def _price(state: State, ours: Result, theirs: Result, parts: GivesUp) -> Gain:
    """Return the most that their move gains on ours, with any spot that ours gives up."""
    prices, most = _gains(state, theirs, ours, [-part for part in parts]), -min(parts)
    if prices and prices[0].vp >= most / 2:
        price = prices[0]
    elif most >= 1:
        price = Gain(most, DOES_BETTER[parts.index(-most)], is_counted=False)
    elif state.dive:
        price = Gain(0, dive_fact(state, theirs, ours))
    else:  # two moves that both add to the hand differ within one part
        adds_cards = isinstance(theirs.move, m.Hire | m.Take | m.Refresh | m.Rest)
        price = Gain(0, crew_fact(state, theirs, ours) if adds_cards else "")
    spots = spots_kept(state, theirs, ours)
    if spots.removeprefix("keeps ") in price.fact.replace("the city at ", ""):
        return price
    return Gain(price.vp, f"{price.told()}, and {spots}" if price.fact else spots)


def _about(vp: float) -> str:
    return f"about {vp:.{0 if vp >= 3 else 1}f} VP"


def _alone(state: State, result: Result, name: str) -> str:
    """State what a move gets, beside doing nothing."""
    move = result.move
    if isinstance(move, m.Anchor) and move.spot == CENTER:
        return "A boat in the center joins any dive here, with no spot to help it."
    idle = Result(m.Stay(move.seat), [state], state.dive, result.pay)
    facts = (find(state, result, idle) for find in FACTS)
    return f"{upper_first(name)} {next(filter(None, facts), 'changes little')}."


def _at_the_end(comparison: Comparison, ours: Result, theirs: Result, this: str, that: str) -> str:
    """Compare two moves of which one, or both, is about the last dive."""
    state, seat = comparison.state, comparison.seat
    if state.dive:
        is_in, is_in_otherwise = (each.dive and seat in each.dive.divers for each in (ours, theirs))
        pay = f"about {max(ours.pay[seat], theirs.pay[seat]):.0f} VP"
        if is_in and is_in_otherwise:
            return "This is the last dive and you are in it either way, so it hardly matters which boats go."
        if is_in:
            return f"This is the last dive, and should pay you {pay}. Staying out pays nothing."
        return f"This is the last dive, and {pay} from it would not change who wins."
    call, name = (ours, this) if ours.ends_the_game else (theirs, that)
    better = "That" if call is ours else upper_first(this)
    if comparison.hides_scores:
        ending = f"{upper_first(name)} ends the game, and should pay {who_gets_what(call)}."
        return f"{ending} {better} is the better try for first place."
    now = standing([player.chest for player in state.players], seat)
    wins, other_wins = percent(comparison.first.chance), percent(comparison.second.chance)
    ending = f"You are {now}, and {name} ends the game with about {call.pay[seat]:.0f} VP for you."
    if wins == other_wins:
        return f"{ending} You win {wins} of the time either way."
    return f"{ending} {better} wins {wins} of the time, against {other_wins}."


def _name(move: m.Move, other: m.Move) -> str:
    """Name a move as the subject of a sentence, in just enough words to tell it from another."""
    if isinstance(move, m.PaidMove) and move != other and m.unpaid(move) == m.unpaid(other):
        return f"paying with {cards_named(move.payment or ())}"
    match move:
        case m.Hire(_, card) | m.Take(_, card):
            return f"the {titled(card)}" if type(other) is type(move) else f"hiring the {titled(card)}"
        case m.Sail(_, to):
            if isinstance(other, m.Sail) and to != other.to and to == other.to[::-1]:
                return next(f"sailing boat {n} to {place_name(end)}" for n, end in enumerate(to, 1) if end)
            ends = [place_name(place) for place in to if place]
            return f"sailing {'both boats ' if len(ends) > len(set(ends)) else ''}to {listed(distinct(ends))}"
        case m.Anchor(_, spot):
            return "the center" if spot == CENTER else spot_name(spot)
        case m.Lead(_, site):
            return f"diving at {site}"
        case m.Rush(_, (number,)) if isinstance(other, m.Rush):
            return f"rushing boat {number + 1}"
        case m.Rush(_, numbers):
            return "rushing both boats" if len(numbers) > 1 else "rushing in"
    return {m.Refresh: "a refresh", m.Rest: "resting", m.Stay: "staying"}[type(move)]
