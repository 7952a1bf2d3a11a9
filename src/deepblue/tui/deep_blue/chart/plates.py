"""A plate for each player: their name, their cards, and their score if scores are open."""

from collections.abc import Mapping

from deepblue.core.english import counted, upper_first, who, with_article
from deepblue.games.deep_blue.outlook import company_at
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.last_moves import LastMove
from deepblue.tui.deep_blue.known_cards import cards_brought
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, FAINT

PLATE = "#22364b"
RANKS = ("♛ 1st", "2nd", "3rd", "4th", "5th")


def draw_plates(page: Page, room: Rect, inputs: RenderInput, moves: Mapping[int, LastMove]) -> None:
    """Draw the plates side by side, with that of the player whose turn it is in their color."""
    seats = len(inputs.view.players)
    page.mark("plates", room)
    for seat in range(seats):
        left, right = ((room.width + 1) * n // seats for n in (seat, seat + 1))
        plate = room.columns(left, right - left - 1)
        page.fill(plate, PLATE)
        _draw_name(page, plate.row(0), inputs, seat)
        _draw_counts(page, plate.row(1).inset(1 if plate.width > 24 else 0), inputs, seat)
        if plate.height > 2 and seat in moves:
            wordings = [inputs.styles.prose(upper_first(text)) for text in moves[seat].wordings]
            line = plate.row(2).inset(1)
            page.write(line, f"[{inputs.styles.colors[seat]}]{first_that_fits(wordings, line.width)}")
        if seat == inputs.view.turn:
            _light_up(page, plate, inputs.styles.colors[seat])
        page.explain(plate, about_player(inputs, seat, moves))


def _light_up(page: Page, plate: Rect, color: str) -> None:
    page.recolor(plate, lambda cell: (cell[0], DARK, color, cell[3]))


def _level(inputs: RenderInput, seat: int) -> str | None:
    """Return the level of a seat's bot, unless the seat's name says it, as a captain's does."""
    level = inputs.levels[seat] if inputs.levels else None
    return None if level and level.title() in inputs.styles.name(seat) else level


def _draw_name(page: Page, row: Rect, inputs: RenderInput, seat: int) -> None:
    """Draw the name, the score and the bot's level, with the rank and the whole name if there is room."""
    styles, level = inputs.styles, _level(inputs, seat)
    pointer = "►" if seat == inputs.view.turn else " "
    names = [styles.banner(who(seat)), f" {styles.tag(seat)}"]  # the pointer covers the first cell of either
    scores = [""]
    if inputs.open_scores:
        chests = [player.paid_out for player in inputs.view.players]
        rank = sum(chest > chests[seat] for chest in chests)
        ink = "quiet" if rank else "key"
        points = f" [{'b' if rank else 'key'}]{chests[seat]} VP[/]"
        scores = [f"{points} [{ink}]{RANKS[rank]}[/]", points] if any(chests) else [points]
    levels = [f" [quiet]{level} bot[/]", f" [quiet]{level}[/]"] if level else [""]
    lines = [name + score + bot for name in names for score in scores for bot in levels]
    line = first_that_fits([*lines, names[-1] + scores[-1]], row.width)
    page.write(row, line)
    page.put(row.x, row.y, styles.badge(seat, pointer))
    if (
        inputs.open_scores
        and (bar := row.width - max(width(line), row.width // 2) - 3) >= 13
        and row.width >= 34
    ):
        filled = bar * chests[seat] // max(*chests, 1)
        page.write(
            row.inset(1), f"[{styles.colors[seat]}]{'━' * filled}[{FAINT}]{'─' * (bar - filled)}", "right"
        )


def _draw_counts(page: Page, row: Rect, inputs: RenderInput, seat: int) -> None:
    player = inputs.view.players[seat]
    hand, resting = f"[text]{player.hand_size}[/]", f"[text]{player.resting_size}[/]"
    full = f"{hand} in hand, {resting} resting"
    lines = [full, f"{hand} in hand {resting} resting", f"hand {hand}, rest {resting}"]
    if player.tokens:
        lines.insert(0, f"{full}, {counted(player.tokens, 'token')}")
    page.write(row, f"[quiet]{first_that_fits(lines, row.width)}")


def about_player(inputs: RenderInput, seat: int, moves: Mapping[int, LastMove]) -> str:
    """Return markup for the explaining line about a player."""
    player, level = inputs.view.players[seat], _level(inputs, seat)
    bot = f", {with_article(level)} bot" if level else ""
    cards = f"{player.hand_size} in hand, {player.resting_size} resting, {counted(player.tokens, 'token')}"
    last = f" {upper_first(moves[seat].wordings[0])}." if seat in moves else ""
    return inputs.styles.prose(f"{who(seat)}{bot}: {cards}.{last}")


def about_cards(inputs: RenderInput, seat: int) -> str:
    """Return markup for all that a player is known to bring to a dive."""
    cards = cards_brought(inputs, seat)[0]
    unsure = " A ? marks a card that may be resting." if "?" in cards else ""
    return f"{inputs.styles.name(seat)} in a dive: {cards}.{unsure}"


def about_company(inputs: RenderInput, place: str) -> list[str]:
    """Return markup for each rival who would or could share a dive at a place, with their known cards."""
    here, near = company_at(inputs.view, place) if place in inputs.view.tiles else ([], [])
    return [
        f"{inputs.styles.name(seat)} {verb}: {cards_brought(inputs, seat)[1]}."
        for verb, seats in (("dives too", here), ("could rush in", near))
        for seat in seats
    ]
