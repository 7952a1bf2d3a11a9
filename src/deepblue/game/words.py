"""Deep Blue in plain sentences, for the log and for those who do not see the board: `core.rules.Words`."""

from collections.abc import Iterator, Sequence

from deepblue.adviser.odds import can_count, hazard_chance, odds
from deepblue.adviser.outlook import has_banked
from deepblue.adviser.stakes import leader_stakes
from deepblue.core.english import counted, listed, ordinal, titled, upper_first, who, with_article
from deepblue.core.piles import distinct
from deepblue.core.rules import Seats
from deepblue.engine import events as e
from deepblue.engine import words
from deepblue.engine.cards import amount
from deepblue.engine.collect import cities_left, ends_the_game
from deepblue.engine.dive import can_draw
from deepblue.engine.gems import DANGERS, HAZARDS
from deepblue.engine.pieces import CENTER
from deepblue.engine.rush import scenario_at
from deepblue.engine.sail import free_spots
from deepblue.engine.scoring import payout
from deepblue.engine.state import Boat, Dive, Phase, State
from deepblue.engine.view import View, seen, view
from deepblue.engine.words import (
    cards_named,
    describe_scenario,
    phrase,  # noqa: F401
    place_name,
    spot_name,
)
from deepblue.game.advice import advise, remark  # noqa: F401
from deepblue.game.components import set_warnings  # noqa: F401
from deepblue.game.highlights import Standing
from deepblue.game.hot_seat import could_defend
from deepblue.game.reference import reference, setup_options  # noqa: F401


def introduce(opening: View) -> str:
    """Say which scenario is in play, and who goes first."""
    log = f"The Captain's Log is {titled(opening.in_play.scenario)}. {describe_scenario(opening.scenario)}"
    return f"{log} {who(opening.turn)} goes first."


def narrate(state: State, events: Sequence[e.Event], viewers: Seats) -> str:
    """Tell the move that was made in `state`, as these seats saw it."""
    return " ".join(
        _sentence(state, seen(event, viewers), viewers, before)
        for before, event in zip((None, *events), events, strict=False)
    )


def recap(state: State, events: Sequence[e.Event], viewers: Seats) -> str:
    """Tell a move without its anchoring, since the chart shows where each boat is."""
    return narrate(state, [event for event in events if not isinstance(event, e.Anchored)], viewers)


def _sentence(state: State, event: e.Event, viewers: Seats, before: e.Event | None) -> str:
    match event:
        case e.Hired(seat, (), card):
            return f"{who(seat)} took the {titled(card)}, free."
        case e.Hired(seat, payment, card):
            return f"{who(seat)} hired the {titled(card)} with {cards_named(payment)}."
        case e.Refreshed(seat, payment):
            return f"{who(seat)} refreshed the market with {cards_named(payment)}."
        case e.CardTurnedUp(card, added):
            return f"Up came {with_article(titled(card))}" + (
                f": one more {added} gem in the bag." if added else "."
            )
        case e.Sailed(seat, payment, to):
            places = listed(place_name(place) for place in dict.fromkeys(to) if place)
            both = " both boats" if to[0] == to[1] else ""
            return f"{who(seat)} sailed{both} to {places} with {cards_named(payment)}."
        case e.TileTurnedUp(site, tile):
            ending = ", a Sunken City!" if state.components.tiles[tile].city else "."
            return f"At {site} lies the {titled(tile)}{ending}"
        case e.GemScattered(site, gem):
            return f"A {gem} gem landed on {site}."
        case e.Anchored(seat, boat):
            where = "in the center" if boat.spot == CENTER else f"on {spot_name(boat.spot)}"
            return f"{who(seat)} anchored {where} at {boat.place}."
        case e.Rested(seat, 0):
            return f"{who(seat)} rested, with no cards to get back."
        case e.Rested(seat, count, left, cards):
            back = cards_named(cards) if cards and left else counted(count, "card")
            return f"{who(seat)} rested and got back {back}" + (f"; {left} still resting." if left else ".")
        case e.DiveBegan(dive):
            gem = f" A {dive.gems[0]} gem is on the board already." if dive.gems else ""
            last = " This dive will end the game." if ends_the_game(state, dive.tile) else ""
            return f"{who(dive.leader)} led a dive to the {titled(dive.tile)} at {dive.site}.{last}{gem}"
        case e.Rushed(seat, ()):
            return f"{who(seat)} did not rush."
        case e.Rushed(seat, boats):
            places = listed(dict.fromkeys(place_name(boat.place) for boat in boats))
            return f"{who(seat)} rushed {'both boats' if len(boats) > 1 else 'a boat'} in from {places}."
        case e.GemDrawn(seat, gem, _, hazard):
            effect = f": {HAZARDS[gem]}!" if hazard else ": a warning." if gem in DANGERS else "."
            if isinstance(before, e.GemDrawn):
                return f"Then came {'another' if gem == before.gem else 'a'} {gem} gem{effect}"
            return f"{who(seat)} drew a {gem} gem{effect}"
        case e.Defended(seat, _, means, by_spot):
            return f"{who(seat)} defended with {words.defense_name(means, by_spot)}."
        case e.Surfaced(seat, _, lost, lost_bonus):
            forced = state.dive and not could_defend(view(state, viewers), state.dive, seat)
            losses = [f"{vp} VP {of}" for vp, of in ((lost, "of gems"), (lost_bonus, "for leading")) if vp]
            loss = f", losing {listed(losses)}" if losses else ""
            return f"{who(seat)} {'had no defense and ' if forced else ''}surfaced{loss}."
        case e.Scored(seat, card, vp):
            so_far = " so far" if state.components.cards[card].grows else ""
            return f"{who(seat)} played the {titled(card)} for {vp} VP{so_far}."
        case e.DiveEnded(dive, payouts):
            takings = listed(f"{who(payout.seat)} got {payout.total} VP" for payout in payouts)
            is_city = state.components.tiles[dive.tile].city
            city = f" That was the {ordinal(len(state.cities) + 1)} Sunken City." if is_city else ""
            return f"The dive at {dive.site} ended: {takings}.{city}"
        case e.GameEnded():
            return f"The game is over. {announce_winners(event)} {tie_break(event)}".rstrip()
    raise AssertionError(event)


