"""The score of a run of rematches. Each game's record names the earlier winners in a `@series` line."""

from dataclasses import replace
from typing import NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.core.rules import C, E, M, S, V
from deepblue.records.history import History
from deepblue.table.start import NewGame
from deepblue.table.table import Table


class Series(NamedTuple):
    """The seats that won each game of a run of rematches. A shared win counts for all who share it."""

    winners: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def of(cls, history: History[C, S, V, M, E]) -> "Series":
        """Return the series so far, which includes this game once it is over."""
        games = "".join(history.annotations("series")[-1:]).partition("#")[0].upper().split()
        winners = [tuple(seat for seat in history.seats if who(seat) in game.split("+")) for game in games]
        if history.to_move is None:
            winners.append(winners_of(history))
        return cls(tuple(filter(None, winners)))

    def as_notes(self) -> tuple[str, ...]:
        games = " ".join("+".join(map(who, game)) for game in self.winners)
        return (f"@series {games}",) if games else ()

    def wins(self, seat: int) -> int:
        return sum(seat in game for game in self.winners)

    def describe(self, seats: range) -> str:
        """Give everyone's wins in a sentence, the leader first."""
        ranked = sorted(seats, key=self.wins, reverse=True)
        score = listed(f"{who(seat)} {self.wins(seat)}" for seat in ranked)
        return f"Wins after {counted(len(self.winners), 'game')}: {score}."


def rematch_of(table: Table) -> NewGame:
    """Return the next game of this table's series. A cooperative game keeps no score."""
    seats = tuple(
        replace(seat, bot=None) if n in table.people else seat
        for n, seat in enumerate(table.history.header.seats)
    )
    notes = () if table.rules.COOPERATIVE else Series.of(table.history).as_notes()
    return replace(NewGame.like(table), seats=seats, notes=notes, custom_bots=dict(table.seating.custom_bots))


def winners_of(history: History[C, S, V, M, E]) -> tuple[int, ...]:
    """Return the seats that won a finished game."""
    return tuple(seat for seat, share in enumerate(history.rules.bots.wins(history.state)) if share)
