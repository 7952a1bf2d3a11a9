"""Cutting a game down to the short record of one position, and to a test of one move."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deepblue.core.english import who
from deepblue.core.games import DEFAULT_GAME
from deepblue.engine.state import Phase
from deepblue.game.position import header_fields
from deepblue.records.conditions import written
from deepblue.records.history import History
from deepblue.records.sets import COMPONENTS
from deepblue.records.text import write


def shortened(game: History) -> History:
    """Return a game with the same position, which starts at the turn in progress.

    Only Deep Blue's header can describe every position, so another game keeps its moves.
    """
    start, header = 0, game.header
    if game.rules.ID == DEFAULT_GAME:
        start = max(n for n in range(len(game.steps) + 1) if game.state_at(n).phase is Phase.ACTION)
        tiles = next(field.words for field in game.opening.dealt if field.key == "tiles")
        named_set = tuple(field for field in header.fields if field.key == COMPONENTS)
        header = replace(header, fields=named_set + header_fields(game.state_at(start), tiles))
    short = History(replace(header, seats=game.seated))
    for step in game.steps[start:]:
        short.play(*short.parse(game.line(step)))
    return short


def as_test(game: History) -> str:
    """Return the short record of a game's last move, with an `@expect` line for each fact that it changed."""
    test = shortened(game.first_moves(max(len(game.steps) - 1, 0)))
    before = _expectations(test) if game.steps else []
    for step in game.steps[-1:]:
        test.play(*test.parse(game.line(step)))
    test.notes += [line for line in _expectations(test) if line not in before]
    return write(test)


def _expectations(game: History) -> list[str]:
    position = game.as_json()
    del position["legal"], position["moves"]
    players = {who(seat): player for seat, player in enumerate(position.pop("players"))}
    for player in players.values():
        del player["name"]
    return [line for key, value in (position | players).items() for line in _lines(key, value)]


def _lines(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for key, part in value.items():
            yield from _lines(f"{path}.{key}", part)
    else:
        yield f"@expect {path} {written(value)}"
