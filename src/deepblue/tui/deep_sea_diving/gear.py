"""Everyone's air and equipment, as one table."""

from collections.abc import Mapping

from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_sea_diving.engine.pieces import Components, is_air
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import ROW, SKY
from deepblue.tui.kit.player_styles import PlayerStyles


def columns(components: Components, room: Rect) -> dict[str, Rect]:
    """Return a column for each kind of token. The longest names give way if there is too little room."""
    widths = {
        token: 2 if is_air(token) else len(token) for token in distinct(components.air + components.equipment)
    }
    while sum(widths.values()) + len(widths) > room.width - 8:
        widths[max(widths, key=widths.__getitem__)] -= 1
    gap, x, found = min(3, (room.width - 8 - sum(widths.values())) // len(widths)), room.x + 9, {}
    for token, width in widths.items():
        found[token], x = Rect(x, room.y, width, room.height), x + width + gap
    return found


def draw_gear(
    canvas: Canvas, room: Rect, state: State, styles: PlayerStyles, picked: Mapping[int, Pile]
) -> None:
    """Draw each diver's tokens. `picked` ones are about to be given, and show in place of the count."""
    canvas.put(room.x, room.y, f"[{SKY}]air: all")
    for seat, diver in enumerate(state.divers):
        row = room.row(seat + 1)
        if seat == state.turn and not state.ending:
            canvas.fill(row, ROW)
            canvas.put(row.x, row.y, "[key]►")
        trouble = "[alarm]!" if state.is_caught(seat) or state.is_short_of_air(seat) else " "
        canvas.put(row.x + 1, row.y, f"{styles.tag(seat)}{trouble}[b {SKY}]{diver.air:>3}")
    for token, column in columns(state.components, room).items():
        canvas.write(column, f"[b {SKY}]{token[-1]}" if is_air(token) else f"[quiet]{token}", "right")
        for seat, diver in enumerate(state.divers):
            held, giving = diver.tokens.count(token), picked.get(seat, ()).count(token)
            count = f"x{held}" if is_air(token) and held < 10 else str(held)
            text = f"[chosen]{giving}→" if giving else count if held else "[faint]·"
            canvas.write(column.row(seat + 1), text, "right" if is_air(token) else "center")
