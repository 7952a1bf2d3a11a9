"""Everyone's VP dive by dive, under the final scores."""

from collections.abc import Sequence

from deepblue.games.deep_blue.engine.events import DiveEnded, GameEnded
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import PANEL, blend

MAX_PITCH = 18  # columns for one dive


def draw_race(
    canvas: Canvas,
    room: Rect,
    inputs: RenderInput,
    end: GameEnded,
    dives: Sequence[DiveEnded],
    seats: list[int],
) -> None:
    """Draw everyone's VP after each of the latest dives."""
    canvas.write(room, "[b]The race")
    for number, seat in enumerate(seats, 1):
        canvas.write(room.row(number).columns(2), inputs.styles.tag(seat))
    pitch = max(4, min(MAX_PITCH, (room.width - 10) // max(len(dives), 1)))
    text_width = pitch - 1 if pitch > 4 else pitch
    totals = list(end.chests)  # worked backward, so that chests from a starting position count too
    shown = dives[-((room.width - 10) // pitch) :]
    for index, ended in reversed(list(enumerate(shown))):
        column = room.columns(10 + index * pitch, pitch)
        city = inputs.view.components.tiles[ended.dive.tile].city
        canvas.write(
            column.columns(0, text_width),
            f"[{'key]⚑' if city else 'quiet]'}{ended.dive.site}",
            "right",
        )
        earned = {pay.seat: pay.total for pay in ended.payouts}
        for number, seat in enumerate(seats, 1):
            cell, color, total = column.row(number), inputs.styles.colors[seat], totals[seat]
            leads = total == max(totals) > 0
            canvas.fill(
                cell, color if leads else blend(PANEL, color, 0.06 + 0.3 * total / max(*end.chests, 1))
            )
            text = (
                inputs.styles.badge(seat, f"►{total}")
                if leads
                else f"[{'text' if earned.get(seat) else 'quiet'}]{total}"
            )
            canvas.write(cell.columns(0, text_width), text, "right")
        totals = [total - earned.get(seat, 0) for seat, total in enumerate(totals)]
    canvas.write(room.row(len(seats) + 1), "[quiet]VP after each dive   ► in the lead   ⚑ city", "right")
