"""Deep Blue as `tui.scene.GameUI`."""

from collections.abc import Callable, Sequence

from deepblue.challenges.deep_blue import results
from deepblue.core.english import who
from deepblue.games.deep_blue.engine.events import Event, Rested
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.learning.deep_blue.coach import DeepBlueCoach
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.challenges.sequel import count_result
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.scenes.anchor import AnchorScene
from deepblue.tui.deep_blue.chart.scenes.curtain import CurtainScene
from deepblue.tui.deep_blue.chart.scenes.hire import HireScene
from deepblue.tui.deep_blue.chart.scenes.rest import RestedScene
from deepblue.tui.deep_blue.chart.scenes.turn import TurnScene
from deepblue.tui.deep_blue.dive import flow as dive_flow
from deepblue.tui.deep_blue.ending.final_scores import EndingScene
from deepblue.tui.deep_blue.ending.last_dive import LastDiveScene
from deepblue.tui.deep_blue.hint import HintScene
from deepblue.tui.kit.page import Page


def scene(host: SceneHost) -> Scene:
    """Return the scene that the position calls for."""
    view = host.table.view
    if (seat := host.table.curtain) is not None:
        return CurtainScene(host, seat)
    if view.dive:
        return dive_flow.scene(host, view.dive)
    if view.phase is Phase.OVER:
        return EndingScene(host)
    if view.phase is Phase.ANCHOR:
        return AnchorScene(host)
    return HireScene(host) if view.phase is Phase.TAKE else TurnScene(host)


def scene_after_move(host: SceneHost) -> Scene | None:
    """Return the scene that shows what a dive or a Rest has just brought, if one is due."""
    count_result(host)  # before anything is shown, so that leaving cannot lose it
    if news := results.feats_just_done(host.table):
        host.app.inform(news)
    match host.table.latest_steps[-1].events[0]:
        case Rested(seat, _, left, cards) if left and cards and seat == host.table.visible_hand:
            return RestedScene(host, seat, cards)
    if host.table.people and any(map(host.table.opens_scores, host.table.latest_steps)):
        return LastDiveScene(host)
    return dive_flow.scene_after_move(host)


def coach(host: SceneHost) -> DeepBlueCoach:
    return DeepBlueCoach(host.table)


def show_hint(host: SceneHost, seat: int) -> None:
    host.show(HintScene(host, seat))


def goals(host: SceneHost) -> Sequence[str]:
    return results.goals(host.table)


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    """Draw any position as a still picture, for lessons, replays and the bots' turns."""
    if dive_flow.draw_position(page, inputs_at, events):
        return
    inputs = inputs_at(0)
    chart_page = ChartPage(page, inputs, f"{who(inputs.view.turn)}'s turn", seat)
    latest = next(iter(chart_page.moves.values()), None)
    chart_page.draw_chart(in_sight=[voyage.end for voyage in latest.voyages] if latest else ())
    chart_page.draw_side()
    chart_page.announce_city()
    if seat in inputs.view.secrets:
        chart_page.draw_hand(seat)
        chart_page.say(chart_page.latest_news())
    else:
        page.last_paragraphs(chart_page.layout.tray, chart_page.quiet_prose(inputs.news))
        chart_page.say()
