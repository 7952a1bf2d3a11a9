"""The panels beside the reef: air, who holds what, and the card of a danger or a treasure."""

from collections.abc import Mapping, Sequence
from math import ceil

from deepblue.core.english import counted
from deepblue.core.piles import Pile, distinct
from deepblue.deep_sea.outlook import has_what_it_takes, nearest_helper
from deepblue.deep_sea.pictures import Picture, gear_picture, picture_at
from deepblue.deep_sea.sea import RED
from deepblue.deep_sea.state import AIR, SHIP, Components, State, Swim, is_air
from deepblue.deep_sea.words import SHARING, fact_at, holders
from deepblue.shell.styles import PlayerStyles
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import ALARM, BAR, DARK, GOLD, GOOD, PANEL, SEA, SKY, TEXT, literal, wrapped
from deepblue.terminal.page import Page
from deepblue.terminal.sprites import fill_gradient

FULL_TANK = 36  # steps; a diver with more shows a full tank
STEEL, DARK_STEEL = "#c3cfdc", "#7d8ea3"
TANK_ROWS = 5

NAME_WIDTH = 11

SHORTEST_PICTURE, TALLEST_PICTURE = 3, 16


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
    more = " and more" if len(uses) > 2 else ""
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
        page.explain(room.row(number), about_tool(state.components, token))
        page.mark(f"tool:{token}", room.row(number))
    for seat, diver in enumerate(state.divers):
        column = room.columns(NAME_WIDTH + seat * pitch, pitch)
        page.write(column, styles.tag(seat), "center")
        for number, token in enumerate(tokens, 1):
            cells[seat, token], count = column.row(number), diver.tokens.count(token)
            held = f"[b {styles.colors[seat]}]{count}" if count else "[faint]·"
            page.write(cells[seat, token], held, "center")
    return cells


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
    layouts = [(3, tall), (2, [verdict, f"[quiet]{fact}"]), (2, [verdict]), (1, [verdict])]
    spare = room.height - 1 - (SHORTEST_PICTURE if room.height < 27 else 2 * SHORTEST_PICTURE)
    for rows_each, texts in layouts:
        rows = len(ways) + rows_each * sum(map(len, ways))
        if rows + sum(len(wrapped(text, room.width - 2)) for text in texts) <= spare:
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
    buddy, steps = styles.name(helper[0]), helper[1]
    how = f"help: {counted(steps, 'step')}" if steps else "give it to you"
    return f"{caught}{buddy} can {how}."
