"""The cards that take the place of the side panel: a danger, a treasure, or a moment to cheer."""

from collections.abc import Sequence

from deepblue.core.english import counted
from deepblue.core.piles import Pile
from deepblue.games.deep_sea_diving.engine.pieces import AIR
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.outlook import has_what_it_takes, nearest_helper
from deepblue.games.deep_sea_diving.words.describe import fact_at, holders
from deepblue.games.deep_sea_diving.words.facts import SHARING
from deepblue.tui.deep_sea_diving.pictures import Picture, picture_at
from deepblue.tui.deep_sea_diving.sea import RED
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal, width, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD, PANEL, SEA, TEXT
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
    picture, columns = picture_at(state, space), room.width - 2
    assert picture
    needs = _needs(state, styles, ways, columns)
    fact = fact_at(state, space) or SHARING  # a custom card may have none
    if room.height > 26:
        texts = [*needs, "", verdict, "", "[title]Did you know?", f"[quiet]{fact}"]
    else:
        texts = [*needs, verdict, f"[quiet]{fact}"]
    below = draw_card(page, room, literal(title), color, picture, texts)
    page.mark("needs", below.row(0, len(needs)))


def _needs(state: State, styles: PlayerStyles, ways: Sequence[Pile], columns: int) -> list[str]:
    """Return a line for each token of each way: whether the current diver has it, and who does."""
    rows = [("[title]You need[/]", "[title]Who has it")]
    for number, way in enumerate(ways):
        for place, token in enumerate(sorted(way, key=lambda token: token == AIR)):
            joint = " + " if place else "or " if number else "   "
            seats = holders(state, token)
            mark = "[good]✓[/]" if state.turn in seats else "[alarm]✗[/]"
            names = (" " if columns > 26 or len(seats) < 3 else "").join(map(styles.tag, seats))
            everyone = len(seats) > 3 and columns < 30
            rows.append(
                (f"[quiet]{joint}[/]{mark} {token}", "everyone" if everyone else names or "[alarm]nobody")
            )
    return [
        left + " " * max(0, min(columns, 32) - width(left) - width(right)) + right for left, right in rows
    ]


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
