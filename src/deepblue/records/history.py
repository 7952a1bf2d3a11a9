"""A game so far: its opening, and every move with the luck it met and the position it led to."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Generic

from deepblue.core.english import quoted, seat_of, who
from deepblue.core.errors import DeepBlueError, IllegalMove, MalformedMove, SetupError
from deepblue.core.fields import HeaderField
from deepblue.core.luck import MAX_SEED, Luck, ReshuffledLuck, roll
from deepblue.core.rules import C, E, M, S, Seats, Step, V
from deepblue.games import rules_of
from deepblue.records.header import Header
from deepblue.records.parts import split_move
from deepblue.records.sets import COMPONENTS


class History(Generic[C, S, V, M, E]):
    def __init__(self, header: Header) -> None:
        self.header, self.rules = header, rules_of(header.game)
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
        self.new_luck = Luck
        self.steps: list[Step[S, M, E]] = []
        self.notes: list[str] = []  # comments and annotations that wait for the next move

    @property
    def state(self) -> S:
        return self.steps[-1].state if self.steps else self.opening.state

    def state_at(self, moves: int) -> S:
        return self.steps[moves - 1].state if moves else self.opening.state

    @property
    def to_move(self) -> int | None:
        return self.rules.to_move(self.state)

    @property
    def seats(self) -> range:
        return range(len(self.header.seats))

    def legal(self, seats: Iterable[int]) -> list[M]:
        return [move for seat in seats for move in self.rules.legal(self.state, seat)]

    def play(
        self, move: M, written: Sequence[str] | None = None, allow_partial: bool = False
    ) -> Step[S, M, E]:
        before, luck = self.state, self.new_luck(self.header.seed, written, allow_partial)
        state, events = self.rules.play(before, move, luck)
        self.steps.append(step := Step(before, move, luck.finish(), state, events, tuple(self.notes)))
        self.notes.clear()
        return step

    def undo(self) -> Step[S, M, E]:
        """Its comments wait for the move that replaces it."""
        self.notes[:0] = self.steps[-1].notes
        return self.steps.pop()

    def refusal(self, move: M) -> str | None:
        """Why a move cannot be made now, if it cannot."""
        try:
            self.rules.play(self.state, move, Luck(self.header.seed))
        except DeepBlueError as error:
            return str(error)
        return None

    def parse(self, text: str, among: Seats = ()) -> tuple[M, tuple[str, ...] | None]:
        """A move and its written luck. Without a seat, it is that of whoever `among` these can make it."""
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
        return f"{who(move.seat)} {self.rules.write(move, events)}"

    def line(self, step: Step[S, M, E], luck: bool = True) -> str:
        return " ".join(
            (self.write(step.move, step.events), *(("->", *step.luck) if luck and step.luck else ()))
        )

    def first_moves(self, moves: int) -> "History[C, S, V, M, E]":
        """A separate history of the first moves, without the later luck or notes."""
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
            other = History(header)
        for index in range(len(other.steps), len(self.steps)):
            step = self.steps[index]
            move, _ = other.parse(self.write(step.move, step.events))  # with the payment that was made
            other.play(move, luck.get(index, step.luck))
        other.new_luck = ReshuffledLuck
        return other

    def annotations(self, word: str) -> list[str]:
        """The text of every `@word` line so far, in order."""
        return annotated([*(note for step in self.steps for note in step.notes), *self.notes], word)

    def narrate(self, step: Step[S, M, E], viewers: Seats) -> str:
        return self.rules.words.narrate(step.before, step.events, viewers)

    def introduction(self) -> str:
        return self.rules.words.introduce(self.rules.view(self.opening.state, ()))

    def as_json(self, seat: int | None = None) -> dict[str, Any]:
        viewers = self.seats if seat is None else [seat]
        position, legal = self.rules.as_json(self.state, self.header.names, viewers), self.legal(viewers)
        return {"moves": len(self.steps), **position, "legal": [self.write(move) for move in legal]}


def annotated(notes: Iterable[str], word: str) -> list[str]:
    parts = (note.split(None, 1) for note in notes if note.startswith("@"))
    return ["".join(text) for head, *text in parts if head.lower() == f"@{word}"]
