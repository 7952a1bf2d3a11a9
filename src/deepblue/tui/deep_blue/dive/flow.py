"""Which scene of a dive comes next."""

from collections.abc import Callable, Sequence

from deepblue.games.deep_blue.engine.events import DiveEnded, Event, GemDrawn
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.dive.dive_page import draw_dive
from deepblue.tui.deep_blue.dive.rush import RushScene
from deepblue.tui.deep_blue.dive.scenes import DiveScene, PayoutScene, SuspenseScene
from deepblue.tui.kit.page import Page


def scene(host: SceneHost, dive: Dive) -> Scene:
    """Return the scene that a dive under way calls for."""
    return RushScene(host, dive) if host.table.view.phase is Phase.RUSH else DiveScene(host)


def scene_after_move(host: SceneHost) -> Scene | None:
    """Return the pause before a gem shows, or a dive's payout, if one is due."""
    first = host.table.latest_steps[0]
    if (
        isinstance(first.events[0], GemDrawn)
        and host.app.settings.suspense
        and _has_people(host, first.before.dive)
    ):
        return SuspenseScene(host, lambda: host.show(_payout(host) or host.next_scene()))
    return _payout(host)


def draw_position(page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event]) -> bool:
    """Draw the position as a dive if it is one, and return whether it was."""
    inputs = inputs_at(0)
    if events and isinstance(ended := events[0], DiveEnded):
        draw_dive(page, inputs._replace(view=inputs_at(1).view), 0, ended.payouts)
    elif inputs.view.dive and inputs.view.phase is not Phase.RUSH:
        draw_dive(page, inputs, 0)
    else:
        return False
    return True


def _payout(host: SceneHost) -> Scene | None:
    ended = host.table.latest_steps[-1].events[0]
    if isinstance(ended, DiveEnded) and (_has_people(host, ended.dive) or not host.table.bot_to_move):
        return PayoutScene(host, ended)
    return None


def _has_people(host: SceneHost, dive: Dive | None) -> bool:
    return dive is not None and any(seat in host.table.people for seat in dive.divers + dive.surfaced)
