"""The rules page, filled in from the components in use."""

from deepblue.core.english import listed
from deepblue.core.piles import distinct
from deepblue.core.rules import SetupOption, Topic
from deepblue.files.manual import table, topics
from deepblue.games.deep_sea_diving.engine.danger import needs_named, solutions
from deepblue.games.deep_sea_diving.engine.pieces import Components
from deepblue.games.deep_sea_diving.engine.state import GENTLE, SHEET
from deepblue.games.deep_sea_diving.header import BORROW
from deepblue.games.deep_sea_diving.rating import THRESHOLDS
from deepblue.games.deep_sea_diving.words.facts import GLOSSARY, fact

FOR_CHILDREN = "Gentle is best for young children: if stuck, climb your line home."


def setup_options(components: Components) -> list[SetupOption]:
    """List the variants and rule sets that setup offers. The first of each is what a seed means."""
    rule_sets = {
        GENTLE: "Easier: a caught diver with a line need not wait for a buddy.",
        SHEET: "The real rules: a line is the last resort, so buddies must come to the rescue.",
    }
    variants = {
        "none": "A caught diver needs a line of their own to climb to the ship.",
        BORROW: "Easier: a caught diver may use a line left on a starfish, but its treasure sinks back.",
    }
    return [
        SetupOption("variant", "Variant", variants, is_rare=True),
        SetupOption("rules", "Rules", rule_sets, tip=FOR_CHILDREN),
    ]


def set_warnings(components: Components) -> list[str]:
    """Return no warnings: this game's check only accepts a set or refuses it."""
    return []


def reference(components: Components) -> list[Topic]:
    """Return the rules as topics, with a minor one for each tool, danger and treasure."""
    printed = {key: space for space, key in components.board.printed.items()}
    dangers = [
        (d.name, f"space {printed[key]}" if key in printed else "a card", solutions(d))
        for key, d in components.dangers.items()
    ]
    treasures = [
        (treasure.name, treasure.value, needs_named(treasure.needs))
        for treasure in components.treasures.values()
    ]
    blanks = {
        "air_each": components.air_each,
        "equipment": listed(
            f"{name} ({components.equipment.count(name)})" for name in distinct(components.equipment)
        ),
        "dangers": table(("Danger", "Where", "Takes"), dangers),
        "treasures": table(("Treasure", "Worth", "Takes"), treasures),
        "facts": "\n".join(f"- **{entry.headword}:** {entry.fact}" for entry in GLOSSARY.values()),
        "starfish": table(
            ("Divers", "Two starfish", "Three starfish"),
            [(divers, two, three) for divers, (_, two, three) in THRESHOLDS.items()],
        ),
    }
    entries = [
        *(
            (name, name, fact(name, ()) or "A tool that some dangers or treasures take.")
            for name in distinct(components.equipment)
        ),
        *(
            (key, d.name, f"It takes {solutions(d)}. {fact(key, ())}")
            for key, d in components.dangers.items()
        ),
        *(
            (key, t.name, f"It is worth {t.value}, and takes {needs_named(t.needs)}.")
            for key, t in components.treasures.items()
        ),
    ]
    return [*(Topic(*entry, minor=True) for entry in entries), *topics("deep-sea-diving", blanks)]
