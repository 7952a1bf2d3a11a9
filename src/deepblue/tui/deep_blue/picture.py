"""Any position as a still picture, for lessons, practice and replays."""

from collections.abc import Callable, Sequence

from deepblue.core.english import who
from deepblue.games.deep_blue.engine.events import DiveEnded, Event
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.board import ChartPage
from deepblue.tui.deep_blue.dive_screen import draw_dive
from deepblue.tui.deep_blue.hand import draw_hand
from deepblue.tui.kit.page import Page
from deepblue.tui.scene import RenderInput


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    inputs = inputs_at(0)
    view: View = inputs.view
    if events and isinstance(ended := events[0], DiveEnded):
        draw_dive(page, inputs._replace(view=inputs_at(1).view), 0, ended.payouts)
    elif view.dive and view.phase is not Phase.RUSH:
        draw_dive(page, inputs, 0)
    else:
        board = ChartPage(page, inputs, f"{who(view.turn)}'s turn")
        board.chart()
        board.side()
        if seat in view.secrets:
            board.latest_news()
            draw_hand(page, board.layout, inputs, seat)
        else:
            page.tail(board.layout.tray, board.told(inputs.news))
