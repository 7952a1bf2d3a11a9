"""The ways in which one move above water does better than another."""

from collections.abc import Iterator
from typing import NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.core.piles import Pile, minus
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.reasons.comparison import apart
from deepblue.games.deep_blue.bots.reasons.turn_facts import CURRENCIES, Share, TurnFacts, card_vp, crew_of
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.effects import amount
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.pieces import EITHER, GEMS
from deepblue.games.deep_blue.engine.rest import cards_back
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.words.descriptions import cards_named, spot_name

LEAST_VP = 0.25  # a smaller difference between two estimates is not worth telling


class Advantage(NamedTuple):
    """One thing that a move gets and another does not. Each wording follows its move's name."""

    topic: str  # only the weightiest of a topic is told
    weight: float  # roughly in VP. It only chooses what is told, and is never shown
    gain: str
    lack: str = ""

    @property
    def briefly(self) -> str:
        """The gain without what follows from it."""
        return self.gain.partition(",")[0]


def advantages(state: State, ours: TurnFacts, theirs: TurnFacts) -> list[Advantage]:
    """List what our move gets that theirs does not, the weightiest first, but a dive before all."""
    kinds = (_dive_now, _new_tiles, _later_dives, _new_card, _cards_back, _cards_kept, _position)
    found, best = [each for kind in kinds for each in kind(state, ours, theirs)], dict[str, Advantage]()
    for each in sorted(found, key=lambda each: (each.topic != "dive", -round(each.weight, 6))):
        best.setdefault(each.topic, each)
    return [*best.values()]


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
        return f"now pays {_split(dive)}"
    return "can wait, as no rival has a boat there" if later and later.leader == dive.leader else ""


