"""Which scene a position of Deep Blue calls for."""

from deepblue.games.deep_blue.engine.events import DiveEnded, GemDrawn, Rested
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.picture import draw_position as draw_position
from deepblue.tui.deep_blue.scenes.dive import DiveScene, PayoutScene, SuspenseScene
from deepblue.tui.deep_blue.scenes.ending import EndingScene
from deepblue.tui.deep_blue.scenes.hire import HireScene
from deepblue.tui.deep_blue.scenes.rush import RushScene
from deepblue.tui.deep_blue.scenes.sail import AnchorScene
from deepblue.tui.deep_blue.scenes.turn import CurtainScene, RestedScene, TurnScene
from deepblue.tui.scene import Scene, SceneHost


def scene(host: SceneHost) -> Scene:
    view: View = host.table.view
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
    first = host.table.latest[0]
    if (
        isinstance(first.events[0], GemDrawn)
        and host.app.settings.suspense
        and _people_in(host, first.before.dive)
    ):
        return SuspenseScene(host, lambda: host.show(_outcome(host) or host.next_scene()))
    return _outcome(host)


def _outcome(host: SceneHost) -> Scene | None:
    match host.table.latest[-1].events[0]:
        case DiveEnded() as ended if _people_in(host, ended.dive) or not host.table.bot_to_move:
            return PayoutScene(host, ended)
        case Rested(seat, _, left, cards) if left and cards and seat == host.table.visible_hand:
            return RestedScene(host, seat, cards)
    return None


def _people_in(host: SceneHost, dive: Dive) -> bool:
    return any(seat in host.table.people for seat in dive.divers + dive.surfaced)
