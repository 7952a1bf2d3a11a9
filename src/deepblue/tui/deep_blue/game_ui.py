"""Deep Blue as `tui.scene.GameUI`."""

from collections.abc import Callable, Sequence

from deepblue.core.english import who
from deepblue.games.deep_blue.engine.events import DiveEnded, Event, GemDrawn, Rested
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.hand import draw_hand
from deepblue.tui.deep_blue.chart.scenes.hire import HireScene
from deepblue.tui.deep_blue.chart.scenes.sail import AnchorScene
from deepblue.tui.deep_blue.chart.scenes.turn import CurtainScene, RestedScene, TurnScene
from deepblue.tui.deep_blue.dive.dive_page import draw_dive
from deepblue.tui.deep_blue.dive.rush import RushScene
from deepblue.tui.deep_blue.dive.scenes import DiveScene, PayoutScene, SuspenseScene
from deepblue.tui.deep_blue.ending import EndingScene
from deepblue.tui.kit.page import Page


def scene(host: SceneHost) -> Scene:
    """Return the scene that the position calls for."""
    view = host.table.view
    if (seat := host.table.curtain) is not None:
        return CurtainScene(host, seat)
    if view.dive:
        return RushScene(host, view.dive) if view.phase is Phase.RUSH else DiveScene(host)
    if view.phase is Phase.OVER:
        return EndingScene(host)
    if view.phase is Phase.ANCHOR:
        return AnchorScene(host)
    return HireScene(host) if view.phase is Phase.TAKE else TurnScene(host)


def scene_after_move(host: SceneHost) -> Scene | None:
    """Return the pause before a gem shows, or the outcome of a dive or a Rest, if one is due."""
    first = host.table.latest[0]
    if (
        isinstance(first.events[0], GemDrawn)
        and host.app.settings.suspense
        and _has_people(host, first.before.dive)
    ):
        return SuspenseScene(host, lambda: host.show(_outcome(host) or host.next_scene()))
    return _outcome(host)


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    """Draw any position as a still picture, for lessons, replays and the bots' turns."""
    inputs = inputs_at(0)
    view = inputs.view
    if events and isinstance(ended := events[0], DiveEnded):
        draw_dive(page, inputs._replace(view=inputs_at(1).view), 0, ended.payouts)
    elif view.dive and view.phase is not Phase.RUSH:
        draw_dive(page, inputs, 0)
    else:
        chart_page = ChartPage(page, inputs, f"{who(view.turn)}'s turn")
        chart_page.draw_chart()
        chart_page.draw_side()
        if seat in view.secrets:
            chart_page.draw_latest_news()
            draw_hand(page, chart_page.layout, inputs, seat)
        else:
            page.last_paragraphs(chart_page.layout.tray, chart_page.quiet_prose(inputs.news))


def _outcome(host: SceneHost) -> Scene | None:
    """Return a dive's payout or the cards that a Rest drew, if a person should see them."""
    match host.table.latest[-1].events[0]:
        case DiveEnded() as ended if _has_people(host, ended.dive) or not host.table.bot_to_move:
            return PayoutScene(host, ended)
        case Rested(seat, _, left, cards) if left and cards and seat == host.table.visible_hand:
            return RestedScene(host, seat, cards)
    return None


def _has_people(host: SceneHost, dive: Dive | None) -> bool:
    return dive is not None and any(seat in host.table.people for seat in dive.divers + dive.surfaced)