def _dive_now(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if not (dive := ours.dive):
        return
    later, pays = theirs.later.get(dive.site), f"should pay {_split(dive)}"
    weight = max(_margin(state, dive), dive.vp / 3)
    if state.dive:
        if not theirs.dive:
            free = "" if _spots_lost(ours, theirs) else ", and gives up no spot"
            yield Advantage("dive", dive.vp, f"should pay you about {dive.vp:.0f} VP{free}", "pays nothing")
    elif theirs.dive:
        if (gap := _margin(state, dive) - _margin(state, theirs.dive)) >= 1:
            yield Advantage("dive", 2 * gap, pays, f"pays {_split(theirs.dive)}")
        if later and later.leader != dive.leader:
            yield Advantage("dive", 3, pays, f"lets {who(later.leader)} lead the one at {dive.site}")
        elif (waiting := ours.later.get(theirs.dive.site)) and waiting.leader == dive.leader and gap < 1:
            yield Advantage(
                "dive", 1 - 2 * gap, pays, f"pays {theirs.dive.vp:.0f}, but no rival is there to take it"
            )
    elif later is None or not later.is_moored:
        yield Advantage("dive", weight, pays, "gives up your place there")
    elif later.leader != dive.leader:
        yield Advantage("dive", weight, pays, f"lets {who(later.leader)} lead it first")
    elif later.vp >= dive.vp + 1:
        yield Advantage("dive", weight, pays, f"makes it {later.vp:.0f}, but a turn later")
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
    if theirs.dive and state.dive and not ours.dive:
        lack = f"gives that up for about {theirs.dive.vp:.0f} here"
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
        lack = f"gives you only {theirs.site}, worth {theirs.vp:.0f}"
        total = sum(share.vp for share in shares)
        yield Advantage(
            "tile", shares[1].vp / 2, f"gives you dives at {sites}, worth about {total:.0f} VP in all", lack
        )
    if theirs.rivals and not ours.rivals:
        rivals = listed(map(who, sorted(theirs.rivals)))
        weight = sum(theirs.rivals.values()) / len(state.players)
        yield Advantage(
            "company", weight, f"has no rival near {ours.site}", f"lets {rivals} share {theirs.site}"
        )


def _later_dives(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    """Find the dives that our move brings within a rush, or makes pay more by a spot or a card."""
    seat = ours.move.seat
    for site, share in ours.later.items():
        is_called = theirs.dive is not None and theirs.dive.site == site
        other, dive = theirs.dive if is_called else theirs.later.get(site), _dive(share, seat)
        if not other:
            if not share.is_moored and site not in theirs.near and share.vp >= 1:
                gain = f"lets you rush to {dive}, worth about {share.vp:.0f} VP"
                yield Advantage("rush", 0.4 * share.vp, gain, "leaves it out of reach")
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
        elif cause := _better_cards(state, ours, theirs):
            yield Advantage("cards", weight + 2, f"{cause} {dive} pays you about {vp} VP", lack)


def _better_cards(state: State, ours: TurnFacts, theirs: TurnFacts) -> str:
    """Say why our hand does better in a dive, in words that lead up to that dive."""
    if isinstance(ours.move, m.Rest) and state.players[ours.move.seat].resting:
        cards = _for_diving(state, ours.gained)
        back = f"your {cards_named(cards)}" if 0 < len(cards) < 3 else _count_back(state, ours.move.seat)
        return f"brings back {back}, so"
    if _for_diving(state, ours.gained):
        return "joins your hand at once, so"
    kept = _for_diving(state, minus(theirs.spent, ours.spent))
    return f"keeps your {cards_named(kept)}, so" if kept else ""


def _why_this_spot(state: State, spot: str) -> str:
    if spot == EITHER:
        return ", as it lets you stay down longer"
    return f", with {counted(state.bag.count(spot), f'{spot} gem')} in the bag" if spot in GEMS else ""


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
            unit = "$" * (currency == "cash")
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
        yield Advantage("cards", (count + gap) / 2, gain, f"leaves it at {other_vp}")
    elif more := [each for each in CURRENCIES if round(ours.funds[each]) > round(theirs.funds[each])]:
        then, left = (
            listed(amount(round(facts.funds[each]), each) for each in more) for facts in (ours, theirs)
        )
        about = "about " * (count < len(player.resting))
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
        lack = f"spends {'them' if useful[1:] else 'it'}"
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


def _position(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if not isinstance(ours.move, m.Sail | m.Rush | m.Stay) or (theirs.dive and not state.dive):
        return
    if 0 < ours.routes_to_a_tile < theirs.routes_to_a_tile:
        gain = f"leaves you {counted(ours.routes_to_a_tile, 'route')} from a tile"
        yield Advantage("place", 1, gain, f"leaves you {theirs.routes_to_a_tile} away")
    if (more := len(ours.near) - len(theirs.near)) > 0:
        gain = f"leaves {counted(len(ours.near), 'tile')} within your reach"
        yield Advantage("place", 0.4 * more, gain, f"leaves {len(theirs.near) or 'none'}")
    if (more := ours.face_down_near - theirs.face_down_near) > 0:
        gain = f"leaves {counted(ours.face_down_near, 'face-down tile')} within two routes"
        yield Advantage("place", 0.2 * more, gain, f"leaves {theirs.face_down_near or 'none'}")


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


def _split(share: Share) -> str:
    """Say what a dive pays the player, and the rival who gets most."""
    if not share.rivals:
        return f"you about {share.vp:.0f} VP, with no rival in it"
    rival = max(share.rivals, key=lambda seat: round(share.rivals[seat], 6))
    return f"you about {share.vp:.0f} VP and {who(rival)} {share.rivals[rival]:.0f}"


def _for_diving(state: State, cards: Pile) -> Pile:
    return tuple([name for name in cards if (card := state.components.cards[name]).defense or card.scoring])


def _spots_named(spots: Pile) -> str:
    return "two spots" if spots[1:] else spot_name(spots[0]) if spots else "a place"


def _count_back(state: State, seat: int) -> str:
    return counted(cards_back(state.rules, state.players[seat].resting), "card")
