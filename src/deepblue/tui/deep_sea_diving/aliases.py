"""The generic classes of `tui.scene`, with the types of Deep Sea Diving filled in.

The game has no secrets, so its view is its state.
"""

from deepblue.games.deep_sea_diving.engine.moves import Event, Move
from deepblue.games.deep_sea_diving.engine.pieces import Components
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.tui import scene

RenderInput = scene.RenderInput[State]
Scene = scene.Scene[Components, State, State, Move, Event]
SceneHost = scene.SceneHost[Components, State, State, Move, Event]
