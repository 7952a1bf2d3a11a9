"""Reasons for moves above water: hiring, sailing, anchoring, resting, calling a dive and rushing to one."""

from deepblue.core.english import listed, titled, upper_first
from deepblue.core.judgment import Grade, percent
from deepblue.core.piles import distinct
from deepblue.games.deep_blue.bots.reasons.card_advantages import card_advantages
from deepblue.games.deep_blue.bots.reasons.comparison import (
    LEAST_VP,
    Advantage,
    Comparison,
    fitting,
    standing,
)
from deepblue.games.deep_blue.bots.reasons.dive_advantages import dive_advantages, flaw_of, who_gets_what
from deepblue.games.deep_blue.bots.reasons.turn_facts import TurnFacts, facts_of
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.moves import unpaid
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.words.descriptions import cards_named, place_name, spot_name


def compare(comparison: Comparison) -> str:
    """Give the first move's greatest advantage, or the trade if the second's looks greater."""
    state, move, other = comparison.state, comparison.first.move, comparison.second.move
    ours = facts_of(state, move)
    if move == other:
        return _alone(state, ours)
    theirs = facts_of(state, other)
    this, that = _name(state, move, other), _name(state, other, move)
    if ours.ends_the_game or theirs.ends_the_game:
        return _at_the_end(comparison, ours, theirs, this, that)
    pros, cons = _advantages(state, ours, theirs), _advantages(state, theirs, ours)
    if isinstance(move, m.Anchor) and not (pros or cons) and comparison.is_close:
        return _spots_alike(state, ours, theirs, this, that)
    if flaw := flaw_of(state, theirs, ours):
        return _in_favor(this, that, pros[0]._replace(lack=flaw)) if pros else f"{upper_first(that)} {flaw}."
    if pros and pros[0].lack and not (cons and sum(each.weight for each in pros[:2]) < cons[0].weight / 2):
        return _in_favor(this, that, pros[0])
    if pros and not cons:
        return _in_favor(this, that, pros[0]._replace(lack="does not"))
    if cons or comparison.is_close:
        return _trade(comparison, this, that, pros, cons)
    return _what_each_leaves(comparison, ours, theirs, this, that)


def _advantages(state: State, ours: TurnFacts, theirs: TurnFacts) -> list[Advantage]:
    """List what our move gets that theirs does not, the weightiest first, but a dive before all."""
    found = [*dive_advantages(state, ours, theirs), *card_advantages(state, ours, theirs)]
    best: dict[str, Advantage] = {}
    for each in sorted(found, key=lambda each: (each.topic != "dive", -round(each.weight, 6))):
        best.setdefault(each.topic, each)
    return [*best.values()]


def _in_favor(this: str, that: str, advantage: Advantage) -> str:
    return f"{upper_first(this)} {advantage.gain}. {upper_first(that)} {advantage.lack}."


def _trade(comparison: Comparison, this: str, that: str, pros: list[Advantage], cons: list[Advantage]) -> str:
    """Say what each move has, and which counts for more."""
    better = f"{this} {_how_much_better(comparison)}"
    ours = [f"{this} {words}" for pro in pros[:1] for words in (pro.gain, pro.briefly)]
    theirs = [f"{that} {words}" for con in cons[:1] for words in (con.gain, con.briefly)]
    if comparison.is_close:
        return fitting(
            *[f"It is close: {pro}, while {con}." for pro in ours for con in theirs],
            *[f"It is close: {better}, although {con}." for con in theirs],
            f"It is close between {this} and {that}: nothing much sets them apart.",
        )
    hires = [isinstance(each.move, m.Hire | m.Refresh) for each in (comparison.first, comparison.second)]
    verdict = "but a card lasts all game" if hires == [True, False] else "which counts for less"
    wordings = [
        *[f"{pro}. {upper_first(con)}, {verdict}." for pro in ours for con in theirs],
        *[f"{better}, although {con}." for con in theirs],
    ]
    return upper_first(fitting(*wordings))


def _what_each_leaves(
    comparison: Comparison, ours: TurnFacts, theirs: TurnFacts, this: str, that: str
) -> str:
    """Give the size of a fault that no advantage explains, and the first way in which the results differ."""
    better = _how_much_better(comparison)
    for one, other in zip(_results(ours), _results(theirs), strict=True):
        if one != other:
            return _in_favor(this, that, Advantage("result", 0, f"{one}, and {better}", other))
    return f"Compared with {that}, {this} {better}."


def _results(facts: TurnFacts) -> tuple[str, str, str]:
    """Say where a move leaves the boats, what it gets, and what it spends."""
    first, second = map(place_name, facts.places)
    return (
        f"leaves both boats at {first}"
        if first == second
        else f"leaves a boat at {first} and one at {second}",
        f"gets you {cards_named(facts.gained) if facts.gained else 'no card'}",
        f"spends {cards_named(facts.spent) if facts.spent else 'no card'}",
    )


