"""Reading a component file: its keys, and the engine's pieces that it makes."""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from deepblue.core.english import SEAT, quoted
from deepblue.core.piles import Pile, pile_of
from deepblue.core.schemas import Word, strict, validated
from deepblue.core.toml import Mistakes, Table, load
from deepblue.deep_sea import state
from deepblue.deep_sea.state import AIR, LINE

Space = Annotated[int, Field(ge=1, le=99)]
Spaces = Annotated[list[Space], Field(max_length=99)]
Name = Annotated[str, Field(min_length=1, max_length=24)]
Solutions = Annotated[list[str], Field(min_length=1, max_length=4)]

ROWS, COLUMNS = 7, 11  # what fits at 80x24

MOST_DIVERS = 4
LABELS = ("start", "ship", "finish")
# A released set never changes, so dangers with no word that fits a sign are renamed as they are read.
PLAIN_NAMES = {
    "Narcosis": "Dizzy Spell",
    "Strong Current": "Strong Flow",
    "Tangled Rigging": "Tangled Ropes",
    "Upwelling": "Rising Swell",
    "Wedged Line": "Stuck Line",
}


class Board(TypedDict):
    """The `[board]` table."""

    grid: Annotated[list[Annotated[list[str], Field(max_length=COLUMNS)]], Field(max_length=ROWS)]
    start: Space
    finish: Space
    starfish: Spaces
    paths: dict[Word, Spaces]
    spots: dict[Word, Annotated[list[Space], Field(min_length=1, max_length=9)]]


class DangerCard(TypedDict):
    """An entry of `[danger_cards]`."""

    name: Name
    solve: Solutions


class PrintedDanger(DangerCard):
    """An entry of `[printed_dangers]`."""

    space: Space


class Treasure(TypedDict):
    """An entry of `[treasure_cards]`."""

    name: Name
    value: Annotated[int, Field(ge=0, le=9999)]
    needs: str


@strict
class ComponentFile(TypedDict):
    """A whole file, without its `format` and `game` lines."""

    id: Word
    air_each: Annotated[int, Field(ge=1, le=30)]
    air: Annotated[
        dict[Literal["1", "2", "3", "4", "5", "6"], Annotated[int, Field(ge=1, le=60)]], Field(min_length=1)
    ]
    equipment: Annotated[dict[Word, Annotated[int, Field(ge=1, le=20)]], Field(max_length=9)]
    board: Board
    printed_dangers: NotRequired[dict[Word, PrintedDanger]]
    danger_cards: Annotated[dict[Word, DangerCard], Field(max_length=60)]
    treasure_cards: Annotated[dict[Word, Treasure], Field(max_length=60)]


_ADAPTER = TypeAdapter(ComponentFile)


@lru_cache(maxsize=8)
def load_components(text: str) -> state.Components:
    """Return the pieces that a component file describes, or raise `ComponentsError`."""
    mistakes = Mistakes()
    return _components(validated(load(text, "deep-sea-diving"), _ADAPTER, mistakes), mistakes)


