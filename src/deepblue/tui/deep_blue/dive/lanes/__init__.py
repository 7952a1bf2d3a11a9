"""A lane for each diver: the boat with the safe VP, the diver, and the VP that are at risk."""

from deepblue.games.deep_blue.engine.state import Dive
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.dive.lanes.goal import draw_goal
from deepblue.tui.deep_blue.dive.lanes.large import LargeLane
from deepblue.tui.deep_blue.dive.lanes.small import SmallLane
from deepblue.tui.deep_blue.dive.layout import DiveLayout
from deepblue.tui.deep_blue.dive.playback import Playback
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page


def draw_lanes(
    page: Page, room: Rect, layout: DiveLayout, inputs: RenderInput, dive: Dive, playback: Playback
) -> None:
    """Draw the divers side by side in the middle of `room`, clockwise from the leader."""
    seats = sorted(
        dive.divers + dive.surfaced, key=lambda seat: (seat - dive.leader) % len(inputs.view.players)
    )
    left = (room.width - len(seats) * layout.lane_width) // 2
    kind = LargeLane if layout.is_large else SmallLane
    for number, seat in enumerate(seats):
        rect = room.columns(left + number * layout.lane_width, layout.lane_width)
        kind(page, rect, inputs, dive, seat, playback).draw()
        if layout.goals:
            row = layout.goals.columns(rect.x, rect.width - 1)
            draw_goal(page, row, inputs, dive, seat, is_over=playback.ended is not None)
