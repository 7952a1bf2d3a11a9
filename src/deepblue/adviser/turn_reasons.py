"""Reasons for moves above water: hiring, sailing, anchoring, resting, calling a dive and rushing to one."""

from collections.abc import Iterator
from math import fsum
from statistics import fmean
from typing import NamedTuple

from deepblue.adviser.comparison import LEAST_VP, Advantage, Comparison, apart, fitting, standing
from deepblue.adviser.dive_reasons import average_vp
from deepblue.adviser.facts import USUAL_LEADER, Prospects, board_of
from deepblue.adviser.forecast import defenses
from deepblue.adviser.search import outcomes, settled
from deepblue.adviser.stakes import Stakes, diver_with
from deepblue.core.english import counted, listed, percent, titled, upper_first, who
from deepblue.core.piles import Pile, distinct, minus, plus
from deepblue.core.rules import Grade
from deepblue.engine import moves as m
from deepblue.engine.cards import Currency, amount
from deepblue.engine.collect import ends_the_game
from deepblue.engine.gems import EITHER, GEMS
from deepblue.engine.moves import unpaid
from deepblue.engine.pay import funds, worth
from deepblue.engine.pieces import CENTER, ORDINARY
from deepblue.engine.rest import cards_back
from deepblue.engine.rush import scenario_at
from deepblue.engine.state import Dive, State, spots_held
from deepblue.engine.words import cards_named, place_name, spot_name

CURRENCIES: tuple[Currency, ...] = ("cash", "propellers")

CAN_WAIT = "can wait, as no rival has a boat there"


class Share(NamedTuple):
    """A player's part in a dive that has been called, or could be."""

    site: str
    leader: int  # or the first who could lead it
    vp: float  # on average, with any bonus
    rivals: dict[int, float]  # the same for each rival who is in it or could rush to it
    spots: Pile
    is_moored: bool  # the player has a boat on the tile, and need not rush
    ends_the_game: bool


class TurnFacts(NamedTuple):
    """Where a move leaves its player."""

    move: m.Move
    dive: Share | None  # the one that it calls or joins
    ends_the_game: bool  # that dive does, whether or not the player is in it
    later: dict[str, Share]  # the dives within reach afterward, by site
    gained: Pile  # the cards that come to the hand, where luck has no say
    spent: Pile
    tokens: int
    funds: dict[Currency, float]  # in hand afterward, on average
    hand_vp: float  # what that hand would make of a usual dive
    places: tuple[str, ...]  # where the boats lie
    rival_at_last_city: int | None  # the first who could end the game before the player's next turn
    near: tuple[str, ...]  # the tiles that a boat is on or could rush to
    routes_to_a_tile: int
    face_down_near: int  # the tiles within two routes


def facts_of(state: State, move: m.Move) -> TurnFacts:
    """Work out the facts of a move. Those of a Rest that leaves cards behind are averages."""
    seat, before, results = move.seat, state.players[move.seat], outcomes(state, move)
    after, hands = results[0], [each.players[seat].hand for each in results]
    player, board, dive = after.players[seat], board_of(after), after.dive
    shares = [_later_shares(each, seat) for each in results]
    later = {
        site: share._replace(vp=fmean([each[site].vp for each in shares]))
        for site, share in shares[0].items()
    }
    places = [boat.place for boat in player.boats]
    routes = board.distances(*places)
    last_dive = Prospects(after, board).by_site.get(board.last_city or "")
    rivals = [each for each in last_dive.moored if each != seat] if last_dive else []
    return TurnFacts(
        move,
        _share_in(settled(after), seat) if dive else None,
        bool(dive and ends_the_game(after, dive.tile)),
        later,
        minus(player.hand, before.hand) if len(results) == 1 else (),
        minus(before.hand, player.hand),
        player.tokens,
        {
            currency: fmean([funds(state.components, hand, player.tokens, currency) for hand in hands])
            for currency in CURRENCIES
        },
        fmean([usual_vp(state, hand) for hand in hands]),
        tuple(sorted(places)),
        next(iter(rivals), None),
        tuple(sorted({site for place in places for site in board.surroundings(place).reach})),
        min(routes.values(), default=0),
        sum([routes[site] <= 2 for site in board.face_down]),
    )


