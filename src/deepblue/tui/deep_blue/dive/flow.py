"""Which scene of a dive comes next."""

from collections.abc import Callable, Sequence

from deepblue.games.deep_blue.engine.events import DiveEnded, Event, Scored, Surfaced
from deepblue.games.deep_blue.engine.moves import Draw
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.dive.dive_page import draw_dive, draw_explanation
from deepblue.tui.deep_blue.dive.payout import PayoutScene
from deepblue.tui.deep_blue.dive.playback import Playback
from deepblue.tui.deep_blue.dive.rush import rush_scene
from deepblue.tui.deep_blue.dive.scenes import DiveScene, FallingScene, draw_fall_in_passing
from deepblue.tui.kit.page import Page


def scene(host: SceneHost, dive: Dive) -> Scene:
    """Return the scene that a dive under way calls for."""
    return rush_scene(host, dive) if host.table.view.phase is Phase.RUSH else DiveScene(host)


def scene_after_move(host: SceneHost) -> Scene | None:
    """Return the fall of a gem, or a dive's payout, if one is due."""
    steps = host.table.latest_steps
    if isinstance(steps[0].move, Draw) and _has_people(host, steps[0].before.dive):
        first = len(host.table.history.steps) - len(steps)
        return FallingScene(host, first, lambda: _payout(host) or host.next_scene())
    return _payout(host)


def draw_position(page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event]) -> bool:
    """Draw the position as a dive if it is one, and return whether it was."""
    inputs = inputs_at(0)
    ended = next((event for event in events if isinstance(event, DiveEnded)), None)
    if not ended and (not inputs.view.dive or inputs.view.phase is Phase.RUSH):
        return False
    if draw_fall_in_passing(page, inputs_at, has_buttons=False):
        return True
    progress = inputs.motion.progress(page) if inputs.motion else 1.0
    moving = [event.seat for event in events if isinstance(event, Scored | Surfaced)]
    playback = Playback.of(inputs)._replace(moving=moving, progress=progress, ended=ended)
    if ended:
        inputs = inputs._replace(view=inputs_at(1).view)
    draw_explanation(page, draw_dive(page, inputs, playback, has_buttons=False))
    return True


def _payout(host: SceneHost) -> Scene | None:
    ended = host.table.latest_steps[-1].events[0]
    if isinstance(ended, DiveEnded) and (_has_people(host, ended.dive) or not host.table.bot_to_move):
        return PayoutScene(host, ended)
    return None


def _has_people(host: SceneHost, dive: Dive | None) -> bool:
    return dive is not None and any(seat in host.table.people for seat in dive.divers + dive.surfaced)
