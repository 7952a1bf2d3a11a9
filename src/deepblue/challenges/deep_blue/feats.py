"""Feats: what a player must do in a game to earn a star."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from deepblue.games.deep_blue.engine.events import DiveEnded
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.hindsight import Steps


class Feat(BaseModel, frozen=True, extra="forbid"):
    """A figure to reach, from a player's dives of some kind. `data/voyage.toml` explains the fields."""

    text: str
    count: Literal["dives", "vp", "best-vp", "cards"]
    at_least: int
    led: bool | None = None
    city: bool | None = None
    surfaced: bool | None = None
    gems: int = 0

    def __str__(self) -> str:
        return self.text.format(self.at_least)

    def figure(self, steps: Steps, seats: Sequence[int]) -> int:
        """Return how far the best of these seats has come toward the feat."""
        return max(self._figure_for(steps, seat) for seat in seats)

    def is_done(self, steps: Steps, seats: Sequence[int]) -> bool:
        return self.figure(steps, seats) >= self.at_least

    def _figure_for(self, steps: Steps, seat: int) -> int:
        figures = [
            {"dives": 1, "cards": len(payout.cards)}.get(self.count, payout.total)
            for step in steps
            for event in step.events
            if isinstance(event, DiveEnded)
            for payout in event.payouts
            if payout.seat == seat and self._covers(event.dive, seat, step.before.components)
        ]
        return max(figures, default=0) if self.count == "best-vp" else sum(figures)

    def _covers(self, dive: Dive, seat: int, components: Components) -> bool:
        return (
            self.led in (None, dive.leader == seat)
            and self.city in (None, components.tiles[dive.tile].city)
            and self.surfaced in (None, seat in dive.surfaced)
            and len(dive.gems_seen_by(seat)) >= self.gems
        )
