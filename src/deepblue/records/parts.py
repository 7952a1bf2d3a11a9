"""A record's text, sorted into header lines, moves and notes. Nothing here knows any game."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from deepblue.core.english import nearest, quoted, unknown
from deepblue.core.errors import MalformedMove, RecordError
from deepblue.core.files import COLOR_CODE, FENCE, HAS_COLOR_CODES, split_lines, unquoted, without_controls

VERSION = 1
MAX_BYTES = 2_000_000
MAX_MOVES = 50_000
MAX_LINES = 200_000
MAX_HEADER_LINES = 200
MAX_MOVE_LENGTH = 2_000

_FIRST_LINE = re.compile(r"deepblue\s+record(?:\s+(\S+))?", re.IGNORECASE)
_HEADER = re.compile(r"([a-z][a-z-]{0,30})\s*:(.*)", re.IGNORECASE | re.DOTALL)
_MOVE = re.compile(r"\s*p\d\s", re.IGNORECASE)


class RecordLine(NamedTuple):
    """One line of a record, with its line number for error messages."""

    number: int
    text: str
    key: str = ""  # of a header line
    notes: tuple[str, ...] = ()  # the comments and annotations before a move


@dataclass
class RecordParts:
    """A record's lines, sorted by kind but not yet understood."""

    first_line: int
    before: list[str]  # the text around the record, kept so that saving loses nothing
    after: list[str] = field(default_factory=list)
    header: list[RecordLine] = field(default_factory=list)
    embedded: list[str] = field(default_factory=list)
    moves: list[RecordLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # those that no move follows
    result: RecordLine | None = None
    annotations: list[tuple[RecordLine, int]] = field(default_factory=list)  # with the moves before each
    last_line: int = 0  # the number of the line that `after` follows


def split_record(text: str) -> RecordParts:
    """Find the record in a text and sort its lines, or raise `RecordError`."""
    if len(text) > MAX_BYTES or len(lines := split_lines(text.rstrip())) > MAX_LINES:
        raise RecordError(f"The record is too large: the limit is 2 MB and {MAX_LINES:,} lines.", 1)
    lines = _out_of_quotes(lines)
    start = _find_start(lines)
    parts = RecordParts(start + 1, lines[:start])
    fenced = sum(line.strip().startswith(FENCE) for line in parts.before) % 2
    for number, raw in enumerate(lines[start + 1 :], start + 2):
        if not (line := raw.strip()):
            continue
        header = _HEADER.fullmatch(line)
        if fenced and line.startswith(FENCE):
            parts.last_line, parts.after = number - 1, lines[number - 1 :]
            break
        is_header = header or not (parts.moves or line[0] in "#@" or _MOVE.match(COLOR_CODE.sub("", line)))
        if is_header and COLOR_CODE.search(line):
            raise RecordError(f"This line {HAS_COLOR_CODES}.", number)
        if header and header[1].lower() == "result":
            parts.result = RecordLine(number, header[2].strip())
            parts.last_line, parts.after = number, lines[number:]
            break
        if line[0] in "#@":
            parts.notes.append(without_controls(line))
            if line[0] == "@":
                parts.annotations.append((RecordLine(number, line), len(parts.moves)))
        elif line[0] == "|" and not parts.moves:
            parts.embedded.append(raw.lstrip()[1:].removeprefix(" "))
        elif line[0] == "|" and parts.embedded and not _MOVE.match(parts.moves[0].text):
            wrapped = "A line of the embedded set was wrapped, as e-mail does, or has lost its '|'."
            raise RecordError(f"{wrapped} Join it again, or send the file attached.", parts.moves[0].number)
        elif len(parts.header) > MAX_HEADER_LINES or (header and len(line) > MAX_MOVE_LENGTH):
            raise RecordError("The header is too long for any game.", number)
        elif header and not parts.moves:
            parts.header.append(
                RecordLine(number, " ".join(re.split("[ \t\xa0]+", header[2])).strip(), header[1].lower())
            )
        elif len(parts.moves) == MAX_MOVES:
            raise RecordError(f"The record is too long: the limit is {MAX_MOVES:,} moves.", number)
        else:
            parts.moves.append(RecordLine(number, line, notes=tuple(parts.notes)))
            parts.notes = []
    return parts


def _out_of_quotes(lines: list[str]) -> list[str]:
    """Unquote a record that an e-mail quotes, unless there is a plain one. A reply below becomes comments."""
    starts = [line for line in lines if _FIRST_LINE.fullmatch(line.lstrip("> \t\xa0").strip())]
    starts = [line for line in starts if line.split()[-1].isdigit()]
    if not starts or not all(">" in line for line in starts):
        return lines
    end = max(index for index, line in enumerate(lines) if line.lstrip().startswith(">")) + 1
    reply = lines[end:]
    if reply and not reply[0].strip():  # with no gap, it may be the rest of a wrapped move
        reply = [f"# {line}" if line.strip() and not _MOVE.match(line) else line for line in reply]
    return [*unquoted(lines[:end], starts[0]), *reply]


def _find_start(lines: list[str]) -> int:
    """Return the index of the line `deepblue record 1`, or raise an error that says what is wrong."""
    for index, line in enumerate(lines):
        if not COLOR_CODE.search(line) and (match := _FIRST_LINE.fullmatch(line.strip())):
            version = match[1] or ""
            if version == str(VERSION):
                return index
            if re.fullmatch("[1-9][0-9]*", version):
                newer = f"This record (format {version[:9]}) is from a newer version of Deep Blue. Upgrade."
                raise RecordError(newer, index + 1)
            if not version.isalpha():  # a title such as "Deepblue record attached" is only text
                raise RecordError(f"The first line must be 'deepblue record {VERSION}'.", index + 1)
    for index, line in enumerate(lines):
        if _FIRST_LINE.fullmatch(COLOR_CODE.sub("", line).strip()) and COLOR_CODE.search(line):
            raise RecordError(f"This line {HAS_COLOR_CODES}.", index + 1)
    for index, line in enumerate(lines[:20]):
        if nearest(line.strip().lower(), [wanted := f"deepblue record {VERSION}"], 0.8):
            raise RecordError(unknown("first line", line.strip(), [f"'{wanted}'"]), index + 1)
    raise RecordError(f"This is not a record: it has no line 'deepblue record {VERSION}'.", 1)


def words_of(text: str) -> tuple[str, ...]:
    """Split text at spaces and commas into lowercase words."""
    return tuple(text.lower().replace(",", " ").split())


def split_move(text: str) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    """Return the words of a move, and those after its arrow, or None if it has no arrow."""
    if COLOR_CODE.search(text):
        raise MalformedMove(f"This line {HAS_COLOR_CODES}.")
    if header := _HEADER.fullmatch(text):
        if nearest(header[1].lower(), ["result"], 0.75):
            raise MalformedMove(unknown("line", header[1], ["result"]))
        raise MalformedMove(f"The header line {quoted(header[1] + ':')} must come before the first move.")
    if len(text) > MAX_MOVE_LENGTH:
        raise MalformedMove(f"This line is too long to be a move: {quoted(text)}.")
    if "#" in text:
        raise MalformedMove("A comment must be a whole line of its own.")
    move, arrow, luck = re.sub(r"-\s*>|→", "->", text).partition("->")
    if arrow and not words_of(luck):
        raise MalformedMove("Nothing follows the arrow. Write all of the luck, or leave the arrow out.")
    return words_of(re.sub(r"\s*>\s*", ">", move)), words_of(luck) if arrow else None


def annotated(notes: Iterable[str], word: str) -> list[str]:
    """Return the text that follows `@word` in each note that starts with it."""
    parts = (note.split(None, 1) for note in notes if note.startswith("@"))
    return ["".join(text) for head, *text in parts if head.lower() == f"@{word}"]
