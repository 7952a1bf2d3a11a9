"""Where the panels go. There are three scales, and a window takes the largest that fits."""

from typing import NamedTuple

from deepblue.tui.kit.canvas import Rect


class ChartSizes(NamedTuple):
    """The sizes of the chart page's parts, in cells."""

    window: tuple[int, int]  # the least that it needs
    place_width: int
    pitch: tuple[int, int]  # from one place to the next
    above: int  # a place's rows above its middle row
    below: int
    plate_rows: int
    side_width: int
    hand_rows: int


SMALL = ChartSizes((80, 24), 11, (13, 4), above=1, below=1, plate_rows=2, side_width=16, hand_rows=4)
MEDIUM = ChartSizes((120, 36), 15, (19, 6), above=2, below=2, plate_rows=2, side_width=28, hand_rows=8)
LARGE = ChartSizes((180, 50), 21, (27, 8), above=2, below=3, plate_rows=3, side_width=46, hand_rows=13)
SCALES = (LARGE, MEDIUM, SMALL)
MOST_SIDE_GROWTH = 12  # columns that a wide window adds to the side panel, before the sea takes the rest


class ChartLayout(NamedTuple):
    """The room for each panel of the chart page."""

    scale: ChartSizes
    plates: Rect
    sea: Rect
    side: Rect
    status: Rect  # whose turn it is, and the Sunken Cities
    hand: Rect
    explanation: Rect

    @property
    def tray(self) -> Rect:
        """The rows of the hand and of the explaining line, for scenes that show neither."""
        return self.hand.row(0, self.hand.height + 1).inset(1)


def lay_out(area: Rect) -> ChartLayout:
    """Share a page, less its key bar, among the panels."""
    scale = next(
        (s for s in (LARGE, MEDIUM) if area.width >= s.window[0] and area.height >= s.window[1]), SMALL
    )
    spare_rows = area.height - scale.window[1]
    hand_rows = max(
        s.hand_rows for s in (scale, MEDIUM, LARGE) if s.hand_rows <= scale.hand_rows + spare_rows
    )
    side_width = scale.side_width + min(area.width - scale.window[0], MOST_SIDE_GROWTH)
    hand = area.row(-2 - hand_rows, hand_rows)
    middle = area.row(scale.plate_rows, hand.y - scale.plate_rows)
    left = middle.columns(0, area.width - side_width - 1)
    return ChartLayout(
        scale,
        plates=area.row(0, scale.plate_rows),
        sea=left.row(0, left.height - 1),
        side=middle.columns(left.width + 1),
        status=left.row(-1),
        hand=hand,
        explanation=area.row(-2).inset(1),
    )
