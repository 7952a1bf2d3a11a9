"""The review on screen: the chances through the game, its turning points, and each player's luck and play."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from deepblue.core.commands import ANALYZE, PRACTICE
from deepblue.core.english import counted, percent, who
from deepblue.core.rules import StepSize, Topic
from deepblue.review.replay import SUMMARIES, Replay
from deepblue.review.review import PlayerReview, Review, ReviewedMove
from deepblue.review.viewer import FAULT_STYLES, ReplayScreen, offer_steps
from deepblue.shell.app import App
from deepblue.shell.styles import PlayerStyles
from deepblue.shell.table import Table
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import BAR, DARK, QUIET, ROW, TEXT, Cells, blend, brightness, width, wrapped
from deepblue.terminal.page import Page

DIVE_MARKS = {"wreck": "[text]•[/]", "city": "[gold]⚑[/]"}
LOWER_BLOCKS = " ▁▂▃▄▅▆▇"  # by eighths of a cell

MOVES_A_FRAME = 12  # reviewed between one picture of the progress and the next
PLAYERS_WIDTH = 28
CHART_MARGINS = 3  # the rows above and below the bands
HELP = """\
Each **band** is as thick as that player's chance of winning, as the expert bot estimates it from public
facts. The game's last dive is worked out exactly. Once one city is left, a band also foresees the next
player's best move, so it can differ from the figure that a hint or a puzzle gives the move before.

A move is **best**, **good**, an **inaccuracy** or a **mistake**, by how much it gave up against the best one.
That is its **size**, and a mistake begins at 10. It is judged by what the player knew, and never by how it
turned out. The **decisive** move gave the winner their greatest lasting gain.

**Luck** is what the bag, the deck and the tiles did for a player: great, good, average, bad or awful.
**Accuracy** falls with the size of each loss. Forced and obvious moves do not count.
The last lines name the **habit** that cost each person most.

**Try it again** goes back to just before the marked move. You play on against bots, with fresh luck, in a
new file. **Practice** asks each person's mistakes again as puzzles, once the game is over. Home and End go to
the first and last moves, and 1, 2 and 3 to the turning points.
"""


def point_label(number: int, is_chosen: bool) -> str:
    """Return a turning point's number, as both the chart and the list show it."""
    return f"[chosen] {number} [/]" if is_chosen else f"[b {DARK} on {QUIET}] {number} [/]"


