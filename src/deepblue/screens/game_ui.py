"""Which scene a position of Deep Blue calls for."""

from collections.abc import Callable, Sequence

from deepblue.core.english import who
from deepblue.engine.events import DiveEnded, Event, Scored, Surfaced
from deepblue.engine.state import Phase
from deepblue.engine.view import View
from deepblue.screens.chart_page import ChartPage
from deepblue.screens.dive_page import draw_dive, draw_explanation
from deepblue.screens.diver_facts import Playback
from deepblue.screens.diving import DiveScene, draw_fall_in_passing
from deepblue.screens.ending import EndingScene
from deepblue.screens.hiring import HireScene
from deepblue.screens.play import DeepBlueScreen
from deepblue.screens.rush import rush_scene
from deepblue.screens.sailing import AnchorScene
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.screens.turn import CurtainScene, TurnScene
from deepblue.shell.app import App
from deepblue.shell.table import Table
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen


def scene(host: SceneHost) -> Scene:
    """Return the scene that the position calls for."""
    view = host.table.view
    if (seat := host.table.curtain) is not None:
        return CurtainScene(host, seat)
    if view.dive:
        return rush_scene(host, view.dive) if view.phase is Phase.RUSH else DiveScene(host)
    if view.phase is Phase.OVER:
        return EndingScene(host)
    if view.phase is Phase.ANCHOR:
        return AnchorScene(host)
    return HireScene(host) if view.phase is Phase.TAKE else TurnScene(host)


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    """Draw any position as a still picture, for lessons, replays and the bots' turns."""
    inputs = inputs_at(0)
    ended = next((event for event in events if isinstance(event, DiveEnded)), None)
    if ended or (inputs.view.dive and inputs.view.phase is not Phase.RUSH):
        if not draw_fall_in_passing(page, inputs_at, has_buttons=False):
            progress = inputs.motion.progress(page) if inputs.motion else 1.0
            moving = [event.seat for event in events if isinstance(event, Scored | Surfaced)]
            playback = Playback.of(inputs)._replace(moving=moving, progress=progress, ended=ended)
            shown = inputs._replace(view=inputs_at(1).view) if ended else inputs
            draw_explanation(page, draw_dive(page, shown, playback, has_buttons=False))
        return
    chart_page = ChartPage(page, inputs, inputs.banner or f"{who(inputs.view.turn)}'s turn", seat)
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


def play_screen(app: App, table: Table[View]) -> Screen:
    return DeepBlueScreen(app, table)
