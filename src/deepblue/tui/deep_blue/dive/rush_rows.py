"""The rows of the rush: where each player's boats lie, what cards they bring, and their answer."""

from collections.abc import Mapping, Sequence

from deepblue.games.deep_blue.engine.moves import Move, Rush
from deepblue.games.deep_blue.engine.rush import in_reach
from deepblue.games.deep_blue.engine.state import Boat, Dive, spots_held
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.chart.side_panels import spot_left
from deepblue.tui.deep_blue.dive.buttons import NEUTRAL, SURE
from deepblue.tui.deep_blue.glyphs import letter_of
from deepblue.tui.deep_blue.known_cards import cards_brought
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, PANEL

BOATS_WIDTH = 17


def draw_rows(
    page: Page, room: Rect, inputs: RenderInput, dive: Dive, answers: Mapping[int, Move | None]
) -> dict[int, Rect]:
    """Draw a row for each player, the leader first, and return the rows by seat.

    `answers` has the seats that are asked now, with None for one that has yet to choose.
    """
    view, count = inputs.view, len(inputs.view.players)
    seats = [(dive.leader + step) % count for step in range(count)]
    if count > room.height:
        seats = [seat for seat in seats if _boats(view, dive, seat)]
    has_headings, is_wide = room.height > len(seats), room.width >= 110
    room = room.row(-max(room.height, len(seats)), max(room.height, len(seats)))
    page.fill(room, PANEL)
    name_width, answer_width = (16, 36) if is_wide else (10, 22)

    def columns(row: Rect) -> tuple[Rect, Rect, Rect, Rect]:
        name = row.columns(3, name_width)
        boats, answer = row.columns(name_width + 4, BOATS_WIDTH), row.columns(row.width - answer_width)
        return name, boats, row.columns(boats.right - row.x, answer.x - boats.right - 1), answer

    room = room.below(max(room.height - len(seats) - 1, 0) // 2)
    if has_headings:
        for cell, heading in zip(columns(room)[1:], ("BOATS", "KNOWN CARDS", " ANSWER"), strict=True):
            page.write(cell, f"[b][quiet]{heading}")
    rows = {seat: room.row(number) for number, seat in enumerate(seats, has_headings)}
    for seat, row in rows.items():
        name, boats, cards, answer = columns(row)
        if seat in answers:
            page.fill(row, BAR)
            page.fill(answer, SURE if isinstance(answers[seat], Rush) else NEUTRAL)
            page.write(row.columns(1), f"[key]{seat + 1 if answers[seat] else '►'}")
        page.write(name, inputs.styles.fitted(seat, name.width))
        if where := _boats(view, dive, seat):
            page.write(boats, where)
            brought = cards_brought(inputs, seat, spots_held(view.players[seat].boats, dive.site))
            page.write(cards, first_that_fits(brought, cards.width))
        wordings = (
            _answer(view, dive, seat, answers[seat]) if seat in answers else [_standing(view, dive, seat)]
        )
        page.write(answer.columns(1), first_that_fits(wordings, answer.width - 1))
    return rows


def _boats(view: View, dive: Dive, seat: int) -> str:
    """Return markup for a seat's boats at the site and in reach of it, with the spots that they hold."""
    boats = view.players[seat].boats
    near = in_reach(view.components.chart, boats, dive.site, dive.scenario)
    shown = [boat for boat in boats if boat.place == dive.site] + [boats[number] for number in near]
    places = [f"[b]{letter_of(boat.place)}[/] {spot_left(view, boat)}".strip() for boat in shown]
    return f"[quiet]at[/] {', '.join(places)}" if places else ""


def _spots(view: View, boats: Sequence[Boat]) -> str:
    return " ".join(filter(None, (spot_left(view, boat) for boat in boats)))


def _standing(view: View, dive: Dive, seat: int) -> str:
    """Say where a seat stands that is not being asked."""
    if seat in view.waiting:
        return f"[quiet]{'dives, ' if seat in dive.divers else ''}answers later"
    if seat in dive.divers:
        return "[b]leads the dive" if seat == dive.leader else "[b]dives"
    return "[quiet]stays out" if _boats(view, dive, seat) else "[faint]out of reach"


def _answer(view: View, dive: Dive, seat: int, move: Move | None) -> list[str]:
    """Return markup for an answer, or for what is at stake in one, in ever fewer words."""
    boats = view.players[seat].boats
    if move is None:
        near = in_reach(view.components.chart, boats, dive.site, dive.scenario)
        spots = _spots(view, [boats[number] for number in near])
        return [f"would give up {spots}", f"would lose {spots}"] if spots else ["gives up no spot"]
    if not isinstance(move, Rush):
        return ["[b]dives[/] with one boat" if seat in dive.divers else "[b]STAYS OUT"]
    rushing = [boats[number] for number in move.boats]
    origins = ", ".join(letter_of(boat.place) for boat in rushing)
    if spots := _spots(view, rushing):
        return [
            f"[b]RUSHES[/] from {origins}, gives up {spots}",
            f"[b]RUSHES[/], gives up {spots}",
            f"[b]RUSHES[/], loses {spots}",
            f"[b]RUSHES[/] -{spots}",
        ]
    return [f"[b]RUSHES[/] from {origins}"]
