"""The ways in which one move above water leaves better cards than another."""

from collections.abc import Iterator

from deepblue.core.english import counted, listed
from deepblue.core.piles import Pile, minus
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.reasons.comparison import LEAST_VP, Advantage, apart
from deepblue.games.deep_blue.bots.reasons.turn_facts import CURRENCIES, TurnFacts, card_vp, crew_of
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.effects import amount
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.rest import cards_back
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.words.descriptions import cards_named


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
        lack = f"leaves it at {other_vp}"
        yield Advantage("cards", (count + gap) / 2, gain, "" if theirs.dive else lack)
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


def _for_diving(state: State, cards: Pile) -> Pile:
    return tuple([name for name in cards if (card := state.components.cards[name]).defense or card.scoring])


def _count_back(state: State, seat: int) -> str:
    return counted(cards_back(state.rules, state.players[seat].resting), "card")
