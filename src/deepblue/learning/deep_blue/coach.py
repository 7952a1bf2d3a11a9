"""The coach: it gives each tip once a game, and speaks up before a blunder."""

from concurrent.futures import Future
from threading import Thread

from deepblue.core.fields import HeaderField
from deepblue.core.judgment import Judgment
from deepblue.games import DEFAULT_GAME
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.learning.coach import Coach, Tip
from deepblue.learning.deep_blue.tips import tips_for
from deepblue.records.header import seats_for
from deepblue.table.options import Options
from deepblue.table.start import NewGame
from deepblue.table.table import Table

# A blunder gives up this much of the chance of winning.
LEAST_COST = 0.08
PATIENCE = 1.0  # seconds; a move that takes longer to judge is let through

FIRST_GAME = NewGame(
    DEFAULT_GAME,
    seats_for(["Captain"], ["casual", "casual"]),
    (HeaderField("scenario", ("best-of-the-best",)), HeaderField("first", ("P1",))),
    Options(hints=True, open_scores=True, coach=True),
)


class DeepBlueCoach(Coach[Move]):
    """Coaches the people at a table of Deep Blue. It is silent unless the table's options ask for it."""

    def __init__(self, table: Table[Components, State, View, Move, Event]) -> None:
        self.table = table
        self._tip: tuple[object, Tip | None] = None, None  # with the position that it is for
        self._questioned: tuple[object, object] = None, None  # a position and a move

    def tip(self) -> Tip | None:
        """Return the tip for this position, if one is due. The record notes it, so it is not given again."""
        history = self.table.history
        if not self.table.options.coach or (seat := self._listener()) is None:
            return None
        if self._tip[0] is not history.state:
            given = history.annotations("tip")
            tip = next((tip for tip in tips_for(self.table.public_view, seat) if tip.key not in given), None)
            self._tip = history.state, tip
            if tip:
                history.notes.append(f"@tip {tip.key}")
        return self._tip[1]

    def _listener(self) -> int | None:
        """Return the person who is to move, or else one who is following a bot's dive."""
        table, state = self.table, self.table.history.state
        if table.bot_waits and state.dive:
            return next(seat for seat in state.dive.divers if seat in table.people)
        return None if table.bot_to_move else table.history.to_move

    def objection(self, move: Move, in_private: bool) -> list[str]:
        """Return sentences that say why a move is a blunder, or none if it is not, or was questioned before.

        Unless they are shown `in_private`, they rest on public facts alone.
        """
        history = self.table.history
        if not self.table.options.coach or move.seat != history.to_move or history.refusal(move):
            return []
        state, answer = history.state, Future[list[str]]()
        if self._questioned[0] is state and self._questioned[1] == move:
            return []

        def work() -> None:
            try:
                answer.set_result(self._object_to(state, move, in_private))
            except Exception as error:
                answer.set_exception(error)

        Thread(target=work, daemon=True).start()  # a daemon, so that quitting never waits
        try:
            sentences = answer.result(PATIENCE)
        except TimeoutError:
            return []
        self._questioned = state, move
        return sentences

    def _object_to(self, state: State, move: Move, in_private: bool) -> list[str]:
        # The expert is slow to import, and most tables have no coach.
        from deepblue.games.deep_blue.bots.expert.guess import likely_state

        rules, options = self.table.rules, self.table.options
        view = rules.view(state, self.table.history.seats if options.open_hands else [move.seat])
        legal = rules.legal(state, move.seat)
        judgment = _as_blunder(bots.judge(view, move)) if legal[1:] else None
        if judgment and not in_private:
            view = rules.view(state, ())
            legal = rules.legal(likely_state(view), move.seat)
            judgment = _as_blunder(bots.judge(view, move)) if move in legal else None
        if not judgment:
            return []
        better, why = (
            f"Better: {rules.words.phrase(view, judgment.best.move)}.",
            bots.reason(view, judgment.best.move, move),
        )
        if not (in_private or options.open_scores):  # the chances, and the last dive's reason, tell who leads
            return [better] if view.dive and ends_the_game(view, view.dive.tile) else [f"{better} {why}"]
        played = f"If you {rules.words.phrase(view, move)}"
        return [
            f"{played}, your chance of winning is about {judgment.played.chance:.0%}, "
            f"and it could be {judgment.best.chance:.0%}.",
            f"{better} {why}",
        ]


def _as_blunder(judgment: Judgment[Move] | None) -> Judgment[Move] | None:
    is_blunder = judgment and judgment.is_mistake and judgment.cost > LEAST_COST
    return judgment if is_blunder else None
