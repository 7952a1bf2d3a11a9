"""From a terminal's characters to keys, against a clock that the test moves."""

from types import SimpleNamespace

import pytest
from prompt_toolkit.data_structures import Size

from deepblue.terminal.decoder import Decoder
from deepblue.terminal.devices import at_full_width
from deepblue.terminal.driver import RepeatGuard

SEQUENCES = {
    "\x1b[D": "left",
    "\x1bOA": "up",
    "\x1b[1;5C": "c-right",
    "\x1b[1;3D": "alt-left",
    "\x1b\x1b[D": "alt-left",
    "\x1b[3~": "delete",
    "\x1b[[A": "f1",
    "\x1b[<0;12;7M": "press",
    "\x1b[200~q\rq\x1b[201~": "paste",
    "\x1b[113;9u": None,
    "\x1b[I": "focus-in",
}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def keys(*script, slow_link=False):
    """Text arrives, and numbers are pauses in seconds."""
    decoder, events = Decoder(clock := Clock(), slow_link), []
    for part in (*script, 5):
        clock.now += 0 if isinstance(part, str) else part
        events += decoder.feed(part if isinstance(part, str) else "")
    return [event.key for event in events]


@pytest.mark.parametrize(("sequence", "key"), SEQUENCES.items())
def test_a_sequence_is_one_key_or_none_wherever_it_is_split(sequence, key):
    whole = [key, "x"] if key else ["x"]
    assert keys(sequence + "x") == whole
    assert keys(*(part for letter in sequence for part in (letter, 0.1)), "x", slow_link=True) == whole
    for cut in range(1, len(sequence)):
        for pause in (0.1, 0.8):
            assert set(keys(sequence[:cut], pause, sequence[cut:])) <= {key, "escape", "left"}


@pytest.mark.parametrize("sequence", ["\x1b[D", "\x1bOA", "\x1b[1;5C", "\x1b[<0;12;7M"])
def test_even_the_first_sequence_may_come_in_pieces(sequence):
    assert keys(sequence[0], 0.12, sequence[1:]) == [SEQUENCES[sequence]]
    assert keys(*(part for letter in sequence for part in (letter, 0.1))) == [SEQUENCES[sequence]]


def test_one_late_tail_makes_escape_wait_longer():
    assert keys("\x1b", 0.25, "[D", 2, "\x1b", 0.25, "[D") == ["escape", "left"]


@pytest.mark.parametrize("pause", [0.1, 0.5, 2])
@pytest.mark.parametrize("typed", ["[", "O", "]", "P", "[[", "[[[", "[]", "[q", "Ol"])
def test_no_key_after_escape_is_lost(pause, typed):
    assert keys("\x1b", pause, typed) == ["escape", *typed]
    assert keys("\x1b", pause, typed, 0.3, "1") == ["escape", *typed, "1"]
    assert keys("\x1b", pause, "\x1b[D") == ["escape", "left"]


@pytest.mark.parametrize("report", ["\x1b[<65;40;12M", "\x1b[Ma(8"])
def test_a_busy_program_takes_no_mouse_report_for_keys(report):
    for cut in range(1, len(report)):
        decoder = Decoder(clock := Clock())
        events = decoder.feed(report + report[:cut])
        clock.now += 60
        assert [event.key for event in events + decoder.feed(report[cut:])] == ["wheel-down"] * 2


def test_a_chord_is_never_escape_and_escape_is_never_a_chord():
    assert keys("\x1bq\x1b\x7f\x1bb\x1b\r") == ["alt-q", "alt-backspace", "alt-b", "alt-enter"]
    assert keys("\x1b", 0.1, "q", "\x1b", 2, "[") == ["escape", "q", "escape", "["]
    assert keys(*["\x1b", 0.03] * 5) == keys(*["\x1b", 0.2] * 5) == ["escape"] * 5


@pytest.mark.parametrize("unfinished", ["\x1b[200~abc", "\x1b[1;", "\x1b]0;", "\x1b[<0;1", "\ud83d"])
def test_nothing_unfinished_swallows_ctrl_c_or_later_keys(unfinished):
    assert keys(unfinished, "\x03") == ["c-c"]
    assert keys(unfinished, 2, "q")[-1] == "q"


def test_windows_sends_an_emoji_in_halves_and_a_width_one_short():
    assert keys("\ud83d", 0.01, "\udc19") == ["🐙"]
    windows = SimpleNamespace(vt100_output=None, get_size=lambda: Size(24, 79))
    assert at_full_width(windows).get_size() == Size(24, 80)


def moves(*pauses, key="space"):
    """How many moves a key makes if it comes once, and again after each pause."""
    guard, made = RepeatGuard(clock := Clock()), 0
    for pause in (0, *pauses, None):
        clock.now += 5 if pause is None else pause
        made += guard.release() == key
        if pause is not None and guard.admit(key):
            made += 1
            guard.watch(key)
    return made


@pytest.mark.parametrize("first", [0.25, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("later", [0.03, 0.09, 0.2])
@pytest.mark.parametrize("key", ["space", "enter", "u"])
def test_a_held_key_makes_one_move(first, later, key):
    assert moves(first, *[later] * 20, key=key) == 1


def test_real_presses_all_count():
    assert moves(0.4, 0.6, 1.0, 2.0) == 5
    assert moves(0.5, 0.03, 0.03, 0.6) == 2