class Bands:
    """Draws the chart in `room`, with a row of turning points above it and two rows of axis below."""

    def __init__(self, page: Page, room: Rect, review: Review, styles: PlayerStyles) -> None:
        self.page, self.replay, self.styles = page, review.replay, styles
        self.moments = list(review.moments)  # a copy, since another thread may be adding to them
        self.plot = Rect(room.x + 6, room.y + 1, room.width - 15, room.height - 3)
        # Neighbors are light and dark by turns, so that they differ without color too.
        self.colors = [color if n % 2 else blend(color, DARK, 0.45) for n, color in enumerate(styles.colors)]

    def draw(self, points: Sequence[ReviewedMove]) -> None:
        page, plot, at = self.page, self.plot, self.replay.at
        for x in range(plot.x, plot.right):
            if (move := self._move_at(x)) < len(self.moments):
                self._draw_column(x, self.moments[move].chances)
                page.offer_click(Rect(x, plot.y, 1, plot.height + 2), partial(self.replay.go_to, move))
        self._draw_axis()
        self._draw_names()
        label_x = 0
        for number, point in sorted(enumerate(points, 1), key=lambda each: each[1].move):
            self._draw_rule(x := self._column_of(point.move), "┊")
            label_x = max(x - 1, label_x + 3)
            page.put(label_x, plot.y - 1, point_label(number, point.move == at))
            page.offer_click(Rect(label_x, plot.y - 1, 3), partial(self.replay.go_to, point.move))
        if len(self.moments) > self.replay.last:
            self._draw_cursor(at)

    def _column_of(self, move: int) -> int:
        """Return the first column that shows this move or a later one."""
        return self.plot.x + move * self.plot.width // (self.replay.last + 1)

    def _move_at(self, x: int) -> int:
        """Return the last move that a column covers."""
        return ((x - self.plot.x + 1) * (self.replay.last + 1) - 1) // self.plot.width

    def _draw_column(self, x: int, chances: Sequence[float]) -> None:
        edges = [round(8 * self.plot.height * total) for total in accumulate(chances)]
        for row in range(self.plot.height):
            seats = [sum(edge <= 8 * row + eighth for edge in edges[:-1]) for eighth in range(8)]
            shown = [seat for seat, _ in Counter(seats).most_common(2)]  # a cell has only two colors
            upper, lower = min(shown), max(shown)
            block = LOWER_BLOCKS[sum(seat >= lower for seat in seats) if upper < lower else 0]
            self.page.put_cells(
                x, self.plot.y + row, [(block, self.colors[lower], self.colors[upper], False)]
            )

    def _draw_axis(self) -> None:
        page, plot, last = self.page, self.plot, self.replay.last
        page.put(plot.x - 5, plot.bottom, f"[quiet]Dive [faint]{'─' * plot.width}")
        page.put(plot.x - 5, plot.bottom + 1, "[quiet]Move")
        for row, (kind, mark) in enumerate(DIVE_MARKS.items()):
            page.put(plot.right + 1, plot.bottom + row, f"{mark} [quiet]{kind}")
            for moment in self.moments:
                if moment.dive_ended == kind:
                    page.put(self._column_of(moment.move), plot.bottom, mark)
        interval = next((n for n in (1, 2, 5, 10, 25, 50, 100, 500) if n * plot.width >= 7 * last), 2000)
        for move in range(interval, last + 1, interval):
            x = min(self._column_of(move), plot.right - len(str(move)))
            page.put(x, plot.bottom + 1, f"[quiet]{move}")

    def _draw_names(self) -> None:
        """Name each band where it starts, and the leader where the game ends."""
        if not self.moments:
            return
        for seat, y in enumerate(self._label_rows(self.moments[0].chances)):
            self.page.put(self.plot.x - 4, y, self.styles.tag(seat))
        if len(self.moments) > self.replay.last:
            final = self.moments[-1].chances
            leader = final.index(max(final))
            y = min(self._label_rows(final)[leader], self.plot.bottom - 2)
            self.page.put(self.plot.right + 1, y, self.styles.tag(leader))
            self.page.put(self.plot.right + 1, y + 1, f"[b]{percent(final[leader])}")

    def _label_rows(self, chances: Sequence[float]) -> list[int]:
        """Return a different row for each seat, as near as can be to the middle of its band."""
        rows: list[int] = []
        for seat, (chance, total) in enumerate(zip(chances, accumulate(chances), strict=True)):
            middle = self.plot.y + int((total - chance / 2) * self.plot.height)
            lowest = self.plot.bottom - len(chances) + seat
            rows.append(min(max(middle, rows[-1] + 1 if rows else 0), lowest))
        return rows

    def _draw_rule(self, x: int, letter: str) -> None:
        self.page.recolor(
            Rect(x, self.plot.y, 1, self.plot.height),
            lambda cell: (letter, DARK if brightness(cell[2]) > 0.6 else TEXT, cell[2], True),
        )

    def _draw_cursor(self, move: int) -> None:
        """Mark a move, and write beside it each seat's chance after it."""
        chances = self.moments[move].chances
        self._draw_rule(x := self._column_of(move), "┃")
        labels = [
            f"{self.styles.tag(seat)}[b {TEXT} on {DARK}] {percent(chance):>3} [/]"
            for seat, chance in enumerate(chances)
        ]
        widest = max(map(width, labels))
        for label, y in zip(labels, self._label_rows(chances), strict=True):
            self.page.put(x - 1 - widest if x - 1 - widest >= self.plot.x else x + 2, y, label)


