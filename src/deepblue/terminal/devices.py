"""prompt_toolkit's input and output, with what differs between platforms evened out."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from deepblue.core.errors import NoConsole
from deepblue.terminal.decoder import PASTE_END, PASTE_START, Decoder, InputEvent

# The decoder collects pastes. prompt_toolkit would wait forever for the end of one, deaf even to Ctrl-C.
ANSI_SEQUENCES[PASTE_START] = Keys.Ignore


class Keyboard(Input):
    """An application's input that calls `on_event` in place of the application's key bindings."""

    def __init__(self, on_event: Callable[[InputEvent], None]) -> None:
        self._source, self._on_event = create_input(), on_event
        self._decoder = Decoder(slow_link="SSH_CONNECTION" in os.environ)
        self._timer: asyncio.TimerHandle | None = None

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

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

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


def at_full_width(output: Output) -> Output:
    """Let an output use its last column. On Windows prompt_toolkit avoids it, for old consoles' sake."""
    if _is_modern_windows(output):
        narrow = output.get_size
        output.get_size = lambda: Size(narrow().rows, narrow().columns + 1)  # type: ignore[method-assign]
    return output


def _is_modern_windows(output: Output) -> bool:
    return hasattr(output, "vt100_output")
