"""Who holds what: the team's table, and one diver's tools."""

from collections.abc import Mapping, Sequence
from math import ceil

from deepblue.core.piles import distinct
from deepblue.games.deep_sea_diving.engine.pieces import Components, is_air
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.tui.deep_sea_diving.pictures import gear_picture
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR
from deepblue.tui.kit.player_styles import PlayerStyles

NAME_WIDTH = 11
TILE_WIDTH, TILE_ROWS = 11, 4  # a tool's picture and its name


def tools_of(components: Components) -> tuple[str, ...]:
    return distinct(components.equipment)


def tokens_of(components: Components) -> tuple[str, ...]:
    """Return each kind of token, the tools first."""
    return tools_of(components) + distinct(components.air)


def token_name(token: str) -> str:
    return f"air {token[-1]}" if is_air(token) else token


def about_tool(components: Components, tool: str) -> str:
    """Return markup that says what a token is good for."""
    if is_air(tool):
        return f"[b]Air {tool[-1]}[/] swims exactly {tool[-1]}."
    uses = [card.name for card in components.dangers.values() if any(tool in way for way in card.solutions)]
    uses += [card.name for card in components.treasures.values() if tool in card.needs]
    more = " and more" if uses[2:] else ""
    return f"[b]{tool}[/]: for {literal(', '.join(uses[:2])) or 'nothing in this set'}{more}."


def draw_table(
    page: Page, room: Rect, state: State, styles: PlayerStyles, tokens: Sequence[str]
) -> Mapping[tuple[int, str], Rect]:
    """Draw a row for each token and a column for each diver. Return the cells by seat and token."""
    pitch = min(6, (room.width - NAME_WIDTH) // len(state.divers))
    cells = {}
    page.write(room, "[b]Gear")
    for number, token in enumerate(tokens, 1):
        if number % 2:
            page.fill(room.row(number), BAR)
        page.write(room.row(number).columns(0, NAME_WIDTH), token_name(token))
        if page.is_pointed_at(room.row(number)):
            page.explain(room.row(number), about_tool(state.components, token))
        page.mark(f"tool:{token}", room.row(number))
    for seat, diver in enumerate(state.divers):
        column = room.columns(NAME_WIDTH + seat * pitch, pitch)
        page.write(column, styles.tag(seat), "center")
        for number, token in enumerate(tokens, 1):
            cells[seat, token], count = column.row(number), diver.tokens.count(token)
            page.write(
                cells[seat, token], f"[b {styles.colors[seat]}]{count}" if count else "[faint]·", "center"
            )
    return cells


def draw_gallery(page: Page, room: Rect, components: Components, keys: Mapping[str, str]) -> dict[str, Rect]:
    """Draw the tools at the bottom of `room`, each over its name and any key. Return their places."""
    tools = tools_of(components)[: (room.width // TILE_WIDTH) * (room.height // TILE_ROWS)]
    if not tools:
        return {}
    rows = ceil(len(tools) / (room.width // TILE_WIDTH))
    columns = ceil(len(tools) / rows)
    page.fill(shelf := room.row(-rows * TILE_ROWS, rows * TILE_ROWS), BAR)
    pitch = shelf.width // columns
    places = {
        tool: shelf.row(number // columns * TILE_ROWS, TILE_ROWS).columns(number % columns * pitch, pitch)
        for number, tool in enumerate(tools)
    }
    for tool, place in places.items():
        gear_picture(tool).draw(page, place.row(0, TILE_ROWS - 1))
        page.write(place.row(-1), f"[key]{keys[tool]}[/] {tool}" if tool in keys else tool, "center")
        page.explain(place, about_tool(components, tool))
    return places


def draw_tools(page: Page, room: Rect, state: State) -> None:
    """List the current diver's tools in two columns, with a heading if there is room."""
    held = [tool for tool in tools_of(state.components) if tool in state.diver.tokens]
    if (len(held) + 1) // 2 < room.height:
        page.write(room, "[b]Your tools" if held else "[b]You have no tools.")
        room = room.below(1)
    half = (room.width + 1) // 2
    for number, tool in enumerate(held[: 2 * room.height]):
        at = room.row(number // 2).columns(number % 2 * half, half - 1)
        page.write(at, f"[b]{state.diver.tokens.count(tool)}[/] [quiet]{tool}")
        page.explain(at, about_tool(state.components, tool))
        page.mark(f"tool:{tool}", at)