def usual_vp(state: State, hand: Pile) -> float:
    """Return what a hand makes of a usual dive, as the average of leading it and following."""
    forecast = board_of(state).forecast
    return fmean(
        [forecast.pay_when_leading(ORDINARY, hand, ()), fsum(forecast.pay(ORDINARY, USUAL_LEADER, hand, ()))]
    )


def crew_of(state: State, seat: int) -> Pile:
    player = state.players[seat]
    return plus(player.hand, player.resting + player.played)


def card_vp(state: State, seat: int, card: str) -> float:
    """Return what a new card adds to a usual dive of a player's whole crew."""
    crew = crew_of(state, seat)
    return usual_vp(state, plus(crew, [card])) - usual_vp(state, crew)


def _later_shares(state: State, seat: int) -> dict[str, Share]:
    board, shares = board_of(state), {}
    prospects = Prospects(state, board)
    for site, prospect in prospects.by_site.items():
        if site not in prospects.reach[seat]:
            continue
        leader, spots = next(iter(prospect.moored)), prospect.moored.get(seat, ())
        vp = {each: pay + prospect.bonus * (each == leader) for each, pay in enumerate(prospect.pays) if pay}
        own, is_face_up = vp.pop(seat, 0), site in board.face_up
        if leader == seat and is_face_up:
            gems = (state.scattered[site],) if site in state.scattered else ()
            own = _leading_vp(state, seat, state.tiles[site], gems, spots)
        is_last = is_face_up and board.cities_left == 1 and site in board.cities
        shares[site] = Share(site, leader, own, vp, spots, seat in prospect.moored, is_last)
    return shares


def _leading_vp(state: State, seat: int, tile: str, gems: Pile, spots: Pile) -> float:
    """Return a leader's average VP by the odds panel's search, which is surer than the forecast."""
    components, facts = state.components, state.components.tiles[tile]
    scenario = scenario_at(facts, state.scenario)
    diver = diver_with(components, scenario, gems, spots, state.players[seat].hand)
    at_risk = 0 if state.rules.bonus_on_bust else facts.bonus
    diver = diver._replace(bonus=at_risk, scores_first=False)
    return facts.bonus - at_risk + average_vp(Stakes(state.bag, gems, scenario.gems_per_draw, (diver,)))


def _share_in(state: State, seat: int) -> Share | None:
    """Return a seat's part in the dive that is about to begin, if it has one."""
    dive = state.dive
    assert dive
    if seat not in dive.divers:
        return None
    vp = {diver: _dive_vp(state, dive, diver) for diver in dive.divers}
    own, spots = vp.pop(seat), _spots(state, dive, seat)
    if seat == dive.leader:
        own = _leading_vp(state, seat, dive.tile, dive.gems, spots)
    return Share(dive.site, dive.leader, own, vp, spots, True, ends_the_game(state, dive.tile))


def _dive_vp(state: State, dive: Dive, seat: int) -> float:
    leader = defenses(state.components, state.players[dive.leader].hand, _spots(state, dive, dive.leader))
    pay = board_of(state).forecast.pay(
        dive.scenario, leader, state.players[seat].hand, _spots(state, dive, seat)
    )
    return fsum(pay) + state.components.tiles[dive.tile].bonus * (seat == dive.leader)


def _spots(state: State, dive: Dive, seat: int) -> Pile:
    return spots_held(state.players[seat].boats, dive.site)