def _components(given: Table, mistakes: Mistakes) -> state.Components:
    """Build the pieces, checking what no single key shows: that the set can be played and drawn."""
    with mistakes.part():
        air = pile_of({f"{AIR}{number}": copies for number, copies in given["air"].items()})
        is_enough = len(air) >= MOST_DIVERS * given["air_each"]
        mistakes.check(is_enough, "air", f"has too few tokens to deal {MOST_DIVERS} divers")
    with mistakes.part():
        mistakes.check(LINE in given["equipment"], "equipment", "has no line")
    for name in given.get("equipment", {}):
        mistakes.check(
            not name.startswith(AIR), f"equipment.{name}", "clashes with the air tokens in the notation"
        )
    for cards_key, places in (("danger_cards", "spots"), ("treasure_cards", "starfish")):
        with mistakes.part():
            is_enough = len(given[cards_key]) >= len(given["board"][places])
            mistakes.check(is_enough, cards_key, f"are fewer than the {places}")
    sections = ("printed_dangers", "danger_cards", "treasure_cards")
    mistakes.check_distinct("treasure_cards", [key for each in sections for key in given.get(each, {})])
    dangers, treasures = {}, {}
    with mistakes.part():
        gear = list(given["equipment"])
        for section in ("printed_dangers", "danger_cards"):
            for key, entry in given.get(section, {}).items():
                choices = [
                    _tokens(f"{section}.{key}.solve", text, [*gear, AIR], mistakes) for text in entry["solve"]
                ]
                name = _name(f"{section}.{key}", entry["name"], mistakes)
                dangers[key] = state.Danger(PLAIN_NAMES.get(name, name), tuple(choices))
        for key, card in given["treasure_cards"].items():
            needs = _tokens(f"treasure_cards.{key}.needs", card["needs"], gear, mistakes)
            name = _name(f"treasure_cards.{key}", card["name"], mistakes)
            treasures[key] = state.Treasure(name, card["value"], needs)
    with mistakes.part():
        board = _board(given, mistakes)
    mistakes.report()
    equipment = tuple(name for name, copies in given["equipment"].items() for _ in range(copies))
    cards = tuple(sorted(given["danger_cards"]))
    return state.Components(given["id"], given["air_each"], air, equipment, board, dangers, cards, treasures)


def _name(key: str, name: str, mistakes: Mistakes) -> str:
    """Return a name after checking that it is plain words, since sentences and the rules pages show it."""
    plain = all(letter.isalnum() or letter in " '’-.,!&" for letter in name) and not SEAT.search(name)
    mistakes.check(plain and name.strip(), f"{key}.name", "must be plain words")
    return name


def _tokens(key: str, text: str, known: list[str], mistakes: Mistakes) -> Pile:
    tokens = text.split()
    mistakes.check(0 < len(tokens) <= 3, key, "must name one to three tokens")
    for token in tokens:
        mistakes.check(token in known, key, f"names {quoted(token)}, which is no equipment of this set")
    mistakes.check_distinct(key, tokens)
    return tuple(sorted(tokens))


def _board(given: Table, mistakes: Mistakes) -> state.Board:
    layout, before = given["board"], len(mistakes)
    cells = [(cell, (x, y)) for y, row in enumerate(layout["grid"]) for x, cell in enumerate(row) if cell]
    mistakes.check_distinct("board.grid", [cell for cell, _ in cells])
    at = {int(cell): xy for cell, xy in cells if cell in map(str, range(1, 100))}
    for cell, _ in cells:
        mistakes.check(
            cell in (*LABELS, *map(str, at)), "board.grid", f"has {quoted(cell)}: use a space from 1 to 99"
        )
    mistakes.check("ship" in dict(cells), "board.grid", "has no ship")
    printed = [(danger["space"], key) for key, danger in given.get("printed_dangers", {}).items()]
    spots = [(space, spot) for spot, spaces in layout["spots"].items() for space in spaces]
    marked = [*layout["starfish"], *(space for space, _ in printed + spots)]
    mistakes.check_distinct("board (starfish, spots and printed dangers)", marked)
    on_paths = [space for path in layout["paths"].values() for space in path]
    for space in (layout["start"], layout["finish"], *marked, *on_paths):
        mistakes.check(space in at, "board", f"uses space {space}, which is not in the grid")
    links = [(min(pair), max(pair)) for path in layout["paths"].values() for pair in pairwise(path)]
    for one, other in filter(set(at).issuperset, links):
        apart = sum(abs(a - b) for a, b in zip(at[one], at[other], strict=True))
        mistakes.check(
            apart == 1, "board.paths", f"cannot draw {one} to {other}: they must be side by side in the grid"
        )
    board = state.Board(
        tuple(map(tuple, layout["grid"])),
        layout["start"],
        layout["finish"],
        tuple(dict.fromkeys(links)),
        tuple(sorted(layout["starfish"])),
        dict(spots),
        dict(printed),
    )
    if len(mistakes) == before:  # or a mistyped space would also be blamed for what it cuts off
        cut_off = ", ".join(str(space) for space in at if space not in board.to_finish)
        mistakes.check(not cut_off, "board.paths", f"leave no way from space {cut_off} to the finish")
    return board
