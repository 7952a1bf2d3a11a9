"""What Windows does differently, acted out so that every platform tests it."""

import ctypes
import errno
import io
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from moments import FIRST_DIVE
from prompt_toolkit.data_structures import Size
from real_terminal import AS_MODULE

from deepblue.app.main import main
from deepblue.terminal.console import Console, naming_broken_pipes
from deepblue.terminal.devices import for_full_screen


class Device(io.BytesIO):
    """The console, or NUL."""

    def isatty(self):
        return True


class ClosingPipe(io.BytesIO):
    """A pipe whose reader leaves when some words come."""

    def __init__(self, last_words):
        self.last_words = last_words

    def write(self, data):
        if self.last_words in self.getvalue() + data and data:
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(data)


@pytest.fixture(autouse=True)
def kernel32(monkeypatch):
    monkeypatch.setattr("deepblue.terminal.console.WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(ctypes, "windll", windll := Mock(), raising=False)
    windll.kernel32.GetStdHandle = {-10: "stdin", -11: "stdout", -12: "stderr"}.get
    return windll.kernel32


def connect(monkeypatch, *buffers):
    for name, buffer in zip(("stdin", "stdout", "stderr"), buffers, strict=True):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(buffer, "cp1252", write_through=True))


def status_of(monkeypatch, command, typed, out):
    """Run a command on pipes in a Western code page, and check that it complains of nothing."""
    connect(monkeypatch, io.BytesIO(typed.encode()), out, errors := io.BytesIO())
    monkeypatch.setattr(sys, "argv", ["deepblue", *command.split()])
    with pytest.raises(SystemExit) as ended:
        main()
    assert errors.getvalue() == b""
    return ended.value.code or 0


@pytest.mark.parametrize(
    ("command", "last_words"),
    [
        ("rules", b""),
        ("rules --markdown", b""),
        ("--help", b""),
        ("play --help", b""),
        ("play Ada Ben", b""),
        ("play Ada Ben", b"quit leaves"),
    ],
)
def test_a_closed_pipe_is_no_failure(monkeypatch, home, command, last_words):
    assert status_of(monkeypatch, command, "help\n", ClosingPipe(last_words)) == 0
    assert not (home / "crash.log").exists()


def test_a_bad_file_name_is_not_taken_for_a_closed_pipe():
    with pytest.raises(OSError, match=r"what\?\.txt"), naming_broken_pipes():
        raise OSError(errno.EINVAL, "Invalid argument", "what?.txt")


def test_pipes_carry_any_name_and_a_script_may_start_with_a_byte_order_mark(monkeypatch):
    assert status_of(monkeypatch, "play 李明 Łukasz --seed 1", "\ufeffrest\n", out := io.BytesIO()) == 0
    assert "李明 is P1 and Łukasz is P2" in out.getvalue().decode()
    assert "1. 李明" in out.getvalue().decode()


@pytest.mark.parametrize("null", ["stdin", "stdout", "stderr", None])
def test_nul_is_no_terminal(monkeypatch, kernel32, null):
    kernel32.GetConsoleMode = lambda handle, _mode: handle != null
    connect(monkeypatch, Device(), Device(), Device())
    assert Console().is_interactive == (null not in ("stdin", "stdout"))
    assert sys.stderr.isatty() == (null != "stderr")


def test_a_replay_between_null_devices_waits_for_no_key(tmp_path):
    (path := tmp_path / "game.txt").write_text(FIRST_DIVE)
    null = subprocess.DEVNULL
    assert subprocess.call([*AS_MODULE, "replay", path], stdin=null, stdout=null, timeout=60) == 0


def test_an_old_console_gives_its_last_column_and_does_not_wrap_there(kernel32):
    output = for_full_screen(SimpleNamespace(hconsole="shell's", get_size=lambda: Size(24, 79)))
    assert output.get_size() == Size(24, 80)
    output.hconsole = "full screen's"
    output.disable_autowrap()
    kernel32.SetConsoleMode.assert_called_once_with("full screen's", 1)
    output.enable_autowrap()
    kernel32.SetConsoleMode.assert_called_with("full screen's", 3)
