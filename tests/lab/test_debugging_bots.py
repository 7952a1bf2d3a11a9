"""Asking a bot about a recorded position, and what a breakpoint does there and elsewhere."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from moments import draws, random_game, record, run

from deepblue import Game


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
    Path("game.txt").write_text(record("P1 hire medic"), encoding="utf-8")


def bot(body):
    Path("mine.py").write_text(f"def choose(view, legal, rng):\n    {body}\n    return rng.choice(legal)\n")
    return "mine.py"


def program(*arguments, typed=""):
    command = [sys.executable, "-m", "deepblue", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize("level", ["random", "casual"])
def test_a_built_in_bot_gives_the_move_that_it_would_play(level):
    assert run("advise", "game.txt", "--bot", level).out == Game.load("game.txt").suggest(level=level) + "\n"


def test_a_testers_bot_is_asked_about_the_chosen_position_and_prints_aside():
    spec = bot("print('thinking'); return 'hire medic'")
    status, out, error = run("advise", "game.txt", "--at", 0, "--bot", spec, "--json")
    assert (status, error) == (0, "thinking\n")
    assert json.loads(out)[0]["move"].startswith("P1 hire medic with ")


def test_a_follower_may_decline():
    Path("game.txt").write_text(record("boats: P1 A D; boats: P2 A D; P1 dive A", draws("silver silver")))
    assert "P2 declines" in run("advise", "game.txt", "--as", "P2", "--bot", bot("return None")).out


def test_a_bot_with_no_move_is_not_asked():
    assert "has no move here" in run("advise", "game.txt", "--as", "P1", "--bot", bot("1 / 0")).out
    Path("game.txt").write_text(random_game(1).record(), encoding="utf-8")
    assert "The game is over" in run("advise", "game.txt", "--bot", "mine.py").out


@pytest.mark.parametrize(
    ("spec", "reason"), [("casul", "casual"), ("no.py", "no such file"), ("mine.py", "not one of its legal")]
)
def test_a_bad_bot_gets_one_line(spec, reason):
    bot("return 'fly'")
    status, _, error = run("advise", "game.txt", "--bot", spec)
    assert status and reason in error and error.count("\n") == 1


def test_a_breakpoint_opens_the_debugger_which_can_go_on_or_quit():
    arguments = ("advise", "game.txt", "--bot", bot("breakpoint()"))
    ended = program(*arguments, typed="p view['seat']\ncontinue\n")
    assert (ended.returncode, ended.stdout[:3], "'P2'" in ended.stderr) == (0, "P2 ", True)
    ended = program(*arguments, typed="quit\n")
    assert (ended.returncode, "Traceback" in ended.stderr) == (130, False)


@pytest.mark.parametrize(
    ("line", "stop"),
    [
        ("simulate --games=1 --bot=casual --bot", "breakpoint()"),
        ("simulate --games=1 --bot=casual --bot", "import pdb; pdb.set_trace()"),
        ("compare --games=2 casual", "breakpoint()"),
        ("play Ada --seed=1 --bot", "breakpoint()"),
    ],
)
def test_a_breakpoint_elsewhere_says_to_use_advise(line, stop):
    ended = program(*line.split(), bot(stop), typed="hire 1\nrefresh\nsail 1>A\nanchor center\n")
    said = " ".join((ended.stdout + ended.stderr).split())
    assert "mine.py reached a breakpoint" in said
    assert "advise RECORD --as P" in said
    assert "Traceback" not in said


def test_breakpoints_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("PYTHONBREAKPOINT", "0")
    assert program("simulate", "--games=1", "--bot=casual", "--bot", bot("breakpoint()")).returncode == 0
