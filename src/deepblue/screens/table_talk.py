"""What the captains say. It follows from the record alone, so a resumed game repeats nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from deepblue.core.english import who
from deepblue.core.games import Captain
from deepblue.core.luck import roll
from deepblue.core.rules import Step
from deepblue.engine import events as e
from deepblue.engine.view import View
from deepblue.shell.table import Table

BIG_HAUL = 6  # times the VP of the best plain gem

# The times that a kind of moment gets a line, counted from 0: ever more rarely.
SPOKEN_AT = (0, 1, 3, 6)


class Moment(NamedTuple):
    """Something that has happened to a seat, about which a captain there may have a line."""

    seat: int
    kind: str
    rival: int | None = None  # whom the line is for
    tells_scores: bool = False


def moments(before: View, events: Sequence[e.Event]) -> Iterator[Moment]:
    """Yield what a move means to each seat, the most striking first. `before` is the public's view."""
    for event in reversed(events):
        match event:
            case e.GameEnded(winners=winners):
                yield from (Moment(seat, "won") for seat in winners)
                yield from (
                    Moment(seat, "lost") for seat in range(len(before.players)) if seat not in winners
                )
                return
            case e.DiveEnded():
                yield from _after_a_dive(before, event)
            case e.Surfaced(seat, _, lost) if lost:
                yield Moment(seat, "bust")
            case e.Hired(seat):
                yield Moment(seat, "hired")
            case e.DiveBegan(dive) if before.components.tiles[dive.tile].city:
                yield Moment(dive.leader, "city")
            case e.Rushed(seat, boats) if boats and before.dive and seat not in before.dive.divers:
                yield Moment(seat, "joined", before.dive.leader)
                yield Moment(before.dive.leader, "crowded", seat)
            case e.GemDrawn(seat) if before.dive and not before.dive.drawn and len(before.dive.divers) == 1:
                yield Moment(seat, "alone")
                return  # a draw may bring two gems
            case e.Sailed(seat, _, to):
                for rival, player in enumerate(before.players):
                    if rival != seat and any(b.place in to and b.place in before.tiles for b in player.boats):
                        yield Moment(seat, "poached", rival)


def _after_a_dive(before: View, ended: e.DiveEnded) -> Iterator[Moment]:
    seats, dive = range(len(before.players)), ended.dive
    paid = dict.fromkeys(seats, 0) | {payout.seat: payout.total for payout in ended.payouts}
    chests = [player.paid_out for player in before.players]
    best = max(seats, key=paid.__getitem__)
    for seat in seats:
        for rival in seats:
            if chests[rival] < chests[seat] and chests[rival] + paid[rival] > chests[seat] + paid[seat]:
                yield Moment(seat, "passed", rival, tells_scores=True)
    if paid[best] >= BIG_HAUL * max(before.components.gem_vp.values()):
        yield Moment(best, "haul")
        yield from (Moment(seat, "outdone", best) for seat in seats if 2 * paid[seat] < paid[best])
    if dive.leader in dive.divers:
        yield Moment(dive.leader, "banked")


class Remark(NamedTuple):
    """Something that the captain in a seat says, perhaps to a person."""

    seat: int
    captain: Captain
    text: str
    to: int | None

    @property
    def speaker(self) -> str:
        """Who says it and to whom, such as "P2, to P1"."""
        return who(self.seat) if self.to is None else f"{who(self.seat)}, to {who(self.to)}"


class TableTalk:
    """Picks the captains' lines in a game: at most one a move."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._known: dict[int, tuple[Step, list[Moment]]] = {}  # by index; an undo may replace one

    def latest_line(self) -> Remark | None:
        """Return what a captain says about the latest moves, if one has something to say."""
        history, seated = self.table.history, self.table.seating.captains
        people = self.table.people
        first, lines = len(history.steps) - len(self.table.latest_steps), []
        times: Counter[tuple[str, str]] = Counter()
        for index, (seat, kind, to, _) in self._moments() if seated else ():
            if (captain := seated.get(seat)) and kind in captain.lines and to in (None, *people):
                time = times[captain.id, kind]
                if index >= first and (text := _text(captain, kind, time, history.header.seed)):
                    lines.append((index, Remark(seat, captain, text, to)))
                times[captain.id, kind] += 1
        return max(lines, key=itemgetter(0))[1] if lines else None

    def _moments(self) -> Iterator[tuple[int, Moment]]:
        """Yield the moments that tell no secret, each with its move's index. A first move is a greeting."""
        table, rules, greeted = self.table, self.table.rules, set()
        # Once open scores are shut again, the lines about them could not be counted, and so might repeat.
        were_shut = not table.options.open_scores and "open-scores on" in table.history.annotations("option")
        for index, step in enumerate(table.history.steps):
            if step.seat not in greeted:
                greeted.add(step.seat)
                yield index, Moment(step.seat, "greeting")
            if index not in self._known or self._known[index][0] is not step:
                self._known[index] = step, [*moments(rules.view(step.before, ()), step.events)]
            for moment in self._known[index][1]:
                if not moment.tells_scores or (table.shows_scores(step.before) and not were_shut):
                    yield index, moment


def _text(captain: Captain, kind: str, time: int, seed: int) -> str:
    """Return a captain's line for this time that a kind of moment has come, or nothing."""
    texts = captain.lines[kind]
    if time not in SPOKEN_AT[: len(texts)]:
        return ""
    return texts[(roll(seed, f"line/{captain.id}/{kind}") + SPOKEN_AT.index(time)) % len(texts)]
