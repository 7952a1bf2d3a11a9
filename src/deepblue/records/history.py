"""A game so far: its opening, and every move with the luck it met and the position it led to."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from hashlib import sha256
from typing import Any, Generic, cast

from deepblue.core.english import quoted, seat_of, who
from deepblue.core.errors import DeepBlueError, IllegalMove, MalformedMove, SetupError
from deepblue.core.fields import HeaderField
from deepblue.core.luck import MAX_SEED, Luck, ReshuffledLuck, roll
from deepblue.core.rules import C, E, M, Rules, S, Seats, Step, V
from deepblue.games import rules_of
from deepblue.records.header import Header
from deepblue.records.parts import split_move
from deepblue.records.sets import COMPONENTS

CHALLENGE = "challenge"  # the annotation, as in `@challenge leg-3 5f0c2a9e`. The last word names the try


class History(Generic[C, S, V, M, E]):
    """A game so far: its header, its opening, and a step for each move.

    Code that serves any game writes plain `History`. A game's own code names its five types, as in
    `core/rules.py`, and can then look inside its states.
    """

    def __init__(self, header: Header) -> None:
        self.header = header
        # The header names the game, so whoever knows its types states them. Nothing can check that here.
        self.rules = cast("Rules[C, S, V, M, E]", rules_of(header.game))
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
        self.components = cast("C", header.edition.components)
        self.opening = self.rules.start(self.components, len(header.seats), header.seed, fields)
        self.luck_class = Luck
        self.steps: list[Step[S, M, E]] = []
        self.notes: list[str] = []  # comments and annotations that wait for the next move

    @property
    def state(self) -> S:
        return self.steps[-1].state if self.steps else self.opening.state

    def state_at(self, moves: int) -> S:
        """Return the position after so many moves."""
        return self.steps[moves - 1].state if moves else self.opening.state

    @property
    def to_move(self) -> int | None:
        return self.rules.to_move(self.state)

    @property
    def seats(self) -> range:
        return range(len(self.header.seats))

    def legal(self, seats: Iterable[int]) -> list[M]:
        """List the legal moves of these seats."""
        return [move for seat in seats for move in self.rules.legal(self.state, seat)]

    def play(
        self, move: M, written: Sequence[str] | None = None, allow_partial: bool = False
    ) -> Step[S, M, E]:
        """Make a move and return its step, or raise an error and change nothing.

        `written` is the luck that it must meet. With `allow_partial`, the seed supplies the rest.
        """
        before, luck = self.state, self.luck_class(self.header.seed, written, allow_partial)
        state, events = self.rules.play(before, move, luck)
        self.steps.append(step := Step(before, move, luck.finish(), state, events, tuple(self.notes)))
        self.notes.clear()
        return step

    def undo(self) -> Step[S, M, E]:
        """Remove the last move and return it. Its comments pass to the move that replaces it."""
        self.notes[:0] = self.steps[-1].notes
        return self.steps.pop()

    def refusal(self, move: M) -> str | None:
        """Return the reason why a move cannot be made now, or None if it can."""
        try:
            self.rules.play(self.state, move, Luck(self.header.seed))
        except DeepBlueError as error:
            return str(error)
        return None

    def parse(self, text: str, among: Seats = ()) -> tuple[M, tuple[str, ...] | None]:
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

    def write(self, move: M, events: Sequence[E] = ()) -> str:
        """Return a move in the record's notation, with its seat but without its luck."""
        return f"{who(move.seat)} {self.rules.write(move, events)}"

    def line(self, step: Step[S, M, E], luck: bool = True) -> str:
        """Return a step's line of the record."""
        move = self.write(step.move, step.events)
        return f"{move} -> {' '.join(step.luck)}" if luck and step.luck else move

    def first_moves(self, moves: int) -> "History[C, S, V, M, E]":
        """Return a separate history of the first moves, without the later luck or notes."""
        other = copy(self)
        other.steps = self.steps[:moves]
        other.notes = list(self.steps[moves].notes if moves < len(self.steps) else self.notes)
        return other

    def sample(self, seat: int, seed: int) -> "History[C, S, V, M, E]":
        """Return a history that looks the same to `seat`, with secrets and later luck from `seed`."""
        seed = roll(seed, "sample") % MAX_SEED
        position, luck = self.rules.redeal(self.opening, self.steps, seat, seed)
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

    def narrate(self, step: Step[S, M, E], viewers: Seats) -> str:
        """Tell a step in sentences, as these seats saw it."""
        return self.rules.words.narrate(step.before, step.events, viewers)

    def recap(self, step: Step[S, M, E], viewers: Seats) -> str:
        """Tell a step to someone who sees the board."""
        return self.rules.words.recap(step.before, step.events, viewers)

    def introduction(self) -> str:
        """Say what everyone should know before the first move."""
        return self.rules.words.introduce(self.rules.view(self.opening.state, ()))

    def as_json(self, seat: int | None = None, full: bool = False) -> dict[str, Any]:
        """Return the position and the legal moves as plain data: one seat's, or everyone's.

        `full` adds the rest of what a person at the table sees or could remember. A seat's view is full.
        """
        viewers, full = (self.seats, full) if seat is None else ([seat], True)
        position = self.rules.as_json(self.state, self.header.names, viewers, full)
        if full:
            position["to_move"] = None if self.to_move is None else who(self.to_move)
        if seat is not None:
            position["seat"] = who(seat)
        legal = [self.write(move) for move in self.legal(viewers)]
        return {"moves": len(self.steps), **position, "legal": legal}


def annotated(notes: Iterable[str], word: str) -> list[str]:
    """Return the text that follows `@word` in each note that starts with it."""
    parts = (note.split(None, 1) for note in notes if note.startswith("@"))
    return ["".join(text) for head, *text in parts if head.lower() == f"@{word}"]
