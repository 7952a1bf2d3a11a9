"""Plain input and output. Whatever it is given, it prints only text that the terminal can encode."""

import errno
import io
import locale
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from deepblue.core.files import WINDOWS, without_controls

if TYPE_CHECKING:
    from deepblue.terminal.editor import LineEditor

_GLYPHS = "■●◆▲▼✗○★☆»►◄✓⚑⌂─━│┃╱╲╳·…←→↑↓°◣•×♛⚐↖↗↘↙╭┊₀₁₂₃₄₅₆₇₈₉‿░╮╰"
ASCII = dict(zip(_GLYPHS, "sgrnpxo*->><+!#-=||/\\X..<>^vo^*x*.\\/\\/+:0123456789_:++", strict=True))


def _encoding(is_terminal: bool) -> str | None:
    """Return the encoding for a standard stream, or None to keep Python's choice."""
    if os.environ.get("PYTHONIOENCODING"):
        return None
    if WINDOWS:  # a pipe would get a code page, which lacks most alphabets
        return None if is_terminal else "utf-8"
    name = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    return locale.getencoding() if is_terminal and "utf" not in name.lower() else None  # even in UTF-8 mode


def _is_windows_console(number: int) -> bool:
    """Return whether standard stream 0, 1 or 2 is a console. `isatty` says yes even to NUL."""
    from ctypes import byref, c_ulong, windll  # type: ignore[attr-defined]

    return bool(windll.kernel32.GetConsoleMode(windll.kernel32.GetStdHandle(-10 - number), byref(c_ulong())))


@contextmanager
def naming_broken_pipes() -> Iterator[None]:
    """Raise `BrokenPipeError` for a write to a closed pipe, which Windows calls an invalid argument."""
    try:
        yield
    except OSError as error:
        if WINDOWS and error.errno == errno.EINVAL and not error.filename:
            raise BrokenPipeError from error
        raise


class Console:
    """The standard streams, as `--plain` and `--ascii` want them. All but the full screen prints here."""

    def __init__(self) -> None:
        self.plain = False
        self.ascii = False
        self.notice = ""  # for the full screen to repeat, since it covers what was printed
        self.editor: LineEditor | None = None  # see `start_editing`
        self._in_secret = False
        for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
            if isinstance(stream, io.TextIOWrapper):
                if WINDOWS and stream.isatty() and not _is_windows_console(number):
                    stream.isatty = lambda: False  # type: ignore[method-assign]
                stream.reconfigure(encoding=_encoding(stream.isatty()), errors="replace")

    @property
    def is_interactive(self) -> bool:
        return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))

    @property
    def is_full_screen(self) -> bool:
        return self.is_interactive and not self.plain and not self.is_dumb

    @property
    def is_dumb(self) -> bool:
        return os.environ.get("TERM") in ("dumb", "unknown")

    @property
    def bar(self) -> str:
        """What to draw a bar chart with. A screen reader is better off with the numbers alone."""
        unicode = not self.ascii and (sys.stdout.encoding or "").lower().startswith("utf")
        if self.plain:
            return ""
        return "▆" if unicode and sys.stdout.isatty() else "#"

    @naming_broken_pipes()
    def say(
        self, text: str = "", names: Iterable[str] = (), file: TextIO | None = None, end: str = "\n"
    ) -> None:
        """Print text without its control characters. Under `--ascii`, only `names` keep other letters."""
        text = self._printable(text, names)
        try:
            print(text, file=file, end=end, flush=True)
        except OSError:
            if file is not sys.stderr:  # a command goes on though nobody hears its complaints
                raise
        if self.editor:
            self.editor.transcript.add(text, secret=self._in_secret)

    def _printable(self, text: str, names: Iterable[str]) -> str:
        if self.ascii:
            allowed = "".join(names)
            text = "".join(
                letter if letter.isascii() or letter in allowed else ASCII.get(letter, "?") for letter in text
            )
        return "\n".join(map(without_controls, text.split("\n")))

    def start_editing(self) -> None:
        """Give a capable terminal editing and history from now on, and let it have secrets erased."""
        if self.is_interactive and not self.is_dumb and not self.editor:
            from deepblue.terminal.editor import LineEditor  # a pipe need not wait for prompt_toolkit

            self.editor = LineEditor.open()

    @contextmanager
    def in_secret(self) -> Iterator[None]:
        """Mark all that is printed in the block for `erase_secrets` to remove."""
        self._in_secret = True
        try:
            yield
        finally:
            self._in_secret = False

    def erase_secrets(self) -> None:
        """Remove secrets from the screen, and forget the typed lines, which may name cards."""
        if self.editor:
            self.editor.forget_history()
            with suppress(OSError):  # the window was closed
                self.editor.transcript.erase_secrets()

    @naming_broken_pipes()
    def write_file(self, text: str, end: str = "") -> None:
        """Print a file's contents: exactly, in UTF-8, unless a terminal is to show them."""
        if not isinstance(sys.stdout, io.TextIOWrapper) or sys.stdout.isatty():
            self.say(text, end=end)
            return
        sys.stdout.flush()
        sys.stdout.buffer.write((text + end).encode(errors="replace"))
        sys.stdout.buffer.flush()

    def ask(self, prompt: str, names: Iterable[str] = ()) -> str | None:
        """Prompt for a line and return it, or None at the end of input."""
        if self.editor:
            return self.editor.read(self._printable(f"{prompt}> ", names))
        self.say(f"{prompt}> ", names, end="")
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except OSError:  # the window was closed
            return None
        if not (line and sys.stdin.isatty()):
            self.say()  # no Enter was echoed
        return line.lstrip("\ufeff").rstrip("\r\n") if line else None

    def agrees(self, question: str) -> bool:
        """Ask a question, and return whether the answer was yes."""
        return (self.ask(f"{question} Type yes or no") or "").strip().lower() in ("y", "yes")

    def offer_remedy(self, problem: object, remedy: str) -> bool:
        """Say what is wrong, and ask whether to work around it."""
        self.complain(problem)
        return self.agrees(remedy)

    def notify(self, notice: str) -> None:
        """Tell the player something, and keep it out of the command's output."""
        self.notice = notice
        self.say(notice, file=sys.stderr)

    def complain(self, problem: object) -> None:
        """Print a problem on standard error."""
        self.say(without_controls(str(problem)), file=sys.stderr)
