"""A chart of the scores, move by move."""

from bisect import bisect_right
from functools import partial
from math import ceil

from deepblue.core.rules import StepSize
from deepblue.judging.replay import Replay
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import Screen, ScreenStack
from deepblue.tui.viewer.moves import offer_ends, offer_return, offer_steps


class ScoreChartScreen(Screen):
    """Plots each seat's points against the moves, with the current move marked."""

    def __init__(self, stack: ScreenStack, replay: Replay, styles: PlayerStyles) -> None:
        self.stack, self.replay, self.styles = stack, replay, styles
        self.score_history = replay.score_history()

    def _scores_after(self, move: int) -> list[int]:
        return list(
            self.score_history[bisect_right(self.score_history, move, key=lambda point: point[0]) - 1][1]
        )

    def draw(self, page: Page) -> None:
        replay, styles = self.replay, self.styles
        now = "  ".join(
            f"[quiet]{seat + 1}[/]{styles.tag(seat)} [b]{score}[/]"
            for seat, score in enumerate(self._scores_after(replay.at))
        )
        page.title_bar(f"[title]SCORES[/]  [quiet]after move {replay.at}", now + " ")
        plot = page.body.inset(0, 1).columns(7, page.body.width - 10).row(0, page.body.height - 3)
        top = max(12, *(max(scores) for _, scores in self.score_history))
        page.fill(plot.columns(replay.at * (plot.width - 1) // max(replay.last, 1), 1), ROW)
        for row in range(plot.height):
            label = round(top * (1 - row / (plot.height - 1))) if row % 3 == 0 else ""
            page.put(0, plot.y + row, f"[quiet]{label:>5} [faint]│")
        page.put(plot.x, plot.bottom, f"[faint]{'─' * plot.width}")
        page.put(plot.x + replay.at * (plot.width - 1) // max(replay.last, 1), plot.bottom, "[key]↑")
        page.write_ends(plot.row(plot.height + 1), "[quiet]move 0", f"[quiet]{replay.last}")
        self._draw_lines(page, plot, top)
        offer_steps(page, replay, {"left": -1, "right": 1}, StepSize.DIVE, "←→", "Dive")
        offer_ends(page, replay)
        for x in range(plot.width):
            page.offer_click(plot.columns(x, 1), partial(replay.go_to, self._move_at(x, plot)))
        offer_return(page, self.stack, "s")

    def _move_at(self, column: int, plot: Rect) -> int:
        return ceil(column * self.replay.last / (plot.width - 1))

    def _draw_lines(self, page: Page, plot: Rect, top: int) -> None:
        """Draw a numbered line for each seat. Seats take turns on top, so that equal lines all show."""
        seats = len(self.score_history[0][1])
        heights = [plot.bottom - 1] * seats
        for x in range(plot.width):
            scores = self._scores_after(self._move_at(x, plot))
            for seat in ((x + turn + 1) % seats for turn in range(seats)):
                y, color = (
                    plot.bottom - 1 - round(max(scores[seat], 0) * (plot.height - 1) / top),
                    self.styles.colors[seat],
                )
                for between in range(y + 1, heights[seat]):
                    page.put(plot.x + x, between, f"[{color}]│")
                page.put(plot.x + x, y, f"[b {color}]{seat + 1 if x % (2 * seats + 1) == 2 * seat else '━'}")
                heights[seat] = y
