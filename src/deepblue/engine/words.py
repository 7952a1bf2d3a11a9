"""Cards, tiles, spots, scenarios and moves in plain words, with the numbers of the set in use."""

from collections import Counter
from collections.abc import Iterable

from deepblue.core.english import counted, listed, ordinal, titled, upper_first, with_article
from deepblue.engine import moves as m
from deepblue.engine.cards import Card
from deepblue.engine.gems import DANGERS, EITHER, GEMS
from deepblue.engine.market import price_of
from deepblue.engine.pieces import CENTER, HARBOR, ORDINARY, TOKEN, Components, RuleSet, Scenario
from deepblue.engine.scoring import gem_value
from deepblue.engine.view import View

PAST_TENSES = {"take": "took", "draw": "drew", "stop": "stopped"}


def place_name(place: str) -> str:
    """Return a place as a sentence names it."""
    return "the harbor" if place == HARBOR else place


def spot_name(*spots: str) -> str:
    """Return one or two scouting spots as a sentence names them, such as "the gold spot"."""
    kinds = listed(dict.fromkeys("either-hazard" if spot == EITHER else spot for spot in spots))
    if len(spots) == 1:
        return f"the {kinds} spot"
    return f"{'two' if spots[0] == spots[1] else 'the'} {kinds} spots"


def defense_name(means: str, by_spot: bool) -> str:
    """Return the spot or the card that a diver defends with, such as "the Medic"."""
    return spot_name(means) if by_spot else f"the {titled(means)}"


def cards_named(cards: Iterable[str]) -> str:
    """Return cards and tokens in words, such as "2 Medics, Purser and a token"."""
    return listed(_copies_named(card, count) for card, count in Counter(cards).items())


def _copies_named(card: str, count: int) -> str:
    if card == TOKEN:
        return "a token" if count == 1 else f"{count} tokens"
    return titled(card) if count == 1 else counted(count, titled(card))


def gems_counted(gems: tuple[str, ...]) -> str:
    """Return gems in words, such as "2 silver and 1 gold"."""
    return listed(f"{gems.count(gem)} {gem}" for gem in GEMS if gem in gems)


def card_uses(card: Card) -> str:
    """Say what a card can be played for, to follow its name: "pays $1, or gives 1 propeller"."""
    return ", or ".join(effect.long() for effect in card.uses) or "has no use in hand"


def automatic_sentences(card: Card) -> list[str]:
    """Say what a card does by itself, in a sentence for each effect."""
    return [effect.long() for effect in card.automatic_effects]


def describe_card(components: Components, name: str) -> str:
    """Say all that a card does, in whole sentences."""
    card = components.cards[name]
    return " ".join([f"The {titled(name)} {card_uses(card)}.", *automatic_sentences(card)])


def spot_use(components: Components, spot: str, scenario: Scenario = ORDINARY) -> str:
    """Say what a scouting spot does, to follow its name."""
    if spot == EITHER:
        return "defends once against a black or a blue gem"
    if spot in DANGERS:
        return f"defends once against a {spot} gem"
    better, plain = gem_value(components, scenario, spot, (spot,)), gem_value(components, scenario, spot)
    return f"makes each {spot} gem worth {better} VP, not {plain}"


def describe_spot(components: Components, spot: str, scenario: Scenario = ORDINARY) -> str:
    """Say what a scouting spot does, in a whole sentence."""
    return f"{upper_first(spot_name(spot))} {spot_use(components, spot, scenario)}."


def describe_tile(components: Components, name: str) -> str:
    tile = components.tiles[name]
    spots = "".join(f" {describe_spot(components, spot)}" for spot in tile.spots)
    kind = "Sunken City" if tile.city else "wreck"
    return f"The {titled(name)} is {with_article(kind)}. Its leader gets {tile.bonus} VP.{spots}"


def scenario_effects(scenario: Scenario) -> list[str]:
    """List what a scenario changes, each in few enough words for a title bar."""
    effects = []
    if scenario.gems_per_draw > 1:
        effects.append(f"{scenario.gems_per_draw} gems a draw")
    if scenario.card_bonus:
        effects.append(f"scoring cards pay {scenario.card_bonus} VP more")
    if scenario.scatter:
        effects.append("gems scatter when a city is found")
    for danger in DANGERS:
        if (count := scenario.warnings(danger)) != ORDINARY.warnings(danger):
            effects.append(f"{danger} gives {counted(count, 'warning') if count else 'no warning'}")
    if (factor := scenario.gem_factor) > 1:
        effects.append("gems pay double" if factor == 2 else f"gems pay {factor} times as much")
    effects += [f"{gem} pays {vp} VP" for gem, vp in scenario.gem_vp.items()]
    if scenario.rush_reach > 1:
        effects.append(f"boats rush from {scenario.rush_reach} routes away")
    return effects or ["no change"]


def describe_scenario(scenario: Scenario) -> str:
    if scenario.scatter and len(scenario_effects(scenario)) == 1:
        return "When a Sunken City is found, it and each tile next to it get a gem that starts their dive."
    return upper_first(f"at Sunken Cities: {listed(scenario_effects(scenario))}.")


def describe_rule_set(rules: RuleSet) -> str:
    prices = listed(f"${price}" for price in rules.prices)
    said = [f"The market asks {prices}. A refresh costs ${rules.refresh}. A Rest draws {rules.rest} cards."]
    if rules.cities != RuleSet._field_defaults["cities"]:
        said.append(f"The {ordinal(rules.cities)} Sunken City ends the game.")
    if not rules.bonus_on_bust:
        said.append("A leader who surfaces loses the bonus.")
    return " ".join(said)


def phrase(view: View, move: m.Move, past: bool = False) -> str:
    """Return a move in words: as advice, such as "hire the Doctor for $2", or in the past tense."""
    verb, *rest = _words(view, move)
    payment = move.payment if isinstance(move, m.PaidMove) else None
    words = " ".join([PAST_TENSES.get(verb, f"{verb.removesuffix('e')}ed") if past else verb, *rest])
    return f"{words}, paying with {cards_named(payment)}" if payment else words


def _words(view: View, move: m.Move) -> tuple[str, ...]:
    """Return a move's verb, and what follows it."""
    match move:
        case m.Hire(_, card):
            return "hire", f"the {titled(card)} for ${price_of(view.rules, view.market, card)}"
        case m.Refresh():
            return "refresh", "the market"
        case m.Take(_, card):
            return "take", f"the {titled(card)}"
        case m.Sail(_, (str(first), second)) if first == second:
            return "sail", f"both boats to {place_name(first)}"
        case m.Sail(_, to):
            return "sail", listed(f"boat {n} to {place_name(end)}" for n, end in enumerate(to, 1) if end)
        case m.Anchor(_, spot):
            return "anchor", "in the center" if spot == CENTER else f"on {spot_name(spot)}"
        case m.Lead(_, site):
            return "dive", f"at {site}"
        case m.Rush(seat, (number,)):
            return "rush", f"boat {number + 1} in from {place_name(view.players[seat].boats[number].place)}"
        case m.Rush():
            return "rush", "both boats in"
        case m.Stay():
            return "stay", "put"
        case m.Defend(_, means, by_spot):
            return "defend", f"with {defense_name(means, by_spot)}"
        case m.Score(_, card):
            return "score", f"the {titled(card)}"
    return (type(move).__name__.lower(),)
