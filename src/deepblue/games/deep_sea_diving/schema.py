"""The keys of a component file, and the values that each may have."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from deepblue.files.schemas import Word, strict, validated

Space = Annotated[int, Field(ge=1, le=99)]
Spaces = Annotated[list[Space], Field(max_length=99)]
Name = Annotated[str, Field(min_length=1, max_length=24)]
Solutions = Annotated[list[str], Field(min_length=1, max_length=4)]

ROWS, COLUMNS = 7, 11  # what fits at 80x24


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


def validate(table: dict[str, Any]) -> ComponentFile:
    """Return a parsed file as a `ComponentFile`, or raise `ComponentsError` with the key at fault."""
    return validated(table, _ADAPTER)
