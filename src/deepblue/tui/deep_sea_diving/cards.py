"""The cards that take the place of the side panel: a danger, a treasure, or a moment to cheer."""

from collections.abc import Sequence

from deepblue.core.english import counted
from deepblue.core.piles import Pile
from deepblue.games.deep_sea_diving.engine.pieces import AIR
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.outlook import has_what_it_takes, nearest_helper
from deepblue.games.deep_sea_diving.words.describe import fact_at, holders
from deepblue.games.deep_sea_diving.words.facts import SHARING
from deepblue.tui.deep_sea_diving.pictures import Picture, gear_picture, picture_at
from deepblue.tui.deep_sea_diving.sea import RED
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, DARK, GOLD, PANEL, SEA, TEXT
from deepblue.tui.kit.player_styles import PlayerStyles

SHORTEST_PICTURE, TALLEST_PICTURE = 3, 16


def draw_card(page: Page, room: Rect, title: str, color: str, picture: Picture, texts: Sequence[str]) -> Rect:
    """Draw a title, the largest picture that leaves room for the texts, and those. Return their place."""
    lines = [line for text in texts for line in wrapped(text, room.width - 2)]
    spare = max(SHORTEST_PICTURE, min(room.height - 1 - len(lines), TALLEST_PICTURE))
    sprite, scale = picture.within(room.row(1, spare))
    frame = room.row(1, min(spare, sprite.size(scale)[1] + 2))
    page.fill(room, PANEL)
    page.fill(room.row(0), color)
    page.write(room, f"[b {TEXT if color == RED else DARK}]{title}", "center")
    fill_gradient(page, frame, SEA[:3:-1])
    sprite.draw(page, frame, scale)
    gap = 1 if room.height > 1 + frame.height + len(lines) else 0
    page.lines(below := room.below(1 + frame.height + gap).inset(1), lines)
    return below


def draw_find(page: Page, room: Rect, state: State, styles: PlayerStyles, space: int, verdict: str) -> None:
    """Draw the card of the danger or treasure on a space: what it takes, who has that, and a fact."""
    if danger := state.danger(space):
        title, color, ways = f"{danger.name.upper()}!", RED, danger.solutions
    elif treasure := state.treasure(space):
        title, color, ways = f"{treasure.name} ${treasure.value}", GOLD, (treasure.needs,)
    else:
        return
    picture = picture_at(state, space)
    assert picture
    fact = fact_at(state, space) or SHARING  # a custom card may have none
    tall = ["", verdict, "", "[title]Did you know?", f"[quiet]{fact}"]
    # For each thing that is needed, its rows; and the texts below. The pictures are the last to shrink.
    layouts = [(3, tall), (2, tall), (2, [verdict, f"[quiet]{fact}"]), (2, [verdict]), (1, [verdict])]
    least_picture = SHORTEST_PICTURE if room.height < 27 else 2 * SHORTEST_PICTURE
    for rows_each, texts in layouts:
        rows = len(ways) + rows_each * sum(map(len, ways))
        if (
            1 + least_picture + rows + sum(len(wrapped(text, room.width - 2)) for text in texts)
            <= room.height
        ):
            break
    needs = draw_card(page, room, literal(title), color, picture, [" "] * rows + texts).row(0, rows)
    _draw_needs(page, needs, state, styles, ways, rows_each)
    page.mark("needs", needs)


def _draw_needs(
    page: Page, room: Rect, state: State, styles: PlayerStyles, ways: Sequence[Pile], rows_each: int
) -> None:
    """Draw each way under a heading, with a picture of each thing, its name, and who has it."""
    for number, way in enumerate(ways):
        things = {1: "this", 2: "both of these"}.get(len(way), "all of these")
        page.write(room, f"[title]{'Or' if number else 'You need'} {things}:")
        room = room.below(1)
        for order, token in enumerate(sorted(way, key=lambda token: token == AIR)):
            seats, place = holders(state, token), room.row(0, rows_each)
            name = f"{'[good]✓[/]' if state.turn in seats else '[alarm]✗[/]'} [b]{token}"
            names = " ".join(map(styles.tag, seats)) or "[alarm]nobody has it"
            page.fill(place.inset(-1), PANEL if order % 2 else BAR)  # so that the pictures stand apart
            if rows_each == 1:
                page.write_ends(place, name, names)
            else:
                gear_picture(token).draw(page, place.columns(0, 2 * rows_each + 2))
                page.paragraphs(place.columns(2 * rows_each + 4), [name, names])
            room = room.below(rows_each)


def situation(state: State, styles: PlayerStyles) -> str:
    """Return markup that says how the current diver stands with the danger or treasure on their space."""
    name = styles.name(state.turn)
    has_enough = has_what_it_takes(state, *state.diver)
    if state.treasure(state.diver.at):
        return f"{name}, [b]{'[good]you can raise it!' if has_enough else 'you need more tools.'}"
    if has_enough:
        return f"{name}, [b][good]you can get free!"
    caught = f"{name}, [alarm]you are caught![/]\n"
    if not (helper := nearest_helper(state)):
        return f"{caught}No buddy can free you."
    buddy, steps = styles.name(helper[0]), len(helper[1]) - 1
    return caught + (
        f"{buddy} can help: {counted(steps, 'step')}." if steps else f"{buddy} can give it to you."
    )
