"""The review's screen: the chances through the game, its turning points, and each player's luck and play."""

import re
from functools import partial

from deepblue.core.english import counted
from deepblue.core.rules import StepSize, Topic
from deepblue.judging.replay import Replay
from deepblue.judging.review import Review, ReviewedMove
from deepblue.tui.app import App
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Cells, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, ROW
from deepblue.tui.review.bands import Bands, point_label
from deepblue.tui.viewer.moves import offer_steps
from deepblue.tui.viewer.replay_screen import ReplayScreen

MOVES_A_FRAME = 12  # reviewed between one picture of the progress and the next
PLAYERS_WIDTH = 28
SHORT_ENTRY = 2  # lines for a turning point that has to give way
HELP = """\
Each **band** is as thick as that player's chance of winning, as the expert bot estimates it from public
facts. The game's last dive is worked out exactly.

A **mistake** is a choice that gave up more of that chance than the estimate could get wrong. It is judged
by what the player knew, and never by how it turned out.

**Luck** adds up what the bag, the deck and the tiles did to a player's chance, so it can pass 100%.
**Accuracy** is the share of their choices that were not mistakes.

**Try it again** goes back to just before the marked move. You play on against bots, with fresh luck, in a
new file. Home and End go to the first and last moves, and 1, 2 and 3 to the turning points.
"""


