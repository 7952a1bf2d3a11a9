"""What lies on the reef: a sign on each space, the divers, and the arrows of a route."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from deepblue.games.deep_sea_diving.engine.pieces import SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.routes import Route
from deepblue.tui.deep_sea_diving.layout import HUGE, SMALL, Layout
from deepblue.tui.deep_sea_diving.pictures import DIVER, picture_at, short_name
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.palette import DARK, GOLD, TEXT
from deepblue.tui.kit.player_styles import PlayerStyles

RED, DARK_RED, BROWN = "#b8282e", "#861c28", "#74451f"
PALE, GLOW = "#bcd0e2", "#2f8fd0"
LEGEND = (
    f"[b]?[/] [quiet]surprise[/]  [on {RED}]Net[/] [quiet]danger[/]  [{GOLD} on {BROWN}]★[/] "
    "[quiet]treasure[/]  [good]✓[/] [quiet]safe[/]  [quiet]₉ to ship[/]"
)
SMALL_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def picture_room(rect: Rect) -> Rect:
    """Return where a picture stands on a space: above its last row, and one row into the gap overhead."""
    return Rect(rect.x, rect.y - 1, rect.width, rect.height)


def draw_signs(canvas: Canvas, layout: Layout, state: State, covered: Collection[int]) -> None:
    """Draw what is known of each space, and its steps home. Those that divers have `covered` are skipped."""
    for space, rect in layout.spaces.items():
        if space == SHIP or space in covered:
            continue
        steps = f"[{PALE}]{str(state.components.board.to_finish[space]).translate(SMALL_DIGITS)}"
        picture, label = picture_at(state, space), _label(state, space)
        if picture and layout.size is not SMALL:
            picture.draw(canvas, picture_room(rect).below(1 if layout.size is HUGE else 0))
            if not state.is_face_down(space):
                canvas.write_ends(rect.row(-1), label, steps)
                continue
        else:
            canvas.write(rect.row((rect.height - 1) // 2), label, "center")
        canvas.write(rect.row(-1), steps, "center")


def _label(state: State, space: int) -> str:
    if danger := state.danger(space):  # neighbors differ in shade, so that their names do not run together
        return f"[{TEXT} on {RED if space % 2 else DARK_RED}]{short_name(danger.name)}[/]"
    if treasure := state.treasure(space):
        return f"[b {GOLD} on {BROWN}]${treasure.value}[/]"
    if not state.is_face_down(space):
        return "[b #a0ffc8]✓"
    return "[b]?" if space in state.components.board.spots else f"[b {GOLD} on {BROWN}] ★ "


def draw_divers(canvas: Canvas, rect: Rect, state: State, styles: PlayerStyles, seats: Sequence[int]) -> None:
    """Draw the divers who share a space. The one whose turn it is, or else the first, shows a face."""
    seat = state.turn if state.turn in seats else seats[0]
    face = f"[b {DARK} on #ffffff]{'>o<' if state.is_caught(seat) else '•‿•'}"
    if rect.height == SMALL.height:
        canvas.fill(rect, styles.colors[seat])
        canvas.write(rect, face, "center")
    else:
        room = picture_room(rect).below(1 if rect.height == HUGE.height else 0)
        DIVER.within(room)[0].recolored(c=styles.colors[seat]).draw(canvas, room)
        mask = room.row(1).centered(rect.width // 2 + 2, 1)
        canvas.fill(mask, "#ffffff")
        canvas.write(mask, face, "center")
    if len(seats) == 1:
        left, right = "►◄" if seat == state.turn and not state.ending else "  "
        canvas.fill(rect.row(-1), styles.colors[seat])
        canvas.write(rect.row(-1), styles.badge(seat, f"{left}{styles.tag(seat)}{right}"), "center")
        return
    size = min(3, rect.width // 2)
    for row, pair in enumerate((seats[:2], seats[2:])):
        if pair:
            canvas.fill(rect.row(-1 - row), styles.colors[seat])
            canvas.write(rect.row(-1 - row), " ".join(styles.tag(other, size) for other in pair), "center")


def draw_aboard(canvas: Canvas, ship: Rect, state: State, styles: PlayerStyles, seats: Sequence[int]) -> None:
    """Draw the divers who are on deck."""
    size = 3 if ship.height == SMALL.height else 5
    deck = ship.row(0).centered((size + 1) * len(seats) - 1, 1)
    y = ship.y - (1 if ship.height == SMALL.height else 2)
    for number, seat in enumerate(seats):
        place = Rect(deck.x + number * (size + 1), y, size)
        if ship.height == SMALL.height:
            canvas.write(place, styles.tag(seat))
        else:
            draw_divers(canvas, place._replace(y=y - 1, height=SMALL.height), state, styles, [seat])


def draw_route(canvas: Canvas, layout: Layout, route: Route, color: str) -> None:
    """Draw an arrow for each step between two spaces under water."""
    for one, other in pairwise(layout.spaces[space] for space in route if space != SHIP):
        if one.y == other.y:
            x, arrow = (other.x - 1, "→") if one.x < other.x else (one.x - 1, "←")
            if layout.size is SMALL and route[0] != SHIP and one == layout.spaces[route[0]] and arrow == "→":
                x += 1  # clear of the diver's name
            canvas.put(x, one.bottom - 1, f"[b {color}]{arrow}")
        else:
            arrow = "↓" if one.y < other.y else "↑"
            canvas.put(one.x + one.width // 2, min(one, other).bottom, f"[b {color}]{arrow}")
