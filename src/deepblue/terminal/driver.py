"""Connects the stack of screens to a real terminal through prompt_toolkit, and drops stray keys and clicks.

A terminal never says that a key is held. Its first repeat looks just like a second press, and only the next
repeat gives it away. So a key that has made a move and soon comes again is kept back for a moment, and is
dropped if a repeat follows it.
"""

import asyncio
import errno
import gc
import math
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from deepblue.terminal import signals
from deepblue.terminal.canvas import Point
from deepblue.terminal.caps import TerminalCaps
from deepblue.terminal.decoder import InputEvent
from deepblue.terminal.devices import Keyboard, for_full_screen, open_output, synchronize
from deepblue.terminal.markup import Cell
from deepblue.terminal.page import Action, Page
from deepblue.terminal.screen import ScreenStack

FOCUS_CLICK = 0.3  # seconds; a press this soon after the window gets the focus is what gave it the focus

FIRST_REPEAT = 1.1  # seconds; a held key starts to repeat sooner than this
NEXT_REPEAT = 0.25  # and then repeats faster than this
ENTER_PAUSE = 0.7  # even a real second Enter is dropped, since what it would confirm may be someone else's

FRAME = 1 / 30  # seconds
IDLE = 0.15  # seconds with no new frame, after which the player is taken to be thinking


class ClickGuard:
    """Pairs each release of the mouse button with its press."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._pressed: tuple[Page, Point] | None = None
        self._focusing_until = -math.inf

    def focus(self, has_focus: bool) -> None:
        """Note that the window got or lost the focus. The press that brings it back may be reported first."""
        self._focusing_until = self._clock() + FOCUS_CLICK if has_focus else math.inf
        self.cancel()

    def press(self, page: Page, point: Point) -> None:
        self._pressed = (page, point) if self._clock() > self._focusing_until else None
        self._focusing_until = -math.inf

    def release(self, page: Page, point: Point) -> bool:
        """Return whether this completes a click: the button went down on the same thing."""
        pressed, self._pressed = self._pressed, None
        return pressed is not None and _aim(*pressed) == _aim(page, point)

    def cancel(self) -> None:
        """Forget the press, so that its release does nothing."""
        self._pressed = None


def _aim(page: Page, point: Point) -> object:
    """Return what a click there would hit, in a form that is equal from one frame to the next."""
    if page.on_any_key:
        return "anywhere"
    target = page.target_at(point)
    return target and (target.area, target.key)


class RepeatGuard:
    """Tells a second press of a key from the repeats of a held one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._key: str | None = None
        self._acted = self._seen = 0.0
        self._kept_back = False

    def watch(self, key: str) -> None:
        """Start to guard a key, because it has just done something that its repeats must not follow up."""
        self._key, self._kept_back = key, False
        self._acted = self._seen = self._clock()

    def admit(self, key: str) -> bool:
        """Return whether a key may act at once. Call `release` first."""
        now = self._clock()
        gap, self._seen = now - self._seen, now
        if key != self._key or gap > FIRST_REPEAT:
            self._key, self._kept_back = None, False
            return True
        too_soon = gap < NEXT_REPEAT or (key == "enter" and now - self._acted < ENTER_PAUSE)
        self._kept_back = not too_soon and not self._kept_back
        return False

    @property
    def wait(self) -> float | None:
        """Seconds until the key that is kept back proves to be a real press."""
        return self._seen + NEXT_REPEAT - self._clock() if self._kept_back else None

    def release(self, next_key: str | None = None) -> str | None:
        """Return the key that was kept back, once silence or another key has shown that it was not held."""
        if (wait := self.wait) is None or (next_key == self._key if next_key else wait > 0):
            return None
        self._kept_back = False
        return self._key

    def cancel(self) -> None:
        """Drop the key that is kept back."""
        self._kept_back = False


class CellRun(Char):
    """Neighboring cells of one style, posing as one very wide character.

    prompt_toolkit compares and sends a character at a time, which is too slow for a large window.
    """

    __slots__ = ()

    def __init__(self, text: str, style: str, width: int) -> None:
        self.char, self.style, self.width = text, style, width


