"""A position in words, for those who do not see the board."""

from collections.abc import Iterator

from deepblue.core.english import counted, listed, ordinal, titled, upper_first, who
from deepblue.core.piles import distinct
from deepblue.games.deep_blue.dives.stakes import leader_stakes
from deepblue.games.deep_blue.engine.collect import cities_left, ends_the_game
from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.effects import amount
from deepblue.games.deep_blue.engine.gems import HAZARDS
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Boat, Dive, Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import can_count, hazard_chance, odds
from deepblue.games.deep_blue.outlook import has_banked
from deepblue.games.deep_blue.standings import Standing
from deepblue.games.deep_blue.words import descriptions
from deepblue.games.deep_blue.words.advice import advise


def describe_goal(view: View) -> str:
    """Say how the game is won, and when it ends."""
    return (
        "Sail to wrecks and dive for gems: the most victory points (VP) wins. "
        f"The dive at the {ordinal(view.rules.cities)} Sunken City ends the game."
    )


def describe_board(view: View, memory: bool) -> Iterator[str]:
    """Describe the market, bag, tiles and players, with what is known of divers' hands if `memory`."""
    components = view.components
    yield f"Sunken Cities dived: {len(view.cities)} of {view.rules.cities}."
    yield descriptions.describe_scenario(view.scenario)
    for name, price in zip(view.market, view.rules.prices, strict=False):
        card = components.cards[name]
        offer = f"For ${price}: the {titled(name)}, who {descriptions.card_uses(card)}."
        yield " ".join([offer, *descriptions.automatic_sentences(card)])
    yield f"The deck has {counted(view.deck_size, 'card')}. A refresh costs ${view.rules.refresh}."
    yield f"Bag: {descriptions.gems_counted(view.bag)}. Supply: {descriptions.gems_counted(view.supply)}."
    for site, name in sorted(view.tiles.items()):
        if tile := view.tile(site):
            free = listed(free_spots(tile, site, [player.boats for player in view.players]) or ["none"])
            kind = ", a Sunken City" if tile.city else ""
            yield f"{site}: {titled(name)}{kind}, bonus {tile.bonus}. Free spots: {free}."
    yield f"Face down: {listed(site for site in sorted(view.tiles) if not view.tile(site))}."
    if view.scattered:
        yield f"Scattered gems: {listed(f'{gem} on {site}' for site, gem in sorted(view.scattered.items()))}."
    for seat, player in enumerate(view.players):
        sizes = f"{counted(player.hand_size, 'card')} in hand, {player.resting_size} resting"
        yield f"{who(seat)} has {sizes} and {counted(player.tokens, 'token')}. {_boats(view, seat)}"
        if memory and view.dive and seat in view.dive.divers and seat not in view.secrets:
            sure, maybe = map(descriptions.cards_named, view.known_cards(seat))
            yield f"{who(seat)} is known to hold: {sure}. Perhaps also: {maybe}."


def describe_routes(view: View) -> str:
    """Say which places each place is joined to."""
    return " ".join(
        f"{place} joins {listed(near)}." for place, near in view.components.chart.neighbors.items()
    )


def _boats(view: View, seat: int) -> str:
    def where(boat: Boat) -> str:
        return descriptions.place_name(boat.place) + (
            "" if boat.spot == CENTER else f", on {descriptions.spot_name(boat.spot)}"
        )

    return " ".join(f"Boat {n} is at {where(boat)}." for n, boat in enumerate(view.players[seat].boats, 1))


def describe_hand(view: View, seat: int) -> Iterator[str]:
    """Describe a seat's cards and chest. The view must include that seat's hand."""
    hand, resting, chest = view.secrets[seat]
    tokens = view.players[seat].tokens
    cash, propellers = (amount(view.funds(seat, kind), kind) for kind in ("cash", "propellers"))
    yield f"{who(seat)} can pay {cash} or {propellers}, counting {counted(tokens, 'token')}. In hand:"
    for name in distinct(hand):
        copies = descriptions.cards_named([name] * hand.count(name))
        yield f"  {copies}: {descriptions.card_uses(view.components.cards[name])}."
    yield f"Resting: {descriptions.cards_named(resting)}. Chest: {chest} VP."


