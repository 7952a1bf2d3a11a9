"""prompt_toolkit's input and output, with what differs between platforms evened out."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from deepblue.core.errors import NoConsole
from deepblue.terminal import signals
from deepblue.terminal.decoder import PASTE_END, PASTE_START, Decoder, InputEvent

# The decoder collects pastes. prompt_toolkit would wait forever for the end of one, deaf even to Ctrl-C.
ANSI_SEQUENCES[PASTE_START] = Keys.Ignore

# Clicks, motion, SGR reports and the window's focus. prompt_toolkit would also ask for urxvt's reports.
MOUSE_MODES = (1000, 1003, 1006, 1004)
ERASE_DOWN = "\x1b[K\x1b[C\x1b[J\r"  # from the first column: this line, and then the rest
QUIET, SLOW_QUIET = 0.1, 0.3  # seconds of silence after which no more mouse reports are on their way
LONGEST_DISCARD = 1.5  # seconds


class Keyboard(Input):
    """An application's input that calls `on_event` in place of the application's key bindings.

    Job control comes as events too: "suspend" asks the program to stop, and "continued" follows a stop
    that it could not catch.
    """

    def __init__(self, on_event: Callable[[InputEvent], None], has_mouse: bool = False) -> None:
        self._source, self._on_event, self._has_mouse = create_input(), on_event, has_mouse
        self._slow_link = "SSH_CONNECTION" in os.environ
        self._decoder = Decoder(slow_link=self._slow_link)
        self._timer: asyncio.TimerHandle | None = None
        self._taken = ExitStack()  # closing it gives the terminal back
        self._is_reading = False

    def suspend(self, whole_job: bool) -> None:
        """Give the terminal back, stop the program, and take the terminal again when it is continued."""
        self._taken.close()
        with signals.handling(signals.ENDING, signals.exit_on_signal):  # `kill` must not wait for `fg`
            signals.suspend(whole_job)
            self._take_terminal()

    def _take_terminal(self) -> None:
        loop = asyncio.get_running_loop()

        def on_signal(number: int, _frame: object) -> None:
            if number in signals.CONTINUING:
                loop.call_soon_threadsafe(self._on_continue)
            elif self._is_in_background():
                signals.suspend(whole_job=False)
            else:
                loop.call_soon_threadsafe(self._on_event, InputEvent("suspend"))

        self._taken.enter_context(self._source.raw_mode())
        if self._has_mouse:
            self._taken.callback(self._discard_input)
        self._taken.enter_context(signals.handling(signals.SUSPENDING + signals.CONTINUING, on_signal))

    def _is_in_background(self) -> bool:
        with suppress(OSError):
            return os.tcgetpgrp(self.fileno()) != os.getpgrp()
        return False

    def _on_continue(self) -> None:
        """Set raw mode again, since the shell has set its own. In the background, that stops the program."""
        if self._is_reading:
            with (
                signals.handling(signals.SUSPENDING + signals.CONTINUING, signal.SIG_DFL),
                signals.handling(signals.ENDING, signals.exit_on_signal),
            ):
                self._source.raw_mode().__enter__()  # `_taken` still has the modes to restore
            self._on_event(InputEvent("continued"))

    def _discard_input(self) -> None:
        """Read until the terminal is quiet, or mouse reports on their way would reach the shell."""
        start = heard = time.monotonic()
        quiet = SLOW_QUIET if self._slow_link else QUIET
        while not self.closed and (now := time.monotonic()) < start + LONGEST_DISCARD:
            if self._source.read_keys() + self._source.flush_keys():
                heard = now
            elif now > heard + quiet:
                break
            else:
                time.sleep(0.005)
        self._decoder = Decoder(slow_link=self._slow_link)

    def drain(self) -> None:
        """Deliver all that has been typed so far."""
        while self._read():
            pass

    def read_keys(self) -> list[KeyPress]:
        self._read()
        return []

    def _read(self) -> bool:
        text = "".join(map(_as_sent, [*self._source.read_keys(), *self._source.flush_keys()]))
        for event in self._decoder.feed(text):
            self._on_event(event)
        if self._timer:
            self._timer.cancel()
        if (wait := self._decoder.wait) is not None:
            self._timer = asyncio.get_running_loop().call_later(wait, self._read)
        return bool(text)

    @property
    def closed(self) -> bool:
        return self._source.closed

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    @contextmanager
    def raw_mode(self) -> Iterator[None]:
        with self._taken:
            self._take_terminal()
            self._is_reading = True
            try:
                yield
            finally:
                self._is_reading = False

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()


def _as_sent(press: KeyPress) -> str:
    """Return what a terminal would send for a key. Old Windows consoles have forms of their own."""
    if press.key == Keys.BracketedPaste:
        return PASTE_START + press.data + PASTE_END
    return "" if press.key == Keys.WindowsMouseEvent else press.data


def open_output() -> Output:
    """Return the terminal's output, or raise `NoConsole` in a window that is no Windows console."""
    if sys.platform == "win32":
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            return create_output()
        except NoConsoleScreenBufferError as error:
            raise NoConsole("This window is not a Windows console.") from error
    return create_output()


def takes_sequences(output: Output) -> bool:
    """Return whether an output understands escape sequences."""
    return isinstance(output, Vt100_Output) or _is_modern_windows(output)


def for_full_screen(output: Output) -> Output:
    """Make an output ask only for the mouse reports that we decode, and erase the screen that it leaves."""
    if takes_sequences(output):
        sequences = {
            "enable_mouse_support": "".join(f"\x1b[?{mode}h" for mode in MOUSE_MODES),
            "disable_mouse_support": "".join(f"\x1b[?{mode}l" for mode in MOUSE_MODES),
            # GNU screen has no alternate screen unless it is told to, and erasing from the top left corner
            # moves the screen to its scrollback. That is right for the shell's lines, but not for a hand.
            "enter_alternate_screen": "\x1b[?1049h\x1b[2J\x1b[H",
            "erase_down": ERASE_DOWN,
            "quit_alternate_screen": f"\x1b[H{ERASE_DOWN}\x1b[?1049l",
        }
        for method, sequence in sequences.items():
            setattr(output, method, partial(output.write_raw, sequence))
    return at_full_width(output)


def synchronize(output: Output, is_drawing: bool) -> None:
    """Mark the start or the end of a frame, so that the terminal shows it all at once."""
    if takes_sequences(output):
        output.write_raw("\x1b[?2026h" if is_drawing else "\x1b[?2026l")
        if not is_drawing:
            output.flush()


def at_full_width(output: Output) -> Output:
    """Let an output use its last column. On Windows prompt_toolkit avoids it, lest the line wrap."""
    if is_old_console := "hconsole" in vars(output):  # the handle changes with the screen
        from ctypes import windll  # type: ignore[attr-defined]

        set_mode = windll.kernel32.SetConsoleMode  # 1 obeys CR and LF, and 2 wraps
        for method, mode in (("enable_autowrap", 3), ("disable_autowrap", 1)):
            setattr(output, method, lambda mode=mode: set_mode(vars(output)["hconsole"], mode))
    if is_old_console or _is_modern_windows(output):
        narrow = output.get_size
        output.get_size = lambda: Size(narrow().rows, narrow().columns + 1)  # type: ignore[method-assign]
    return output


def _is_modern_windows(output: Output) -> bool:
    return hasattr(output, "vt100_output")
