"""A game in progress around one laptop: who plays, whose hand may show, and what can be undone."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from random import Random
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from deepblue.core.bots import bot_rng, first_move, seats_to_ask
from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError, IllegalMove
from deepblue.core.games import Captain, bot_ids, captains, checked_bot, offered_levels
from deepblue.core.rules import Bot, Seats, SomeMove, SomeState, Step
from deepblue.records.history import History
from deepblue.records.parts import MAX_MOVES
from deepblue.records.saves import SaveFile
from deepblue.records.seats import (
    BOT_SUFFIX,
    GUEST,
    PERSON,
    after_notes,
    checked_name,
    other_names,
    seat_line,
)
from deepblue.records.text import write
from deepblue.shell.options import Options, held_cards, misread_options, tell_changes

STAND_IN = "skilled"
V = TypeVar("V", default=Any)  # a game's view

# A tester's own bot. It is given the game in progress, and returns the player for it.
CustomBot = Callable[[History], Bot]


class StillThinking(Exception):
    """A custom bot has no answer yet, and is to be asked again."""

    def __init__(self, seat: int) -> None:
        self.seat = seat


class Seating:
    """Who plays each seat of a table, a person or a bot, and what the bots would do."""

    def __init__(self, history: History) -> None:
        self.history, self.rules = history, history.rules
        self.stand_ins = offered_levels(self.rules, STAND_IN)  # the first is the default
        self.custom_bots: dict[int, CustomBot] = {}  # by seat
        self.bots_sit_out = False  # so that a person moves for every seat
        self.thinking: int | None = None  # the seat whose bot had no answer yet, when it was last asked

    def level(self, seat: int) -> str:
        """Return the level of a seat's bot, or `PERSON` if it has none or an unknown one."""
        if seat in self.custom_bots:
            return GUEST
        level = self.history.seated[seat].bot
        return level if level and level in bot_ids(self.rules) and not self.bots_sit_out else PERSON

    @property
    def captains(self) -> dict[int, Captain]:
        """The captains at the table, by seat."""
        known = captains(self.rules.ID)
        return {seat: known[self.level(seat)] for seat in self.history.seats if self.level(seat) in known}

    def last_person(self, seat: int) -> str:
        """Return the name of the person who last had a seat, or a name for one if nobody has."""
        history = self.history
        seatings = [history.header.seats, *(step.seated for step in history.steps)]
        seatings += accumulate(([note] for note in history.notes), after_notes, initial=seatings[-1])
        taken = other_names(history.seated, seat)
        names = (seating[seat].name for seating in reversed(seatings))
        free = (name for name in names if not name.endswith(BOT_SUFFIX) and name not in taken)
        return next(free, f"Player {seat + 1}")

    def change(self, seat: int, player: str | CustomBot, name: str = "") -> None:
        """Give a seat to a bot of this level, to a custom bot, or to the person of this name."""
        level = checked_bot(self.rules, player, PERSON) if isinstance(player, str) else GUEST
        others = other_names(self.history.seated, seat)
        line = seat_line(seat, level, checked_name(name or self.last_person(seat), others))
        if after_notes(self.history.seated, [line]) != self.history.seated:
            self.history.notes.append(line)
        self.custom_bots.pop(seat, None)
        if not isinstance(player, str):
            self.custom_bots[seat] = player

    def what_counts(self, seat: int) -> str:
        """Say whom the game will count for in a seat, for someone who gives it away or takes it."""
        history = self.history
        movers = Counter(step.by.name for step in history.steps if step.seat == seat)
        rule = "A game counts only for whoever makes most of a seat's moves."
        if history.has_stakes:
            rule = "This game earns nothing unless each seat's first player makes most of its moves."
        for name, moves in movers.most_common(1):
            label = who([player.name for player in history.players].index(name))
            return f"{rule} So far {label} has made {moves} of {movers.total()}."
        return rule

    def move_for(self, seat: int) -> SomeMove | None:
        """Return the move of the bot whose turn it is, or None while it is thinking."""
        return self._ask([seat])

    def move_out_of_turn(self) -> SomeMove | None:
        """Return a move that some bot wants to make out of turn, or None."""
        return self._ask(seats_to_ask(self.rules, self.history.state)[:-1])

    def _ask(self, seats: Sequence[int]) -> SomeMove | None:
        self.thinking = None
        try:
            return first_move(self.rules, self.history.state, seats, self._bots(), self._rng)
        except StillThinking as waiting:
            self.thinking = waiting.seat
            return None

    def _bots(self) -> dict[int, Bot]:
        levels = {seat: self.level(seat) for seat in self.history.seats}
        return {
            seat: self.custom_bots[seat](self.history) if level == GUEST else self.rules.bots.bot(level)
            for seat, level in levels.items()
            if level != PERSON
        }

    def _rng(self, seat: int) -> Random:
        """Return fresh randomness for one decision, so that a resumed game goes on as it would have."""
        return bot_rng(self.history.header.seed, seat, len(self.history.steps))


