"""The plain fact behind each part of a gap: what one move gets in this dive, on the chart or for its crew.

Each is read from the positions, and worded to follow the move's name. It is empty if nothing stands out.
"""

from collections.abc import Iterator
from math import fsum

from deepblue.adviser.comparison import LEAST_VP
from deepblue.adviser.facts import CrewFacts, Prospect, Prospects, board_of, crew_facts
from deepblue.adviser.gap import Result
from deepblue.core.english import counted, listed, who
from deepblue.core.piles import Pile, minus, plus
from deepblue.engine import moves as m
from deepblue.engine.cards import amount
from deepblue.engine.gems import GEMS
from deepblue.engine.pieces import TOKEN
from deepblue.engine.rest import cards_back
from deepblue.engine.state import State, spots_held
from deepblue.engine.words import cards_named, spot_name, spot_use


def dive_fact(state: State, ours: Result, theirs: Result) -> str:
    """Say what our move gets from the dive that it calls or joins, or from not calling theirs."""
    seat = ours.move.seat
    if not ours.dive:
        if not theirs.dive or len(theirs.dive.divers) == 1:
            return ""
        return f"avoids a dive that pays {who_gets_what(theirs)}"
    if state.dive:
        gains = seat in ours.dive.divers and theirs.dive and seat not in theirs.dive.divers
        pay = f"about {ours.pay[seat]:.0f} VP" if ours.pay[seat] > 0.5 else "next to nothing"
        return f"should pay you {pay}" if gains else ""
    pays = f"should pay {who_gets_what(ours)}"
    if theirs.dive:
        return f"{pays}, where {theirs.dive.site} pays {who_gets_what(theirs)}"
    rival, threat = _threat(state, seat, ours.dive.site)
    return f"{pays}, before {rival} can {threat}" if rival else pays


def _threat(state: State, seat: int, site: str) -> tuple[str, str]:
    """Return a rival who could spoil a dive that is put off, and how. Both are empty if there is none."""
    if rivals := _rivals_on(state, seat, site):
        return who(rivals[0]), "lead it"
    if (city := board_of(state).last_city) and (rivals := _rivals_on(state, seat, city)):
        return who(rivals[0]), "end the game"
    return "", ""


def who_gets_what(result: Result) -> str:
    """Say what a dive pays its leader and the rivals in it."""
    assert result.dive
    leader, *rivals = result.dive.divers
    own = f"you about {result.pay[leader]:.0f} VP"
    if not rivals:
        return f"{own}, unshared"
    best = max(rivals, key=lambda rival: round(result.pay[rival], 6))
    if result.pay[best] <= 0.5:
        return f"{own}, and rivals next to nothing"
    if rivals[1:]:
        return f"{own}, and {len(rivals)} rivals up to {result.pay[best]:.0f} each"
    return f"{own}, and {who(best)} about {result.pay[best]:.0f}"


def chart_fact(state: State, ours: Result, theirs: Result) -> str:
    """Name the tile or spot that the forecast values most, or else a rush, or else what lies nearer."""
    if isinstance(ours.move, m.Anchor):
        return _spot_taken(state, ours.move)
    for find in (_tiles, _cities, _rushes):
        vp, words = max(find(state, ours, theirs), key=lambda fact: round(fact[0], 6), default=(0, ""))
        if vp >= LEAST_VP:
            return words
    return _nearer(ours, theirs)


def spots_kept(state: State, ours: Result, theirs: Result) -> str:
    """Name the spots that their move leaves and ours does not, if there are any."""
    seat, kept = ours.move.seat, []
    for site in _moored(ours):
        now, then, other = (_spots(each, seat, site) for each in (state, ours.state, theirs.state))
        if site in theirs.state.tiles and (spots := minus(minus(now, minus(now, then)), other)):
            kept.append(f"{spot_name(*spots)} at {site}")
    return f"keeps {listed(kept)}" if kept else ""


