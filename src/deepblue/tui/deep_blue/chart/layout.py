"""Where the panels go. Complete at 80x24; a larger terminal gets a larger chart, tall cards and a log."""

from typing import NamedTuple

from deepblue.tui.kit.canvas import Rect


class ChartLayout(NamedTuple):
    """The room for each panel of the chart page."""

    scale: int  # of the chart, 0 to 2
    sea: Rect
    side: Rect
    bag: Rect
    message: Rect
    heading: Rect  # of the hand
    hand: Rect

    @property
    def tray(self) -> Rect:
        """All the room below the bag, for scenes that show no hand."""
        return self.message._replace(height=self.hand.bottom - self.message.y)


def lay_out(body: Rect) -> ChartLayout:
    """Share a page's body among the panels."""
    scale = min(2, (body.width - 80) // 20, (body.height - 22) // 4)
    spare = body.height - 22 - 4 * scale
    side = min(body.width - 64 - 14 * scale, 36)
    rows = [2 if spare >= 4 else 1, 2 if spare >= 3 else 1, 1, 6 if spare >= 2 else 4]
    top = body.row(0, body.height - sum(rows))
    bag, message, heading, hand = (body.row(top.height + sum(rows[:n]), rows[n]).inset(1) for n in range(4))
    return ChartLayout(
        scale,
        top.columns(0, body.width - side),
        top.columns(body.width - side + 1),
        bag,
        message,
        heading,
        hand._replace(width=hand.width + 1),
    )