class UndoLimit:
    """Tracks which of the latest moves may still be undone, and why the earlier ones may not."""

    def __init__(self) -> None:
        self.automatic_cards: list[int] = []  # whose cards played themselves in the very last moves
        self._decisions: list[int] = []  # the length of the history before each decision that can be undone
        self._movers: set[int] = set()
        self._reason = "There is nothing to undo."

    def decided(self, before: int, movers: set[int], steps: Sequence[Step], is_public: bool) -> None:
        """Note a decision that was made when the history had `before` moves.

        `steps` are the movers' own, and the automatic moves that followed them. A decision that
        `is_public` gives nothing away, so it leaves other players' decisions open.
        """
        if movers != self._movers and not is_public:
            self.forbid("another player has moved")
        self._movers = movers | self._movers if self._decisions else movers
        self._decisions.append(before)
        if any(step.luck for step in steps):
            self.forbid("luck has been turned up")

    def hand_was_shown(self, seat: int) -> None:
        """Note that a seat has looked at its hand, which makes other seats' decisions final."""
        if self.automatic_cards[-1:] != [seat]:
            self.automatic_cards.clear()
        if self._movers - {seat}:
            self.forbid("another player has looked at their hand")

    def forbid(self, because: str) -> None:
        """Make every decision so far final. A card that played itself can still be undone."""
        self._decisions.clear()
        self._reason = f"Too late to undo: {because}."

    def close(self, because: str) -> None:
        """Make every move so far final, even a card that played itself."""
        self.automatic_cards.clear()
        self.forbid(because)

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to undo."""
        return bool(self._decisions or self.automatic_cards)

    @property
    def refusal(self) -> str | None:
        """The reason why nothing can be undone, or None if something can."""
        return None if self.can_undo else self._reason

    def pop(self) -> int | None:
        """Use up one undo, and return the length to cut the history back to.

        None means that only the last card that played itself goes back. Raise `IllegalMove` if it is too
        late.
        """
        if self._decisions:
            self.automatic_cards.clear()
            return self._decisions.pop()
        if not self.automatic_cards:
            raise IllegalMove(self._reason)
        self.automatic_cards.pop()
        return None


class Visibility(Generic[V]):
    """The part of a `Table` that keeps its secrets: what shows now, and when a curtain falls."""

    def __init__(self, history: History) -> None:
        self.history, self.rules = history, history.rules
        self.options = Options.of(history)
        self.seating = Seating(history)
        self.scripted: set[int] = set()  # the seats that a lesson or a puzzle keeps for itself
        self.can_skip_curtains = False  # only the full screen heeds that option
        self.visible_hand: int | None = None  # the seat that has lifted the curtain
        self.undo_limit = UndoLimit()
        self._reseated = False  # people have come or gone, so it is not known who has the laptop

    @property
    def people(self) -> Sequence[int]:
        """The seats that no bot or script plays."""
        seats = (seat for seat in self.history.seats if seat not in self.scripted)
        return [seat for seat in seats if self.seating.level(seat) == PERSON]

    @property
    def open_seats(self) -> Sequence[int]:
        """The hands that need no curtain. Someone who plays alone has nobody to hide from."""
        if self.options.open_hands or not self.rules.hot_seat.SECRETS:
            return self.history.seats
        if self._reseated or len(people := self.people) > 1:
            return ()
        return people or self.history.seats

    @property
    def skips_curtains(self) -> bool:
        """Whether hands are hidden, but only those that the table could not work out."""
        return self.can_skip_curtains and self.options.skip_curtains and not self.open_seats

    @property
    def known_seats(self) -> Sequence[int]:
        """The people whose hands may show with everyone watching, though their chests may not."""
        people = self.people if self.skips_curtains else ()
        return [seat for seat in people if self.rules.hot_seat.is_hand_known(self.history.state, seat)]

    @property
    def viewers(self) -> Sequence[int]:
        """The seats whose hands are showing now."""
        if open_seats := self.open_seats:
            return open_seats
        if self.visible_hand is not None:
            return (self.visible_hand,)
        is_turn = self.rules.hot_seat.needs_curtain(self.history.state)
        return tuple(seat for seat in self.known_seats if is_turn and seat == self.history.to_move)

    @property
    def private_viewers(self) -> Sequence[int]:
        """The `viewers` who may also be shown their chests, and what they held earlier."""
        known = self.known_seats
        return [seat for seat in self.viewers if seat not in known]

    @property
    def view(self) -> V:
        """The position, with the hands that are showing now."""
        return self._view_for(self.viewers)

    @property
    def public_view(self) -> V:
        """The position, with no hands unless the table plays with open ones."""
        return self._view_for(self.history.seats if self.options.open_hands else ())

    def _view_for(self, viewers: Seats) -> V:
        view: V = self.rules.view(self.history.state, viewers)
        return view

    def shows_scores(self, state: SomeState) -> bool:
        """Return whether everyone's score is on show in a position of this game."""
        is_finale = self.rules.hot_seat.is_finale(state)
        return self.options.open_scores or (self.options.skip_curtains and is_finale)

    def opens_scores(self, step: Step) -> bool:
        """Return whether this is the move that puts the scores on show."""
        return self.shows_scores(step.state) and not self.shows_scores(step.before)

    @property
    def curtain(self) -> int | None:
        """The seat that must lift the curtain before play goes on."""
        to_move = self.history.to_move
        hidden = to_move in self.people and to_move not in self.viewers
        return to_move if hidden and self.rules.hot_seat.needs_curtain(self.history.state) else None

    def show_hand(self, seat: int) -> None:
        """Lift the curtain for a seat."""
        if seat not in self.open_seats:
            self.visible_hand = seat
            if seat not in self.known_seats:
                self.undo_limit.hand_was_shown(seat)
            if self.people == [seat]:
                self._reseated = False

    def hide_hand(self) -> None:
        self.visible_hand = None

    def end_peek(self) -> None:
        """Hide the hand that is showing, unless its owner has a private decision to make now."""
        is_to_move = self.visible_hand == self.history.to_move
        if not (is_to_move and self.rules.hot_seat.needs_curtain(self.history.state)):
            self.hide_hand()