class ReviewScreen(ReplayScreen):
    """Shows the review, and works it out a few moves at a time on the worker's thread."""

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app, replay)
        self._start()

    def _start(self) -> None:
        self.review = Review(self.replay)
        self.points: list[ReviewedMove] | None = None  # until the review is complete

    def on_return(self) -> None:
        if not (self.review.viewers or self.replay.hides_secrets):
            self._start()

    def draw(self, page: Page) -> None:
        review, replay = self.review, self.replay
        if not review.is_complete:
            self.app.worker.result(review.extend, len(review.moments) + MOVES_A_FRAME)
        if self.points is None and review.is_complete:
            self.points = review.turning_points()
            if self.points and replay.at in (0, replay.last):
                replay.go_to(max(self.points, key=lambda point: point.importance).move)
        hint = "the thicker the band, the better" if review.viewers else "by public facts only"
        page.title_bar(
            f"[title]REVIEW[/]  [b]Chance of winning[/]  [quiet]{hint}",
            self.styles.prose(review.outcome) + " ",
        )
        panels = page.body.row(-(height := 10 if page.area.height < 30 else 13), height)
        Bands(page, page.body.row(0, page.body.height - height - 1), review, self.styles).draw(
            self.points or ()
        )
        page.fill(panels.row(0), BAR)
        if self.points is None:
            self._draw_progress(page, panels)
        else:
            self._draw_current_move(page, page.body.row(-height - 1).inset(1))
            self._draw_points(page, panels.columns(0, panels.width - PLAYERS_WIDTH - 1), self.points)
            self._draw_players(page, panels.columns(panels.width - PLAYERS_WIDTH))
        self._offer_keys(page)

    def _draw_progress(self, page: Page, room: Rect) -> None:
        done, total = min(len(self.review.moments), self.replay.last), self.replay.last
        page.write(room.row(3), f"Judging move {done} of {total}…", "center")
        bar, filled = room.row(5).centered(40, 1), 40 * done // max(total, 1)
        page.write(bar, f"[gold]{'━' * filled}[faint]{'─' * (bar.width - filled)}")

    def _draw_current_move(self, page: Page, row: Rect) -> None:
        at = self.replay.at
        mistake = "[alarm]Mistake.[/] " if self.review.moments[at].mistake else ""
        told = f"[b]Move {at}:[/] {mistake}[quiet]{self.styles.prose(self.replay.narrate(at))}"
        page.lines(row, [_first_line(told, row.width)])

    def _draw_points(self, page: Page, room: Rect, points: list[ReviewedMove]) -> None:
        page.write(room.columns(1), "[b]Turning points")
        if not points:
            page.write(room.row(2).columns(1), "[quiet]No mistake or stroke of luck stands out.")
        entries = [self._lines_of(point, room.width - 5) for point in points]
        # If they do not all fit, those that are not chosen give way, the longest first.
        for number in sorted(range(len(points)), key=lambda number: -len(entries[number])):
            if sum(map(len, entries)) >= room.height and points[number].move != self.replay.at:
                entries[number] = self._lines_of(points[number], room.width - 5, is_short=True)
        gap = 1 if sum(map(len, entries)) + len(entries) <= room.height else 0
        y = room.y + 1
        for number, (point, lines) in enumerate(zip(points, entries, strict=True), 1):
            box = Rect(room.x, y, room.width, min(len(lines), room.bottom - y))
            if is_chosen := point.move == self.replay.at:
                page.fill(box, ROW)
                page.put(box.x, y, "[key]►")
                page.offer_click(box, self._see_board)
            else:
                page.offer_click(box, partial(self.replay.go_to, point.move))
            page.put(box.x + 1, y, point_label(number, is_chosen))
            page.offer(str(number), partial(self.replay.go_to, point.move))
            page.lines(box.columns(5), lines)
            page.glow_if_pointed_at(box)
            y = box.bottom + gap

    def _lines_of(self, point: ReviewedMove, width: int, is_short: bool = False) -> list[Cells]:
        first, *others = (
            re.sub(r"\d+%", r"[b]\g<0>[/]", self.styles.prose(text)) for text in self.review.tell(point)
        )
        paragraphs = [f"[b]Move {point.move}:[/] {first}", *(f"[quiet]{text}" for text in others)]
        lines = [line for text in paragraphs for line in wrapped(text, width)]
        if not is_short:
            return lines
        # Whole sentences or none, so that no figure is cut off.
        for count in (2, 1):
            if (length := sum(len(wrapped(text, width)) for text in paragraphs[:count])) <= SHORT_ENTRY:
                return lines[:length]
        return [_first_line(paragraphs[0], width)]

    def _draw_players(self, page: Page, room: Rect) -> None:
        seats = self.replay.history.seats
        has_two_rows = 2 * len(seats) < room.height
        page.write(room.columns(7), "[b]Luck")
        page.write(room.columns(16), "[b]Accuracy" if has_two_rows else "[b]Mistakes")
        for seat in seats:
            player = self.review.player(seat)
            box = room.row(1 + 2 * seat, 2) if has_two_rows else room.row(1 + seat)
            if seat % 2:
                page.fill(box, BAR)
            page.put(box.x, box.y, self.styles.badge(seat, " ") + self.styles.tag(seat, 5))
            page.write(box.columns(7), f"[b]{player.signed_luck}")
            if has_two_rows:
                page.write(box.columns(16), f"[b]{player.accuracy}")
                page.write(box.row(1).columns(7), f"[quiet]{player.fortune}")
                page.write(box.row(1).columns(16), f"[quiet]{counted(player.mistakes, 'mistake')}")
            else:
                page.write(box.columns(16), f"[b]{player.mistakes}[/] [quiet]of {player.decisions}")

    def _offer_keys(self, page: Page) -> None:
        page.offer("enter", self._see_board, "Board", primary=True)
        if self.points:
            page.offer("up", partial(self._to_next_point, -1))
            page.offer("down", partial(self._to_next_point, 1))
            page.label_keys("↑↓", "Moment")
        if self.points is not None:
            offer_steps(page, self.replay, {"left": -1, "right": 1}, StepSize.TURN, "←→", "Turn")
            page.offer("t", self.try_again, "Try it again")
        page.offer("escape", self.app.pop, "Back")
        page.offer(
            "?", lambda: self.app.push(self.app.router.rules([Topic("review", "Review", HELP)])), "Help"
        )
        if self.replay.hides_secrets:
            page.offer("e", partial(self.ask_about_secrets, self._start), "Judge every move")
        page.offer("q", self.app.pop)
        page.offer("home", partial(self.replay.go_to, 0))
        page.offer("end", partial(self.replay.go_to, self.replay.last))

    def _to_next_point(self, direction: int) -> None:
        moves = [point.move for point in self.points or ()][::direction]
        self.replay.go_to(next((move for move in moves if (move - self.replay.at) * direction > 0), moves[0]))

    def _see_board(self) -> None:
        self.switch_to(self.app.router.viewer)


def _first_line(markup: str, width: int) -> Cells:
    """Return as many whole words as fit on one line, and an ellipsis if there are more."""
    if len(lines := wrapped(markup, width)) == 1:
        return lines[0]
    first = wrapped(markup, width - 1)[0]
    if first[-1][0] == " ":
        first = first[:-1]
    return (*first, ("…", *first[-1][1:]))
