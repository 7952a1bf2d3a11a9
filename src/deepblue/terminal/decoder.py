"""From the characters that a terminal sends to events: one for each key, chord, paste or use of the mouse.

Escape is a key, the first half of an Alt chord, and the start of every sequence. Only timing tells them
apart, and a slow link can put a pause anywhere.
"""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

CHORD_WAIT = 0.05  # seconds within which a key after Escape makes an Alt chord
ESCAPE_WAIT = 0.15  # seconds of silence that make Escape a key of its own
SLOW_LINK_WAIT = 0.15  # added to both, on a link that may split a sequence
TAIL_WAIT = 1.0  # seconds of silence that end a sequence or a paste which was cut off
MOUSE_TAIL_WAIT = 5.0  # the same for a mouse report, which is known by its start
ESC, CTRL_C, PASTE_START, PASTE_END = "\x1b", "\x03", "\x1b[200~", "\x1b[201~"
NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
FOCUS_REPORTS = {"\x1b[I": "focus-in", "\x1b[O": "focus-out"}
MOUSE_BUTTONS = {0: "press", 3: "release", 64: "wheel-up", 65: "wheel-down"}
MOUSE_BUTTONS |= dict.fromkeys(range(32, 36), "hover")
MOUSE_MODIFIERS = 4 | 8 | 16  # the bits for Shift, Alt and Ctrl

# SGR reports, and the original three bytes, which a terminal sends if it does not know SGR.
_MOUSE_REPORT = re.compile(r"\x1b\[(?:<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])|M(...))")
_MOUSE_START = re.compile(r"\x1b\x1b?\[<[\d;]*")
_LIKELY_SEQUENCE = re.compile(r"\x1b\x1b?(\[\[[A-E]?|[\[O]([A-Z<\d].*)?)", re.DOTALL)
_UNFINISHED = re.compile(
    r"""
      [\ud800-\udbff]                     # Windows sends an emoji in two halves
    | \x1b\x1b? (?: \[ [ -\#%-?]*         # most sequences, which end in a letter
                  | \[\[ | \[M.{0,2}      # the Linux console's function keys, and old mouse reports
                  | O [\d;]*              # arrows and the keypad, in application mode
                  | [\]P] [ -~]* \x1b?    # a terminal's replies
                )?
    """,
    re.VERBOSE,
)


class InputEvent(NamedTuple):
    """One key, chord, paste or use of the mouse."""

    key: str  # a character, "paste", or a name such as "enter", "c-left" or "alt-b"
    text: str = ""  # what was pasted, or else what the terminal sent
    point: tuple[int, int] | None = None  # the column and row of the mouse


