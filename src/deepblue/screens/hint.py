"""A hint on screen: the best few moves, with the one in focus explained and traced on the chart."""

from collections.abc import Sequence
from functools import partial

from deepblue.adviser.reasons import hint
from deepblue.core.english import percent, upper_first, who
from deepblue.core.rules import Advice
from deepblue.engine.moves import Anchor, Hire, Lead, Move, Refresh, Rush, Sail, Take, unpaid
from deepblue.engine.state import Phase
from deepblue.engine.view import View
from deepblue.engine.words import cards_named, phrase
from deepblue.screens.chart_page import ChartPage
from deepblue.screens.dive_page import draw_dive
from deepblue.screens.diver_facts import Playback
from deepblue.screens.layout import lay_out
from deepblue.screens.scene import Scene, SceneHost
from deepblue.screens.sea_chart import course
from deepblue.terminal.canvas import Rect
from deepblue.terminal.captions import highlight
from deepblue.terminal.markup import BAR, ROW, Cells, width, wrapped
from deepblue.terminal.menu import highlight_row
from deepblue.terminal.page import Page

BAR_LENGTH = 10
READ_ON = "… [key]Tab[/] more"
WIDEST = 100  # columns, so that a move and its chance stay together


class HintScene(Scene):
    """Lists a seat's best moves under the chart or the dive, and plays the one in focus."""

    heading_rows, play_label = 0, "Play it"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat, self.chosen, self.shows_all = seat, 0, False
        self.view = self.table.rules.view(self.table.history.state, [seat])
        self._work_out = partial(hint, self.view, seat)

    def draw(self, page: Page) -> None:
        moves = self.ranked_moves()
        move = moves[self.chosen].move if moves else None
        texts = [self.about(advice) for advice in moves] or ["[quiet]Working out the best moves…"]
        columns, listed_rows = min(page.area.width - 2, WIDEST), self.heading_rows + len(moves)
        abouts = [wrapped(text, columns) for text in texts]
        # As tall for whichever has the focus, so that no row moves. It covers the chart only on request.
        lines = max(map(len, abouts))
        if not self.shows_all:
            lines = min(lines, max(2, page.body.bottom - lay_out(page.area).status.y - listed_rows))
        is_cut, height = len(abouts[self.chosen]) > lines, listed_rows + lines
        about = wrapped(texts[self.chosen], columns - width(READ_ON) - 1) if is_cut else abouts[self.chosen]
        in_a_dive = self.view.dive and self.view.phase is not Phase.RUSH
        room = self._draw_dive(page, height) if in_a_dive else self._draw_chart(page, height, move)
        page.fill(room, BAR)
        page.notices_end = room.y
        self.draw_heading(page, room.row(0).columns(0, min(room.width, WIDEST)))
        gap = int(room.height >= height + 2)
        self._draw_moves(page, room.below(self.heading_rows or gap), moves, about, gap)
        if is_cut:
            page.write(room.row(-1).inset(1), READ_ON, "right")
        page.offer("tab", self._toggle_rest, area=room.row(-1))
        if move:
            page.offer("enter", partial(self.host.play, move), self.play_label, primary=True)
        for key, step in (("up", -1), ("down", 1)):
            page.offer(key, partial(self.choose, (self.chosen + step) % len(texts)))
        if len(moves) > 1:
            page.label_keys("↑↓", "Compare")
        page.offer("escape", self.host.show_next_scene, "Back")

    def ranked_moves(self) -> Sequence[Advice]:
        """Return the moves to list, which are none until they have been worked out."""
        return self.host.app.worker.result(self._work_out, wait=0.04) or ()

    def draw_heading(self, page: Page, row: Rect) -> None:
        """Draw the row above the moves, if there are `heading_rows`."""

    def figures(self, moves: Sequence[Advice], number: int) -> str:
        """Return markup for the right end of a move's row."""
        chance, greatest = moves[number].chance or 0, max(each.chance or 0 for each in moves) or 1
        bar = "▆" * round(BAR_LENGTH * chance / greatest)
        return f" [gold]{bar:<{BAR_LENGTH}}[/] [b]{percent(chance):>4}[/] [quiet]to win"

    def choose(self, number: int) -> None:
        self.chosen = number

    def _toggle_rest(self) -> None:
        self.shows_all = not self.shows_all

    def about(self, advice: Advice) -> str:
        payment = advice.move.payment if isinstance(advice.move, Hire | Refresh | Sail) else None
        paid = f" [quiet]You pay with {cards_named(payment)}." if payment else ""
        return self.markup_for(advice.reason) + paid

    def _draw_chart(self, page: Page, height: int, move: Move | None) -> Rect:
        """Draw the chart with a move traced on it, and return room of at least this height."""
        view, chart = self.view, self.view.components.chart
        chart_page = ChartPage(page, self.host.render_input(), f"{who(self.seat)}'s best moves", self.seat)
        legs, site = _legs(view, move), _site(view, move)
        chart_page.draw_chart(
            courses=[course(chart, start, end) for start, end in legs],
            dive_site=site,
            in_sight=[place for leg in legs for place in reversed(leg)],
        )
        chart_page.draw_side()
        parts = [f"place:{end}" for _, end in legs]
        match move:
            case Hire(card=card) | Take(card=card):
                parts.append(f"market:{card}")
            case Refresh():
                parts.append("market")
            case Anchor(spot=spot) if (tile := view.tile(site)) and spot in tile.spots:
                page.mark("spot", chart_page.area_of_spot(site, tile, tile.spots.index(spot)))
                parts.append("spot")
        highlight(page, parts)
        height = max(height, page.body.bottom - chart_page.layout.hand.y)
        return page.body.row(-height, height)

    def _draw_dive(self, page: Page, height: int) -> Rect:
        """Draw the dive, and return room of at least this height, under the tally and the bag."""
        inputs = self.host.render_input()
        layout = draw_dive(page, inputs, Playback.of(inputs))
        height = max(height, page.body.bottom - layout.buttons.y)
        room = page.body.row(-height, height)
        page.rows[room.y - 2 : room.y] = [[*page.rows[row.y]] for row in (layout.tally, layout.bag)]
        return room

    def _draw_moves(
        self, page: Page, room: Rect, moves: Sequence[Advice], about: Sequence[Cells], gap: int
    ) -> None:
        for number, (move, *_) in enumerate(moves):
            row = room.row(number).columns(0, min(room.width, WIDEST))
            page.fill(row, ROW)
            page.write_ends(
                row.inset(2),
                f"[key]{number + 1}[/]  {upper_first(phrase(self.view, unpaid(move)))}",
                self.figures(moves, number),
            )
            page.offer(str(number + 1), partial(self.choose, number), area=row)
            if number == self.chosen:
                highlight_row(page, row)
                page.offer_click(row, partial(self.host.play, move))
            else:
                page.glow_if_pointed_at(row)
        page.lines(room.below(len(moves) + gap).inset(1), about)


def _legs(view: View, move: Move | None) -> list[tuple[str, str]]:
    """List where each boat that a move takes starts and ends."""
    match move:
        case Sail(seat, ends):
            return [
                (boat.place, end) for boat, end in zip(view.players[seat].boats, ends, strict=True) if end
            ]
        case Rush(seat, numbers) if view.dive:
            return [(view.players[seat].boats[number].place, view.dive.site) for number in numbers]
    return []


def _site(view: View, move: Move | None) -> str:
    """Return the site where a move dives or anchors, or "" for any other move."""
    if view.phase is Phase.ANCHOR:
        return view.players[view.turn].boats[view.anchoring[0]].place
    return move.site if isinstance(move, Lead) else ""
