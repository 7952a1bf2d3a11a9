"""The coach: it gives each tip once a game, questions a mistake, and now and then praises a hard choice."""

from collections.abc import Callable
from functools import partial
from random import Random

from deepblue.core.fields import HeaderField
from deepblue.core.judgment import Grade, Judgment, percent
from deepblue.games import DEFAULT_GAME
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move, unpaid
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.advice import phrase
from deepblue.learning.coach import Coach, Opinion, Tip
from deepblue.learning.deep_blue.hints import top_moves
from deepblue.learning.deep_blue.tips import tips_for
from deepblue.records.header import seats_for
from deepblue.records.sets import Edition
from deepblue.table.options import Options
from deepblue.table.start import SHORTENED, NewGame
from deepblue.table.table import Table

# Two cities and two wrecks fewer about halve a game.
SHORT_GAME = ("rules.standard.cities=2", "starting_tiles.barge={}", "starting_tiles.dredger={}")
MOVES_BETWEEN_PRAISE = 25  # everyone's, which is about three rounds


def first_game() -> NewGame:
    """Return a short game with a coach, against two casual bots."""
    edition = Edition().with_changes(SHORT_GAME)
    return NewGame(
        DEFAULT_GAME,
        seats_for(["Captain"], ["casual", "casual"]),
        (HeaderField("scenario", ("best-of-the-best",)), HeaderField("first", ("P1",))),
        Options(hints=True, open_scores=True, coach=True),
        custom_set=edition.custom_set,
        notes=(f"@{SHORTENED}",),
    )


class DeepBlueCoach(Coach[Move]):
    """Coaches the people at a table of Deep Blue. It is silent unless the table's options ask for it."""

    def __init__(self, table: Table[Components, State, View, Move, Event]) -> None:
        self.table = table
        self._tip: tuple[object, Tip | None] = None, None  # with the position that it is for
        self._questioned: tuple[object, list[Move]] = None, []  # a position, and the moves questioned in it
        self._next_praise = 0  # the number of moves from which it may praise again

    def tip(self) -> Tip | None:
        """Return the tip for this position, if one is due. The record notes it, so it is not given again."""
        history = self.table.history
        if not self.table.options.coach or (seat := self._listener()) is None:
            return None
        if self._tip[0] is not history.state:
            given = history.annotations("tip")
            tip = next((tip for tip in tips_for(self.table.public_view, seat) if tip.key not in given), None)
            if tip and not given and history.annotations(SHORTENED):
                tip = tip._replace(text=f"{tip.text} This is a short game, about half the usual length.")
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

    def consider(self, move: Move, in_private: bool) -> Callable[[], Opinion] | None:
        table, history, state = self.table, self.table.history, self.table.history.state
        if not table.options.coach or move.seat != history.to_move or history.refusal(move):
            return None
        questioned, is_hinted = self._questioned_now(), table.hinted is state
        # Passing only the hinted moves in public would tell what the hint, and so the hand, held.
        if move in questioned or (is_hinted and not in_private):
            return None
        view = table.rules.view(state, [move.seat] if in_private else ())
        # Praise comes after the move, when the screen is everyone's again.
        may_praise = move.seat in table.open_seats and len(history.steps) >= self._next_praise
        legal = history.legal([move.seat]) if may_praise and not (is_hinted or questioned) else None
        is_shared = move.seat in (table.open_seats or table.known_seats) and len(table.people) > 1
        is_overheard = is_shared or not in_private
        hide_scores = is_overheard and not table.options.open_scores

        def opinion() -> Opinion:
            if is_hinted and any(unpaid(each.move) == unpaid(move) for each in top_moves(view, move.seat)):
                return Opinion()
            judgment = bots.judge(view, move)
            if judgment and judgment.is_mistake:
                return Opinion(_objection(view, judgment, hide_scores))
            is_best = judgment and judgment.played.grade is Grade.BEST
            return Opinion(praise=_praise(view, move, legal, hide_scores) if is_best and legal else "")

        return opinion

    def note_said(self, move: Move, opinion: Opinion) -> None:
        if opinion.objection:
            self._questioned = self.table.history.state, [*self._questioned_now(), move]
        if opinion.praise:
            self._next_praise = len(self.table.history.steps) + MOVES_BETWEEN_PRAISE

    def _questioned_now(self) -> list[Move]:
        state, moves = self._questioned
        return moves if state is self.table.history.state else []


def _objection(view: View, judgment: Judgment[Move], hide_scores: bool) -> list[str]:
    best, played = judgment
    # A payment is worth naming only when it is what the two moves differ in.
    name = (
        partial(phrase, view) if unpaid(best.move) == unpaid(played.move) else partial(_unpaid_phrase, view)
    )
    sentences = [
        f"Better: {name(best.move)}. {bots.reason(view, best.move, played.move, hide_scores=hide_scores)}"
    ]
    if not hide_scores and percent(best.chance) != percent(played.chance):
        sentences.append(
            f"Your chance of winning is then {percent(best.chance)}, "
            f"against {percent(played.chance)} if you {name(played.move)}."
        )
    if played.move.seat not in view.secrets:
        sentences.append("The coach goes only by what the whole table knows.")
    return sentences


def _praise(view: View, move: Move, legal: list[Move], hide_scores: bool) -> str:
    """Praise the best move if a casual player's was a mistake, or if on a turn any other kind was."""
    rivals = [bots.bot("casual")(view, move.seat, legal, Random(0))]
    if view.phase is Phase.ACTION and len(top := top_moves(view, move.seat)) > 2:
        rivals.append(top[1].move)
    for rival in rivals:
        if (
            rival
            and unpaid(rival) != unpaid(move)
            and (found := bots.judge(view, rival))
            and found.is_mistake
        ):
            reason = bots.reason(view, found.best.move, found.played.move, hide_scores=hide_scores)
            return f"Well chosen. {reason}"
    return ""


def _unpaid_phrase(view: View, move: Move) -> str:
    return phrase(view, unpaid(move))
