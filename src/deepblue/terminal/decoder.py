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

ESCAPE_WAIT = 0.05  # seconds of silence that make Escape a key of its own
SLOW_ESCAPE_WAIT = 0.3  # the same, on a link that may split a sequence
TAIL_WAIT = 1.0  # seconds of silence that end a sequence or a paste which was cut off
ESC, CTRL_C, PASTE_START, PASTE_END = "\x1b", "\x03", "\x1b[200~", "\x1b[201~"
NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
MOUSE_BUTTONS = {0: "click", 64: "wheel-up", 65: "wheel-down"} | dict.fromkeys(range(32, 36), "hover")
MOUSE_MODIFIERS = 4 | 8 | 16  # the bits for Shift, Alt and Ctrl

_MOUSE_REPORT = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")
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
    point: tuple[int, int] | None = None  # the column and row of "click", "hover", "wheel-up" or "wheel-down"


class Decoder:
    """Turns a terminal's characters into events, holding back a sequence until it is whole or too late."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, slow_link: bool = False) -> None:
        self._clock, self._slow_link = clock, slow_link
        self._last_input = 0.0
        self._pending = ""
        self._pasted: list[str] | None = None
        self._escaped = False  # the pending Escape has been given out, so its late tail can only be dropped

    @property
    def wait(self) -> float | None:
        """Seconds until silence would settle something, which `feed("")` then returns."""
        if self._pasted is None and not self._pending:
            return None
        limit = TAIL_WAIT
        if self._is_only_escape and not self._escaped:
            limit = SLOW_ESCAPE_WAIT if self._slow_link else ESCAPE_WAIT
        return self._last_input + limit - self._clock()

    @property
    def _is_only_escape(self) -> bool:
        return self._pending in (ESC, ESC + ESC)

    def feed(self, text: str) -> list[InputEvent]:
        """Take the characters that have arrived, and return the events that are now complete."""
        events = []
        while (wait := self.wait) is not None and wait <= 0:
            events += self._give_up()
        for character in text:
            events += self._take(character)
        if text:
            self._last_input = self._clock()
        return events

    def _give_up(self) -> list[InputEvent]:
        """Stop waiting for the rest of a sequence or paste, and return what it amounts to."""
        if self._pasted is not None:
            return self._end_paste()
        if self._is_only_escape and not self._escaped:
            self._escaped = True
            return [InputEvent("escape", ESC)] * len(self._pending)
        self._pending, self._escaped = "", False
        return []

    def _take(self, character: str) -> list[InputEvent]:
        if character == CTRL_C:  # it must work whatever was left unfinished
            self._pending, self._pasted, self._escaped = "", None, False
        if self._pasted is not None:
            self._pasted.append(character)
            return self._end_paste() if self._pasted[-len(PASTE_END) :] == list(PASTE_END) else []
        if self._escaped and self._is_only_escape and character not in "[O":
            self._pending, self._escaped = "", False
        sequence = self._pending + character
        if _UNFINISHED.fullmatch(sequence):
            self._pending = sequence
            return []
        too_late, self._pending, self._escaped = self._escaped, "", False
        self._slow_link |= too_late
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
    """Return the event for a mouse report. A release, or a button other than the left, has none."""
    button, column, row = map(int, report.groups()[:3])
    name = MOUSE_BUTTONS.get(button & ~MOUSE_MODIFIERS)
    return [InputEvent(name, report[0], (column - 1, row - 1))] if name and report[4] == "M" else []


def _name(sequence: str) -> str | None:
    """Return the name of a sequence's key, or None if it is no key."""
    keys = [press.key.value if isinstance(press.key, Keys) else press.key for press in presses(sequence)]
    match [NAMES.get(key, key) for key in keys]:
        case [key]:
            return key
        case ["escape", key]:
            return f"alt-{key}"
    return None


def _joined(text: str) -> str:
    """Return the text with each pair of surrogates as one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
