"""Who is at a table, and whose hands and scores they may see."""

from collections.abc import Sequence
from typing import Generic

from deepblue.core.rules import C, E, M, S, Step, V
from deepblue.records.history import History
from deepblue.table.options import Options
from deepblue.table.seating import PERSON, Seating
from deepblue.table.undo import UndoLimit


class Visibility(Generic[C, S, V, M, E]):
    """The part of a `Table` that keeps its secrets: what shows now, and when a curtain falls."""

    def __init__(self, history: History[C, S, V, M, E]) -> None:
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
        return self.rules.view(self.history.state, self.viewers)

    @property
    def public_view(self) -> V:
        """The position, with no hands unless the table plays with open ones."""
        return self.rules.view(self.history.state, self.history.seats if self.options.open_hands else ())

    def shows_scores(self, state: S) -> bool:
        """Return whether everyone's score is on show in a position of this game."""
        is_finale = self.rules.hot_seat.is_finale(state)
        return self.options.open_scores or (self.options.skip_curtains and is_finale)

    def opens_scores(self, step: Step[S, M, E]) -> bool:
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
