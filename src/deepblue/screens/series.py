"""The score of a run of rematches. Each game's record names the earlier winners in a `@series` line."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.core.rules import HeaderField
from deepblue.engine.state import State
from deepblue.records.history import History
from deepblue.records.seats import folded
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table

BEST_OF_THREE = "best-of-three"  # the annotation of such a series
SERIES_PLAYER = "series-player"  # the annotation that names each label of `@series`, from P1 on
WINS_NEEDED = 2


class Series(NamedTuple):
    """The seats that won each game of a run of rematches. A shared win counts for all who share it."""

    winners: tuple[tuple[int, ...], ...] = ()
    is_best_of_three: bool = False
    names: tuple[str, ...] = ()  # by seat, and then of the winners who have left
    seats: int = 0

    @classmethod
    def of(cls, history: History) -> "Series":
        """Return the series so far, which includes this game once it is over. Wins follow a player's name."""
        games = "".join(history.annotations("series")[-1:]).partition("#")[0].upper().split()
        earlier = history.annotations(SERIES_PLAYER) or history.header.names
        won = [[name for n, name in enumerate(earlier) if who(n) in game.split("+")] for game in games]
        present = [player.name for player in history.players[: len(history.seats)]]
        names: dict[str, str] = {}
        for name in chain(present, *won):
            names.setdefault(folded(name), name)
        winners = [tuple(list(names).index(folded(name)) for name in game) for game in won]
        if history.to_move is None:
            winners.append(history.winners)
        is_best_of_three = bool(history.annotations(BEST_OF_THREE))
        return cls(tuple(filter(None, winners)), is_best_of_three, tuple(names.values()), len(present))

    def as_notes(self) -> tuple[str, ...]:
        games = " ".join("+".join(map(who, game)) for game in self.winners)
        notes = (f"@series {games}", *(f"@{SERIES_PLAYER} {name}" for name in self.names)) if games else ()
        return (*notes, f"@{BEST_OF_THREE}") if self.is_best_of_three else notes

    def wins(self, seat: int) -> int:
        return sum(seat in game for game in self.winners)

    @property
    def leaders(self) -> list[int]:
        """The seats with the most wins, once a game has been won."""
        seats = sorted({seat for game in self.winners for seat in game if seat < self.seats})
        return [seat for seat in seats if self.wins(seat) == max(map(self.wins, seats))]

    @property
    def is_decided(self) -> bool:
        """Whether this is a best of three that is over: one player leads alone, with two wins or more."""
        leaders = self.leaders
        return self.is_best_of_three and len(leaders) == 1 and self.wins(leaders[0]) >= WINS_NEEDED

    @property
    def goes_on(self) -> bool:
        """Whether this is a best of three that needs another game."""
        return self.is_best_of_three and not self.is_decided

    def describe(self, seats: range) -> str:
        """Give everyone's wins in a sentence, the leader first."""
        ranked = sorted(seats, key=self.wins, reverse=True)
        score = listed(f"{who(seat)} {self.wins(seat)}" for seat in ranked)
        return f"Wins after {counted(len(self.winners), 'game')}: {score}."

    def standing(self) -> str:
        """Say who leads a best of three, or has won it. Any other series gets no sentence."""
        if not self.is_best_of_three:
            return ""
        if not (leaders := self.leaders):
            return "Best of three: the first to win two games takes it."
        names, wins = listed(map(who, leaders)), counted(self.wins(leaders[0]), "win")
        if self.is_decided:
            return f"{names} takes the best of three, with {wins} in {len(self.winners)} games!"
        if len(leaders) > 1:
            return f"Best of three: {names} are level, with {wins} each."
        return f"Best of three: {names} leads, and needs one more win."

    def carried_on(self, as_best_of_three: bool = False) -> "Series":
        """Return the series that the next game belongs to. A new best of three counts the last game."""
        if self.is_decided:
            return Series((), as_best_of_three)
        if as_best_of_three and not self.is_best_of_three:
            return self._replace(winners=self.winners[-1:], is_best_of_three=True)
        return self


def rematch_of(table: Table, as_best_of_three: bool = False) -> NewGame:
    """Return the next game of this table's series."""
    game, series = NewGame.rematch(table), Series.of(table.history).carried_on(as_best_of_three)
    turned = _next_in_series(table.history.opening.state) if series.is_best_of_three else ()
    fields = tuple({field.key: field for field in (*game.fields, *turned)}.values())
    return replace(game, fields=fields, notes=series.as_notes())


def _next_in_series(opening: State) -> tuple[HeaderField, ...]:
    """Pass the first turn to the left, and take the set's next scenario."""
    scenarios = list(opening.components.scenarios)
    scenario = scenarios[(scenarios.index(opening.in_play.scenario) + 1) % len(scenarios)]
    return HeaderField("first", (who(opening.next_turn().turn),)), HeaderField("scenario", (scenario,))
