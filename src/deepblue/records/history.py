"""A game so far: who plays what, its opening, and every move with its luck and the position it led to."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from deepblue.core.english import quoted, seat_of, who, with_labels
from deepblue.core.errors import DeepBlueError, IllegalMove, MalformedMove, SetupError
from deepblue.core.games import rules_of
from deepblue.core.luck import MAX_SEED, Luck, ReshuffledLuck, roll
from deepblue.core.rules import HeaderField, Seat, Seats, SomeEvent, SomeMove, SomeState, Step
from deepblue.records.parts import annotated, split_move
from deepblue.records.seats import after_notes, shown_name
from deepblue.records.sets import COMPONENTS, Edition

CHALLENGE = "challenge"  # the annotation, as in `@challenge leg-3 5f0c2a9e`. The last word names the try


@dataclass(frozen=True)
class Header:
    """All that is needed to set a game up again: which game, its seed, its players and its options."""

    game: str
    seed: int
    seats: tuple[Seat, ...]
    fields: tuple[HeaderField, ...] = ()
    custom_set: str | None = None  # the text of a component file

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def edition(self) -> Edition:
        return Edition(self.game, self.custom_set, self.fields)


class History:
    """A game so far: its header, its opening, and a step for each move."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.rules = rules_of(header.game)
        seats = self.rules.SEATS
        if len(header.seats) not in seats:
            raise SetupError(
                f"{self.rules.TITLE} is for {seats[0]} to {seats[-1]} players, not {len(header.seats)}."
            )
        fields = [field for field in header.fields if field.key != COMPONENTS]
        for field in fields:
            if field.key not in self.rules.HEADERS:
                raise SetupError(f"{self.rules.TITLE} has no --{field.key} option.")
        if not 0 <= header.seed <= MAX_SEED:
            raise SetupError(f"The seed must be a whole number from 0 to {MAX_SEED}.")
        self.components = header.edition.components
        self.opening = self.rules.start(self.components, len(header.seats), header.seed, fields)
        self.luck_class = Luck
        self.steps: list[Step] = []
        self.notes: list[str] = []  # comments and annotations that wait for the next move

    @property
    def state(self) -> SomeState:
        return self.steps[-1].state if self.steps else self.opening.state

    def state_at(self, moves: int) -> SomeState:
        """Return the position after so many moves."""
        return self.steps[moves - 1].state if moves else self.opening.state

    @property
    def to_move(self) -> int | None:
        return self.rules.to_move(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won a finished game."""
        return tuple(seat for seat, share in enumerate(self.rules.bots.wins(self.state)) if share)

    @property
    def seats(self) -> range:
        return range(len(self.header.seats))

    @property
    def seated(self) -> tuple[Seat, ...]:
        """Who sits in each seat now."""
        seated = self.steps[-1].seated if self.steps else self.header.seats
        return after_notes(seated, self.notes) if self.notes else seated

    def main_player(self, seat: int) -> Seat | None:
        """Return whoever has made most of a seat's moves, for whom the game counts, if anyone has."""
        movers = [step.by for step in self.steps if step.seat == seat] or [self.seated[seat]]
        [(name, moves)] = Counter(mover.name for mover in movers).most_common(1)
        return (
            next(each for each in reversed(movers) if each.name == name) if 2 * moves > len(movers) else None
        )

    @property
    def players(self) -> list[Seat]:
        """Everyone who has sat at the table. A sentence's labels, from P1 on, are places in this list.

        First comes one for each seat: whoever sits there or, once the game is over, its main player.
        """
        if (first := self.seated) is self.header.seats:  # every sentence asks, so spare it the walk
            return list(first)
        seatings = [self.header.seats, *(step.seated for step in self.steps if step.notes), first]
        if self.to_move is None:
            first = tuple(self.main_player(seat) or first[seat] for seat in self.seats)
        others = {player.name: player for seating in seatings for player in seating}
        for player in first:
            others.pop(player.name, None)
        return [*first, *others.values()]

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the `players`, to put in a sentence."""
        return tuple(map(shown_name, self.players))

    def relabeled(self, sentence: str, seated: Sequence[Seat]) -> str:
        """Return a sentence about seats as one about the `players` who sat in them."""
        names = [player.name for player in self.players]
        return with_labels(sentence, [who(names.index(player.name)) for player in seated])

    def tell_arrivals(self, moves: int) -> str:
        """Say who took whose seat after so many moves, or return nothing if nobody did."""
        before = self.steps[moves - 1].seated if moves else self.header.seats
        after = self.steps[moves].seated if moves < len(self.steps) else self.seated
        changes = [(old, new) for old, new in zip(before, after, strict=True) if old.name != new.name]
        return " ".join(self.relabeled("P2 took P1's seat.", change) for change in changes)

    def legal(self, seats: Iterable[int]) -> list[SomeMove]:
        """List the legal moves of these seats."""
        return [move for seat in seats for move in self.rules.legal(self.state, seat)]

    def play(self, move: SomeMove, written: Sequence[str] | None = None, allow_partial: bool = False) -> Step:
        """Make a move and return its step, or raise an error and change nothing.

        `written` is the luck that it must meet. With `allow_partial`, the seed supplies the rest.
        """
        before, luck = self.state, self.luck_class(self.header.seed, written, allow_partial)
        state, events = self.rules.play(before, move, luck)
        step = Step(before, move, luck.finish(), state, events, tuple(self.notes), self.seated)
        self.steps.append(step)
        self.notes.clear()
        return step

    def undo(self) -> Step:
        """Remove the last move and return it. Its comments pass to the move that replaces it."""
        self.notes[:0] = self.steps[-1].notes
        return self.steps.pop()

    def refusal(self, move: SomeMove) -> str | None:
        """Return the reason why a move cannot be made now, or None if it can."""
        try:
            self.rules.play(self.state, move, Luck(self.header.seed))
        except DeepBlueError as error:
            return str(error)
        return None

    def parse(self, text: str, among: Seats = ()) -> tuple[SomeMove, tuple[str, ...] | None]:
        """Read a line of a record, and return its move and its written luck.

        A move without a seat goes to whoever `among` these seats can make it.
        """
        words, luck = split_move(text)
        if words and re.fullmatch(r"p\d+", words[0]):
            if len(words) == 1:
                raise MalformedMove("A move must follow the seat.")
            return self.rules.parse(self.state, seat_of(words[0], len(self.seats)), words[1:]), luck
        if not (words and among):
            raise MalformedMove(f"{quoted(text)} is not a move. A move starts with a seat, such as P1.")
        if (to_move := self.to_move) is None:
            raise IllegalMove("The game is over.")
        seats = [seat for seat in (to_move, *self.rules.out_of_turn_seats(self.state)) if seat in among]
        moves = [self.rules.parse(self.state, seat, words) for seat in seats or among]
        return next((move for move in moves if not self.refusal(move)), moves[0]), luck

    def write(self, move: SomeMove, events: Sequence[SomeEvent] = ()) -> str:
        """Return a move in the record's notation, with its seat but without its luck."""
        return f"{who(move.seat)} {self.rules.write(move, events)}"

    def line(self, step: Step, luck: bool = True) -> str:
        """Return a step's line of the record."""
        move = self.write(step.move, step.events)
        return f"{move} -> {' '.join(step.luck)}" if luck and step.luck else move

    def first_moves(self, moves: int) -> "History":
        """Return a separate history of the first moves, without the later luck or notes."""
        other = copy(self)
        other.steps = self.steps[:moves]
        other.notes = list(self.steps[moves].notes if moves < len(self.steps) else self.notes)
        return other

    def copy(self) -> "History":
        """Return a separate history of the whole game so far."""
        return self.first_moves(len(self.steps))

    def sample(self, seat: int, seed: int) -> "History":
        """Return a history that looks the same to `seat`, with secrets and later luck from `seed`."""
        seed = roll(seed, "sample") % MAX_SEED
        position, luck = self.rules.hot_seat.redeal(self.opening, self.steps, seat, seed)
        named = HeaderField(COMPONENTS, (self.components.id,))
        fields = (*self.opening.options, *self.opening.dealt, *position)
        header = replace(
            self.header, seed=seed, fields=fields if self.header.custom_set else (named, *fields)
        )
        if position == self.opening.position:
            other = self.first_moves(min(luck, default=len(self.steps)))
            other.header, other.notes = header, []
            other.steps = [step._replace(notes=()) if step.notes else step for step in other.steps]
        else:
            other = type(self)(header)
        for index in range(len(other.steps), len(self.steps)):
            step = self.steps[index]
            move, _ = other.parse(self.write(step.move, step.events))  # with the payment that was made
            other.play(move, luck.get(index, step.luck))
        other.luck_class = ReshuffledLuck
        return other

    def annotations(self, word: str) -> list[str]:
        """Return the text of every `@word` line so far, in order."""
        return annotated([*(note for step in self.steps for note in step.notes), *self.notes], word)

    @property
    def has_stakes(self) -> bool:
        """Whether this game is a try at a challenge, such as a daily dive, and not a branch of one."""
        return bool(self.annotations(CHALLENGE)) and not self.annotations("branch")

    def identity(self, moves: int | None = None) -> str:
        """Return a name for the game up to a move, which is the same in every copy or branch of it.

        `mistakes.jsonl` holds these, so the recipe never changes.
        """
        steps = self.steps[:moves]
        dealt = [" ".join(field.words) for field in self.opening.dealt]
        played = [str(len(steps)), *self.header.names, *dealt, *map(self.line, steps)]
        return sha256(ascii(played).encode()).hexdigest()[:16]

    def narrate(self, step: Step, viewers: Seats) -> str:
        """Tell a step in sentences, as these seats saw it."""
        return self.relabeled(self.rules.words.narrate(step.before, step.events, viewers), step.seated)

    def recap(self, step: Step, viewers: Seats) -> str:
        """Tell a step to someone who sees the board."""
        return self.relabeled(self.rules.words.recap(step.before, step.events, viewers), step.seated)

    def introduction(self) -> str:
        """Say what everyone should know before the first move."""
        opening = self.rules.view(self.opening.state, ())
        return self.relabeled(self.rules.words.introduce(opening), self.header.seats)

    def as_json(self, seat: int | None = None, full: bool = False) -> dict[str, Any]:
        """Return the position and the legal moves as plain data: one seat's, or everyone's.

        `full` adds the rest of what a person at the table sees or could remember. A seat's view is full.
        """
        viewers, full = (self.seats, full) if seat is None else ([seat], True)
        names = [player.name for player in self.seated]
        position = self.rules.as_json(self.state, names, viewers, full)
        if full:
            position["to_move"] = None if self.to_move is None else who(self.to_move)
        if seat is not None:
            position["seat"] = who(seat)
        legal = [self.write(move) for move in self.legal(viewers)]
        return {"moves": len(self.steps), **position, "legal": legal}
