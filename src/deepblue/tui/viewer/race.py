"""A chart of the scores, move by move."""

from bisect import bisect_right

from deepblue.core.rules import Milestone
from deepblue.table.replay import Replay
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.cast import Cast
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW
from deepblue.tui.kit.screen import Screen, Stack
from deepblue.tui.viewer.moves import offer_steps


class RaceScreen(Screen):
    def __init__(self, stack: Stack, replay: Replay, cast: Cast) -> None:
        self.stack, self.replay, self.cast = stack, replay, cast
        self.race = replay.race()

    def _scores(self, move: int) -> list[int]:
        return list(self.race[bisect_right(self.race, move, key=lambda point: point[0]) - 1][1])

    def draw(self, page: Page) -> None:
        replay, cast = self.replay, self.cast
        now = "  ".join(
            f"[quiet]{seat + 1}[/]{cast.tag(seat)} [b]{score}[/]"
            for seat, score in enumerate(self._scores(replay.at))
        )
        page.title_bar(f"[title]SCORES[/]  [quiet]after move {replay.at}", now + " ")
        plot = page.body.inset(0, 1).columns(7, page.body.width - 10).row(0, page.body.height - 3)
        top = max(12, *(max(scores) for _, scores in self.race))
        page.fill(plot.columns(replay.at * (plot.width - 1) // max(replay.last, 1), 1), ROW)
        for row in range(plot.height):
            label = round(top * (1 - row / (plot.height - 1))) if row % 3 == 0 else ""
            page.put(0, plot.y + row, f"[quiet]{label:>5} [faint]│")
        page.put(plot.x, plot.bottom, f"[faint]{'─' * plot.width}")
        page.put(plot.x + replay.at * (plot.width - 1) // max(replay.last, 1), plot.bottom, "[key]↑")
        page.between(plot.row(plot.height + 1), "[quiet]move 0", f"[quiet]{replay.last}")
        self._lines(page, plot, top)
        offer_steps(page, replay, {"left": -1, "right": 1}, Milestone.DIVE, "←→", "Dive")
        for key in ("enter", "s", "q", "escape"):
            page.offer(key, self.stack.pop, {"enter": "Show on the board", "escape": "Back"}.get(key, ""))

    def _lines(self, page: Page, plot: Rect, top: int) -> None:
        """Seats take turns on top, so that lines that coincide all show. Their numbers tell them apart."""
        seats = len(self.race[0][1])
        heights = [plot.bottom - 1] * seats
        for x in range(plot.width):
            scores = self._scores(-(-x * self.replay.last // (plot.width - 1)))
            for seat in ((x + turn + 1) % seats for turn in range(seats)):
                y, color = (
                    plot.bottom - 1 - round(max(scores[seat], 0) * (plot.height - 1) / top),
                    self.cast.colors[seat],
                )
                for between in range(y + 1, heights[seat]):
                    page.put(plot.x + x, between, f"[{color}]│")
                page.put(plot.x + x, y, f"[b {color}]{seat + 1 if x % (2 * seats + 1) == 2 * seat else '━'}")
                heights[seat] = y