def _spot_taken(state: State, move: m.Anchor) -> str:
    site = board_of(state).sites[state.players[move.seat].boats[state.anchoring[0]].place]
    if move.spot not in site.spots:
        return ""
    count = f", with {state.bag.count(move.spot)} in the bag" if move.spot in GEMS else ""
    return spot_use(state.components, move.spot, site.scenario) + count


def _tiles(state: State, ours: Result, theirs: Result) -> Iterator[tuple[float, str]]:
    """Yield the ways in which our boats lie better for a later dive, each with the VP that it concerns."""
    seat, dives, other_dives = ours.move.seat, _prospects(ours), _prospects(theirs)
    new, instead = _only_on(ours, theirs), _only_on(theirs, ours)
    if theirs.dive and (site := theirs.dive.site) in _moored(ours):
        rival, threat = _threat(state, seat, site)
        when = f"later, though {rival} may {threat} first" if rival else "later"
        also = f", and {_arrival(state, ours, new)}" if new and not instead else ""
        vp = fsum([_pay(dives[each], seat) for each in (site, *new)])
        yield vp, f"keeps the dive at {site} for {when}{also}"
    vp = fsum([_pay(dives[site], seat) for site in new])
    if len(new) > len(instead):
        yield vp, _arrival(state, ours, new) + (", for two dives rather than one" if instead else "")
    elif new:
        other_vp = fsum([_pay(other_dives[site], seat) for site in instead])
        digits = 0 if abs(vp - other_vp) >= 2 else 1
        pays = f"about {vp:.{digits}f} VP to you, against {other_vp:.{digits}f}"
        dive = "dives" if new[1:] else "a dive"
        yield vp - other_vp, f"{_arrival(state, ours, new)}, for {dive} of {pays} at {listed(instead)}"
        sharing, other_sharing = _sharing(dives, new, seat), _sharing(other_dives, instead, seat)
        if spared := sorted(other_sharing.keys() - sharing.keys()):
            denied = (fsum(other_sharing.values()) - fsum(sharing.values())) / (len(state.players) - 1)
            where = max(instead, key=lambda site: fsum([other_dives[site].pays[rival] for rival in spared]))
            rivals_named = listed(who(rival) for rival in spared if other_dives[where].pays[rival])
            yield denied, f"{_arrival(state, ours, new)}, too far for {rivals_named} to rush, unlike {where}"
    for site in _moored(ours):
        spots = minus(_spots(ours.state, seat, site), _spots(theirs.state, seat, site))
        if spots and site in _moored(theirs):
            verb = "can take" if minus(spots, _spots(state, seat, site)) else "keeps"
            vp = dives[site].pays[seat] - other_dives[site].pays[seat]
            yield vp, f"{verb} {spot_name(*spots)} at {site}"


def _cities(state: State, ours: Result, theirs: Result) -> Iterator[tuple[float, str]]:
    """Yield the cities that only our move has a boat on, if theirs has none in return."""
    cities = board_of(state).cities
    if not any(site in cities for site in _only_on(theirs, ours)):
        for site in _only_on(ours, theirs):
            if site in cities:
                yield _pay(_prospects(ours)[site], ours.move.seat), _arrival(state, ours, [site])


def _arrival(state: State, result: Result, sites: list[str]) -> str:
    """Say what a move does at the tiles that it leaves a boat on."""
    seat, board = result.move.seat, board_of(state)
    before = [boat.place for boat in state.players[seat].boats]
    phrases: dict[str, list[str]] = {}
    for site in sites:
        spots = _spots(result.state, seat, site)
        place = f"the city at {site}" if site in board.cities else site
        if site in board.face_down:
            phrases.setdefault("turns up", []).append(site)
        elif spots:
            verb = "can take" if minus(spots, _spots(state, seat, site)) else "keeps"
            phrases.setdefault(verb, []).append(f"{spot_name(*spots)} at {place}")
        else:
            phrases.setdefault("keeps a boat on" if site in before else "puts a boat on", []).append(place)
    if hidden := phrases.get("turns up"):
        is_city = board.sites[hidden[0]].city == 1  # no wreck is left face down
        one, several = ("a Sunken City", "Sunken Cities") if is_city else ("a tile", "tiles")
        phrases["turns up"] = [f"{several if len(hidden) > 1 else one} to dive at {listed(hidden)}"]
    return listed(f"{verb} {listed(things)}" for verb, things in phrases.items())


