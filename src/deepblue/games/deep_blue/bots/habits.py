"""What a simulation counts of each seat's way of playing."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from deepblue.core.english import who
from deepblue.core.rules import Tally
from deepblue.core.shares import ratio
from deepblue.games.deep_blue.engine import events as e
from deepblue.games.deep_blue.engine.state import State

# Each figure, and the two counts of which it is the ratio.
HABITS = {
    "share_of_leads_bust": ("busts", "leads"),
    "gems_per_lead": ("gems", "leads"),
    "share_of_leads_at_cities": ("cities", "leads"),
    "share_of_leads_alone": ("leads alone", "leads"),
    "share_of_rushes_taken": ("rushes", "calls"),
    "share_of_tiles_poached": ("tiles poached", "tiles"),
    "hires_per_game": ("hires", "games"),
}


def count_habits(opening: State, events: Iterable[e.Event]) -> Tally:
    """Count what each seat did in one game."""
    counts: Tally = Counter(("habit", seat, "games") for seat in range(len(opening.players)))
    moored: tuple[int, ...] = ()  # the seats that were on the tile when the latest dive was called
    arrived: dict[tuple[int, str | None], int] = {}  # when each seat last sailed to each place
    for time, event in enumerate(events, 1):
        if type(event) is e.Sailed:
            arrived[event.seat, event.to[0]] = arrived[event.seat, event.to[1]] = time
        elif type(event) is e.Hired:
            counts["habit", event.seat, "hires"] += 1
        elif type(event) is e.DiveBegan:
            moored = event.dive.divers
            times = [arrived.get((seat, event.dive.site), 0) for seat in moored]
            for seat, arrival in zip(moored, times, strict=True):
                counts["habit", seat, "tiles poached"] += arrival > min(times)
                counts["habit", seat, "tiles"] += 1
        elif type(event) is e.Rushed and event.seat not in moored:
            counts["habit", event.seat, "calls"] += 1
            counts["habit", event.seat, "rushes"] += bool(event.boats)
        elif type(event) is e.DiveEnded:
            dive, seat = event.dive, event.dive.leader
            counts["habit", seat, "leads"] += 1
            counts["habit", seat, "gems"] += dive.drawn
            counts["habit", seat, "busts"] += seat in dive.surfaced
            counts["habit", seat, "leads alone"] += len(event.payouts) == 1
            counts["habit", seat, "cities"] += opening.components.tiles[dive.tile].city
    return counts


def habits(counts: Tally, seats: int) -> list[dict[str, Any]]:
    """Return a row of figures for each seat."""
    return [
        {"seat": who(seat)}
        | {
            name: ratio(counts["habit", seat, part], counts["habit", seat, whole])
            for name, (part, whole) in HABITS.items()
        }
        for seat in range(seats)
    ]