def announce_winners(end: e.GameEnded) -> str:
    """Say who won, and with how many VP."""
    verb = "share the win" if len(end.winners) > 1 else "wins"
    return f"{listed(map(who, end.winners))} {verb} with {max(end.chests)} VP!"


def tie_break(end: e.GameEnded) -> str:
    """Say how a tie on VP was settled, or return nothing if there was none."""
    tied = [seat for seat, chest in enumerate(end.chests) if chest == max(end.chests)]
    if len(tied) == 1:
        return ""
    crews = listed(f"{who(seat)} has {end.crew_sizes[seat]}" for seat in tied)
    return f"Tied on VP, so crew cards count: {crews}."


def payout_sum(payout: e.Payout) -> str:
    """Say what a payout is made of, such as "4 VP for 2 gold and 3 VP for leading, 7 VP in all"."""
    sources = [
        *((gems.number * gems.each, f"{gems.number} {gems.gem}") for gems in payout.gem_payouts),
        *((vp, f"the {titled(card)}") for card, vp in payout.cards),
        (payout.bonus, "leading"),
    ]
    parts = [f"{vp} VP for {source}" for vp, source in sources if vp] or ["0 VP"]
    return listed(parts) + (f", {payout.total} VP in all" if len(parts) > 1 else "")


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
    yield words.describe_scenario(view.scenario)
    for name, price in zip(view.market, view.rules.prices, strict=False):
        card = components.cards[name]
        offer = f"For ${price}: the {titled(name)}, who {words.card_uses(card)}."
        yield " ".join([offer, *words.automatic_sentences(card)])
    yield f"The deck has {counted(view.deck_size, 'card')}. A refresh costs ${view.rules.refresh}."
    yield f"Bag: {words.gems_counted(view.bag)}. Supply: {words.gems_counted(view.supply)}."
    for site, name in sorted(view.tiles.items()):
        if tile := view.tile(site):
            free = listed(free_spots(tile, site, [player.boats for player in view.players]) or ["none"])
            kind = ", a Sunken City" if tile.city else ""
            yield f"{site}: {titled(name)}{kind}. Leading pays {tile.bonus} VP. Free spots: {free}."
    yield f"Face down: {listed(site for site in sorted(view.tiles) if not view.tile(site))}."
    if view.scattered:
        yield f"Scattered gems: {listed(f'{gem} on {site}' for site, gem in sorted(view.scattered.items()))}."
    for seat, player in enumerate(view.players):
        sizes = f"{counted(player.hand_size, 'card')} in hand, {player.resting_size} resting"
        yield f"{who(seat)} has {sizes} and {counted(player.tokens, 'token')}. {_boats(view, seat)}"
        if memory and view.dive and seat in view.dive.divers and seat not in view.secrets:
            sure, maybe = map(words.cards_named, view.known_cards(seat))
            yield f"{who(seat)} is known to hold: {sure}. Perhaps also: {maybe}."


def describe_routes(view: View) -> str:
    """Say which places each place is joined to."""
    return " ".join(
        f"{place} joins {listed(near)}." for place, near in view.components.chart.neighbors.items()
    )


def _boats(view: View, seat: int) -> str:
    def where(boat: Boat) -> str:
        return words.place_name(boat.place) + (
            "" if boat.spot == CENTER else f", on {words.spot_name(boat.spot)}"
        )

    return " ".join(f"Boat {n} is at {where(boat)}." for n, boat in enumerate(view.players[seat].boats, 1))


def describe_hand(view: View, seat: int) -> Iterator[str]:
    """Describe a seat's cards and chest. The view must include that seat's hand."""
    hand, resting, chest = view.secrets[seat]
    tokens = view.players[seat].tokens
    cash, propellers = (amount(view.funds(seat, kind), kind) for kind in ("cash", "propellers"))
    yield f"{who(seat)} can pay {cash} or {propellers}, counting {counted(tokens, 'token')}. In hand:"
    for name in distinct(hand):
        copies = words.cards_named([name] * hand.count(name))
        yield f"  {copies}: {words.card_uses(view.components.cards[name])}."
    yield f"Resting: {words.cards_named(resting)}. Chest: {chest} VP."


def describe_scores(view: View) -> str:
    """Give every chest, the fullest first, and say how near the end is. It is for open scores only."""
    ranked = sorted(enumerate(view.players), key=lambda entry: -entry[1].paid_out)
    chests = listed(f"{who(seat)} {player.paid_out} VP" for seat, player in ranked)
    return f"Scores: {chests}. Sunken Cities dived: {len(view.cities)} of {view.rules.cities}."


def describe_city(view: View, site: str) -> str:
    """Announce a Sunken City that has just been found, with the rule that applies there."""
    left = counted(cities_left(view), "more city dive")
    rule = words.describe_scenario(view.scenario)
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
            yield words.describe_spot(view.components, spot, scenario_at(tile, view.scenario))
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
    yield f"On the board: {words.gems_counted(dive.gems)}.{stakes}"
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