class Table(Visibility[V]):
    """A game in progress, as both front ends drive it.

    It adds to a `History` all that the rules leave out: it saves after every move, asks the bots, makes
    automatic moves, limits undo, and knows whose hand may be shown.
    """

    def __init__(self, history: History, save: SaveFile | None = None) -> None:
        super().__init__(history)
        self.save = save
        self.held = held_cards(history)
        self.makes_automatic_moves = False  # whether people's forced moves and scoring cards make themselves
        self.repeating: dict[
            int, SomeMove
        ] = {}  # by seat, a move that its person need not make again each round
        self.latest_steps: Sequence[Step] = ()  # the last move, and those that it set off
        self.chosen_as: Any = None  # the `NewGame` that it was begun from, unless it was resumed
        self.hinted: SomeState | None = None  # the latest position in which a hint was given
        if save and (misread := misread_options(history)):
            save.notice = " ".join([*misread, save.notice]).strip()

    @property
    def table(self) -> "Table[V]":
        """This table itself, which makes a real game `Playable`."""
        return self

    def change_player(self, seat: int, level: str | CustomBot, name: str = "") -> None:
        """Seat a bot or a person. No hand opens by that alone."""
        before = self.people
        self.seating.change(seat, level, name)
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
        """Return moves `first` to `last` in sentences, each with any change at the table that followed it.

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
            changes = (history.tell_arrivals(number), tell_changes(notes)) if notes and self.save else ()
            sentences.append(" ".join(filter(None, [told, *changes])))
        return sentences

    def first_unseen_move(self, seat: int) -> int:
        """Return the number of the first move that a seat has not seen from behind the curtain."""
        for number in range(len(self.history.steps), 0, -1):
            step = self.history.steps[number - 1]
            if step.seat == seat and self.rules.hot_seat.needs_curtain(step.before):
                return number
        return 0

    def play(self, *moves: SomeMove) -> None:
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
        if any(step.seat not in self.people for step in steps):
            self.undo_limit.forbid("a bot has moved")
        if any(map(self.opens_scores, steps)):
            self.undo_limit.close("the scores have been shown")
        self.latest_steps = steps or self.latest_steps
        self.write_save()

    def _play_all_or_none(self, moves: Sequence[SomeMove]) -> list[Step]:
        before = len(self.history.steps)
        try:
            return [self.history.play(move) for move in moves]
        except DeepBlueError:
            while len(self.history.steps) > before:
                self.history.undo()
            raise

    def _automatic_move(self) -> SomeMove | None:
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
        for seat in self.people:
            if self.history.seated[seat].bot:  # a bot that is not here, so the moves will be a person's
                self.seating.change(seat, PERSON)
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
            self._hold(step.seat, self.rules.hot_seat.holdable_card(step.move) or "", True)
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

    @property
    def can_return_to_setup(self) -> bool:
        """Whether the game has just been set up, and no person has moved. Setup has no testers' bots."""
        is_untouched = all(step.by.bot for step in self.history.steps) and not self.history.has_stakes
        return bool(self.chosen_as and self.people) and is_untouched and not self.seating.custom_bots

    def abandon(self) -> Any:
        """Delete the save of a game that `can_return_to_setup`, and return the `NewGame` that began it."""
        if not (self.can_return_to_setup and self.save):
            raise IllegalMove("It is too late to go back to setup. A newcomer can take a bot's seat.")
        self.save.close()
        with suppress(OSError):
            self.save.path.unlink()
        self.save = None
        return self.chosen_as

    def close(self) -> None:
        """Try a failed save once more, and release the file."""
        if self.save:
            if self.save.warning:
                self.write_save()
            self.save.close()


class Playable(Protocol):
    """Something that a front end can show and send moves to.

    A real game is a `Table`. The others each hold one, and decide what becomes of a move before it sees any.
    """

    @property
    def table(self) -> Table:
        """The position, and who may see what. Moves go to `play`, never straight to this table."""

    def play(self, *moves: SomeMove) -> None:
        """Take a person's moves, or raise `IllegalMove` with the reason."""

    def toggle_hold(self, seat: int, card: str) -> None:
        """Hold a card back or release it, or raise `IllegalMove` with the reason."""

    def log(self, first: int = 0, last: int | None = None, as_recap: bool = False) -> list[str]:
        """Return moves `first` to `last` in sentences. Move 0 is the opening. See `Table.log`."""
