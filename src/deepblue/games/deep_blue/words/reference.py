"""The rules page, filled in from the components in use."""

from deepblue.core.english import listed, titled, upper_first
from deepblue.core.rules import Topic, Variant
from deepblue.files.manual import table, topics
from deepblue.games.deep_blue.engine.pieces import ORDINARY, TREASURES, Components
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.words import faces


def variants(box: Components) -> list[Variant]:
    logs = {name: faces.describe_scenario(scenario) for name, scenario in box.scenarios.items()}
    return [
        Variant("rules", "Rule set", {name: faces.describe_rule_set(r) for name, r in box.rule_sets.items()}),
        Variant("scenario", "Captain's Log", logs | {"random": "Draw one of the scenarios."}),
    ]


def reference(box: Components) -> list[Topic]:
    entries = {
        **{name: faces.describe_card(box, name) for name in box.cards},
        **{name: faces.describe_tile(box, name) for name in box.tiles},
        **{name: faces.describe_scenario(scenario) for name, scenario in box.scenarios.items()},
        **{name: faces.describe_rule_set(rules) for name, rules in box.rule_sets.items()},
    }
    return [*(Topic(name, titled(name), text, minor=True) for name, text in entries.items()), *_chapters(box)]


def _chapters(box: Components) -> list[Topic]:
    chart = box.chart
    return topics(
        "deep-blue",
        {
            "bag": faces.gems_counted(box.bag),
            "supply": faces.gems_counted(box.supply),
            "deck": len(box.deck),
            "starting_crew": faces.cards_named(box.starting_crew),
            "starting_sites": listed(chart.starting_sites),
            "advanced_sites": listed(chart.advanced_sites),
            "cities": sum(tile.city for tile in box.tiles.values()),
            "tokens": listed(map(str, box.starting_tokens)),
            "rule_sets": "\n".join(
                f"- **{titled(n)}.** {faces.describe_rule_set(r)}" for n, r in box.rule_sets.items()
            ),
            "rests": listed(
                (f"{r.rest} cards under the {name} rules" for name, r in box.rule_sets.items()), "or"
            ),
            "gems": table(("Gem", "VP", "With a boat on its spot"), (_gem(box, gem) for gem in TREASURES)),
            "cards": "\n".join(_card(box, name) for name in box.cards),
            "tiles": table(("Tile", "Kind", "Bonus", "Spots"), (_tile(box, name) for name in box.tiles)),
            "scenarios": "\n".join(
                f"- **{titled(name)}** (`{name}`). {faces.describe_scenario(scenario)}"
                for name, scenario in box.scenarios.items()
            ),
        },
    )


def _gem(box: Components, gem: str) -> tuple[object, ...]:
    on_spot = gem_value(box, ORDINARY, gem, (gem,)) if gem in box.spot_vp else "no spot"
    return gem, gem_value(box, ORDINARY, gem) or "only through cards", on_spot


def _card(box: Components, name: str) -> str:
    card = box.cards[name]
    where = "starting crew" if name in box.starting_crew else f"{box.deck.count(name)} in the deck"
    adds = f" Adds a {card.adds} gem." if card.adds else ""
    return f"- **{titled(name)}** ({where}). {upper_first(faces.card_uses(card))}.{adds}"


def _tile(box: Components, name: str) -> tuple[object, ...]:
    tile = box.tiles[name]
    kind = "Sunken City" if tile.city else "starting" if name in box.starting_tiles else "advanced"
    return titled(name), kind, f"{tile.bonus} VP", ", ".join(tile.spots)
