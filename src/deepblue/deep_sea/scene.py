"""The classes of `shell.scene`, with this game's view filled in."""

from deepblue.deep_sea.state import State
from deepblue.shell import scene

RenderInput = scene.RenderInput[State]
Scene = scene.Scene[State]
SceneHost = scene.SceneHost[State]