class PageWindow(Window):
    """The one window. Pages are already laid out cell by cell, so they go straight onto the screen."""

    def __init__(self, stack: ScreenStack, caps: TerminalCaps) -> None:
        super().__init__(always_hide_cursor=True)
        self.stack, self.caps = stack, caps
        self._shown: dict[int, tuple[list[Cell], dict[int, Char]]] = {}  # each row's cells, and their runs

    def write_to_screen(
        self, screen: Screen, mouse_handlers: object, write_position: WritePosition, *_: object, **__: object
    ) -> None:
        self.stack.resize(write_position.width, write_position.height)
        for y, row in enumerate(self.stack.page.rows):
            if y not in self._shown or self._shown[y][0] != row:
                self._shown[y] = row, self._runs(row)
            screen.data_buffer[y].update(self._shown[y][1])
        screen.height, screen.show_cursor = write_position.height, False

    def _runs(self, row: list[Cell]) -> dict[int, Char]:
        """Return a row's runs, by the column where each starts."""
        runs: dict[int, Char] = {}
        x = 0
        for style, chars in groupby(self.caps.row(row), attrgetter("style")):
            letters = [char.char for char in chars]
            runs[x] = CellRun("".join(letters), style, len(letters))
            x += len(letters)
        runs[x] = CellRun("", "", 1)  # or the row would seem to end where its last run starts, and be erased
        return runs


