"""Reading a record into a history, and writing one in standard form. A bad line gives the part before it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deepblue.catalog import GAMES
from deepblue.core.english import one_of, seat_of, unknown, who
from deepblue.core.errors import ComponentsError, DeepBlueError, FileError, RecordError, SetupError
from deepblue.core.files import Decoded, decode, read_bytes, split_lines
from deepblue.core.games import DEFAULT_GAME, rules_of
from deepblue.core.luck import MAX_SEED
from deepblue.core.rules import HeaderField, Seat, by_key, errors_at_line, whole_number
from deepblue.records.history import Header, History
from deepblue.records.parts import MAX_BYTES, VERSION, RecordLine, RecordParts, split_record, words_of
from deepblue.records.seats import COLORS, checked_name
from deepblue.records.sets import COMPONENTS, Edition

ONCE = ("game", "seed", COMPONENTS)
HEADERS = (*ONCE, "player", "color", "bot")

Until = Callable[[History], bool]
OtherSet = Callable[[Edition], Edition]  # gives the edition to play a record with, in place of its own


class ReadResult(NamedTuple):
    """A record as far as it could be read, and the error that stopped the reading, if any."""

    history: History
    error: RecordError | None
    parts: RecordParts
    file: str
    encoding_warning: str = ""  # that the encoding was guessed

    def whole(self) -> History:
        """Return the history, or raise the error if a line was bad."""
        if self.error:
            raise self.error
        return self.history

    def first_moves(self, moves: int) -> History:
        """Return the history of the first moves, or raise an error if there are fewer good ones."""
        if moves > (good := len(self.history.steps)):
            raise self.error or FileError(f"{self.file}: There is no move {moves}: the record has {good}.")
        return self.history.first_moves(moves)


def read_file(
    path: Path | str,
    encoding: str | None = None,
    until: Until | None = None,
    other_set: OtherSet | None = None,
) -> ReadResult:
    return read_decoded(
        decode(read_bytes(Path(path), MAX_BYTES), Path(path), encoding), str(path), until, other_set
    )


def read_decoded(
    decoded: Decoded, file: str, until: Until | None = None, other_set: OtherSet | None = None
) -> ReadResult:
    """Read a decoded file. If a guessed encoding may have caused an error, the error says so."""
    try:
        return read(decoded.text, file, until, other_set)._replace(encoding_warning=decoded.encoding_warning)
    except RecordError as error:
        if not decoded.guess or split_lines(decoded.text)[error.line - 1].isascii():
            raise
        raise RecordError(f"{error.reason} {decoded.encoding_warning}", error.line, file) from error


def read(
    text: str, file: str = "", until: Until | None = None, other_set: OtherSet | None = None
) -> ReadResult:
    """Read a record and replay its moves. Raise `RecordError` only if not even the header is good.

    `until` is shown the history at the opening and after each move, and ends the reading by returning true.
    """
    try:
        parts = split_record(text)
        history = _open(parts, other_set)
    except RecordError as error:
        raise RecordError(error.reason, error.line, file) from error
    if until and until(history):
        return ReadResult(history, None, parts, file)
    line = RecordLine(0, "")
    try:
        for line in parts.moves:
            history.notes = list(line.notes)
            history.play(*history.parse(line.text))
            if until and until(history):
                return ReadResult(history, None, parts, file)
        history.notes = list(parts.notes)
        if parts.result:
            _check_result(history, (line := parts.result).text)
    except DeepBlueError as error:
        return ReadResult(history, RecordError(str(error), line.number, file), parts, file)
    return ReadResult(history, None, parts, file)


def _check_result(history: History, written: str) -> None:
    result = history.rules.result(history.state)
    if result is None:
        raise SetupError("There is a result, but the game is not over.")
    if words_of(written) != words_of(result):
        raise SetupError(f"The result is wrong: the moves give 'result: {result}'.")


def _open(parts: RecordParts, other_set: OtherSet | None) -> History:
    """Return the history of a record before its first move."""
    header = read_header(parts)
    named = next((line for line in parts.header if line.key == COMPONENTS), None)
    with errors_at_line(parts.first_line):
        if other_set:
            _, custom_set, fields = other_set(header.edition)
            return History(replace(header, custom_set=custom_set, fields=fields))
        try:
            history = History(header)
        except ComponentsError as error:
            raise RecordError(f"Embedded set: {error}", named.number if named else 1) from error
    if named and named.text.lower() != history.components.id:
        raise RecordError(unknown("set", named.text, [history.components.id]), named.number)
    return history


def read_header(parts: RecordParts) -> Header:
    """Check a record's header lines, and return the header that they describe."""
    fields = [HeaderField(line.key, words_of(line.text), line.number) for line in parts.header]
    given = by_key(field for field in fields if field.key in ONCE)
    rules = rules_of(given["game"].choice(GAMES) if "game" in given else DEFAULT_GAME)
    for field in fields:
        with errors_at_line(field.line):
            one_of("header", field.key, HEADERS + rules.HEADERS, SetupError)
    seats = _seats(parts, fields, rules.SEATS[-1])
    if "seed" not in given or not seats:
        raise _missing("player" if "seed" in given else "seed", parts)
    with errors_at_line(given["seed"].line):
        seed = whole_number("seed", " ".join(given["seed"].words), MAX_SEED)
    options = tuple(field for field in fields if field.key not in HEADERS)
    custom_set = "\n".join([*parts.embedded, ""]) if parts.embedded else None
    if not custom_set and (named := given.get(COMPONENTS)):
        if (set_id := " ".join(named.words)) not in rules.SETS:
            hint = "Any other set must be embedded in the record."
            raise RecordError(f"{unknown('set', set_id, rules.SETS)} {hint}", named.line)
        options += (named,)
    edition = Edition(rules.ID, custom_set, options).with_defaults(**rules.FORMAT_1_DEFAULTS)
    return Header(rules.ID, seed, seats, edition.fields, custom_set)


