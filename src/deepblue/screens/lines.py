"""What line mode adds to Deep Blue: open scores, safe draws, hints, the coach, the chests and the series."""

from collections.abc import Sequence
from contextlib import nullcontext

from deepblue.core.commands import DRAW_WHILE_SAFE, GOALS, OPEN_SCORES, TALK
from deepblue.core.english import percent, who
from deepblue.core.errors import IllegalMove, MalformedMove
from deepblue.engine.collect import ending, ends_the_game
from deepblue.engine.events import GameEnded, TileTurnedUp
from deepblue.engine.moves import Draw, Lead, Move
from deepblue.engine.state import Phase
from deepblue.engine.view import View
from deepblue.game.highlights import dive_awards, final_standings, missed_draw, tell_goal, tell_missed_draw
from deepblue.game.hot_seat import safe_to_draw
from deepblue.game.words import describe_chest, describe_city, describe_goal, describe_scores, narrate
from deepblue.screens.hooks import Hooks, Opinion
from deepblue.screens.series import Series, rematch_of
from deepblue.screens.table_talk import TableTalk
from deepblue.screens.thinking import ThinkAhead
from deepblue.shell.dialogue import Actions
from deepblue.shell.play_lines import GameDialogue
from deepblue.shell.settings import Settings
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table
from deepblue.terminal.console import Console
from deepblue.terminal.worker import Worker


