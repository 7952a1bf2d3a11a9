"""The rules page, filled in from the components in use."""

from collections.abc import Callable

from deepblue.core.english import listed, ordinal, titled, upper_first
from deepblue.core.manual import table, topics
from deepblue.core.rules import SetupOption, Topic
from deepblue.engine import words
from deepblue.engine.cards import plain_text
from deepblue.engine.gems import TREASURES
from deepblue.engine.pieces import ORDINARY, Components, RuleSet
from deepblue.engine.scoring import gem_value


def setup_options(components: Components) -> list[SetupOption]:
    """List the rule sets and scenarios that setup offers."""
    logs = {name: words.describe_scenario(scenario) for name, scenario in components.scenarios.items()}
    return [
        SetupOption(
            "rules",
            "Rule set",
            {name: words.describe_rule_set(r) for name, r in components.rule_sets.items()},
            is_rare=True,
        ),
        SetupOption("scenario", "Captain's Log", logs | {"random": "Draw one of the scenarios."}),
    ]


def reference(components: Components) -> list[Topic]:
    """Return the rules as topics, with a minor one for each card, tile, scenario and rule set."""
    entries = {
        **{name: words.describe_card(components, name) for name in components.cards},
        **{name: words.describe_tile(components, name) for name in components.tiles},
        **{name: words.describe_scenario(scenario) for name, scenario in components.scenarios.items()},
        **{name: words.describe_rule_set(rules) for name, rules in components.rule_sets.items()},
    }
    return [
        *(Topic(name, titled(name), text, minor=True) for name, text in entries.items()),
        *_chapters(components),
    ]


def _chapters(components: Components) -> list[Topic]:
    chart = components.chart
    return topics(
        "deep-blue",
        {
            "bag": words.gems_counted(components.bag),
            "supply": words.gems_counted(components.supply),
            "deck": len(components.deck),
            "starting_crew": words.cards_named(components.starting_crew),
            "starting_sites": listed(chart.starting_sites),
            "advanced_sites": listed(chart.advanced_sites),
            "cities": components.cities,
            "last_city": _by_rule_set(components, lambda rules: ordinal(rules.cities)),
            "keeps": _by_rule_set(
                components, lambda rules: "keeps it" if rules.bonus_on_bust else "loses it"
            ),
            "tokens": listed(map(str, components.starting_tokens)),
            "rule_sets": "\n".join(
                f"- **{titled(n)}.** {words.describe_rule_set(r)}" for n, r in components.rule_sets.items()
            ),
            "rests": listed(
                (f"{r.rest} cards under the {name} rules" for name, r in components.rule_sets.items()), "or"
            ),
            "gems": table(
                ("Gem", "VP", "With a boat on its spot"), (_gem(components, gem) for gem in TREASURES)
            ),
            "cards": "\n".join(_card(components, name) for name in components.cards),
            "tiles": table(
                ("Tile", "Kind", "Bonus", "Spots"), (_tile(components, name) for name in components.tiles)
            ),
            "scenarios": "\n".join(
                f"- **{titled(name)}** (`{name}`). {words.describe_scenario(scenario)}"
                for name, scenario in components.scenarios.items()
            ),
        },
    )


def _by_rule_set(components: Components, say: Callable[[RuleSet], str]) -> str:
    """Return what the first rule set says, with any that differ from it in parentheses."""
    usual, *_ = said = [say(rules) for rules in components.rule_sets.values()]
    others = [
        f"{name} rules: {text}"
        for name, text in zip(components.rule_sets, said, strict=True)
        if text != usual
    ]
    return f"{usual} ({'; '.join(others)})" if others else usual


def _gem(components: Components, gem: str) -> tuple[object, ...]:
    on_spot = gem_value(components, ORDINARY, gem, (gem,)) if gem in components.spot_vp else "no spot"
    return gem, gem_value(components, ORDINARY, gem) or "only through cards", on_spot


def _card(components: Components, name: str) -> str:
    card = components.cards[name]
    where = (
        "starting crew" if name in components.starting_crew else f"{components.deck.count(name)} in the deck"
    )
    automatic = [plain_text(effect.short()) for effect in card.automatic_effects]
    sentences = " ".join(f"{upper_first(text)}." for text in (words.card_uses(card), *automatic))
    return f"- **{titled(name)}** ({where}). {sentences}"


def _tile(components: Components, name: str) -> tuple[object, ...]:
    tile = components.tiles[name]
    kind = "Sunken City" if tile.city else "starting" if name in components.starting_tiles else "advanced"
    return titled(name), kind, f"{tile.bonus} VP", ", ".join(tile.spots)
