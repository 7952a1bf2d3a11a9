"""The review's chart: a band for each seat, as thick as its chance of winning."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from deepblue.core.judgment import percent
from deepblue.judging.review import Review, ReviewedMove
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, QUIET, TEXT, blend, brightness
from deepblue.tui.kit.player_styles import PlayerStyles

DIVE_MARKS = {"wreck": "[text]•[/]", "city": "[gold]⚑[/]"}
LOWER_BLOCKS = " ▁▂▃▄▅▆▇"  # by eighths of a cell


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