class Findings(NamedTuple):
    """What the screen says of a complete review. Its reasons take too long to work out in a frame."""

    points: list[ReviewedMove]
    stories: list[list[str]]  # for each turning point
    players: dict[int, PlayerReview]
    habits: list[str]

    @classmethod
    def of(cls, review: Review) -> "Findings":
        points = review.turning_points()
        habits = [f"{who(seat)}: {review.habit(seat)}" for seat in review.people]
        players = {each: review.player(each) for each in sorted({*review.history.seats, *review.people})}
        return cls(points, [*map(review.tell, points)], players, habits)


class ReviewScreen(ReplayScreen):
    """Shows the review, and works it out a few moves at a time on the worker's thread."""

    def __init__(self, app: App, source: Replay | Table) -> None:
        super().__init__(app, Replay.of(source))
        self._start()

    def _start(self) -> None:
        self.review = Review(self.replay)
        self.findings: Findings | None = None  # until the review is complete

    def on_return(self) -> None:
        if not (self.review.viewers or self.replay.hides_secrets):
            self._start()

    def draw(self, page: Page) -> None:
        self._work()
        review, findings, body = self.review, self.findings, page.body
        hint = "thicker is better" if review.viewers else "by public facts only"
        page.title_bar(
            f"[title]REVIEW[/]  [b]Chance of winning[/]  [quiet]{hint}",
            self.styles.prose(review.outcome) + " ",
        )
        # From the top: the chart, a line for the current move, the panels, and a line for each habit.
        spare = body.height - 1 - len(review.people)
        height = min(10 if page.area.height < 30 else 13, spare - CHART_MARGINS - 5)
        Bands(page, body.row(0, spare - height), review, self.styles).draw(
            findings.points if findings else ()
        )
        panels = body.row(spare - height + 1, height)
        page.fill(panels.row(0), BAR)
        if findings:
            self._draw_current_move(page, body.row(spare - height).inset(1))
            self._draw_points(page, panels.columns(0, panels.width - PLAYERS_WIDTH - 1), findings)
            self._draw_players(page, panels.columns(panels.width - PLAYERS_WIDTH), findings.players)
            page.fill(habits := body.row(spare + 1, len(review.people)), BAR)
            page.lines(
                habits.inset(1), [_first_line(self._prose(text), body.width - 2) for text in findings.habits]
            )
        else:
            self._draw_progress(page, panels)
        self._offer_keys(page)

    def _work(self) -> None:
        """Ask for the next part of the review. Once it is complete, go to its first turning point."""
        review, replay = self.review, self.replay
        if not review.is_complete:
            self.app.worker.result(review.extend, len(review.moments) + MOVES_A_FRAME)
        if review.is_complete and not self.findings:
            self.findings = self.app.worker.result(Findings.of, review)
            if self.findings and self.findings.points and replay.at in (0, replay.last):
                replay.go_to(self.findings.points[0].move)

    def _prose(self, text: str) -> str:
        """Return a sentence as markup, in which figures and faults stand out."""
        markup = re.sub(r"\d+%|[\d.]+ VP", r"[b]\g<0>[/]", self.styles.prose(text))
        for grade, style in FAULT_STYLES.items():
            markup = re.sub(rf"{SUMMARIES[grade]} \(size \d+\):", rf"[{style}]\g<0>[/]", markup)
        return markup

    def _draw_progress(self, page: Page, room: Rect) -> None:
        done, total = min(len(self.review.moments), self.replay.last), self.replay.last
        page.write(room.row(3), f"Judging move {done} of {total}…", "center")
        bar, filled = room.row(5).centered(40, 1), 40 * done // max(total, 1)
        page.write(bar, f"[gold]{'━' * filled}[faint]{'─' * (bar.width - filled)}")

    def _draw_current_move(self, page: Page, row: Rect) -> None:
        at = self.replay.at
        fault = self.review.moments[at].fault
        mark = self._prose(f"{SUMMARIES[fault.played.grade]} (size {fault.played.size}): ") if fault else ""
        told = f"[b]Move {at}:[/] {mark}[quiet]{self.styles.prose(self.replay.narrate(at))}"
        page.lines(row, [_first_line(told, row.width)])

    def _draw_points(self, page: Page, room: Rect, findings: Findings) -> None:
        page.write(room.columns(1), "[b]Turning points")
        if not (points := findings.points):
            page.write(room.row(2).columns(1), "[quiet]No choice or stroke of luck stands out.")
        width = room.width - 5
        texts = [
            (f"[b]Move {point.move}:[/] {self._prose(happened)}", f"[quiet]{self._prose(comment)}")
            for point, (happened, comment) in zip(points, findings.stories, strict=True)
        ]
        entries = [[*wrapped(happened, width), *wrapped(comment, width)] for happened, comment in texts]
        # If they do not all fit, those that are not chosen shrink to a line, the longest first.
        for number in sorted(range(len(points)), key=lambda number: -len(entries[number])):
            if sum(map(len, entries)) >= room.height and points[number].move != self.replay.at:
                entries[number] = [_first_line(texts[number][0], width)]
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

    def _draw_players(self, page: Page, room: Rect, players: dict[int, PlayerReview]) -> None:
        has_two_rows = 2 * len(players) < room.height
        page.write(room.columns(7), "[b]Luck")
        page.write(room.columns(16), "[b]Accuracy")
        for row, (seat, player) in enumerate(players.items()):
            box = room.row(1 + 2 * row, 2) if has_two_rows else room.row(1 + row)
            if row % 2:
                page.fill(box, BAR)
            page.put(box.x, box.y, self.styles.badge(seat, f" {self.styles.tag(seat)} "))
            page.write(box.columns(7), f"[b]{player.fortune}")
            page.write(box.columns(16), f"[b]{player.rating}")
            if has_two_rows:
                page.write(box.row(1).columns(16), f"[quiet]{counted(player.mistakes, 'mistake')}")

    def _offer_keys(self, page: Page) -> None:
        page.offer("enter", self._see_board, "Board", primary=True)
        if self.findings and self.findings.points:
            page.offer("up", partial(self._to_next_point, -1))
            page.offer("down", partial(self._to_next_point, 1))
            page.label_keys("↑↓", "Moment")
        if self.findings:
            offer_steps(page, self.replay, {"left": -1, "right": 1}, StepSize.TURN, "←→", "Turn")
            page.offer(ANALYZE.key, self.analyze, ANALYZE.label)
            if self.replay.history.to_move is None:
                page.offer(PRACTICE.key, self.practice, PRACTICE.label)
        page.offer("escape", self.app.pop, "Back")
        page.offer("?", lambda: self.app.open("rules", [Topic("review", "Review", HELP)]), "Help")
        if self.replay.hides_secrets:
            page.offer("e", partial(self.ask_about_secrets, self._start), "Judge every move")
        page.offer("q", self.app.pop)
        page.offer("home", partial(self.replay.go_to, 0))
        page.offer("end", partial(self.replay.go_to, self.replay.last))

    def _to_next_point(self, direction: int) -> None:
        """Go down or up the list, or from any other move to the nearest turning point that way."""
        assert self.findings
        moves, at = [point.move for point in self.findings.points], self.replay.at
        if at in moves:
            self.replay.go_to(moves[(moves.index(at) + direction) % len(moves)])
        else:
            self.replay.go_to(min(moves, key=lambda move: (move - at) * direction % (self.replay.last + 1)))

    def _see_board(self) -> None:
        self.switch_to("viewer")


def _first_line(markup: str, width: int) -> Cells:
    """Return as many whole words as fit on one line, and an ellipsis if there are more."""
    if len(lines := wrapped(markup, width)) == 1:
        return lines[0]
    first = wrapped(markup, width - 1)[0]
    if first[-1][0] == " ":
        first = first[:-1]
    return (*first, ("…", *first[-1][1:]))
