"""Events as sentences, for the log and the story."""

from collections.abc import Sequence

from deepblue.core.english import counted, listed, ordinal, titled, who, with_article
from deepblue.core.rules import Seats
from deepblue.games.deep_blue.engine import events as e
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.gems import DANGERS, HAZARDS
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View, seen, view
from deepblue.games.deep_blue.hot_seat import could_defend
from deepblue.games.deep_blue.words.descriptions import cards_named, describe_scenario, place_name, spot_name


def introduce(opening: View) -> str:
    """Say which scenario is in play, and who goes first."""
    log = f"The Captain's Log is {titled(opening.in_play.scenario)}. {describe_scenario(opening.scenario)}"
    return f"{log} {who(opening.turn)} goes first."


def narrate(state: State, events: Sequence[e.Event], viewers: Seats) -> str:
    """Tell the move that was made in `state`, as these seats saw it."""
    return " ".join(_sentence(state, seen(event, viewers), viewers) for event in events)


def recap(state: State, events: Sequence[e.Event], viewers: Seats) -> str:
    """Tell a move without its anchoring, since the chart shows where each boat is."""
    return narrate(state, [event for event in events if not isinstance(event, e.Anchored)], viewers)


def _sentence(state: State, event: e.Event, viewers: Seats) -> str:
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
            return f"{who(seat)} rushed {'both boats' if boats[1:] else 'a boat'} in from {places}."
        case e.GemDrawn(seat, gem, _, hazard):
            effect = f": {HAZARDS[gem]}!" if hazard else ": a warning." if gem in DANGERS else "."
            return f"{who(seat)} drew a {gem} gem{effect}"
        case e.Defended(seat, _, means, by_spot):
            return f"{who(seat)} defended with the {f'{means} spot' if by_spot else titled(means)}."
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
    verb = "share the win" if end.winners[1:] else "wins"
    return f"{listed(map(who, end.winners))} {verb} with {max(end.chests)} VP!"


def tie_break(end: e.GameEnded) -> str:
    """Say how a tie on VP was settled, or return nothing if there was none."""
    tied = [seat for seat, chest in enumerate(end.chests) if chest == max(end.chests)]
    if len(tied) == 1:
        return ""
    crews = listed(f"{who(seat)} {end.crew_sizes[seat]}" for seat in tied)
    return f"Level on VP, so crew cards count: {crews}."


def payout_sum(payout: e.Payout) -> str:
    """Return a payout as a sum, such as "2 gold x 2 + leader's bonus 3 = 7 VP"."""
    parts = [
        *(f"{gems.number} {gems.gem} x {gems.each}" for gems in payout.gem_payouts if gems.each),
        *(f"{titled(card)} {vp}" for card, vp in payout.cards),
        *([f"leader's bonus {payout.bonus}"] if payout.bonus else []),
    ]
    return f"{' + '.join(parts) or 'nothing'} = {payout.total} VP"