def _rushes(state: State, ours: Result, theirs: Result) -> Iterator[tuple[float, str]]:
    """Yield the rivals' dives that only our move leaves within a rush, each with the VP that it would pay."""
    seat, reach = ours.move.seat, _reach(theirs)
    for site, dive in _prospects(ours).items():
        if seat not in dive.moored and site in theirs.state.tiles and site not in reach and dive.pays[seat]:
            leader = who(next(iter(dive.moored)))
            yield dive.pays[seat], f"leaves you near enough to rush in if {leader} dives at {site}"


def _nearer(ours: Result, theirs: Result) -> str:
    if ours.state.tiles.keys() != theirs.state.tiles.keys():
        return ""
    board = board_of(ours.state)
    routes, other_routes = (board.distances(*_places(each)) for each in (ours, theirs))
    for kind, sites in (("Sunken City", board.cities), ("face-down tile", board.face_down)):
        near, other_near = (min([each[site] for site in sites], default=0) for each in (routes, other_routes))
        if 0 < near < other_near:
            return f"leaves you {counted(near, 'route')} from a {kind}, not {other_near}"
    for within in (1, 2):
        count, other_count = (sum([n <= within for n in each.values()]) for each in (routes, other_routes))
        if count > other_count:
            tiles = f"{counted(count, 'tile')} within {counted(within, 'route')}"
            return f"leaves {tiles} of your boats, against {other_count or 'none'}"
    return ""


def _places(result: Result) -> list[str]:
    return [boat.place for boat in result.state.players[result.move.seat].boats]


def _moored(result: Result) -> list[str]:
    return sorted({place for place in _places(result) if place in result.state.tiles})


def _only_on(ours: Result, theirs: Result) -> list[str]:
    """List the tiles that only our move leaves a boat on, apart from one that theirs dives at."""
    return [site for site in _moored(ours) if site in theirs.state.tiles and site not in _moored(theirs)]


def _reach(result: Result) -> set[str]:
    return {site for place in _places(result) for site in board_of(result.state).surroundings(place).reach}


def _spots(state: State, seat: int, site: str) -> Pile:
    return tuple(sorted(spots_held(state.players[seat].boats, site)))


def _rivals_on(state: State, seat: int, site: str) -> list[int]:
    """List the rivals with a boat at a site, in the order of their turns."""
    rivals = [each for each in state.clockwise() if each != seat]
    return [each for each in rivals if any(boat.place == site for boat in state.players[each].boats)]


def _prospects(result: Result) -> dict[str, Prospect]:
    return Prospects(result.state, board_of(result.state)).by_site


def _pay(dive: Prospect, seat: int) -> float:
    """Return what a later dive should pay a seat, with the bonus if it can lead before any rival."""
    return dive.pays[seat] + dive.bonus * (next(iter(dive.moored)) == seat)


def _sharing(dives: dict[str, Prospect], sites: list[str], seat: int) -> dict[int, float]:
    """Return the rivals who could join the dives at these sites, with what each would get."""
    pays = [fsum(each) for each in zip(*[dives[site].pays for site in sites], strict=True)]
    return {rival: vp for rival, vp in enumerate(pays) if vp and rival != seat}


