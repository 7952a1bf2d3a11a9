"""Explanations of a dive, step by step and with its own numbers, for someone learning the rules."""

from collections.abc import Iterator, Sequence

from deepblue.core.english import listed, ordinal, titled, who, with_article
from deepblue.core.piles import distinct
from deepblue.engine import events as e
from deepblue.engine.dive import can_draw
from deepblue.engine.gems import DANGERS, HAZARDS
from deepblue.engine.moves import Defend, Score
from deepblue.engine.pieces import Components
from deepblue.engine.scoring import card_value, gem_value, is_met
from deepblue.engine.state import Dive, Phase, State, spots_held
from deepblue.engine.turn import legal
from deepblue.engine.words import describe_scenario, spot_name, spot_use
from deepblue.game.words import narrate, payout_sum


def what_happened(before: State, events: Sequence[e.Event]) -> str:
    """Tell a move's events, with the rule behind each one."""
    return " ".join(_explain(before, event) or narrate(before, [event], ()) for event in events)


def _explain(state: State, event: e.Event) -> str:
    match event, state.dive:
        case e.DiveBegan(dive), _:
            return " ".join(_opening(state, dive))
        case e.GemDrawn() as drawn, Dive() as dive:
            return f"{who(drawn.seat)} drew {drawn.gem}. {_gem(state, dive, drawn)}"
        case e.Defended(seat, _, means, True), _:
            return f"{who(seat)} used {spot_name(means)} and stays down. It works once: the boat leaves it."
        case e.Defended(seat, _, means, False), _:
            return f"{who(seat)} played the {titled(means)} and stays down. That card is spent until a Rest."
        case e.Surfaced(seat, _, lost, lost_bonus), Dive() as dive:
            kept = [f"the {titled(card)}'s VP" for by, card in dive.scored if by == seat]
            if seat == dive.leader and dive.bonus_on_bust:
                kept.append("the leader's bonus")
            but = f", but keeps {listed(kept)}" if kept else ""
            bonus = f" and the leader's bonus ({lost_bonus} VP)" if lost_bonus else ""
            return f"{who(seat)} surfaced and loses the gems ({lost} VP){bonus}{but}."
        case e.Scored(seat, card, vp), _:
            safe = f"Its {vp} VP are safe now, even after surfacing."
            more = (
                f" More gems can raise them while {who(seat)} is down."
                if state.components.cards[card].grows
                else ""
            )
            return f"{who(seat)} played the {titled(card)}. {safe}{more}"
        case e.DiveEnded(dive, payouts), _:
            return " ".join(
                f"{who(pay.seat)}{' surfaced, so no gems' if pay.seat in dive.surfaced else ''}: "
                f"{payout_sum(pay)}."
                for pay in payouts
            )
    return ""


def _opening(state: State, dive: Dive) -> Iterator[str]:
    tile = state.components.tiles[dive.tile]
    when = "regardless" if dive.bonus_on_bust else "unless forced up"
    yield f"{who(dive.leader)} leads, so draws, says when to stop, and gets {tile.bonus} VP {when}."
    for seat in dive.divers:
        for spot in spots_held(state.players[seat].boats, dive.site):
            name = spot_name(spot).removeprefix("the ")
            yield f"{who(seat)}'s {name} {spot_use(state.components, spot, dive.scenario)}."
    if dive.gems:
        yield f"A {dive.gems[0]} gem was scattered here, and starts on the board."
    elif tile.city:
        yield describe_scenario(dive.scenario)


def scenario_note(components: Components, tile: str, scenario: str | None) -> str:
    """Say so if a scenario was chosen for a tile that is no Sunken City."""
    if scenario is None or components.tiles[tile].city:
        return ""
    if components.scenarios[scenario].scatter:
        return f"{titled(scenario)} applies to a wreck only if it lies next to a Sunken City."
    return f"{titled(scenario)} does not apply: the {titled(tile)} is not a Sunken City."


def _gem(state: State, dive: Dive, drawn: e.GemDrawn) -> str:
    gem, warnings = drawn.gem, dive.scenario.warnings(drawn.gem)
    if drawn.hazard:
        grace = "past the warning" if warnings else "and this scenario gives no warning"
        return f"It is the {ordinal(drawn.nth)} {gem} gem, {grace}, so it is a hazard: {HAZARDS[gem]}!"
    if gem in DANGERS:
        then = "the next one is a hazard" if drawn.nth == warnings else f"this scenario gives {warnings}"
        return f"It is the {ordinal(drawn.nth)} {gem} gem, so it is only a warning; {then}."
    plain = gem_value(state.components, dive.scenario, gem)
    on_spot = gem_value(state.components, dive.scenario, gem, (gem,))
    better = [
        f", but {on_spot} VP to {who(seat)}, on the {gem} spot"
        for seat in dive.divers
        if gem in spots_held(state.players[seat].boats, dive.site)
    ]
    if not plain:
        return "It pays nothing by itself, but scoring cards can use it."
    return f"It pays {plain} VP to each diver who stays down to the end{''.join(better)}."


def what_next(state: State) -> str:
    """Say what the divers can do now, and why."""
    if (dive := state.dive) is None:
        return ""
    if state.phase is Phase.HAZARD:
        return " ".join(_defense_choices(state, dive))
    if not dive.divers:
        return "Nobody is left below, so the dive stops."
    said = list(_scoring_chances(state, dive))
    if not can_draw(dive, state.bag):
        said.append("With the leader up there are no more draws." if state.bag else "The bag is empty.")
    elif not dive.drawn:
        said.append(f"{who(dive.leader)} must draw at least once.")
    return " ".join(said)


def _defense_choices(state: State, dive: Dive) -> Iterator[str]:
    for seat in state.waiting:
        moves = legal(state._replace(waiting=(seat,)), seat)
        means = [
            spot_name(m.means) if m.by_spot else with_article(titled(m.means))
            for m in moves
            if isinstance(m, Defend)
        ]
        if means:
            yield f"{who(seat)} can defend with {listed(means, 'or')}, or surface."
        else:
            yield f"{who(seat)} has no card or spot against {dive.hazards[0]}, and must surface."
    if any(
        is_met(state.components.cards[card], dive.gems)
        for seat in dive.divers
        for card in state.players[seat].hand
    ):
        yield "Scoring cards wait until the hazard is settled."


def _scoring_chances(state: State, dive: Dive) -> Iterator[str]:
    for seat in dive.divers:
        playable = [move.card for move in legal(state, seat) if isinstance(move, Score)]
        for name in distinct(state.players[seat].hand):
            card = state.components.cards[name]
            if not card.scoring:
                continue
            need = card.scoring.need
            if name in playable:
                points = card_value(card, dive.scenario, dive.gems)
                yield f"With {need.words()} out, {who(seat)} can play the {titled(name)} for {points} VP."
            else:
                found = need.progress(dive.gems)
                yield f"{who(seat)}'s {titled(name)} needs {need.words()} ({found} so far)."
