"""A game in progress around one laptop."""

from collections.abc import Sequence

from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError, IllegalMove
from deepblue.core.rules import C, E, M, S, Step, V
from deepblue.records.history import History
from deepblue.records.parts import MAX_MOVES
from deepblue.records.saves import SaveFile
from deepblue.records.writer import write
from deepblue.table.options import held_cards, misread_options, tell_changes
from deepblue.table.seating import CustomBot
from deepblue.table.visibility import Visibility


class Table(Visibility[C, S, V, M, E]):
    """A game in progress, as both front ends drive it.

    It adds to a `History` all that the rules leave out: it saves after every move, asks the bots, makes
    automatic moves, limits undo, and knows whose hand may be shown. Like `History`, it is generic in its
    game's types.
    """

    def __init__(self, history: History[C, S, V, M, E], save: SaveFile | None = None) -> None:
        super().__init__(history)
        self.save = save
        self.held = held_cards(history)
        self.makes_automatic_moves = False  # whether people's forced moves and scoring cards make themselves
        self.repeating: dict[int, M] = {}  # by seat, a move that its person need not make again each round
        self.latest_steps: Sequence[Step[S, M, E]] = ()  # the last move, and those that it set off
        self.hinted: S | None = None  # the latest position in which a hint was given
        if save and (misread := misread_options(history)):
            save.notice = " ".join([*misread, save.notice]).strip()

    @property
    def table(self) -> "Table[C, S, V, M, E]":
        """This table itself, which makes a real game `Playable`."""
        return self

    def change_player(self, seat: int, level: str | CustomBot) -> None:
        """Seat a bot or a person. No hand opens by that alone."""
        before = self.people
        self.seating.change(seat, level)
        self._reseated |= self.people != before
        self.hide_hand()
        self.play()

    def change_option(self, name: str, on: bool) -> str:
        """Turn an option on or off, note that in the record, and return the news for the whole table."""
        noted = len(self.history.notes)
        self.options = self.options._replace(**{name: on})
        self.options.write_to(self.history)
        news = tell_changes(self.history.notes[noted:])
        if news and on and name == "open_hands":
            self.undo_limit.close("the hands have been shown")
        self.hide_hand()
        self.write_save()
        return news

    def log(self, first: int = 0, last: int | None = None, as_recap: bool = False) -> list[str]:
        """Return moves `first` to `last` in sentences, each with any change of options that followed it.

        Move 0 is the opening. A recap goes beside the board, and is empty for a move that needs no words.
        """
        history, steps, viewers = self.history, self.history.steps, self.private_viewers
        tell = history.recap if as_recap else history.narrate
        sentences = []
        for number in range(max(first, 0), len(steps[:last]) + 1):
            told = tell(steps[number - 1], viewers) if number else history.introduction()
            notes = steps[number].notes if number < len(steps) else history.notes
            if not number:  # it is how new games start, and so no news
                notes = [note for note in notes if note != "@option skip-curtains on"]
            # A lesson has options too, but nobody chose them.
            sentences.append(f"{told} {tell_changes(notes)}".strip() if notes and self.save else told)
        return sentences

    def first_unseen_move(self, seat: int) -> int:
        """Return the number of the first move that a seat has not seen from behind the curtain."""
        for number in range(len(self.history.steps), 0, -1):
            step = self.history.steps[number - 1]
            if step.move.seat == seat and self.rules.hot_seat.needs_curtain(step.before):
                return number
        return 0

    def play(self, *moves: M) -> None:
        """Make the moves, and then any automatic ones. All are saved before any is shown."""
        if (before := len(self.history.steps)) > MAX_MOVES - 100:
            raise IllegalMove(f"This game is too long to go on: a record holds {MAX_MOVES:,} moves.")
        gives_nothing_away = self.skips_curtains and all(
            move.seat in self.known_seats or not self.rules.hot_seat.reveals_hand(move) for move in moves
        )
        for step in self._play_all_or_none(moves):
            if not self.rules.hot_seat.keeps_hand_visible(step.state, step.events):
                self.hide_hand()
            self.undo_limit.automatic_cards.clear()
        while move := self._automatic_move():
            self.history.play(move)
            cards = self.undo_limit.automatic_cards
            is_card = move.seat in self.people and self.rules.hot_seat.holdable_card(move)
            self.undo_limit.automatic_cards = [*cards, move.seat] if is_card else []
        steps = self.history.steps[before:]
        if moves:
            self.undo_limit.decided(before, {move.seat for move in moves}, steps, gives_nothing_away)
        if any(step.move.seat not in self.people for step in steps):
            self.undo_limit.forbid("a bot has moved")
        if any(map(self.opens_scores, steps)):
            self.undo_limit.close("the scores have been shown")
        self.latest_steps = steps or self.latest_steps
        self.write_save()

    def _play_all_or_none(self, moves: Sequence[M]) -> list[Step[S, M, E]]:
        before = len(self.history.steps)
        try:
            return [self.history.play(move) for move in moves]
        except DeepBlueError:
            while len(self.history.steps) > before:
                self.history.undo()
            raise

    def _automatic_move(self) -> M | None:
        """Return a move that needs no person: a bot's out of turn, or one that makes itself."""
        move = self.seating.move_out_of_turn()
        if move or self.seating.thinking is not None or not self.makes_automatic_moves:
            return move
        for seat, repeated in self.repeating.items():
            if seat in self.people and self.rules.hot_seat.may_repeat(self.history.state, repeated):
                return repeated
        policy, state = self.rules.hot_seat, self.history.state
        move = policy.automatic_move(state, self.people, self.open_seats, self.held)
        if move is None and self.can_skip_curtains and self.options.skip_curtains:
            return policy.obvious_move(state, self.people, self.open_seats)
        return move

    def catch_up(self) -> bool:
        """Make the automatic moves that a record stopped short of, and return whether there were any."""
        if behind := self._automatic_move() is not None:
            self.play()
        return behind

    @property
    def bot_to_move(self) -> bool:
        return self.history.to_move not in (None, *self.people, *self.scripted)

    @property
    def bot_waits(self) -> bool:
        """Whether people get a chance to move before the bot does."""
        return self.bot_to_move and self.rules.hot_seat.bot_waits(self.history.state, self.people)

    def let_bot_move(self) -> None:
        seat = self.history.to_move
        assert seat is not None
        if move := self.seating.move_for(seat):
            self.play(move)

    @property
    def hint_refusal(self) -> str | None:
        """The reason why no hint can be given now, or None if one can."""
        seat = self.history.to_move
        if not self.options.hints:
            return "This table plays without hints. Its options can allow them."
        if seat is None or self.bot_to_move:
            return "There is no choice for a person to make just now."
        if seat not in (*self.viewers, *self.known_seats):
            return f"A hint depends on {who(seat)}'s hand, so ask while that hand is showing."
        return None

    def take_hint(self) -> int:
        """Note that the person to move gets a hint, and return their seat, or raise `IllegalMove`."""
        if refusal := self.hint_refusal:
            raise IllegalMove(refusal)
        history, seat = self.history, self.history.to_move
        assert seat is not None
        self.hinted = history.state
        if who(seat) not in history.annotations("hinted"):
            history.notes.append(f"@hinted {who(seat)}")
            self.write_save()
        return seat

    def undo(self) -> str:
        """Take back the last decision with all that it set off, and say what went back."""
        history, length = self.history, self.undo_limit.pop()
        step = history.undo()
        while length is not None and len(history.steps) > length:
            step = history.undo()
        if length is None:
            self._hold(step.move.seat, self.rules.hot_seat.holdable_card(step.move) or "", True)
        self.end_peek()
        self.latest_steps, self.repeating = (), {}
        self.write_save()
        undone = f"Undone: {history.recap(step, ()) or history.narrate(step, ())}"
        return f"{undone} That card is now held." if length is None else undone

    def toggle_hold(self, seat: int, card: str) -> None:
        """Hold a card, so that it does not play itself, or release it."""
        self._hold(seat, card, (seat, card) not in self.held)
        self.play()

    def _hold(self, seat: int, card: str, hold: bool) -> None:
        self.held = self.held | {(seat, card)} if hold else self.held - {(seat, card)}
        self.history.notes.append(f"@hold {who(seat)} {card}{'' if hold else ' off'}")

    def write_save(self) -> None:
        if self.save:
            self.save.write(write(self.history))

    def close(self) -> None:
        """Try a failed save once more, and release the file."""
        if self.save:
            if self.save.warning:
                self.write_save()
            self.save.close()
