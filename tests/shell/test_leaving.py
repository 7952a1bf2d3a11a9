"""Every way out of the program keeps the game, and ends with the right status."""

import errno
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from moments import FIRST_DIVE, run
from real_terminal import AS_MODULE, PROGRAM, SIGHUP, Terminal, needs_sh, sends_signals

from deepblue import Game
from deepblue.core import files as data
from deepblue.core.errors import NoConsole
from deepblue.shell.play_lines import GameDialogue
from deepblue.terminal.console import Console


@pytest.fixture
def unsavable(tmp_path):
    """The arguments for a game whose save always fails."""
    (tmp_path / "f").touch()
    return "play", "Zoë", "Ben", "--seed", "1", "--open-hands", "--save", str(tmp_path / "f" / "x.txt")


def rescued_moves(home):
    (path,) = (home / "games").iterdir()
    return Game.load(path).view()["moves"]


def test_quitting_saves_in_the_default_folder_and_says_so_once(home, unsavable):
    status, out, _ = run(*unsavable, typed="rest\nquit\n")
    assert (status, rescued_moves(home), out.count("Saved in the default folder instead")) == (0, 1, 1)


def test_a_crash_names_the_rescued_game(home, unsavable, monkeypatch):
    monkeypatch.setattr(GameDialogue, "_hand", lambda *_: 1 / 0)
    status, _, error = run(*unsavable, typed="rest\nhand\n")
    assert (status, rescued_moves(home)) == (1, 1)
    assert f"Please send {home / 'games' / 'x.txt'}" in error


@sends_signals
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, SIGHUP])
def test_a_signal_in_line_mode_prints_a_game_that_can_be_saved_nowhere(home, unsavable, number):
    home.touch()
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [PROGRAM, *unsavable], env=os.environ | {"PYTHONIOENCODING": "ascii"}, **pipes
    ) as p:
        os.write(p.stdin.fileno(), b"rest\nhelp\n")
        next(line for line in p.stdout if b"quit leaves" in line)
        p.send_signal(number)
        view = Game.from_record(p.stdout.read().decode()).view()
        assert (p.wait(), view["moves"], view["players"][0]["name"]) == (128 + number, 1, "Zoë")


def test_a_game_left_for_another_is_still_printed(home, unsavable):
    home.touch()
    with Terminal(*unsavable) as terminal:
        terminal.sees("NOT SAVED").press("r enter escape t").sees("will be printed when you quit")
        terminal.press("n enter").child.kill(signal.SIGTERM)
        assert terminal.ends() == 143
        first, _ = terminal.output.decode().split("Here is the whole record:")[1:]
        assert " rest" in first


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_a_closed_terminal_saves_the_game_and_exits_129(home, unsavable, mode):
    with Terminal(*unsavable, *mode) as terminal:
        terminal.sees("NOT SAVED").child.ptyproc.fileobj.close()
        assert (terminal.child.wait(), rescued_moves(home)) == (129, 0)


def test_a_reader_that_stops_early_is_no_failure(tmp_path):
    (path := tmp_path / "game.txt").write_text(FIRST_DIVE)
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*AS_MODULE, "replay", path], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (0, b"")


@sends_signals
def test_ctrl_c_while_a_worker_starts_is_quiet():
    script = (
        "import multiprocessing, os, signal; from deepblue.app.main import main;"
        "multiprocessing.set_start_method('fork');"
        "os.register_at_fork(after_in_child=lambda: os.killpg(0, signal.SIGINT)); main()"
    )
    command = [sys.executable, "-c", script, "simulate", "--jobs", "2", "--games", "9999"]
    ended = subprocess.run(command, capture_output=True, text=True, start_new_session=True, check=False)
    assert ended.returncode == 130
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_strikes_in_a_finalizer_is_not_lost(number):
    script = (
        "import signal, weakref; from deepblue.app.main import main\n"
        "from deepblue.lab import processes as pool\n"
        f"def cores(): weakref.finalize(set(), signal.raise_signal, {number:d}); return 1\n"
        "pool.cores = cores; main()"
    )
    command = [sys.executable, "-c", script, "simulate", "--games", "9999"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.returncode == 128 + number
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize(("error", "status"), [(NoConsole(), 0), (OSError(errno.EBADF, "a bug"), 1)])
def test_only_a_missing_console_falls_back_on_line_mode(monkeypatch, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr(Console, "is_full_screen", True)
    monkeypatch.setattr("deepblue.shell.app.TerminalDriver", fail)
    assert run().status == status


def test_rewinding_an_unfinished_game_asks_a_person_but_not_a_script(tmp_path):
    (path := tmp_path / "game.txt").write_text(FIRST_DIVE)
    with Terminal("resume", path, "--at", 2) as terminal:
        assert terminal.sees("Give up its secrets?").send("n o enter").ends() == 1
    assert not (tmp_path / "game-2.txt").exists()
    assert run("resume", path, "--at", 2, typed="rest\n").status == 0
    assert Game.load(tmp_path / "game-2.txt").view()["moves"] == 3


@needs_sh
@pytest.mark.parametrize("name", ["a $HOME `b`.txt", "back\\slash.txt", "it's!.txt", "-x.txt", "~/x.txt"])
def test_the_printed_command_names_the_file_in_a_shell(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    word = data.command("resume", tmp_path / name).partition(" resume ")[2]
    assert subprocess.check_output(["sh", "-c", f"printf %s {word}"], text=True) == str(tmp_path / name)


@needs_sh
def test_the_printed_command_starts_the_program_as_it_was_started(tmp_path, monkeypatch):
    def program(started):
        monkeypatch.setattr(sys, "argv", [started])
        return shlex.split(data.command("resume", Path("x.txt")))[:-2]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(PROGRAM).parent))
    monkeypatch.delenv("UV", raising=False)
    assert program(PROGRAM) == ["deepblue"]
    assert program("/lib/deepblue/__main__.py") == [sys.executable, "-m", "deepblue"]
    monkeypatch.setenv("UV", "/bin/uv")
    assert program(PROGRAM) == [PROGRAM]
    monkeypatch.setattr(data, "WINDOWS", True)
    monkeypatch.setattr(sys, "argv", ["/My Games/deepblue.exe"])
    assert (
        data.command("resume", Path("/it's $5.txt")) == "& \"/My Games/deepblue.exe\" resume '/it''s $5.txt'"
    )
