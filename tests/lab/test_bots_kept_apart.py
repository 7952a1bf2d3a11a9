"""A tester's bot cannot hurt the run, or another seat."""

import json
import signal
import subprocess
import sys

import pytest
from laptop import sit_down
from moments import after, draws, run
from real_terminal import LEAVE_SCREEN, SIGKILL, Terminal, forks, sends_signals

from deepblue import Game
from deepblue.core.bots import bot_rng
from deepblue.lab import processes as pool
from deepblue.shell.table import StillThinking

QUICK = ("--json", "--game=deep-sea-diving")
HANG = "while True: pass"


def bot(folder, body="pass", top="", **beside):
    for name, text in beside.items():
        (folder / f"{name}.py").write_text(text)
    source = f"{top}\ndef choose(view, legal, rng):\n    {body}\n    return rng.choice(legal)\n"
    (folder / "mine.py").write_text(source)
    return f"--bot={folder / 'mine.py'}"


def simulate(*arguments):
    return json.loads(run("simulate", *QUICK, *arguments).out) | {"seconds": 0}


@pytest.mark.parametrize(
    ("top", "notes"),
    [
        ("notes = {}", "notes"),
        ("import beside", "beside.notes"),
        ("", "__import__('beside').notes"),
        ("import importlib", "importlib.import_module('kit.inner').notes"),
        ("import sys; sys.path.insert(0, __file__[:-7] + 'kit'); import inner", "inner.notes"),
        ("", "view['components']"),
    ],
)
def test_each_seat_has_its_own_notes_for_each_game(tmp_path, top, notes):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "inner.py").write_text("notes = {}")
    body = (
        f"n = {notes}; assert n.setdefault('seat', view['seat']) == view['seat'];"
        "assert n.get('last', -1) <= view['moves']; n['last'] = view['moves'];"
        f"assert {notes} is n"
    )
    report = simulate("--games=2", "--jobs=1", *[bot(tmp_path, body, top, beside="notes = {}")] * 2)
    assert (report["games"], report["failures"]) == (2, [])


def test_results_do_not_depend_on_the_jobs(tmp_path):
    body = "return legal[(next(calls) + random.randrange(9)) % len(legal)]"
    mine = bot(tmp_path, body, "import itertools, random; calls = itertools.count()")
    one, two = (simulate("--games=4", f"--jobs={jobs}", mine, "--bot=random") for jobs in (1, 2))
    assert one == two
    assert one["games"] == 4


def test_a_bot_can_pickle_its_classes_and_change_its_folder(tmp_path, monkeypatch):
    body = "assert [type(pickle.loads(pickle.dumps(c()))) for c in (A, beside.B)] == [A, beside.B]"
    bot(tmp_path, body, "import os, pickle, beside\nclass A: pass\nos.chdir('..')", beside="class B: pass")
    monkeypatch.chdir(tmp_path)
    assert simulate("--games=2", "--jobs=1", *["--bot=mine.py"] * 2)["games"] == 2


@pytest.mark.parametrize("method", [pytest.param("fork", marks=forks), "spawn"])
def test_a_file_beside_a_bot_shadows_nothing_but_for_the_bot(tmp_path, method):
    traps = dict.fromkeys(("colorsys", "random", "signal", "fractions"), "raise SystemExit('shadowed')")
    top = "import os, sched, statistics; os.write(1, b'native output')"
    mine = bot(tmp_path, "assert sched.MINE", top, sched="MINE = True", **traps)
    script = (
        f"import multiprocessing as m; m.set_start_method({method!r});"
        "from deepblue.app.main import main; main()"
    )
    command = [sys.executable, "-P", "-c", script, "simulate", "--games=2", "--jobs=2", QUICK[1], mine, mine]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stderr
    assert "Games: 2" in ended.stdout
    assert "native output" not in ended.stdout


@pytest.mark.parametrize(
    ("jobs", "death", "reason"),
    [
        (1, "os._exit(3)", "exit status 3"),
        pytest.param(2, "os.kill(os.getpid(), 9)", "signal 9", marks=sends_signals),
        (1, "raise SystemExit(143)", "SystemExit: 143"),
        (1, "raise KeyboardInterrupt", "KeyboardInterrupt"),
    ],
)
def test_a_death_costs_only_its_game(tmp_path, jobs, death, reason):
    mine = bot(tmp_path, f"if rng.getstate() == {bot_rng(3, 0).getstate()}: {death}", "import os")
    report = simulate("--games=6", f"--jobs={jobs}", mine, "--bot=random")
    [failure] = report["failures"]
    assert (report["games"], report["failed"], failure["seed"]) == (5, 1, 3)
    assert reason in failure["reason"]
    assert not Game.load(failure["record"]).over


@pytest.mark.parametrize("command", [("simulate", "--bot=random"), ("play", "Ada")])
def test_a_death_while_loading_gets_one_line(tmp_path, monkeypatch, command):
    monkeypatch.setattr("deepblue.lab.live_bots.LINE_WAIT", 60)  # or a slow start gets a line too
    status, _, error = run(*command, bot(tmp_path, top="import os; os._exit(3)"))
    assert (status, error.count("\n")) == (1, 1)
    assert "It failed to load. Its process died, with exit status 3." in error


