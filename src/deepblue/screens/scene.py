"""The classes of `shell.scene`, with this game's view filled in."""

from deepblue.engine.view import View
from deepblue.shell import scene

RenderInput = scene.RenderInput[View]
Scene = scene.Scene[View]
SceneHost = scene.SceneHost[View]