def crew_fact(state: State, ours: Result, theirs: Result) -> str:
    """Name the card that our move gets, the cards that it brings back, or those that it does not spend."""
    match ours.move:
        case m.Refresh() if not isinstance(theirs.move, m.Refresh):
            count = min(len(state.deck), len(state.rules.prices))
            return f"gives you the pick of {counted(count, 'new card')}"
        case m.Rest() if state.players[ours.move.seat].resting:
            return _cards_back(state, ours, theirs)
    return _new_card(state, ours, theirs) or _cards_kept(state, ours, theirs)


def _new_card(state: State, ours: Result, theirs: Result) -> str:
    if not isinstance(ours.move, m.Hire | m.Take):
        return ""
    seat, cards = ours.move.seat, state.components.cards
    rival = theirs.move.card if isinstance(theirs.move, m.Hire | m.Take) else None
    player = state.players[seat]
    crew = plus(player.hand, player.resting + player.played)
    now, then, other = (
        crew_facts(board_of(state), plus(crew, [card] if card else []), (), 0)
        for card in (None, ours.move.card, rival)
    )
    gains = []
    if then.crew_pay - other.crew_pay >= LEAST_VP:
        other_vp = other.crew_pay - now.crew_pay
        against = f", against {other_vp:.1f}" if other_vp >= 0.05 else ""
        defense = "a defense and " if cards[ours.move.card].defense and not rival else ""
        gains.append(f"adds {defense}about {then.crew_pay - now.crew_pay:.1f} VP to a usual dive{against}")
    least = 2 if gains else 1  # beside VP, a single dollar or propeller is not worth the words
    if then.cash - other.cash >= least:
        gains.append(f"raises your crew's cash from ${now.cash} to ${then.cash}")
    if then.propellers - other.propellers >= least:
        gains.append(f"raises your crew's propellers from {now.propellers} to {then.propellers}")
    return ", and ".join(gains[:2])


def _cards_back(state: State, ours: Result, theirs: Result) -> str:
    resting = state.players[ours.move.seat].resting
    count = cards_back(state.rules, resting)
    if count < len(resting):
        return f"brings back {count} of your {len(resting)} resting cards"
    back = f"brings back your {cards_named(resting) if count < 3 else f'{count} resting cards'}"
    then, other = _hand(state, ours), _hand(state, theirs)
    if _for_diving(state, resting) and then.hand_pay - other.hand_pay >= 1:
        return f"{back}, for a stronger dive"
    funds = [amount(then.cash, "cash")] * (then.cash > other.cash)
    funds += [amount(then.propellers, "propellers")] * (then.propellers > other.propellers)
    return f"{back}, so you have {' or '.join(funds)} to spend" if funds else back


def _cards_kept(state: State, ours: Result, theirs: Result) -> str:
    seat, kept = ours.move.seat, minus(_payment(theirs.move), _payment(ours.move))
    cards = tuple([card for card in kept if card != TOKEN])
    saved = [f"saves {cards_named([TOKEN] * kept.count(TOKEN))}"] if TOKEN in kept else []
    if useful := _for_diving(state, cards):
        saved.append(f"keeps your {cards_named(useful)} for {'this' if ours.dive else 'a'} dive")
    elif cards:
        saved.append(f"keeps your {cards_named(cards)} in hand")
    stays_dry = not ours.dive or seat not in ours.dive.divers
    if not saved and stays_dry and theirs.dive and seat in theirs.dive.divers:
        useful = _for_diving(state, ours.state.players[seat].hand)
        return f"spends no {'cards' if useful[1:] else cards_named(useful)} on a dive" if useful else ""
    return listed(saved) if saved else ""


def _payment(move: m.Move) -> Pile:
    return tuple(sorted(move.payment or ())) if isinstance(move, m.PaidMove) else ()


def _hand(state: State, result: Result) -> CrewFacts:
    player = result.state.players[result.move.seat]
    return crew_facts(board_of(state), player.hand, player.resting, player.tokens)


def _for_diving(state: State, cards: Pile) -> Pile:
    return tuple([name for name in cards if (card := state.components.cards[name]).defense or card.scoring])