def card_advantages(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    """Yield the cards and tokens that our move gets or keeps and theirs does not."""
    for kind in (_new_card, _cards_back, _cards_kept):
        yield from kind(state, ours, theirs)


def better_cards(state: State, ours: TurnFacts, theirs: TurnFacts) -> str:
    """Say why our hand does better in a dive, in words that lead up to that dive."""
    if isinstance(ours.move, m.Rest) and state.players[ours.move.seat].resting:
        cards = _for_diving(state, ours.gained)
        back = f"your {cards_named(cards)}" if 0 < len(cards) < 3 else _count_back(state, ours.move.seat)
        return f"brings back {back}, so"
    if _for_diving(state, ours.gained):
        return "strengthens your hand at once, so"
    kept = _for_diving(state, minus(theirs.spent, ours.spent))
    return f"keeps your {cards_named(kept)}, so" if kept else ""


def _new_card(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    move, seat = ours.move, ours.move.seat
    rival = theirs.move.card if isinstance(theirs.move, m.Hire | m.Take) else None
    dives = board_of(state).dives_left / 2  # that one player is in, with the card in hand
    if isinstance(move, m.Refresh) and not isinstance(theirs.move, m.Refresh):
        row = min(len(state.deck), len(state.rules.prices))
        lack = f"adds only {card_vp(state, seat, rival):.1f} VP to a usual dive" if rival else ""
        yield Advantage("cards", 2, f"gives you the pick of {counted(row, 'new card')}", lack)
    if not isinstance(move, m.Hire | m.Take) or move.card == rival:
        return
    vp, other_vp = card_vp(state, seat, move.card), card_vp(state, seat, rival) if rival else 0
    if vp - other_vp >= LEAST_VP:
        lack = f"adds {other_vp:.1f}" if other_vp >= 0.05 else "adds none" if rival else ""
        yield Advantage("cards", (vp - other_vp) * dives, f"adds about {vp:.1f} VP to a usual dive", lack)
    cards = state.components.cards
    for currency in CURRENCIES:
        has, more = worth(state.components, crew_of(state, seat), currency), cards[move.card].gives(currency)
        if (gap := more - (cards[rival].gives(currency) if rival else 0)) > 0:
            unit = "$" if currency == "cash" else ""
            gain = f"raises your crew's {currency} from {unit}{has} to {unit}{has + more}"
            lack = f"gives {amount(more - gap, currency)}" if more > gap else "gives none" if rival else ""
            yield Advantage("funds", gap * dives * 1.5 / (1 + has), gain, lack)


def _cards_back(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    player = state.players[ours.move.seat]
    if not isinstance(ours.move, m.Rest) or not player.resting:
        return
    count, gain = cards_back(state.rules, player.resting), f"brings back {_count_back(state, ours.move.seat)}"
    if (gap := ours.hand_vp - theirs.hand_vp) >= 1:
        vp, other_vp = apart(ours.hand_vp, theirs.hand_vp)
        gain += f", so a usual dive pays you about {vp} VP"
        lack = f"leaves it at {other_vp}"
        yield Advantage("cards", (count + gap) / 2, gain, "" if theirs.dive else lack)
    elif more := [each for each in CURRENCIES if round(ours.funds[each]) > round(theirs.funds[each])]:
        then, left = (
            listed(amount(round(facts.funds[each]), each) for each in more) for facts in (ours, theirs)
        )
        about = "about " if count < len(player.resting) else ""
        yield Advantage(
            "cards", count / 2, f"{gain}, so you have {about}{then} next turn", f"leaves you {left}"
        )
    else:
        yield Advantage("cards", count / 2, gain)


def _cards_kept(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if isinstance(ours.move, m.Rest | m.Lead):
        return
    kept = minus(theirs.spent, ours.spent)
    if (useful := _for_diving(state, kept)) and (gap := ours.hand_vp - theirs.hand_vp) >= LEAST_VP:
        lack = f"spends {'them' if len(useful) > 1 else 'it'}"
        yield Advantage("cards", gap / 2, f"keeps your {cards_named(useful)} for a dive", lack)
    if (gap := ours.tokens - theirs.tokens) > 0:
        tokens = "a token" if gap == 1 else f"{gap} tokens"
        yield Advantage(
            "tokens", gap / 2, f"saves {tokens}", f"spends {'it' if gap == 1 else 'them'} for good"
        )
    for currency in CURRENCIES:
        left, other_left = round(ours.funds[currency]), round(theirs.funds[currency])
        if kept and left > other_left and ours.spent:
            gain = f"leaves you {amount(left, currency)} for next turn"
            lack = f"leaves {amount(other_left, currency) if other_left else 'none'}"
            yield Advantage("funds", 0.3 * (left - other_left), gain, lack)


def _for_diving(state: State, cards: Pile) -> Pile:
    return tuple([name for name in cards if (card := state.components.cards[name]).defense or card.scoring])


def _count_back(state: State, seat: int) -> str:
    return counted(cards_back(state.rules, state.players[seat].resting), "card")


def dive_advantages(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    """Yield the dives, spots and places that our move gets and theirs does not."""
    for kind in (_dive_now, _new_tiles, _later_dives, _position):
        yield from kind(state, ours, theirs)


def flaw_of(state: State, theirs: TurnFacts, ours: TurnFacts) -> str:
    """Say what is wrong with their move in itself, if anything is."""
    if isinstance(theirs.move, m.Rest) and not state.players[theirs.move.seat].resting:
        return "brings back no card, and so wastes the turn"
    if ours.dive or state.dive or not (dive := theirs.dive):
        return ""
    later = ours.later.get(dive.site)
    if later and later.leader == dive.leader and later.vp >= dive.vp + 1:
        return ""  # an advantage of ours tells it better
    if max(dive.rivals.values(), default=0) > 0.8 * dive.vp:
        return f"now pays {who_gets_what(dive)}"
    return CAN_WAIT if later and later.leader == dive.leader else ""


def _dive_now(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if not (dive := ours.dive):
        return
    later, pays = theirs.later.get(dive.site), f"should pay {who_gets_what(dive)}"
    weight = max(_margin(state, dive), dive.vp / 3)
    if state.dive:
        if not theirs.dive:
            free = "" if _spots_lost(ours, theirs) else ", and gives up no spot"
            yield Advantage("dive", dive.vp, f"should pay you about {dive.vp:.0f} VP{free}", "pays nothing")
    elif theirs.dive:
        if (gap := _margin(state, dive) - _margin(state, theirs.dive)) >= 1:
            yield Advantage("dive", 2 * gap, pays, f"pays {who_gets_what(theirs.dive)}")
        if later and later.leader != dive.leader:
            yield Advantage("dive", 3, pays, f"lets {who(later.leader)} lead the one at {dive.site}")
        elif (waiting := ours.later.get(theirs.dive.site)) and waiting.leader == dive.leader and gap < 1:
            yield Advantage("dive", 1 - 2 * gap, pays, CAN_WAIT)
    elif later is None or not later.is_moored:
        yield Advantage("dive", weight, pays, "gives up your place there")
    elif later.leader != dive.leader:
        yield Advantage("dive", weight, pays, f"lets {who(later.leader)} lead it first")
    elif (rival := theirs.rival_at_last_city) is not None:
        yield Advantage("dive", 2 * dive.vp, pays, f"lets {who(rival)} end the game before you dive")
    elif later.vp >= dive.vp + 1:
        lack = f"adds about {later.vp - dive.vp:.0f} VP to that, which is too little for a turn"
        yield Advantage("dive", weight, pays, lack)
    else:
        lack = "puts it off, and adds little to it" if dive.rivals else "gives rivals a turn to come near"
        yield Advantage("dive", weight, pays, lack)


def _new_tiles(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    """Set the tiles that only our move has a boat on against those that only theirs has."""
    if not (shares := _only_in(ours, theirs)):
        return
    best, instead, seat = shares[0], _only_in(theirs, ours), ours.move.seat
    if best.site in board_of(state).face_down:
        sites = [share.site for share in shares if share.site in board_of(state).face_down]
        gain = (
            f"turns up {'two tiles, each' if len(sites) > 1 else f'the tile at {best.site},'} for a dive of"
        )
    else:
        verb = "keeps" if any(boat.place == best.site for boat in state.players[seat].boats) else "gets"
        where = f"at {best.site}, for a dive of" if best.leader == seat else f"in {_dive(best, seat)}, worth"
        gain = f"{verb} {_spots_named(best.spots)} {where}"
    if instead:
        yield from _better_tile(state, gain, shares, instead)
        return
    rushed, lack, vp = theirs.later.get(best.site), "", f"{best.vp:.0f}"
    if theirs.dive and state.dive:
        lack = _given_up(ours, theirs.dive)
    elif rushed and rushed.vp <= best.vp - LEAST_VP:
        vp, other_vp = apart(best.vp, rushed.vp)
        lack = f"gets you {other_vp} there by a rush"
    elif not theirs.dive:
        is_on_a_tile = any(share.is_moored for share in theirs.later.values())
        lack = f"leaves you with {'only one' if is_on_a_tile else 'no'} tile to dive at"
    weight = 0.8 * (sum(share.vp for share in shares) - (rushed.vp / 2 if rushed else 0))
    yield Advantage("tile", weight, f"{gain} about {vp} VP", lack)


def _better_tile(state: State, gain: str, shares: list[Share], instead: list[Share]) -> Iterator[Advantage]:
    ours, theirs = shares[0], instead[0]
    if (gap := ours.vp - theirs.vp) >= LEAST_VP:
        vp, other_vp = apart(ours.vp, theirs.vp)
        yield Advantage("tile", gap, f"{gain} about {vp} VP", f"gets you {other_vp} at {theirs.site}")
    if len(shares) > len(instead):
        sites = listed(sorted(share.site for share in shares))
        lack = f"leaves you only {theirs.site}, worth {theirs.vp:.0f}"
        total = sum(share.vp for share in shares)
        yield Advantage(
            "tile", shares[1].vp / 2, f"leaves you dives at {sites}, worth about {total:.0f} VP in all", lack
        )
    if theirs.rivals and not ours.rivals:
        rivals, vp_shared = listed(map(who, sorted(theirs.rivals))), sum(theirs.rivals.values())
        lack = f"lets {rivals} take about {vp_shared:.0f} VP from a dive at {theirs.site}"
        gain = f"leaves you a dive at {ours.site} with no rival near"
        yield Advantage("company", vp_shared / len(state.players), gain, lack)


def _later_dives(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    """Find the dives that our move brings within a rush, or makes pay more by a spot or a card."""
    seat = ours.move.seat
    for site, share in ours.later.items():
        is_called = theirs.dive is not None and theirs.dive.site == site
        other, dive = theirs.dive if is_called else theirs.later.get(site), _dive(share, seat)
        if not other:
            if not share.is_moored and site not in theirs.near and share.vp >= 1:
                gain = f"leaves you a rush to {dive}, worth about {share.vp:.0f} VP"
                lack = _given_up(ours, theirs.dive) if state.dive and theirs.dive else "does not"
                yield Advantage("rush", 0.4 * share.vp, gain, lack)
            continue
        if (
            share.is_moored != other.is_moored
            or share.leader != other.leader
            or share.vp < other.vp + LEAST_VP
        ):
            continue
        weight = share.vp if is_called else (share.vp - other.vp) * (0.8 if share.is_moored else 0.4)
        vp, other_vp = apart(share.vp, other.vp)
        lack = f"{'now gets' if is_called else 'leaves it at'} {other_vp}"
        if isinstance(ours.move, m.Anchor):
            gain = f"makes {dive} worth about {vp} VP to you{_why_this_spot(state, ours.move.spot)}"
            yield Advantage("spot", weight, gain, f"makes it {other_vp}")
        elif spots := minus(share.spots, other.spots):
            verb = "puts" if isinstance(ours.move, m.Sail) else "keeps"
            gain = f"{verb} you on {_spots_named(spots)}, so {dive} pays you about {vp} VP"
            yield Advantage("spot", weight, gain, lack)
        elif cause := better_cards(state, ours, theirs):
            yield Advantage("cards", weight + 2, f"{cause} {dive} pays you about {vp} VP", lack)


def _why_this_spot(state: State, spot: str) -> str:
    if spot == EITHER:
        return ", as it lets you stay down longer"
    return f", with {counted(state.bag.count(spot), f'{spot} gem')} in the bag" if spot in GEMS else ""


def _position(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if not isinstance(ours.move, m.Sail | m.Rush | m.Stay) or (theirs.dive and not state.dive):
        return
    if 0 < ours.routes_to_a_tile < theirs.routes_to_a_tile:
        gain = f"leaves you {counted(ours.routes_to_a_tile, 'route')} from a tile"
        yield Advantage("place", 1, gain, f"leaves you {theirs.routes_to_a_tile} away")
    if (more := len(ours.near) - len(theirs.near)) > 0:
        gain = f"leaves {counted(len(ours.near), 'tile')} within your reach"
        lack = f"leaves {len(theirs.near) or 'none'}"
        if theirs.dive and not ours.dive:
            lack += f", for about {theirs.dive.vp:.0f} VP here"
        yield Advantage("place", 0.4 * more, gain, lack)
    if (more := ours.face_down_near - theirs.face_down_near) > 0:
        gain = f"leaves {counted(ours.face_down_near, 'face-down tile')} within two routes"
        yield Advantage("place", 0.2 * more, gain, f"leaves {theirs.face_down_near or 'none'}")


def _given_up(ours: TurnFacts, rush: Share) -> str:
    """Say what their rush gets in return for what only our move keeps."""
    more = rush.vp - (ours.dive.vp if ours.dive else 0)
    return f"gives that up for about {more:.0f} here" if more > 0.5 else "gives that up for nothing"


def _only_in(ours: TurnFacts, theirs: TurnFacts) -> list[Share]:
    """List the dives at tiles where our move has a boat and theirs has none, the best first."""
    shared = [site for site, share in theirs.later.items() if share.is_moored]
    shared += [theirs.dive.site] if theirs.dive else []
    shares = [share for site, share in ours.later.items() if share.is_moored and site not in shared]
    return sorted(shares, key=lambda share: -round(share.vp, 6))


def _spots_lost(ours: TurnFacts, theirs: TurnFacts) -> bool:
    return any(
        minus(share.spots, ours.later[site].spots if site in ours.later else ())
        for site, share in theirs.later.items()
    )


def _margin(state: State, share: Share) -> float:
    """Return what a dive gains on the average rival."""
    return share.vp - sum(share.rivals.values()) / (len(state.players) - 1)


def _dive(share: Share, seat: int) -> str:
    whose = "your" if share.leader == seat else f"{who(share.leader)}'s"
    return f"{whose} {'final ' * share.ends_the_game}dive at {share.site}"


def who_gets_what(share: Share) -> str:
    """Say what a dive pays the player, and the rival who gets most."""
    if not share.rivals:
        return f"you about {share.vp:.0f} VP, with no rival in it"
    rival = max(share.rivals, key=lambda seat: round(share.rivals[seat], 6))
    return f"you about {share.vp:.0f} VP and {who(rival)} {share.rivals[rival]:.0f}"


def _spots_named(spots: Pile) -> str:
    return "two spots" if len(spots) > 1 else spot_name(spots[0]) if spots else "a place"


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
            return "rushing both boats" if len(numbers) > 1 else "rushing in"
    return {m.Refresh: "a refresh", m.Rest: "resting", m.Stay: "staying"}[type(move)]
