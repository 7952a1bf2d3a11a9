"""The ways in which one move above water gets better dives than another, now or later."""

from collections.abc import Iterator

from deepblue.core.english import counted, listed, who
from deepblue.core.piles import Pile, minus
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.reasons.card_advantages import better_cards
from deepblue.games.deep_blue.bots.reasons.comparison import LEAST_VP, Advantage, apart
from deepblue.games.deep_blue.bots.reasons.turn_facts import Share, TurnFacts
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.pieces import EITHER, GEMS
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.words.descriptions import spot_name

CAN_WAIT = "can wait, as no rival has a boat there"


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
        gain = f"turns up {'two tiles, each' if sites[1:] else f'the tile at {best.site},'} for a dive of"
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
    return "two spots" if spots[1:] else spot_name(spots[0]) if spots else "a place"
