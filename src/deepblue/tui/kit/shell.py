"""The terminal: prompt_toolkit shows the top screen's page and hands it keys."""

import asyncio
import errno
import gc
import signal
import sys
import time
from contextlib import suppress
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.application import get_app_session
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.output import Output

from deepblue.core.errors import NoConsole
from deepblue.tui.kit.look import Look
from deepblue.tui.kit.page import Action
from deepblue.tui.kit.screen import Stack

KEYS = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
REPEAT = 0.15  # a held key repeats faster than this
# How long a key is ignored after it made a move. Enter outwaits the first repeat of a held key too,
# because the next thing that it confirms may be someone else's.
PAUSE = {"space": REPEAT, "enter": 0.7}


class Sheet(Window):
    """The one window. Pages are already laid out cell by cell, so they go straight onto the screen."""

    def __init__(self, stack: Stack, look: Look) -> None:
        super().__init__(always_hide_cursor=True)
        self.stack, self.look = stack, look

    def write_to_screen(
        self, screen: Screen, mouse_handlers: object, write_position: WritePosition, *_: object, **__: object
    ) -> None:
        self.stack.resize(write_position.width, write_position.height)
        for y, row in enumerate(self.stack.page.rows):
            screen.data_buffer[y].update(enumerate(self.look.row(row)))
        screen.height, screen.show_cursor = write_position.height, False


def _console() -> Output:
    if sys.platform == "win32":
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            return get_app_session().output
        except NoConsoleScreenBufferError as error:
            raise NoConsole("This window is not a Windows console.") from error
    return get_app_session().output


class Shell:
    def __init__(self, stack: Stack, look: Look) -> None:
        self.stack = stack
        self.signal: int | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._pause = ("", 0.0)
        self._curtain_shown = False
        self.app: Application[None] = Application(
            layout=Layout(Sheet(stack, look)),
            key_bindings=self._bindings(),
            output=_console(),
            full_screen=True,
            color_depth=look.depth,
            after_render=self._shown,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )
        self.app.ttimeoutlen = self.app.timeoutlen = 0.03

    def run(self) -> None:
        gc.freeze()  # what start-up made is there for good, so no collection need walk it between two frames
        try:
            self.app.run(pre_run=self._listen, set_exception_handler=False)
        except (EOFError, OSError) as error:  # a closed window is no crash
            if isinstance(error, OSError) and error.errno != errno.EIO:
                raise

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add(Keys.Any, eager=True)(self._key)
        keys.add(Keys.BracketedPaste, eager=True)(lambda event: self.stack.paste(event.data))
        for stop in (Keys.ControlC, Keys.SIGINT):
            keys.add(stop, eager=True)(lambda _: self._stop(signal.SIGINT))
        keys.add(Keys.ControlZ, eager=True)(lambda _: self._suspend())
        keys.add(Keys.ControlL, eager=True)(lambda _: self.app.renderer.clear())
        return keys

    def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._crash)
        self.stack.worker.on_done = lambda: self._from_thread(loop)
        with suppress(NotImplementedError, AttributeError):  # Windows has neither
            for number in (signal.SIGTERM, signal.SIGHUP):
                loop.add_signal_handler(number, self._stop, number)
            loop.add_signal_handler(signal.SIGCONT, self.app.invalidate)

    def _from_thread(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the program is ending
            loop.call_soon_threadsafe(self.stack.redraw)
            loop.call_soon_threadsafe(self.app.invalidate)

    def _key(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        key = pressed.value if isinstance(pressed, Keys) else pressed
        key = KEYS.get(key, key)
        if key == "escape" and self._drop_sequence():
            return
        if not self.stack.screens or self._is_held(key):
            return
        if self.stack.page.secret_ahead and not self._curtain_shown:
            return
        made = self.stack.moves_made
        self._do(lambda: self.stack.press(key))
        if self.stack.moves_made != made and key in PAUSE:
            self._pause = key, time.monotonic() + PAUSE[key]

    def _drop_sequence(self) -> bool:
        """Alt keys and unknown sequences arrive as Escape with ordinary keys hard behind it."""
        queue = self.app.key_processor.input_queue
        if queue and queue[0].key in ("[", "O"):
            queue.clear()
            return True
        return False

    def _is_held(self, key: str) -> bool:
        paused, until = self._pause
        held = key == paused and time.monotonic() < until
        self._pause = (key, max(until, time.monotonic() + REPEAT)) if held else ("", 0.0)
        return held

    def _do(self, action: Action) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        action()
        self._curtain_shown &= self.stack.page.secret_ahead
        if not self.stack.screens:
            self._exit()
        self.app.invalidate()

    def _shown(self, _: object) -> None:
        page = self.stack.page
        if page.secret_ahead and not self._curtain_shown:
            self.app.input.read_keys()
            self.app.key_processor.empty_queue()
        self._curtain_shown = page.secret_ahead
        if page.timer and not self._timer and not self.app.is_done:
            seconds, action = page.timer
            self._timer = asyncio.get_running_loop().call_later(
                seconds, self._do, lambda: self.stack.run(action)
            )

    def _suspend(self) -> None:
        for screen in self.stack.screens:
            screen.hide_secrets()
        self._do(self.stack.redraw)
        self.app.suspend_to_background()

    def _stop(self, number: int) -> None:
        self.signal = number
        self._exit()

    def _crash(self, _: object, context: dict[str, Any]) -> None:
        self._exit(context.get("exception") or RuntimeError(context["message"]))

    def _exit(self, error: BaseException | None = None) -> None:
        if self.app.is_running and not self.app.is_done:
            if error:
                self.app.exit(exception=error)
            else:
                self.app.exit()
