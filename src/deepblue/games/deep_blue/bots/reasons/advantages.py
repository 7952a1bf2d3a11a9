"""The ways in which one move above water does better than another."""

from collections.abc import Iterator
from typing import NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.core.piles import Pile, distinct, minus
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.reasons.comparison import apart
from deepblue.games.deep_blue.bots.reasons.turn_facts import CURRENCIES, Share, TurnFacts, card_vp, crew_of
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.effects import amount
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.rest import cards_back
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.words.descriptions import cards_named, spot_name

LEAST_VP = 0.25  # a smaller difference between two estimates is not worth telling


class Advantage(NamedTuple):
    """One thing that a move gets and another does not. Each wording follows its move's name."""

    weight: float  # roughly in VP. It only chooses what is told, and is never shown
    gain: str
    lack: str = ""
    site: str = ""  # of the dive that better cards improve


def advantages(state: State, ours: TurnFacts, theirs: TurnFacts) -> list[Advantage]:
    """List what our move gets that theirs does not, the weightiest first."""
    kinds = (_dive_now, _later_dives, _new_card, _cards_back, _cards_kept, _position)
    found = [each for kind in kinds for each in kind(state, ours, theirs)]
    return sorted(found, key=lambda each: -round(each.weight, 6))


def flaw_of(state: State, theirs: TurnFacts, ours: TurnFacts) -> str:
    """Say what is wrong with their move in itself, if anything is."""
    if isinstance(theirs.move, m.Rest) and not state.players[theirs.move.seat].resting:
        return "brings back no card, and so wastes the turn"
    if ours.dive or state.dive or not (dive := theirs.dive):
        return ""
    if max(dive.rivals.values(), default=0) > 0.8 * dive.vp:
        return f"now pays {_split(dive)}"
    later = ours.later.get(dive.site)
    return "can wait, as no rival has a boat there" if later and later.leader == dive.leader else ""