class TerminalDriver:
    """Runs the event loop: it shows the top page, and passes it keys, clicks, timers and signals."""

    def __init__(self, stack: ScreenStack, caps: TerminalCaps) -> None:
        """Take the terminal, or raise `NoConsole` if there is none to draw on."""
        output = for_full_screen(open_output())
        self.stack = stack
        self.signal: int | None = None  # the one that ended the program
        self._timer: asyncio.TimerHandle | None = None
        self._frame: asyncio.TimerHandle | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._keyboard = Keyboard(self._on_event, has_mouse=True)
        self._repeats, self._clicks = RepeatGuard(), ClickGuard()
        self._curtain_shown = False
        self._audience = ""  # of the last page to be shown that named one
        self.application: Application[None] = Application(
            layout=Layout(PageWindow(stack, caps)),
            input=self._keyboard,
            output=output,
            full_screen=True,
            erase_when_done=True,
            mouse_support=Condition(lambda: stack.wants_mouse),
            color_depth=caps.depth,
            before_render=lambda _: synchronize(output, is_drawing=True),
            after_render=self._after_render,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )

    def run(self) -> None:
        """Run until the last screen closes or a signal comes."""
        gc.freeze()  # what start-up made is there for good, so no collection need walk it between two frames
        try:
            with signals.handling(signals.ENDING, self._on_signal):
                self.application.run(pre_run=self._start, set_exception_handler=False, handle_sigint=False)
        except (EOFError, OSError) as error:  # a closed window is no crash
            if isinstance(error, OSError) and error.errno != errno.EIO:
                raise

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._crash)
        self.stack.worker.on_done = lambda: self._redraw_from_thread(loop)
        if self.signal:
            self._exit()

    def _on_signal(self, number: int, _frame: object) -> None:
        """Leave once the present action is done, so that no move is half made."""
        self.signal = self.signal or number
        if loop := self.application.loop:
            loop.call_soon_threadsafe(self._exit)

    def _redraw_from_thread(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the program is ending
            loop.call_soon_threadsafe(self.stack.redraw)
            loop.call_soon_threadsafe(self.application.invalidate)

    def _on_event(self, event: InputEvent) -> None:
        """Handle one key, paste or use of the mouse from the terminal."""
        if self.application.is_done or not self.application.is_running:
            return
        if event.point:
            self._on_mouse(event.key, event.point)
            return
        match event.key:
            case "c-c":
                self._stop(signal.SIGINT)
            case "c-z" | "suspend":
                self._suspend(whole_job=event.key == "c-z")
            case "c-l" | "continued":
                self.application.renderer.erase()
            case "focus-in" | "focus-out":
                self._clicks.focus(event.key == "focus-in")
                return
            case "paste":
                self.stack.paste(event.text)
            case key:
                self._clicks.cancel()
                self._press_delayed_key(key)
                if self._repeats.admit(key) or self.stack.page.on_any_key:
                    self._press(key)
                else:
                    self._press_delayed_key()
        self.application.invalidate()

    def _on_mouse(self, name: str, point: Point) -> None:
        """Handle the mouse. Moving it costs no frame unless the page would change."""
        if name.startswith("wheel-"):
            if self._takes_input:
                self._repeats.cancel()
                self._run_action(lambda: self.stack.scroll(name.removeprefix("wheel-")))
            return
        if name == "press" and self._takes_input:
            self._repeats.cancel()
            self._clicks.press(self.stack.page, point)
        if name == "release" and self._clicks.release(self.stack.page, point) and self._takes_input:
            self._run_action(lambda: self.stack.click(point))
        elif self.stack.hover(point):
            self.application.invalidate()

    @property
    def _takes_input(self) -> bool:
        """Whether keys and clicks count. Those that come before a hand-over has shown do not."""
        return bool(self.stack.screens) and not self._is_new_hand_over(self.stack.page)

    def _is_new_hand_over(self, page: Page) -> bool:
        """Return whether a page is a curtain, or is for other players, and has yet to show."""
        return (page.is_curtain and not self._curtain_shown) or page.audience not in ("", self._audience)

    def _press_delayed_key(self, next_key: str | None = None) -> None:
        """Press the key that was kept back in case it was held, or look again when that will be known."""
        if key := self._repeats.release(next_key):
            self._press(key)
        elif not next_key and (wait := self._repeats.wait) is not None:
            asyncio.get_running_loop().call_later(wait, self._press_delayed_key)

    def _press(self, key: str) -> None:
        """Give a key to the screens, unless it was typed before a curtain showed."""
        page, moves = self.stack.page, self.stack.moves_made
        if not self._takes_input:
            return
        self._run_action(lambda: self.stack.press(key))
        if self.stack.moves_made != moves or page.on_any_key:  # a key that skips a pause may be held too
            self._repeats.watch(key)

    def _run_action(self, action: Action) -> None:
        """Cancel the page's timer, run an action, and ask for a new frame."""
        if self._timer:
            self._timer.cancel()
        self._timer = None
        action()
        self._curtain_shown &= self.stack.page.is_curtain
        if not self.stack.screens:
            self._exit()
        self.application.invalidate()

    def _after_render(self, _: object) -> None:
        """Start the page's timers. At a hand-over, drop what was typed or clicked ahead."""
        synchronize(self.application.output, is_drawing=False)
        if self.application.is_done:
            return
        page = self.stack.page
        if self._is_new_hand_over(page):
            self._keyboard.drain()
            self._repeats.cancel()
            self._clicks.cancel()
        self._curtain_shown = page.is_curtain
        self._audience = page.audience or ("" if page.is_curtain else self._audience)
        if page.is_animated and not self._frame:
            wait = FRAME - self.stack.clock() % FRAME  # on a steady beat, so that delays do not add up
            self._frame = asyncio.get_running_loop().call_later(wait, self._next_frame)
        if self._idle:
            self._idle.cancel()
        self._idle = page.on_idle and asyncio.get_running_loop().call_later(IDLE, page.on_idle)
        if self._timer and not page.timer:
            self._timer.cancel()
            self._timer = None
        if page.timer and not self._timer and not self.application.is_done:
            self._timer = asyncio.get_running_loop().call_later(
                page.timer[0], self._run_action, self._time_out
            )

    def _time_out(self) -> None:
        """Run the timer of the page as it is now, since the pointer or an animation may have redrawn it."""
        if timer := self.stack.page.timer:
            self.stack.run(timer[1])

    def _next_frame(self) -> None:
        self._frame = None
        self.stack.redraw()
        self.application.invalidate()

    def _suspend(self, whole_job: bool) -> None:
        self._repeats.cancel()
        self._clicks.cancel()
        for screen in self.stack.screens:
            screen.hide_secrets()
        self._run_action(self.stack.redraw)
        self.application.renderer.erase()
        self._keyboard.suspend(whole_job)

    def _stop(self, number: int) -> None:
        self.signal = number
        self._exit()

    def _crash(self, _: object, context: dict[str, object]) -> None:
        error = context.get("exception")
        self._exit(error if isinstance(error, BaseException) else RuntimeError(context["message"]))

    def _exit(self, error: BaseException | None = None) -> None:
        if self.application.is_running and not self.application.is_done:
            if error:
                self.application.exit(exception=error)
            else:
                self.application.exit()
