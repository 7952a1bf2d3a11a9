"""A game that a bot fails is its loss, and can be repeated."""

import json
import os
import shlex
from pathlib import Path

import pytest
from moments import run

from deepblue import Game

SHORT = ("--components=pearl-bay", "--change=rules.standard.cities=1")
FAILURES = ["1 / 0", "return 'fly'", "os._exit(1)"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bot(failure, name="mine.py", when="view['moves'] > 3"):
    body = f"    if {when}:\n        {failure}\n    return rng.choice(legal)\n"
    Path(name).write_text(f"import os, time\ndef choose(view, legal, rng):\n{body}")
    return name


def report(*arguments):
    status, out, _ = run(*arguments, "--json")
    assert status == 1
    return json.loads(out)


@pytest.mark.parametrize("failure", [*FAILURES, "time.sleep(600)"])
def test_the_seat_that_fails_loses(failure):
    bots = ("--bot", bot("pass", "sound.py"), "--bot", bot(failure))
    seconds = 10 if os.name == "nt" else 2  # loading counts too, and Windows starts a new Python for it
    found = report("simulate", "--games=2", "--jobs=2", f"--timeout={seconds}", *SHORT, *bots)
    assert [seat["share_won"] for seat in found["seats"]] == [1, 0]
    assert [each["seat"] for each in found["failures"]] == ["P2", "P2"]
    assert Game.load(found["failures"][0]["record"]).view()["moves"] > 3


@pytest.mark.parametrize("failure", FAILURES)
def test_either_side_or_a_rival_may_fail_in_a_comparison(failure):
    def shares(*arguments):
        found = report("compare", *arguments, "--games=4", *SHORT)
        assert (found["games"], found["failed"]) == (0, 4)
        return found["figures"][0]["old"], found["figures"][0]["new"]

    mine = bot(failure)
    assert shares("random", mine, "--bot=random") == (0.5, 0)
    assert shares(mine, "random", "--bot=random") == (0, 0.5)
    assert shares("random", "casual", "--bot", mine) == (1, 1)


def test_a_team_loses_together():
    found = report(
        "simulate", "--games=2", "--components=lantern-reef", "--bot=casual", "--bot", bot("1 / 0")
    )
    assert [seat["wins"] for seat in found["seats"]] == [0, 0]


@pytest.mark.skipif(os.name != "posix", reason="reads a POSIX command")
@pytest.mark.parametrize("command", [("simulate", "--components"), ("compare",)])
def test_the_printed_command_repeats_the_failure(command):
    Path("my set.toml").write_text(run("components", "pearl-bay").out, encoding="utf-8")
    mine = bot("1 / 0", "Ada's bot.py", when="rng.random() < 0.2")
    options = ("--change=crew.cook={cash=3, copies=9}", "--rules=boxed", "--scenario=random", "--seed=8")
    found = report(*command, "my set.toml", *options, "--games=2", "--bot", mine, "--bot=random")
    for failure in found["failures"]:
        [again] = report(*shlex.split(failure["command"])[1:])["failures"]
        assert Path(again["record"]).read_bytes() == Path(failure["record"]).read_bytes()


def test_resuming_keeps_the_record_of_a_failure():
    error = run("simulate", "--games=1", "--records=.", *SHORT, "--bot", bot("1 / 0"), "--bot=random").err
    assert "To repeat it: deepblue simulate --games=1 --seed=0" in error
    before = Path("seed-0.txt").read_bytes()
    run("resume", "seed-0.txt", "--bot=P1=casual")
    assert Path("seed-0.txt").read_bytes() == before
    assert Game.load("seed-0-2.txt").over
    assert run("check", "seed-0.txt").status == 0