def _dive_now(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if not (dive := ours.dive):
        return
    if state.dive:
        if not theirs.dive:
            yield Advantage(dive.vp, f"should pay you about {dive.vp:.0f} VP", "pays nothing")
    elif theirs.dive:
        if (gap := _margin(state, dive) - _margin(state, theirs.dive)) > 0:
            yield Advantage(2 * gap, f"should pay {_split(dive)}", f"pays {_split(theirs.dive)}")
    else:
        later, lack = theirs.later.get(dive.site), ""
        if later is None or not later.is_moored:
            lack = "gives up your place there"
        elif later.leader != dive.leader:
            lack = f"lets {who(later.leader)} lead it first"
        elif not dive.rivals:
            lack = "gives rivals a turn to come near"
        elif later.vp < dive.vp + LEAST_VP:
            lack = "puts it off, and adds nothing to it"
        yield Advantage(max(_margin(state, dive), dive.vp / 3), f"should pay {_split(dive)}", lack)


def _later_dives(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    seat, board = ours.move.seat, board_of(state)
    for site, share in ours.later.items():
        is_called = theirs.dive is not None and theirs.dive.site == site
        other = theirs.dive if is_called else theirs.later.get(site)
        gap = share.vp - (other.vp if other else 0)
        if gap < LEAST_VP:
            continue
        weight = gap * (0.8 if share.is_moored else 0.4)
        dive = f"your dive at {site}" if share.leader == seat else f"{who(share.leader)}'s dive at {site}"
        spots = minus(share.spots, other.spots if other else ())
        was_here = any(boat.place == site for boat in state.players[seat].boats)
        vp, other_vp = apart(share.vp, other.vp) if other else (f"{share.vp:.0f}", "")
        if isinstance(ours.move, m.Anchor):
            yield Advantage(weight, f"makes {dive} worth about {vp} VP to you", f"makes it {other_vp}")
        elif site in board.face_down and not (other and other.is_moored):
            yield Advantage(weight, f"turns up {site} for a dive of about {vp} VP", _best_left(theirs, ours))
        elif spots or (share.is_moored and not (other and other.is_moored)):
            place = _spots_named(spots) if spots else "a place"
            where = f"at {site}, for a dive of" if share.leader == seat else f"in {dive}, worth"
            lack = f"gets you {other_vp} there" if other else _best_left(theirs, ours)
            yield Advantage(weight, f"{'keeps' if was_here else 'gets'} {place} {where} about {vp} VP", lack)
        elif not other:
            yield Advantage(weight, f"lets you rush to {dive}, worth about {vp} VP", "leaves it out of reach")
        elif kept := _for_diving(state, minus(theirs.spent, ours.spent)):
            gain = f"keeps your {cards_named(kept)}, so {dive} pays you about {vp} VP"
            yield Advantage(weight + 1, gain, f"leaves it at {other_vp}")
        elif isinstance(ours.move, m.Rest):
            cards = _for_diving(state, ours.gained)
            back = f"your {cards_named(cards)}" if 0 < len(cards) < 3 else _count_back(state, seat)
            gain = f"brings back {back}, so {dive} pays you about {vp} VP"
            yield Advantage(
                weight + 1, gain, f"{'now gets' if is_called else 'leaves it at'} {other_vp}", site
            )
        elif ours.gained:
            gain = f"makes {dive} worth about {vp} VP to you"
            yield Advantage(
                weight + 1, gain, f"{'now gets' if is_called else 'leaves it at'} {other_vp}", site
            )


def _new_card(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    move, seat = ours.move, ours.move.seat
    rival = theirs.move.card if isinstance(theirs.move, m.Hire | m.Take) else None
    dives = board_of(state).dives_left / 2  # that one player is in, with the card in hand
    if isinstance(move, m.Refresh) and not isinstance(theirs.move, m.Refresh):
        row = min(len(state.deck), len(state.rules.prices))
        yield Advantage(2, f"gives you the pick of {counted(row, 'new card')}")
    if not isinstance(move, m.Hire | m.Take) or move.card == rival:
        return
    vp, other_vp = card_vp(state, seat, move.card), card_vp(state, seat, rival) if rival else 0
    if vp - other_vp >= LEAST_VP:
        lack = f"adds {other_vp:.1f}" if other_vp >= 0.05 else "adds none" if rival else ""
        yield Advantage((vp - other_vp) * dives, f"adds about {vp:.1f} VP to a usual dive", lack)
    cards = state.components.cards
    for currency in CURRENCIES:
        has, more = worth(state.components, crew_of(state, seat), currency), cards[move.card].gives(currency)
        if (gap := more - (cards[rival].gives(currency) if rival else 0)) > 0:
            gain = f"takes your crew from {amount(has, currency)} to {amount(has + more, currency)}"
            lack = f"leaves it at {amount(has + more - gap, currency)}" if rival else ""
            yield Advantage(gap * dives * 1.5 / (1 + has), gain.replace(" propellers to", " to"), lack)


def _cards_back(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    player = state.players[ours.move.seat]
    if not isinstance(ours.move, m.Rest) or not player.resting:
        return
    count, gains = cards_back(state.rules, player.resting), []
    about = "" if count == len(player.resting) else "about "
    for currency in CURRENCIES:
        now = worth(state.components, player.hand, currency) + player.tokens
        if (then := round(ours.funds[currency])) > now:
            gains.append(f"{amount(then, currency)}")
    gain = f"brings back {_count_back(state, ours.move.seat)}"
    if (gap := ours.hand_vp - theirs.hand_vp) >= 1:
        vp, other_vp = apart(ours.hand_vp, theirs.hand_vp)
        yield Advantage(
            count / 2 + gap / 2, f"{gain}, so a usual dive pays you about {vp} VP", f"leaves it at {other_vp}"
        )
    elif gains:
        left = [amount(round(theirs.funds[currency]), currency) for currency in CURRENCIES]
        yield Advantage(
            count / 2, f"{gain}, for {about}{listed(gains)} next turn", f"leaves you {listed(left)}"
        )
    else:
        yield Advantage(count / 2, gain)


def _cards_kept(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if isinstance(ours.move, m.Rest):
        return
    kept = minus(theirs.spent, ours.spent)
    if (useful := _for_diving(state, kept)) and (gap := ours.hand_vp - theirs.hand_vp) >= LEAST_VP:
        yield Advantage(
            gap / 2,
            f"keeps your {cards_named(useful)} for a dive",
            f"spends {'them' if useful[1:] else 'it'}",
        )
    if (gap := ours.tokens - theirs.tokens) > 0:
        yield Advantage(0.5 * gap, "saves a token" if gap == 1 else f"saves {gap} tokens")
    for currency in CURRENCIES:
        left, other_left = round(ours.funds[currency]), round(theirs.funds[currency])
        if kept and left > other_left and not isinstance(theirs.move, m.Rest):
            gain = f"leaves you {amount(left, currency)} for next turn"
            lack = f"leaves {amount(other_left, currency) if other_left else 'none'}"
            yield Advantage(0.3 * (left - other_left), gain, lack)


def _position(state: State, ours: TurnFacts, theirs: TurnFacts) -> Iterator[Advantage]:
    if bool(ours.dive) != bool(theirs.dive) and not state.dive:
        return
    if ours.routes_to_a_tile < theirs.routes_to_a_tile and ours.routes_to_a_tile:
        gain = f"leaves you {counted(ours.routes_to_a_tile, 'route')} from a tile"
        yield Advantage(1, gain, f"leaves you {theirs.routes_to_a_tile} away")
    elif len(ours.near) > len(theirs.near):
        gain = f"leaves {counted(len(ours.near), 'tile')} within your reach"
        yield Advantage(
            0.4 * (len(ours.near) - len(theirs.near)), gain, f"leaves {len(theirs.near) or 'none'}"
        )


def _margin(state: State, share: Share) -> float:
    """Return what a dive gains on the average rival."""
    return share.vp - sum(share.rivals.values()) / (len(state.players) - 1)


def _split(share: Share) -> str:
    """Say what a dive pays the player, and the rival who gets most."""
    if not share.rivals:
        return f"you about {share.vp:.0f} VP, and nobody else"
    rival = max(share.rivals, key=lambda seat: round(share.rivals[seat], 6))
    return f"you about {share.vp:.0f} VP and {who(rival)} {share.rivals[rival]:.0f}"


def _best_left(theirs: TurnFacts, ours: TurnFacts) -> str:
    """Say what dive their move has in place of ours."""
    if theirs.dive:
        return ""
    own = [share for share in theirs.later.values() if share.is_moored]
    instead = [share for share in own if not (site := ours.later.get(share.site)) or not site.is_moored]
    if not instead:
        return "" if own else "leaves you with no boat on a tile"
    best = max(instead, key=lambda share: round(share.vp, 6))
    return f"gets {best.vp:.0f} at {best.site}"


def _for_diving(state: State, cards: Pile) -> Pile:
    return tuple([name for name in cards if (card := state.components.cards[name]).defense or card.scoring])


def _spots_named(spots: Pile) -> str:
    if not spots[1:]:
        return spot_name(spots[0])
    return f"the {listed(distinct(spots))} spots"


def _count_back(state: State, seat: int) -> str:
    return counted(cards_back(state.rules, state.players[seat].resting), "card")
