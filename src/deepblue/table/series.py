"""The score of a run of rematches. Each game's record names the earlier winners in a `@series` line."""

from typing import NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.core.rules import C, E, M, S, V
from deepblue.records.history import History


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

    def write_to(self, history: History[C, S, V, M, E]) -> None:
        if self.winners:
            history.notes.append(f"@series {' '.join('+'.join(map(who, game)) for game in self.winners)}")

    def wins(self, seat: int) -> int:
        return sum(seat in game for game in self.winners)

    def describe(self, seats: range) -> str:
        """Give everyone's wins in a sentence, the leader first."""
        ranked = sorted(seats, key=self.wins, reverse=True)
        score = listed(f"{who(seat)} {self.wins(seat)}" for seat in ranked)
        return f"Wins after {counted(len(self.winners), 'game')}: {score}."


def winners_of(history: History[C, S, V, M, E]) -> tuple[int, ...]:
    """Return the seats that won a finished game."""
    return tuple(seat for seat, share in enumerate(history.rules.bots.wins(history.state)) if share)