def describe_scores(view: View) -> str:
    """Give every chest, the fullest first, and say how near the end is. It is for open scores only."""
    ranked = sorted(enumerate(view.players), key=lambda entry: -entry[1].paid_out)
    chests = listed(f"{who(seat)} {player.paid_out} VP" for seat, player in ranked)
    return f"Scores: {chests}. Sunken Cities dived: {len(view.cities)} of {view.rules.cities}."


def describe_city(view: View, site: str) -> str:
    """Announce a Sunken City that has just been found, with the rule that applies there."""
    left = counted(cities_left(view), "more city dive")
    rule = descriptions.describe_scenario(view.scenario)
    return f"A Sunken City is found at {site}! {rule} The game ends after {left}."


def describe_chest(standing: Standing) -> str:
    """Say what a chest held at the end, and where that came from."""
    return (
        f"In {ordinal(standing.place)} place, {who(standing.seat)} has {standing.chest} VP: "
        f"{standing.from_gems} from gems, {standing.from_cards} from cards and {standing.from_bonuses} "
        f"from leading dives. Best dive: {standing.best_dive} VP."
    )


def describe_choice(view: View, with_odds: bool) -> Iterator[str]:
    """Say what the player to move has to decide. The words are the same whatever the hands hold."""
    seat = view.waiting[0] if view.waiting else view.turn
    if dive := view.dive:
        yield from _dive(view, dive, seat, with_odds)
    elif view.phase is Phase.ANCHOR:
        number = view.anchoring[0]
        site = view.players[seat].boats[number].place
        tile = view.components.tiles[view.tiles[site]]
        yield f"{who(seat)}, anchor boat {number + 1} at {site}."
        for spot in distinct(free_spots(tile, site, [player.boats for player in view.players])):
            use = descriptions.spot_use(view.components, spot, scenario_at(tile, view.scenario))
            yield f"The {spot} spot {use}."
    elif view.phase is Phase.TAKE:
        yield f"{who(seat)}, take one of the new cards, free."
    else:
        market = listed(
            f"{card} ${price}" for card, price in zip(view.market, view.rules.prices, strict=False)
        )
        yield f"{who(seat)}'s turn. {_boats(view, seat)} For hire: {market}."
        last = [
            site for site, name in sorted(view.tiles.items()) if view.tile(site) and ends_the_game(view, name)
        ]
        if last:
            yield f"{listed(last, 'or')} is the last Sunken City: a dive there ends the game."
        yield "Type hire CARD, refresh, sail 1>PLACE 2>PLACE, rest or dive SITE."


def _dive(view: View, dive: Dive, seat: int, with_odds: bool) -> Iterator[str]:
    if view.phase is Phase.RUSH:
        if seat in dive.divers:
            yield f"{who(seat)} dives anyway, so this concerns only the other boat."
        yield f"{who(seat)}, rush to {dive.site}? It is free, but you get no spot and cannot leave at will."
        yield _boats(view, seat)
        return
    pays = [payout(view.components, dive, diver, view.players[diver].boats) for diver in dive.divers]
    stakes = "".join(
        f" {who(pay.seat)} has {pay.total} VP safe."
        if has_banked(view, dive, pay.seat)
        else f" {who(pay.seat)} has {pay.at_risk} VP at risk and {pay.safe} safe."
        for pay in pays
    )
    yield f"On the board: {descriptions.gems_counted(dive.gems)}.{stakes}"
    if view.phase is Phase.HAZARD:
        hazard = upper_first(HAZARDS[dive.hazards[0]])
        yield f"{hazard}! {who(seat)}, defend with a card or a spot, or surface."
    elif not can_draw(dive, view.bag):
        yield f"There are no more draws. Divers still down may score cards, and then {who(seat)} must stop."
    else:
        scoring = " Any diver may first score a card." if dive.drawn else ""
        yield f"The chance of a hazard on the next draw is {float(hazard_chance(view, dive)):.0%}.{scoring}"
        if with_odds and can_count(leader := leader_stakes(view, dive)):
            basis = "open hands" if dive.leader in view.secrets else "public facts only"
            yield f"The odds, from {basis}. {advise(odds(leader))}"
        elif with_odds:
            yield "This dive is too big to count the odds."
