"""What the captains at a table say. It follows from the record alone, so a resumed game repeats nothing."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from typing import Generic, NamedTuple

from deepblue.core.english import who
from deepblue.core.luck import roll
from deepblue.core.rules import C, E, M, Moment, S, Step, V
from deepblue.games.captains import Captain, captains
from deepblue.table.table import Table

# The times that a kind of moment gets a line, counted from 0: ever more rarely.
SPOKEN_AT = (0, 1, 3, 6)


class Line(NamedTuple):
    """Something that the captain in a seat says, perhaps to a person."""

    seat: int
    captain: Captain
    text: str
    to: int | None

    @property
    def speaker(self) -> str:
        """Who says it and to whom, such as "P2, to P1"."""
        return who(self.seat) if self.to is None else f"{who(self.seat)}, to {who(self.to)}"


def seated_captains(table: Table[C, S, V, M, E]) -> dict[int, Captain]:
    """Return the captains at a table, by seat."""
    known, seats = captains(table.rules.ID), table.history.header.seats
    return {number: known[seat.bot] for number, seat in enumerate(seats) if seat.bot and seat.bot in known}


class TableTalk(Generic[C, S, V, M, E]):
    """Picks the captains' lines in a game: at most one a move."""

    def __init__(self, table: Table[C, S, V, M, E]) -> None:
        self.table = table
        self._known: dict[int, tuple[Step[S, M, E], list[Moment]]] = {}  # by index; an undo may replace one

    def latest_line(self) -> Line | None:
        """Return what a captain says about the latest moves, if one has something to say."""
        history, seated = self.table.history, seated_captains(self.table)
        people = [n for n, seat in enumerate(history.header.seats) if seat.bot is None or seat.has_stand_in]
        first, lines = len(history.steps) - len(self.table.latest_steps), []
        times: Counter[tuple[str, str]] = Counter()
        for index, (seat, kind, to, _) in self._moments() if seated else ():
            if (captain := seated.get(seat)) and kind in captain.lines and to in (None, *people):
                time = times[captain.id, kind]
                if index >= first and (text := _text(captain, kind, time, history.header.seed)):
                    lines.append((index, Line(seat, captain, text, to)))
                times[captain.id, kind] += 1
        return max(lines, key=itemgetter(0))[1] if lines else None

    def _moments(self) -> Iterator[tuple[int, Moment]]:
        """Yield the moments that tell no secret, each with its move's index. A first move is a greeting."""
        table, rules, greeted = self.table, self.table.rules, set()
        # Once open scores are shut again, the lines about them could not be counted, and so might repeat.
        were_shut = not table.options.open_scores and "open-scores on" in table.history.annotations("option")
        for index, step in enumerate(table.history.steps):
            if step.move.seat not in greeted:
                greeted.add(step.move.seat)
                yield index, Moment(step.move.seat, "greeting")
            if index not in self._known or self._known[index][0] is not step:
                self._known[index] = step, [*rules.words.moments(rules.view(step.before, ()), step.events)]
            for moment in self._known[index][1]:
                if not moment.tells_scores or (table.shows_scores(step.before) and not were_shut):
                    yield index, moment


def _text(captain: Captain, kind: str, time: int, seed: int) -> str:
    """Return a captain's line for this time that a kind of moment has come, or nothing."""
    texts = captain.lines[kind]
    if time not in SPOKEN_AT[: len(texts)]:
        return ""
    return texts[(roll(seed, f"line/{captain.id}/{kind}") + SPOKEN_AT.index(time)) % len(texts)]
