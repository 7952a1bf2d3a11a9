"""Line mode's prompt: editing, history, and a transcript that can be shown again without its secrets."""

import re
from collections import deque
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.utils import get_cwidth

from deepblue.core.errors import NoConsole
from deepblue.core.files import split_lines, without_controls
from deepblue.terminal import signals
from deepblue.terminal.decoder import InputEvent, presses
from deepblue.terminal.devices import Keyboard, open_output, takes_sequences

KEPT = 1000  # lines
SPARE_ROWS = 3  # for echoed keys, which nothing counts

_EDITING_CHORD = re.compile(r"alt-([bcdfluy<>]|backspace|left|right)")  # others would type their letter


class Transcript:
    """The lines printed so far, with the public ones apart from the secret ones."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._public: deque[str] = deque(maxlen=KEPT)
        self._since_secret: list[str] = []  # every line from the first secret on
        self._size_at_secret = output.get_size()

    def add(self, text: str, secret: bool = False, typed: bool = False) -> None:
        """Note text that was printed. A typed line may name cards, so it is never shown again."""
        lines = text.split("\n")
        if secret and not self._since_secret:
            self._size_at_secret = self._output.get_size()
        if secret or self._since_secret:
            self._since_secret += lines
        if not (secret or typed):
            self._public += lines

    def erase_secrets(self) -> None:
        """Draw the screen again with only its public lines.

        The scrollback is the user's, so it goes only if a secret may have scrolled into it.
        """
        if not self._since_secret:
            return
        size = self._output.get_size()
        rows = sum(get_cwidth(line) // max(size.columns, 1) + 1 for line in self._since_secret)
        scrolled = rows + SPARE_ROWS > size.rows or size != self._size_at_secret
        self._erase(scrollback=scrolled)
        lines = list(self._public)
        print(*(lines if scrolled else lines[-size.rows :]), sep="\n", flush=True)

    def erase_all(self) -> None:
        """Clear the screen and the scrollback."""
        self._public.clear()
        self._erase(scrollback=True)

    def _erase(self, scrollback: bool) -> None:
        # Upward from the last cell, because many terminals answer a plain "clear" by scrolling.
        self._output.write_raw("\x1b[999;999H\x1b[1J\x1b[H" + ("\x1b[3J" if scrollback else ""))
        self._output.flush()
        self._since_secret = []


class _Suspended(Exception):
    """Ctrl-Z was pressed, which stops the whole job, or a signal asked this process to stop."""

    def __init__(self, whole_job: bool) -> None:
        self.whole_job = whole_job


class LineEditor:
    """Reads lines with editing and history, and keeps a transcript so that secrets can be erased."""

    def __init__(self, output: Output) -> None:
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # one line needs no cursor reports, and not every terminal sends them
        self.transcript = Transcript(output)
        self._output, self._keyboard = output, Keyboard(_feed)
        self._history = InMemoryHistory()

    @classmethod
    def open(cls) -> "LineEditor | None":
        """Return an editor, or None where the console takes no escape sequences."""
        with suppress(NoConsole):
            if takes_sequences(output := open_output()):
                return cls(output)
        return None

    def read(self, prompt: str) -> str | None:
        """Return a typed line, or None at the end of input."""
        while True:
            # A new session each time, so that Ctrl-Y cannot bring back what someone else deleted.
            session: PromptSession[str] = PromptSession(
                history=self._history, input=self._keyboard, output=self._output
            )
            try:
                line = session.prompt(prompt, set_exception_handler=False)
            except _Suspended as request:
                self.forget_history()
                self.transcript.erase_secrets()
                signals.suspend(request.whole_job)
            except (EOFError, OSError):  # Ctrl-D, or the window was closed
                return None
            else:
                self.transcript.add(prompt + line, typed=True)
                return line

    def forget_history(self) -> None:
        self._history = InMemoryHistory()


def _feed(event: InputEvent) -> None:
    """Pass an event to the running prompt as key presses."""
    if event.key in ("c-z", "suspend"):
        if signals.SUSPENDING and get_app().is_running and not get_app().is_done:
            get_app().exit(exception=_Suspended(whole_job=event.key == "c-z"))
        return
    if event.key == "paste":  # as if typed, so that each pasted line is a command
        text = "\r".join(without_controls(line.replace("\t", " ")) for line in split_lines(event.text))
        keys = [KeyPress(Keys.Enter if letter == "\r" else letter, letter) for letter in text]
    elif event.point or (
        event.key.startswith(("escape", "alt-")) and not _EDITING_CHORD.fullmatch(event.key)
    ):
        return
    else:
        keys = presses(event.text)
    get_app().key_processor.feed_multiple(keys)
    get_app().key_processor.process_keys()
