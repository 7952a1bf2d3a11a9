"""The generic classes of `tui.scene`, with the types of Deep Blue filled in."""

from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui import scene

RenderInput = scene.RenderInput[View]
Scene = scene.Scene[Components, State, View, Move, Event]
SceneHost = scene.SceneHost[Components, State, View, Move, Event]
