"""What a picture of a dive shows beyond the position: what has just happened, and what is in motion."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from deepblue.games.deep_blue.engine.events import Defended, DiveBegan, DiveEnded, GemDrawn, Scored, Surfaced
from deepblue.tui.deep_blue.aliases import RenderInput

Deed = TypeVar("Deed", Defended, Scored, Surfaced)


class Playback(NamedTuple):
    """The events of a dive, which are all public, and how far their animation has got."""

    recent: Sequence[object]  # from the last draw on
    earlier: Sequence[object]  # the rest of the dive
    moves: int  # how many moves `recent` comes from
    moving: Sequence[int] = ()  # the seats whose lanes are being animated
    progress: float = 1.0
    falling: float | None = None  # how far the next draw has fallen, from 0 to 1
    ended: DiveEnded | None = None  # given once the payout is to be shown

    @classmethod
    def of(cls, inputs: RenderInput) -> "Playback":
        """Return the moment that the inputs show, with nothing in motion."""
        moves = []  # the events of each move of this dive, the latest first
        for _, events in inputs.past() if inputs.past else ():
            if isinstance(events[0], DiveBegan):
                break
            moves.append(events)
        count = next((n for n, events in enumerate(moves, 1) if isinstance(events[0], GemDrawn)), 0)
        recent, earlier = (
            [event for events in reversed(part) for event in events]
            for part in (moves[:count], moves[count:])
        )
        return cls(recent, earlier, count)

    def just(self, kind: type[Deed], seat: int) -> list[Deed]:
        """List a seat's recent events of one kind. They are over once the next draw is falling."""
        if self.falling is not None:
            return []
        return [event for event in self.recent if isinstance(event, kind) and event.seat == seat]

    def surfacing(self, seat: int) -> Surfaced | None:
        """Return how a seat came to surface, if that is known."""
        events = (*self.earlier, *self.recent)
        return next((event for event in events if isinstance(event, Surfaced) and event.seat == seat), None)

    def progress_of(self, seat: int) -> float:
        return self.progress if seat in self.moving else 1.0
