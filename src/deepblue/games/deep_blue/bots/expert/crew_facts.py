"""What a player's cards can do, now and in the dives still to come."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from deepblue.core.piles import Pile, plus
from deepblue.games.deep_blue.bots.expert.board_facts import USUAL_LEADER, BoardFacts
from deepblue.games.deep_blue.bots.expert.forecast import Forecast, defenses
from deepblue.games.deep_blue.bots.expert.inputs import CrewInputs, MarketInputs
from deepblue.games.deep_blue.engine.pay import worth
from deepblue.games.deep_blue.engine.pieces import DANGERS, EITHER, ORDINARY, Components

DEEP_LEADER = (*DANGERS, EITHER)  # the defenses of a leader who can draw for a long time


class CrewFacts(NamedTuple):
    """What a player's cards and tokens can do. The crew is the hand with the resting cards back."""

    crew: Pile
    cash: int
    crew_cash: int
    propellers: int
    crew_propellers: int
    hand_pay: float  # in a usual dive
    crew_pay: float
    inputs: CrewInputs


@lru_cache(maxsize=4096)
def crew_facts(board: BoardFacts, hand: Pile, resting: Pile, tokens: int) -> CrewFacts:
    """Describe a player's cards. What lasts all game is scaled by the dives that are left."""
    components, crew, unit, left = board.components, plus(hand, resting), board.unit, board.dives_left / 6
    now, later = board.forecast, board.later
    cash, propellers = (worth(components, hand, currency) + tokens for currency in ("cash", "propellers"))
    all_cash, all_propellers = (min(12, worth(components, crew, c)) for c in ("cash", "propellers"))
    in_hand, in_crew = defenses(components, hand), defenses(components, crew)
    hand_pay, crew_pay = _usual_pay(now, hand), _usual_pay(now, crew)
    inputs = CrewInputs(
        cash=min(cash, 6) / 3,
        has_two_dollars=cash >= 2,
        can_refresh=cash >= board.rules.refresh,
        propellers=min(propellers, 7) / 3,
        has_one_propeller=propellers >= 1,
        has_two_propellers=propellers >= 2,
        spare_propellers=min(_spare_propellers(components, hand) + tokens, 5) / 3,
        tokens=min(tokens, 3) / 2,
        lasting_cash=all_cash / 5 * left,
        crew_propellers=all_propellers / 5,
        lasting_propellers=all_propellers / 5 * left,
        lasting_spare_propellers=min(_spare_propellers(components, crew), 8) / 4 * left,
        resting=min(len(resting), 10) / 4,
        beyond_one_rest=min(max(0, len(resting) - board.rules.rest), 6) / 2,
        crew_size=min(len(crew), 16) / 8,
        defenses=len(in_hand) / 2,
        kinds_of_defense=len(set(in_hand)) / 2,
        lasting_defenses=len(in_crew) / 2 * left,
        lasting_kinds_of_defense=len(set(in_crew)) / 2 * left,
        lasting_scoring_cards=sum([components.cards[card].scoring is not None for card in crew]) / 4 * left,
        hand_pay=hand_pay / unit,
        resting_pay=(crew_pay - hand_pay) / unit,
        lasting_pay=crew_pay / unit * left,
        lasting_pay_later=_usual_pay(later, crew) / unit * left,
        leading_pay=now.pay_when_leading(ORDINARY, hand, USUAL_LEADER) / unit,
        lasting_leading_pay=later.pay_when_leading(ORDINARY, crew, USUAL_LEADER) / unit * left,
        lasting_city_pay=now.pay_when_leading(board.scenario, crew, USUAL_LEADER)
        / unit
        * board.cities_left
        / 4,
        deep_pay=fsum(now.pay(ORDINARY, DEEP_LEADER, hand, ())) / unit,
        lasting_deep_pay=fsum(later.pay(ORDINARY, DEEP_LEADER, crew, ())) / unit * left,
        card_vp=sum([components.cards[card].least_vp for card in hand]) / unit / 2,
        lasting_card_vp=sum([components.cards[card].least_vp for card in crew]) / unit / 2 * left,
        balanced_defenses=min(map(in_hand.count, DANGERS)) + in_hand.count(EITHER) / 2,
        lasting_balanced_defenses=(min(map(in_crew.count, DANGERS)) + in_crew.count(EITHER) / 2) * left,
    )
    return CrewFacts(
        crew, cash, all_cash + tokens, propellers, all_propellers + tokens, hand_pay, crew_pay, inputs
    )


@lru_cache(maxsize=4096)
def market_inputs(
    board: BoardFacts, market: tuple[str, ...], crew: Pile, cash: int, crew_cash: int
) -> MarketInputs:
    """Describe the most that one hire would add to this crew, with the cash in hand and after a Rest."""

    def best(forecast: Forecast, budget: int) -> float:
        cards = [card for card, price in zip(market, board.rules.prices, strict=False) if price <= budget]
        pays = [_usual_pay(forecast, plus(crew, [card])) for card in cards]
        before = _usual_pay(forecast, crew)
        return (max([before, *pays]) - before) / board.unit * board.dives_left / 6

    return MarketInputs(
        now=best(board.forecast, cash),
        later=best(board.later, cash),
        later_after_a_rest=best(board.later, crew_cash),
    )


@lru_cache(maxsize=4096)
def _spare_propellers(components: Components, cards: Pile) -> int:
    """Count the propellers on the cards that are of no use in a dive."""
    faces = [components.cards[card] for card in cards]
    return sum([card.gives("propellers") for card in faces if not (card.scoring or card.defense)])


@lru_cache(maxsize=8192)
def _usual_pay(forecast: Forecast, cards: Pile) -> float:
    """Return the VP that these cards add to a dive, averaged over leading it and following."""
    led = [forecast.pay_when_leading(ORDINARY, hand, USUAL_LEADER) for hand in (cards, ())]
    followed = [fsum(forecast.pay(ORDINARY, USUAL_LEADER, hand, ())) for hand in (cards, ())]
    return (led[0] - led[1] + followed[0] - followed[1]) / 2
