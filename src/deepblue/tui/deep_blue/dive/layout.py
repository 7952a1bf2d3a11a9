"""Where the parts of a dive go, in a window of any size."""

from typing import NamedTuple

from deepblue.tui.kit.canvas import Rect

LARGE_WIDTH, LARGE_HEIGHT = 110, 36
HUGE_HEIGHT, HUGE_LANE = 48, 44  # with this much room, a diver is drawn at twice the size


class DiveLayout(NamedTuple):
    """The parts of the page, from the top down."""

    is_large: bool
    waterline: int  # the row that the boats float on
    lanes: Rect
    lane_width: int
    seabed: Rect
    tally: Rect
    bag: Rect
    buttons: Rect
    footer: Rect  # for the odds and explanations. It is the bag's row if there is none to spare


def lay_out(body: Rect, divers: int, needs_footer: bool) -> DiveLayout:
    """Share out the page. The seabed gets whatever height is left."""
    is_large = body.width >= LARGE_WIDTH and body.height + 2 >= LARGE_HEIGHT
    is_huge = body.height + 2 >= HUGE_HEIGHT and body.width // divers >= HUGE_LANE
    lane_width, lane_height = (HUGE_LANE, 20) if is_huge else (32, 15) if is_large else (21, 10)
    has_footer = needs_footer or body.height > 24
    bottom = body.bottom - 1 if has_footer else body.bottom
    button_rows = 4 if is_large else 3
    buttons = Rect(0, bottom - button_rows, body.width, button_rows)
    bag, tally = (Rect(0, buttons.y - up, body.width) for up in (1, 2))
    lanes = body.row(0, lane_height)
    return DiveLayout(
        is_large=is_large,
        waterline=body.y + (4 if is_large else 1),
        lanes=lanes,
        lane_width=min(lane_width, body.width // divers),
        seabed=Rect(0, lanes.bottom, body.width, tally.y - lanes.bottom),
        tally=tally,
        bag=bag,
        buttons=buttons,
        footer=body.row(-1) if has_footer else bag,
    )