def test_a_slow_game_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "SLOW_SECONDS", 0)
    monkeypatch.setattr(pool, "POLL_SECONDS", 0.01)
    mine = bot(tmp_path, top="import time; time.sleep(0.1)")
    error = run("simulate", *QUICK, "--games=1", "--seed=7", mine, "--bot=random").err
    assert error.count(f"Seed 7: {tmp_path / 'mine.py'} is still thinking.") == 1


@sends_signals
def test_sigterm_ends_a_hung_simulation_with_its_results(tmp_path):
    mine = bot(tmp_path, f"print('asked')\n    {HANG}")
    command = [sys.executable, "-m", "deepblue", "simulate", "--json", "--jobs=1", mine, mine]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        assert "asked\n" in child.stderr
        child.terminate()
        assert json.loads(child.communicate()[0])["games"] == 0  # which waits for the worker too
    assert child.returncode == 143


@pytest.mark.parametrize("edit", ["write_text('1 / 0')", "unlink(missing_ok=True)"])
def test_a_run_plays_the_files_as_they_were_when_it_began(tmp_path, edit):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "late.py").touch()
    body = (
        f"for file in Path(__file__).parent.rglob('*.py'): file.{edit}\n"
        "    import lazy, kit.late\n"
        f"    if rng.getstate() == {bot_rng(1, 0).getstate()}: os._exit(1)"
    )
    mine = bot(tmp_path, body, "import os, early; from pathlib import Path", early="", lazy="")
    report = simulate("--games=3", "--jobs=1", mine, "--bot=random")
    assert (report["games"], [failure["seed"] for failure in report["failures"]]) == (2, [1])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no POSIX process group to kill")
@pytest.mark.parametrize(
    ("command", "body", "ending"),
    [
        ("simulate --games=2 --jobs=1 --bot=random", "pass", None),
        ("simulate --games=2 --bot=random", "os._exit(1)", None),
        ("simulate --bot=random", HANG, signal.SIGINT),
        ("simulate --bot=random", HANG, SIGKILL),
        ("play Ada", "pass", None),
    ],
)
def test_no_process_of_a_bot_outlives_the_run(tmp_path, command, body, ending):
    top = (
        "import concurrent.futures, os, subprocess, sys\n"
        "pool = concurrent.futures.ProcessPoolExecutor(1); pool.submit(int).result()\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(100)'])"
    )
    mine = bot(tmp_path, f"print('asked')\n    {body}", top)
    words = [sys.executable, "-m", "deepblue", *command.split(), QUICK[1], mine]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=-1, stderr=-1, text=True) as child:
        if ending:
            assert "asked\n" in child.stderr
            child.send_signal(ending)
        error = child.communicate(timeout=60)[1]  # which waits for every holder of the pipes
    assert "Traceback" not in error
    assert "Warning" not in error


def seated(tmp_path, body, moves="P1 rest"):
    """Return a saved game, and the arguments that resume it with a bot for P2."""
    (save := tmp_path / "game.txt").write_text(after(moves).record())
    return save, ("resume", save, bot(tmp_path, body, "import os, time").replace("=", "=P2=", 1))


@pytest.mark.parametrize(("number", "flags"), [(None, ()), (signal.SIGTERM, ()), (None, ("--plain",))])
def test_a_hung_bot_is_named_and_can_be_left(tmp_path, number, flags):
    save, arguments = seated(tmp_path, HANG)
    with Terminal(*arguments, *flags, size=(200, 24)) as terminal:
        terminal.sees("is thinking")
        terminal.child.kill(number) if number else terminal.send("\x03")
        assert terminal.ends() == 128 + (number or signal.SIGINT)
        assert "Saved." in terminal.text
    assert Game.load(save).to_move == "P2"


def test_a_slow_bot_moves_in_the_end_and_its_death_restores_the_terminal(tmp_path):
    body = "time.sleep(0.5); return 'rest' if view['moves'] == 1 else os._exit(3)"
    save, arguments = seated(tmp_path, body)
    with Terminal(*arguments) as terminal:
        terminal.sees("Eel (bot) is thinking").sees(", press ").press("1 r enter")
        assert terminal.ends() == 1
        assert b"exit status 3" in terminal.output.rpartition(LEAVE_SCREEN)[2]
    assert Game.load(save).view()["moves"] == 3


def test_a_dive_waits_for_a_bot_that_is_slow_out_of_turn(tmp_path):
    dive = "boats: P1 A D; boats: P2 A D; hand: P1 purser; hand: P2 reporter; P1 dive A"
    laptop, answers = sit_down(tmp_path, dive, draws("gold red gold gold")), []

    def slow(view, seat, legal, rng):
        if not answers:
            raise StillThinking(seat)
        return legal[0]

    laptop.app.table.seating.change(1, lambda history: slow)
    laptop.press("space")
    assert "Ben is thinking" in laptop.wait().text
    assert laptop.moves[-1].startswith("P1 draw")
    assert laptop.moves == laptop.press("space").moves
    answers.append("ready")
    assert "thinking" not in laptop.wait().text
    assert laptop.moves[-1].startswith("P2 score")
