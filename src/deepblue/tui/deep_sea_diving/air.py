"""Air on screen: the diver's tank, and a gauge for each buddy."""

from math import ceil

from deepblue.core.english import counted
from deepblue.games.deep_sea_diving.engine.moves import Swim
from deepblue.games.deep_sea_diving.engine.pieces import SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ALARM, BAR, DARK, GOOD, SKY
from deepblue.tui.kit.player_styles import PlayerStyles

FULL_TANK = 36  # steps; a diver with more shows a full tank
STEEL, DARK_STEEL = "#c3cfdc", "#7d8ea3"
TANK_ROWS = 5


def _draw_gauge(canvas: Canvas, row: Rect, air: int, cost: int, needed: int, block: str) -> None:
    """Draw the air that will be left, then what a swim costs, and a house at the air needed to get home."""
    full = max(FULL_TANK, air, needed)
    left, held, home = (ceil(steps * row.width / full) for steps in (air - cost, air, needed))
    empty = f"[on {BAR}]{' ' * (row.width - held)}" if block == "█" else ""
    canvas.write(row, f"[{SKY}]{block * left}{'▒' * (held - left)}{empty}")
    if needed:
        canvas.put(row.x + home - 1, row.y, f"[b {DARK} on {GOOD if air - cost >= needed else ALARM}]⌂")


def draw_tank(page: Page, room: Rect, state: State, swim: Swim | None) -> None:
    """Draw the current diver's air, and say whether it is enough to get home after `swim`."""
    air, cost = state.diver.air, swim.number if swim else 0
    needed = state.components.board.to_finish[swim.to if swim else state.diver.at]
    page.write_ends(room, "[b]Your air", f"[quiet]{counted(air, 'step')}")
    inside = room.width - 4
    page.write(room.row(1), f"[{STEEL}]▗{'▄' * inside}▖ [{SKY}]°")
    page.write(room.row(2), f"[{STEEL}]█{' ' * inside}█[{ALARM}]━┃")
    page.write(room.row(3), f"[{DARK_STEEL}]▝{'▀' * inside}▘")
    _draw_gauge(page, room.row(2).columns(1, inside), air, cost, needed, "█")
    verdict = "[good]✓ enough to get home ⌂" if air - cost >= needed else "[alarm]✗ too little for home ⌂"
    page.write(room.row(4), verdict if swim or needed else "[quiet]You are on the ship.")
    page.mark("air", tank := room.row(0, TANK_ROWS))
    page.explain(tank, f"⌂ marks the air to get home: {counted(needed, 'step')}.")


def draw_buddies(page: Page, room: Rect, state: State, styles: PlayerStyles) -> None:
    """Draw a row for each other diver: their air, and how they are."""
    buddies = [seat for seat in range(len(state.divers)) if seat != state.turn]
    for number, seat in enumerate(buddies):
        diver, row = state.divers[seat], room.row(number)
        needed = state.components.board.to_finish[diver.at]
        if state.is_caught(seat):
            how = "[alarm]! HELP"
        elif diver.at == SHIP:
            how = "[quiet]aboard"
        else:
            how = "[alarm]✗ LOW" if state.is_short_of_air(seat) else "[good]✓ ok"
        page.write(row, styles.tag(seat))
        _draw_gauge(page, row.columns(4, row.width - 11), diver.air, 0, needed, "▆")
        page.write(row.columns(row.width - 6), how)
        page.explain(row, f"{styles.name(seat)} has air for {diver.air}. Home is {needed} away.")
        page.mark("buddies", row)
