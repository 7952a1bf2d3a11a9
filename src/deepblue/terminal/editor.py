"""Line mode's prompt on a terminal: prompt_toolkit's editing and history."""

import re
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from deepblue.core.errors import NoConsole
from deepblue.files.text import split_lines, without_controls
from deepblue.terminal import signals
from deepblue.terminal.decoder import InputEvent, presses
from deepblue.terminal.devices import Keyboard, open_output, takes_sequences
from deepblue.terminal.transcript import Transcript

_EDITING_CHORD = re.compile(r"alt-([bcdfluy<>]|backspace|left|right)")  # others would type their letter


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