class Decoder:
    """Turns a terminal's characters into events, holding back a sequence until it is whole or too late."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, slow_link: bool = False) -> None:
        self._clock, self._slow_link = clock, slow_link
        self._last_input = 0.0
        self._pending = ""
        self._pasted: list[str] | None = None
        self._escaped = False  # the pending Escape has been given out, so its late tail can only be dropped
        self._paused = False  # a pause followed the pending Escape, so what came next may be keys

    @property
    def wait(self) -> float | None:
        """Seconds until silence would settle something, which `feed("")` then returns."""
        if self._pasted is None and not self._pending:
            return None
        limit = MOUSE_TAIL_WAIT if _MOUSE_START.fullmatch(self._pending) else TAIL_WAIT
        if self._held_keys or (self._is_only_escape and not self._escaped):
            limit = ESCAPE_WAIT + SLOW_LINK_WAIT * self._slow_link
        return self._last_input + limit - self._clock()

    @property
    def _held_keys(self) -> str:
        """What came a while after Escape, and is keys unless the rest of a sequence follows."""
        tail = self._pending.lstrip(ESC)
        return tail if self._paused and tail in ("[", "[[", "O") else ""

    @property
    def _is_only_escape(self) -> bool:
        return self._pending in (ESC, ESC + ESC)

    def feed(self, text: str) -> list[InputEvent]:
        """Take the characters that have arrived, and return the events that are now complete.

        Only an empty read proves silence. Text may have been waiting while the program was busy.
        """
        events = []
        while not text and (wait := self.wait) is not None and wait <= 0:
            events += self._time_out()
        if text and self._is_only_escape:
            self._paused = self._clock() - self._last_input > CHORD_WAIT + SLOW_LINK_WAIT * self._slow_link
        for character in text:
            if self._interrupts(character):
                events += self._give_up()
            events += self._take(character)
        if text:
            self._last_input = self._clock()
        return events

    def _interrupts(self, character: str) -> bool:
        """Return whether a character cannot belong to what is pending."""
        if self._held_keys or (self._paused and self._is_only_escape):
            return not _LIKELY_SEQUENCE.fullmatch(self._pending + character)
        return bool(_MOUSE_START.fullmatch(self._pending)) and character not in "0123456789;Mm"

    def _time_out(self) -> list[InputEvent]:
        """Return what silence settles. After a lone Escape, go on watching for a tail."""
        if self._pasted is not None:
            return self._end_paste()
        if self._is_only_escape and not self._escaped:
            self._escaped = True
            return [InputEvent("escape", ESC)] * len(self._pending)
        return self._give_up()

    def _give_up(self) -> list[InputEvent]:
        """Stop waiting for the rest of a sequence, and return the keys that it turns out to be."""
        events = [InputEvent(key, key) for key in self._held_keys]
        if (events or self._is_only_escape) and not self._escaped:
            events[:0] = [InputEvent("escape", ESC)] * self._pending.count(ESC)
        self._clear()
        return events

    def _clear(self) -> None:
        self._pending, self._escaped, self._paused = "", False, False

    def _take(self, character: str) -> list[InputEvent]:
        if character == CTRL_C:  # it must work whatever was left unfinished
            self._pasted = None
            self._clear()
        if self._pasted is not None:
            self._pasted.append(character)
            return self._end_paste() if self._pasted[-len(PASTE_END) :] == list(PASTE_END) else []
        sequence = self._pending + character
        if _UNFINISHED.fullmatch(sequence):
            self._pending = sequence
            return []
        too_late = self._escaped
        self._slow_link |= too_late
        self._clear()
        if sequence.endswith(PASTE_START):
            self._pasted = []
            return []
        if character == ESC:  # a held Escape, or a new sequence that cuts the last one short
            self._pending = ESC
            return [InputEvent("escape", ESC)] * 2 if sequence == ESC * 3 else []
        if too_late:
            return []
        if report := _MOUSE_REPORT.search(sequence):  # Escape may have been pressed just before it
            return [InputEvent("escape", ESC)] * report.start() + _mouse_events(report)
        if focus := FOCUS_REPORTS.get(sequence[-3:]):
            return [InputEvent("escape", ESC)] * (len(sequence) - 3) + [InputEvent(focus)]
        key = _name(sequence := _joined(sequence))
        return [InputEvent(key, sequence)] if key else []

    def _end_paste(self) -> list[InputEvent]:
        text, self._pasted = "".join(self._pasted or ()), None
        return [InputEvent("paste", _joined(text.removesuffix(PASTE_END)))]


def presses(sequence: str) -> list[KeyPress]:
    """Return prompt_toolkit's keys for a whole sequence."""
    found: list[KeyPress] = []
    Vt100Parser(found.append).feed_and_flush(sequence)
    return found


def _mouse_events(report: re.Match[str]) -> list[InputEvent]:
    """Return the event for a mouse report. A button other than the left has none."""
    if report[5]:  # a byte that is not text arrives as a surrogate, which ends in that byte
        button, column, row = (ord(byte) % 256 - 32 for byte in report[5])
    else:
        button, column, row = map(int, report.groups()[:3])
    name = MOUSE_BUTTONS.get(button & ~MOUSE_MODIFIERS)
    if report[4] == "m":
        name = "release" if name in ("press", "release") else None
    return [InputEvent(name, report[0], (column - 1, row - 1))] if name else []


def _name(sequence: str) -> str | None:
    """Return the name of a sequence's key, or None if it is no key."""
    keys = [press.key.value if isinstance(press.key, Keys) else press.key for press in presses(sequence)]
    match [NAMES.get(key, key) for key in keys]:
        case [Keys.Vt100MouseEvent]:  # in an encoding that we did not ask for
            return None
        case [key]:
            return key
        case ["escape", key]:
            return f"alt-{key}"
    return None


def _joined(text: str) -> str:
    """Return the text with each pair of surrogates as one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