def _how_much_better(comparison: Comparison) -> str:
    if comparison.second.grade is Grade.BEST:
        return "should do as well over the game"
    gap = (comparison.second.loss or 0) - (comparison.first.loss or 0)
    size = f"about {gap:.{0 if gap >= 1 else 1}f} VP" if gap >= LEAST_VP else "a little"
    return f"should do {size} better over the game"


def _spots_alike(state: State, ours: TurnFacts, theirs: TurnFacts, this: str, that: str) -> str:
    """Compare two spots that add about the same to this dive."""
    site = state.players[ours.move.seat].boats[state.anchoring[0]].place
    share, other = ours.later[site], theirs.later[site]
    if sorted(share.spots) == sorted(other.spots):
        return (
            f"Your other boat can take whichever of {this} and {that} is left, "
            "so the order makes no difference."
        )
    return (
        f"It is close: a dive at {site} should pay you about {share.vp:.0f} VP from either {this} or {that}."
    )


def _alone(state: State, facts: TurnFacts) -> str:
    """State a move's facts, with no other to compare it with."""
    move, player = facts.move, state.players[facts.move.seat]
    if isinstance(move, m.Anchor):
        share = facts.later[player.boats[state.anchoring[0]].place]
        no_spot = f"No spot is free at {share.site}, but a" if move.spot == CENTER else "A"
        return f"{no_spot} dive here should pay you about {share.vp:.0f} VP."
    passing = facts_of(state.with_player(move.seat, player._replace(resting=())), m.Rest(move.seat))
    if gains := _advantages(state, facts, passing):
        return f"{upper_first(_name(state, move, move))} {gains[0].gain}."
    return "You have nothing better to do this turn."


def _at_the_end(comparison: Comparison, ours: TurnFacts, theirs: TurnFacts, this: str, that: str) -> str:
    """Compare two moves of which one, or both, is about the last dive."""
    state, seat = comparison.state, comparison.seat
    if state.dive:
        if ours.dive and not theirs.dive:
            return (
                f"This is the last dive, and should pay you about {ours.dive.vp:.0f} VP. "
                "Staying out pays nothing."
            )
        if theirs.dive and not ours.dive:
            return (
                f"This is the last dive, and about {theirs.dive.vp:.0f} VP from it would not change who wins."
            )
        return "This is the last dive and you are in it either way, so it hardly matters which boats go."
    call, name = (ours, this) if ours.ends_the_game else (theirs, that)
    assert call.dive
    pay = f"about {call.dive.vp:.0f} VP"
    if comparison.hides_scores:
        ending = f"{upper_first(name)} ends the game, and should pay {who_gets_what(call.dive)}."
        better = "That" if call is ours else upper_first(this)
        return f"{ending} {better} is a better try for first place{f' than {that}' if call is ours else ''}."
    now = standing([player.chest for player in state.players], seat)
    wins, other_wins = percent(comparison.first.chance), percent(comparison.second.chance)
    ending = f"You are {now}, and {name} ends the game"
    if wins == other_wins:
        odds = f"You win {wins} of the time either way."
    elif call is ours:
        odds = f"It wins {wins} of the time, and {that} {other_wins}."
    else:
        odds = f"It wins {other_wins} of the time, and {this} {wins}."
    return fitting(f"{ending} with {pay} for you. {odds}", f"{ending}. {odds}")


def _name(state: State, move: m.Move, other: m.Move) -> str:
    """Name a move as the subject of a sentence, in just enough words to tell it from another."""
    boats = state.players[move.seat].boats
    if isinstance(move, m.Hire | m.Refresh | m.Sail) and move != other and unpaid(move) == unpaid(other):
        return f"paying with {cards_named(move.payment or ())}"
    match move:
        case m.Hire(_, card) | m.Take(_, card):
            return f"the {titled(card)}" if type(other) is type(move) else f"hiring the {titled(card)}"
        case m.Sail(_, to):
            ends = [place_name(place) for place in to if place]
            if (
                isinstance(other, m.Sail)
                and move != other
                and sorted(map(str, to)) == sorted(map(str, other.to))
            ):
                return next(f"sailing boat {n} to {place_name(end)}" for n, end in enumerate(to, 1) if end)
            return f"sailing {'both boats ' if len(ends) > len(set(ends)) else ''}to {listed(distinct(ends))}"
        case m.Anchor(_, spot):
            return "the center" if spot == CENTER else spot_name(spot)
        case m.Lead(_, site):
            return f"diving at {site}"
        case m.Rush(_, (number,)) if isinstance(other, m.Rush):
            is_together = boats[0].place == boats[1].place
            return (
                f"rushing boat {number + 1}"
                if is_together
                else f"rushing from {place_name(boats[number].place)}"
            )
        case m.Rush(_, numbers):
            return "rushing both boats" if numbers[1:] else "rushing in"
    return {m.Refresh: "a refresh", m.Rest: "resting", m.Stay: "staying"}[type(move)]
