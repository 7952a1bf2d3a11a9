"""Deep Sea Diving as `tui.scene.GameUI`."""

from collections.abc import Callable, Sequence

from deepblue.games.deep_sea_diving.engine.moves import Event, Move, Swim
from deepblue.games.deep_sea_diving.words.advice import phrase
from deepblue.learning.coach import Coach
from deepblue.tui.deep_sea_diving.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_sea_diving.ending import EndingScene, draw_outcome
from deepblue.tui.deep_sea_diving.finds import FindScene
from deepblue.tui.deep_sea_diving.moments import latest_moment
from deepblue.tui.deep_sea_diving.pauses import MomentScene, ShareScene, WaitScene
from deepblue.tui.deep_sea_diving.reef_page import ReefPage
from deepblue.tui.deep_sea_diving.swimming import SwimScene
from deepblue.tui.kit.page import Page


def scene(host: SceneHost) -> Scene:
    """Return the scene that the position calls for."""
    state = host.table.view
    if state.ending:
        return EndingScene(host)
    if state.is_sharing_out:
        return ShareScene(host)
    if host.table.bot_to_move:
        return WaitScene(host)
    return FindScene(host) if state.swam or state.is_caught(state.turn) else SwimScene(host)


def scene_after_move(host: SceneHost) -> Scene | None:
    """Return the scene that cheers the latest move, if it deserves one and motion is on."""
    moment = latest_moment(host.render_input())
    return MomentScene(host, moment) if moment and host.app.motion != "none" else None


def coach(host: SceneHost) -> Coach[Move]:
    return Coach()


def show_hint(host: SceneHost, seat: int) -> None:
    """Say what the bot would do, and show a swim on the board."""
    state = host.table.view
    [(move, _, _, reason, _)] = host.table.rules.bots.advice(state, seat, 1)
    if isinstance(move, Swim):
        host.show(SwimScene(host, move))
    host.app.inform(f"Hint: {phrase(state, move, numbered=False)}. {reason}")


def goals(host: SceneHost) -> Sequence[str]:
    return ()


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    """Draw any position with no choices, for lessons, replays and the bots' turns."""
    reef = ReefPage(page, inputs_at(0))
    state = reef.state
    if state.ending:
        draw_outcome(reef)
    elif state.swam and reef.trip:
        reef.draw_swimmer(reef.trip)
    elif state.swam or state.is_caught(state.turn):
        reef.draw_find(reef.panel)
    else:
        reef.draw_turn()
    reef.finish()
