"""Writing a history as a record in standard form."""

from collections.abc import Iterable, Iterator

from deepblue.core.english import who
from deepblue.core.fields import HeaderField
from deepblue.core.rules import C, E, M, S, V
from deepblue.files.text import split_lines
from deepblue.records.header import COLORS
from deepblue.records.history import History
from deepblue.records.parts import VERSION


def write(history: History[C, S, V, M, E], luck: bool = True) -> str:
    """Return a game's record. Without `luck`, the arrows, the deal and the result are left to the seed."""
    lines = [*_header(history, luck), ""]
    for step in history.steps:
        lines += (*step.notes, history.line(step, luck))
    lines += history.notes
    if luck and (result := history.rules.result(history.state)):
        lines.append(f"result: {result}")
    return "\n".join(lines).rstrip("\n") + "\n"


def _header(history: History[C, S, V, M, E], luck: bool) -> Iterator[str]:
    header, opening = history.header, history.opening
    yield f"deepblue record {VERSION}"
    yield f"game: {header.game}"
    yield from _fields(opening.options)
    yield f"components: {history.components.id}"
    if header.custom_set:
        yield from (f"| {line}" if line else "|" for line in split_lines(header.custom_set.rstrip("\r\n")))
    yield f"seed: {header.seed}"
    yield from (f"player: {seat.name}" for seat in header.seats)
    for number, seat in enumerate(header.seats):
        if seat.color != COLORS[number]:
            yield f"color: {who(number)} {seat.color}"
        if seat.bot:
            yield f"bot: {who(number)} {seat.bot}"
    yield from _fields(opening.dealt if luck else ())
    yield from _fields(opening.position)


def _fields(fields: Iterable[HeaderField]) -> Iterator[str]:
    return (" ".join((f"{field.key}:", *field.words)) for field in fields)
