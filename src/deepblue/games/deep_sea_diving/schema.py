"""The keys of a component file, and the values that each may have."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from deepblue.files.schemas import Word, check, strict

Space = Annotated[int, Field(ge=1, le=99)]
Spaces = Annotated[list[Space], Field(max_length=99)]
Name = Annotated[str, Field(min_length=1, max_length=24)]
Solutions = Annotated[list[str], Field(min_length=1, max_length=4)]

ROWS, COLUMNS = 7, 11  # what fits at 80x24


class Board(TypedDict):
    grid: Annotated[list[Annotated[list[str], Field(max_length=COLUMNS)]], Field(max_length=ROWS)]
    start: Space
    finish: Space
    starfish: Spaces
    paths: dict[Word, Spaces]
    spots: dict[Word, Annotated[list[Space], Field(min_length=1, max_length=9)]]


class DangerCard(TypedDict):
    name: Name
    solve: Solutions


class PrintedDanger(DangerCard):
    space: Space


class Treasure(TypedDict):
    name: Name
    value: Annotated[int, Field(ge=0, le=9999)]
    needs: str


@strict
class Set(TypedDict):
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


_ADAPTER = TypeAdapter(Set)


def check_shape(table: dict[str, Any]) -> None:
    check(table, _ADAPTER)