def _missing(key: str, parts: RecordParts) -> RecordError:
    """Return the error for a missing header line.

    A header line without its colon looks like the first move and ends the header, so it says where.
    """
    where = f" above line {parts.moves[0].number}, where the moves begin" if parts.moves else ""
    return RecordError(f"The header has no '{key}:' line{where}.", parts.first_line)


def _seats(parts: RecordParts, fields: list[HeaderField], most: int) -> tuple[Seat, ...]:
    seats: list[Seat] = []
    for line in parts.header:
        if line.key == "player":
            with errors_at_line(line.number):
                if len(seats) == most:
                    raise SetupError(f"This game is for {most} players at most.")
                seats.append(Seat(checked_name(line.text, [seat.name for seat in seats]), COLORS[len(seats)]))
    for field in fields:
        if field.key in ("color", "bot") and seats:
            with errors_at_line(field.line):
                if len(field.words) != 2 or not field.words[1].isprintable():
                    raise SetupError(f"Write this line as '{field.key}: SEAT {field.key.upper()}'.")
                seat, word = seat_of(field.words[0], len(seats), SetupError), field.words[1]
                if field.key == "color":
                    seats[seat] = replace(seats[seat], color=one_of("color", word, COLORS, SetupError))
                else:
                    seats[seat] = replace(seats[seat], bot=word)
    return tuple(seats)


def write(history: History, luck: bool = True) -> str:
    """Return a game's record. Without `luck`, the arrows, the deal and the result are left to the seed."""
    lines = [*_header(history, luck), ""]
    for step in history.steps:
        lines += (*step.notes, history.line(step, luck))
    lines += history.notes
    if luck and (result := history.rules.result(history.state)):
        lines.append(f"result: {result}")
    return "\n".join(lines).rstrip("\n") + "\n"


def _header(history: History, luck: bool) -> Iterator[str]:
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
