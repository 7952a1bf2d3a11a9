"""Where the parts of a dive go, in a window of any size."""

from typing import NamedTuple

from deepblue.tui.kit.canvas import Rect

LARGE_WIDTH, LARGE_HEIGHT = 110, 36
HUGE_HEIGHT, HUGE_LANE = 48, 44  # with this much room, a diver is drawn at twice the size
SMALL_SEABED, LARGE_SEABED = 7, 10  # rows; the lanes get half of any more, for their cards
MOST_EXTRA_ROWS = 3


class DiveLayout(NamedTuple):
    """The parts of the page, from the top down."""

    is_large: bool
    waterline: int  # the row that the boats float on
    goals: Rect | None  # the row that says what each diver needs to win, if there is one
    lanes: Rect
    lane_width: int
    seabed: Rect
    tally: Rect
    bag: Rect
    buttons: Rect
    footer: Rect  # for the odds and explanations. It is the bag's row if there is none to spare


def lay_out(body: Rect, divers: int, needs_footer: bool, has_goals: bool) -> DiveLayout:
    """Share out the page. The seabed gets whatever height is left."""
    is_large = body.width >= LARGE_WIDTH and body.height + 2 >= LARGE_HEIGHT
    is_huge = body.height + 2 >= HUGE_HEIGHT and body.width // divers >= HUGE_LANE
    lane_width, lane_height = (HUGE_LANE, 20) if is_huge else (32, 15) if is_large else (21, 10)
    has_footer = needs_footer or body.height > 24
    bottom = body.bottom - 1 if has_footer else body.bottom
    button_rows = 4 if is_large else 3
    buttons = Rect(0, bottom - button_rows, body.width, button_rows)
    bag, tally = (Rect(0, buttons.y - up, body.width) for up in (1, 2))
    top = 1 if has_goals and not is_large else 0  # a large lane has a free row of sky
    spare = tally.y - body.y - top - lane_height - (LARGE_SEABED if is_large else SMALL_SEABED)
    lanes = body.row(top, lane_height + min(max(spare // 2, 0), MOST_EXTRA_ROWS))
    return DiveLayout(
        is_large=is_large,
        waterline=lanes.y + (4 if is_large else 1),
        goals=body.row(0) if has_goals else None,
        lanes=lanes,
        lane_width=min(lane_width, body.width // divers),
        seabed=Rect(0, lanes.bottom, body.width, tally.y - lanes.bottom),
        tally=tally,
        bag=bag,
        buttons=buttons,
        footer=body.row(-1) if has_footer else bag,
    )
