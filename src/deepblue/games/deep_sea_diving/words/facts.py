"""The glossary: true things about diving, for when a danger or a tool turns up."""

from collections.abc import Iterable
from typing import NamedTuple


class Entry(NamedTuple):
    """A word of the glossary, and its one fact."""

    headword: str
    fact: str


SHARING = "Two divers can share one tank. It is called buddy breathing."
GLOSSARY = {  # by the id of the danger or tool that shows it
    "belt": Entry("Belt", "A diver's belt holds weights, to help you sink. Drop them, and up you float."),
    "bends": Entry(
        "Bends", "Come up too fast, and gas bubbles hurt your joints. The cure is to get back under pressure."
    ),
    "jam": Entry("Buddy breathing", SHARING),
    "chemical": Entry("Chemical", "Some smells in the water can make a sea animal swim away."),
    "co2": Entry("CO2", "CO2 is the gas that you breathe out. A broken hose can send it back to you."),
    "knife": Entry("Knife", "A diver's knife cuts weed, old nets, and fishing line that is too thin to see."),
    "line": Entry("Lines", "Lines are ropes. They lift heavy things, and show the way in the dark."),
    "narcosis": Entry(
        "Narcosis", "Deep down, the nitrogen that divers breathe can make them silly, clumsy or even faint."
    ),
    "pry": Entry("Pry tool", "A pry tool is a strong lever. It can free a line that is stuck."),
    "regulator": Entry("Regulator", "A regulator gives you air at just the right pressure for your depth."),
    "speargun": Entry("Speargun", "Water slows a spear down fast. So a speargun works only up close."),
    "squeeze": Entry(
        "Squeeze", "Water can press on your ears until they hurt. Go up a little, and then down more slowly."
    ),
    "vest": Entry("Vest", "Divers let air in and out of a vest, to float up or sink down."),
}


def fact(key: str, tools: Iterable[str]) -> str:
    """Return a fact about a danger or tool, or else about the first of `tools` that has one."""
    return next((GLOSSARY[name].fact for name in (key, *tools) if name in GLOSSARY), "")