class DeepBlueDialogue(GameDialogue):
    """A real game of Deep Blue in line mode."""

    def __init__(self, console: Console, table: Table[View]) -> None:
        super().__init__(console, table)
        self.hooks, self.table_talk, self.worker = Hooks(table), TableTalk(table), Worker()
        self._praise = ""  # for the move that is being made
        self._on_board: object = None  # the position that the board last told

    def commands(self) -> Actions:
        own: Actions = {DRAW_WHILE_SAFE: self._draw_while_safe, OPEN_SCORES: self._scores}
        if challenge := self.hooks.challenge:
            own[GOALS] = lambda _: self.say_all(challenge.goals())
        if self.table.seating.captains:
            own[TALK] = self._talk
        return own | super().commands()

    def ask_for_a_move(self) -> str:
        # A script leaves no time to think in, and line mode's review is a program of its own.
        if self.console.is_interactive:
            self.worker.run_when_idle(ThinkAhead(self.table).steps(with_review=False))
        return super().ask_for_a_move()

    def rematch(self) -> NewGame:
        return rematch_of(self.table)

    def introduce(self) -> None:
        if self.hooks.challenge:
            self.say_all(self.hooks.challenge.goals())
        if not self.history.steps:
            self.say(describe_goal(self.table.public_view))
        super().introduce()

    def report(self) -> None:
        super().report()
        if (line := self.table_talk.latest_line()) and Settings.load().table_talk:
            self.say(f'{line.speaker}: "{line.text}"')
        view = self.table.public_view
        for event in (event for step in self.table.latest_steps for event in step.events):
            if isinstance(event, TileTurnedUp) and view.components.tiles[event.tile].city:
                self.say(describe_city(view, event.site))
        if any(map(self.table.opens_scores, self.table.latest_steps)):
            self.say(f"The chests open for the last dive. {describe_scores(view)}")
        self._tell_missed_draw()
        if self.hooks.challenge:
            self.say(self.hooks.challenge.news())

    def _tell_missed_draw(self) -> None:
        """Say what a stop passed up, which makes it final."""
        table = self.table
        missed = table.latest_steps and missed_draw(table.latest_steps[-1], self.history.header.seed)
        if missed:
            table.undo_limit.close("the next gem has been shown")
            self.say(" ".join(tell_missed_draw(missed)))

    @property
    def _shows_scores(self) -> bool:
        return self.table.shows_scores(self.history.state)

    def board(self) -> None:
        super().board()
        self._on_board = self.history.state
        if self._shows_scores:
            self.say(describe_scores(self.table.public_view))
        self._tell_series()

    def describe_choice(self) -> None:
        view = self.table.public_view
        if self.table.options.open_scores and view.phase is Phase.ACTION:
            self.say(describe_scores(view))
        if self._shows_scores and (dive := view.dive) and ends_the_game(view, dive.tile):
            self.say(" ".join(tell_goal(view, dive, seat) for seat in dive.divers))
        if view.phase is Phase.ACTION:
            self._describe_turn(view)
        else:
            super().describe_choice()
        if self._can_draw_safely():
            self.say("Type safe to draw until there is a risk.")
        if self.hooks.coach and (tip := self.hooks.coach.tip()):
            self.say(f"Coach: {tip.text}")

    def _describe_turn(self, view: View) -> None:
        """Open a turn, without what the board has just told. How to type a move is said once, and in help."""
        turn, *warnings, how_to_type = self.rules.words.describe_choice(view, False)
        self.say(f"{who(view.turn)}'s turn." if self._on_board is self.history.state else turn, *warnings)
        if how_to_type not in self.instructions:
            self.instructions += f" {how_to_type}"
            self.say(how_to_type)

    def _offer_moves(self, seat: int) -> None:
        """Number the moves, but list none if a hidden hand would leave only the Rest to list."""
        self.numbered, is_turn = self._in_order([seat]), self.table.public_view.phase is Phase.ACTION
        if not is_turn or seat in self.table.open_seats or any(isinstance(m, Lead) for m in self.numbered):
            super()._offer_moves(seat)

    def hint_lines(self, seat: int) -> list[str]:
        from deepblue.adviser.reasons import hint  # the adviser is slow to import

        view = self.rules.view(self.history.state, [seat])
        moves, phrase = hint(view, seat), self.rules.words.phrase
        lines = [f"Hint: {phrase(view, moves[0].move)}. {moves[0].reason}"]
        for number, (move, chance, _, reason, *_) in enumerate(moves, 1):
            line = f"  {number}) {phrase(view, move)}: {percent(chance or 0)} to win."
            lines.append(f"{line} {reason.removesuffix(moves[0].reason)}".rstrip())
        return [*lines, "To play one, type hint and its number, such as: hint 1"]

    def follow_hint(self, number: str) -> None:
        from deepblue.adviser.reasons import top_moves

        seat = self._own_seat("")
        moves = top_moves(self.rules.view(self.history.state, [seat]), seat)
        numbered = {str(n): each.move for n, each in enumerate(moves, 1)}
        if number not in numbered:
            raise MalformedMove("The hint has no move with that number. Type hint for the list.")
        self.make(numbered[number], None)

    def make(self, move: Move, luck: Sequence[str] | None) -> None:
        state = self.history.state
        super().make(move, luck)
        if self._praise and self.history.state is not state:
            self.say(f"Coach: {self._praise}")

    def warn_about(self, move: Move) -> bool:
        is_cautioned, self._praise = super().warn_about(move), ""
        if not (coach := self.hooks.coach):
            return is_cautioned
        can_erase = bool(self.console.editor) and self.rules.hot_seat.needs_curtain(self.history.state)
        judge = coach.consider(move, in_private=can_erase or move.seat in self.table.open_seats)
        coach.note_said(move, opinion := judge() if judge else Opinion())
        objection, self._praise = opinion
        if objection:
            opening = "Coach: are you sure?" if self.console.is_interactive else "Coach:"
            with self._in_secret(move.seat) if can_erase else nullcontext():
                self.say(" ".join([opening, *objection]))
        return is_cautioned or bool(objection)

    def news(self, first: int) -> list[str]:
        """Return the moves from `first` on in sentences, but keep the winner until the chests are open."""
        sentences, steps = super().news(first), self.history.steps
        if steps and sentences and self.history.to_move is None:
            events = [event for event in steps[-1].events if not isinstance(event, GameEnded)]
            sentences[-1] = narrate(steps[-1].before, events, ())
        return sentences

    def tell_ending(self) -> None:
        history = self.history
        standings = final_standings(history.state, [event for step in history.steps for event in step.events])
        self.say("The chests are opened, from last place.", *map(describe_chest, reversed(standings)))
        self.say(narrate(history.state, [ending(history.state)], ()))
        super().tell_ending()
        self.say_all(
            f"{award.title}: {award.reason}" for award in dive_awards(history.steps, history.relabeled)
        )
        if self.hooks.challenge:
            self.say_all(self.hooks.challenge.tell_result(self.console.complain))
        self._tell_series()

    def _tell_series(self) -> None:
        series = Series.of(self.history)
        if self.history.annotations("series"):
            self.say(series.describe(self.history.seats))
        self.say(series.standing())

    def _scores(self, _: str) -> None:
        if not self._shows_scores:
            raise IllegalMove("The chests are hidden. To show them to everyone, type: option open-scores on")
        self.say(describe_scores(self.table.public_view))

    def _talk(self, word: str) -> None:
        if word.lower() not in ("on", "off"):
            raise MalformedMove("Type talk on or talk off.")
        is_on = Settings.update(table_talk=word.lower() == "on").table_talk
        self.say("The captains may talk." if is_on else "The captains will keep quiet.")

    def _can_draw_safely(self) -> bool:
        return not self.table.bot_to_move and safe_to_draw(self.table.public_view)

    def _draw_while_safe(self, _: str) -> None:
        dive = self.table.public_view.dive
        if not dive or not self._can_draw_safely():
            raise IllegalMove("There is no safe draw for a person to make just now.")
        while self._can_draw_safely():
            self.table.play(Draw(dive.leader))
            self.report()
