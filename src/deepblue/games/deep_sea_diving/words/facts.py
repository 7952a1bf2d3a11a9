"""True things about diving, for when a danger or a tool turns up."""

from collections.abc import Iterable

SHARING = "Two divers can share one tank. It is called buddy breathing."
FACTS = {
    "belt": "A diver's belt holds weights, to help you sink. Drop them, and up you float.",
    "bends": "Come up too fast, and gas bubbles hurt your joints. The cure is to get back under pressure.",
    "co2": "CO2 is the gas that you breathe out. A broken hose can send it back to you.",
    "jam": SHARING,
    "knife": "A diver's knife cuts weed, old nets, and fishing line that is too thin to see.",
    "line": "Lines are ropes. They lift heavy things, and show the way in the dark.",
    "narcosis": "Deep down, the nitrogen that divers breathe can make them silly, clumsy or even faint.",
    "pry": "A pry tool is a strong lever. It can free a line that is stuck.",
    "regulator": "A regulator gives you air at just the right pressure for your depth.",
    "squeeze": "Water can press on your ears until they hurt. Go up a little, and then down more slowly.",
    "vest": "Divers let air in and out of a vest, to float up or sink down.",
}


def fact(key: str, tools: Iterable[str]) -> str:
    """Return a fact about a danger or tool, or else about the first of `tools` that has one."""
    return next((FACTS[name] for name in (key, *tools) if name in FACTS), "")
