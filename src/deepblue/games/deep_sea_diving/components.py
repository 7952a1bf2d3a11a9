"""A component file, checked and turned into the engine's pieces."""

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from deepblue.core.english import SEAT, quoted
from deepblue.core.piles import Pile, pile_of
from deepblue.files.toml import is_released, load, require, require_distinct
from deepblue.games.deep_sea_diving.engine import pieces
from deepblue.games.deep_sea_diving.engine.pieces import AIR, LINE

if TYPE_CHECKING:
    from deepblue.games.deep_sea_diving.schema import Set

MOST_DIVERS = 4
LABELS = ("start", "ship", "finish")


@lru_cache(maxsize=8)
def load_components(text: str) -> pieces.Components:
    table = load(text, "deep-sea-diving")
    if not is_released(text):
        from deepblue.games.deep_sea_diving.schema import check_shape

        check_shape(table)
    given = cast("Set", table)
    air = pile_of({f"{AIR}{number}": copies for number, copies in given["air"].items()})
    require(
        len(air) >= MOST_DIVERS * given["air_each"], "air", f"has too few tokens to deal {MOST_DIVERS} divers"
    )
    require(LINE in given["equipment"], "equipment", "has no line")
    for name in given["equipment"]:
        require(not name.startswith(AIR), f"equipment.{name}", "clashes with the air tokens in the notation")
    require(
        len(given["danger_cards"]) >= len(given["board"]["spots"]), "danger_cards", "are fewer than the spots"
    )
    require(
        len(given["treasure_cards"]) >= len(given["board"]["starfish"]),
        "treasure_cards",
        "are fewer than the starfish",
    )
    require_distinct(
        "treasure_cards",
        [*given.get("printed_dangers", {}), *given["danger_cards"], *given["treasure_cards"]],
    )
    dangers = {}
    for section, faces in (
        ("printed_dangers", given.get("printed_dangers", {})),
        ("danger_cards", given["danger_cards"]),
    ):
        for key, face in faces.items():
            choices = [
                _tokens(f"{section}.{key}.solve", text, [*given["equipment"], AIR]) for text in face["solve"]
            ]
            dangers[key] = pieces.Danger(_name(f"{section}.{key}", face["name"]), tuple(choices))
    treasures = {}
    for key, card in given["treasure_cards"].items():
        needs = _tokens(f"treasure_cards.{key}.needs", card["needs"], list(given["equipment"]))
        treasures[key] = pieces.Treasure(_name(f"treasure_cards.{key}", card["name"]), card["value"], needs)
    equipment = tuple(name for name, copies in given["equipment"].items() for _ in range(copies))
    cards = tuple(sorted(given["danger_cards"]))
    return pieces.Components(
        given["id"], given["air_each"], air, equipment, _board(given), dangers, cards, treasures
    )


def _name(key: str, name: str) -> str:
    """Names are shown in sentences and in the rules pages, so they are kept to plain words."""
    plain = all(letter.isalnum() or letter in " '’-.,!&" for letter in name) and not SEAT.search(name)
    require(plain and name.strip(), f"{key}.name", "must be plain words")
    return name


def _tokens(key: str, text: str, known: list[str]) -> Pile:
    tokens = text.split()
    require(0 < len(tokens) <= 3, key, "must name one to three tokens")
    for token in tokens:
        require(token in known, key, f"names {quoted(token)}, which is no equipment of this set")
    require_distinct(key, tokens)
    return tuple(sorted(tokens))


def _board(given: "Set") -> pieces.Board:
    new_game = given["board"]
    cells = [(cell, (x, y)) for y, row in enumerate(new_game["grid"]) for x, cell in enumerate(row) if cell]
    require_distinct("board.grid", [cell for cell, _ in cells])
    at = {int(cell): xy for cell, xy in cells if cell in map(str, range(1, 100))}
    for cell, _ in cells:
        require(
            cell in (*LABELS, *map(str, at)), "board.grid", f"has {quoted(cell)}: use a space from 1 to 99"
        )
    require("ship" in dict(cells), "board.grid", "has no ship")
    printed = [(danger["space"], key) for key, danger in given.get("printed_dangers", {}).items()]
    spots = [(space, spot) for spot, spaces in new_game["spots"].items() for space in spaces]
    marked = [*new_game["starfish"], *(space for space, _ in printed + spots)]
    require_distinct("board (starfish, spots and printed dangers)", marked)
    for space in (
        new_game["start"],
        new_game["finish"],
        *marked,
        *(space for path in new_game["paths"].values() for space in path),
    ):
        require(space in at, "board", f"uses space {space}, which is not in the grid")
    links = [(min(pair), max(pair)) for path in new_game["paths"].values() for pair in pairwise(path)]
    for one, other in links:
        apart = sum(abs(a - b) for a, b in zip(at[one], at[other], strict=True))
        require(
            apart == 1, "board.paths", f"cannot draw {one} to {other}: they must be side by side in the grid"
        )
    board = pieces.Board(
        tuple(map(tuple, new_game["grid"])),
        new_game["start"],
        new_game["finish"],
        tuple(dict.fromkeys(links)),
        tuple(sorted(new_game["starfish"])),
        dict(spots),
        dict(printed),
    )
    for space in at:
        require(space in board.to_finish, "board.paths", f"leave no way from space {space} to the finish")
    return board
