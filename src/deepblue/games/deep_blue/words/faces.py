"""Cards, tiles, spots and scenarios in plain words, with the numbers of the set in use."""

from collections.abc import Iterable

from deepblue.core.english import counted, listed, titled, upper_first, with_article
from deepblue.games.deep_blue.engine.pay import amount
from deepblue.games.deep_blue.engine.pieces import (
    DANGERS,
    EITHER,
    GEMS,
    HARBOR,
    ORDINARY,
    TOKEN,
    Card,
    Components,
    RuleSet,
    Scenario,
)
from deepblue.games.deep_blue.engine.scoring import gem_value, need

HAZARDS = {"black": "a sea creature", "blue": "low oxygen"}


def place_name(place: str) -> str:
    return "the harbor" if place == HARBOR else place


def cards_named(cards: Iterable[str]) -> str:
    """`Medic x2, Purser and a token`."""
    cards = list(cards)
    return listed(
        ("a token" if n == 1 else f"{n} tokens") if card == TOKEN else titled(card) + f" x{n}" * (n > 1)
        for card, n in {card: cards.count(card) for card in cards}.items()
    )


def gems_counted(gems: tuple[str, ...]) -> str:
    return listed(f"{gems.count(gem)} {gem}" for gem in GEMS if gem in gems)


def card_uses(card: Card) -> str:
    uses = [
        card.cash and f"pays {amount(card.cash, 'cash')}",
        card.propellers and f"gives {amount(card.propellers, 'propellers')}",
        card.defends and f"defends against a {card.defends} gem ({HAZARDS[card.defends]})",
        card.needs and f"scores {card.vp} VP once a dive has {need(card)}",
    ]
    return ", or ".join(use for use in uses if use) or "does nothing"


def describe_card(components: Components, name: str) -> str:
    card = components.cards[name]
    adds = f" When it turns up in the market, a {card.adds} gem goes into the bag." if card.adds else ""
    return f"The {titled(name)} {card_uses(card)}.{adds}"


def spot_use(components: Components, spot: str, scenario: Scenario = ORDINARY) -> str:
    if spot == EITHER:
        return "defends once against a black or a blue gem"
    if spot in DANGERS:
        return f"defends once against a {spot} gem"
    better, plain = gem_value(components, scenario, spot, (spot,)), gem_value(components, scenario, spot)
    return f"makes each {spot} gem worth {better} VP, not {plain}"


def describe_tile(components: Components, name: str) -> str:
    tile = components.tiles[name]
    spots = "".join(f" Its {spot} spot {spot_use(components, spot)}." for spot in tile.spots)
    kind = "Sunken City" if tile.city else "wreck"
    return f"The {titled(name)} is {with_article(kind)}. Its leader gets {tile.bonus} VP.{spots}"


def scenario_effects(scenario: Scenario) -> list[str]:
    """Short enough for a title bar."""
    effects = [
        scenario.gems_per_draw > 1 and f"{scenario.gems_per_draw} gems a draw",
        scenario.card_bonus and f"scoring cards pay {scenario.card_bonus} VP more",
        scenario.scatter and "gems scatter when a city is found",
        *(
            f"{counted(count, 'warning') if count else 'no warning'} for {danger}"
            for danger in DANGERS
            if (count := scenario.warnings(danger)) != ORDINARY.warnings(danger)
        ),
        scenario.gem_factor > 1 and f"gems pay x{scenario.gem_factor}",
        *(f"{gem} pays {vp} VP" for gem, vp in scenario.gem_vp.items()),
        scenario.rush_reach > 1 and f"boats rush from {scenario.rush_reach} routes away",
    ]
    return [effect for effect in effects if effect] or ["no change"]


def describe_scenario(scenario: Scenario) -> str:
    if scenario.scatter and len(scenario_effects(scenario)) == 1:
        return "When a Sunken City is found, it and each tile next to it get a gem that starts their dive."
    return upper_first(f"at Sunken Cities: {listed(scenario_effects(scenario))}.")


def describe_rule_set(rules: RuleSet) -> str:
    prices = listed(f"${price}" for price in rules.prices)
    return f"The market asks {prices}. A refresh costs ${rules.refresh}. A Rest draws {rules.rest} cards."
