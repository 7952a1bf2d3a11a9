"""A tester's own bot: what it sees, and playing against it."""

import json
import pickle
import re
from pathlib import Path

from moments import after, history_of, random_game, run

from deepblue import Game
from deepblue.lab.custom_bots import BotView

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def bot(folder, body, imports=""):
    folder.mkdir(exist_ok=True)
    (folder / "Mine.py").write_text(f"{imports}\ndef choose(view, legal, rng):\n    {body}\n")
    return f"{folder / 'Mine.py'}:choose"


def view_of(game, seat=0):
    return BotView(history_of(game), seat, game.components)


def test_the_manuals_search_bot_beats_casual(tmp_path):
    (path := tmp_path / "search.py").write_text(
        re.search(r"(?s)`search.py`.*?```python\n(.*?)```", MANUAL)[1]
    )
    arguments = ("--games=3", "--jobs=1", "--change=rules.standard.cities=1", "--bot", path, "--bot=casual")
    search, casual = json.loads(run("simulate", "--json", *arguments).out)["seats"]
    assert search["wins"] > casual["wins"]


def test_the_view_has_what_a_person_sees_or_remembers():
    game = after("P1 sail 1>A with skipper; P1 anchor gold; P2 hire medic", "chest: P2 30")
    view = view_of(game)
    ben = view["players"][1]
    assert (ben["hand"], ben["vp"], ben["public_vp"]) == (None, None, 30)
    assert ben["known_hand"] == game.view()["players"][1]["hand"]
    assert sorted([*view["sites"]["A"]["free_spots"], "gold"]) == sorted(view["sites"]["A"]["spots"])
    assert (view["seat"], len(view["prices"])) == ("P1", 4)
    assert json.loads(json.dumps(view)) == pickle.loads(pickle.dumps(view)) == view


def test_neither_the_view_nor_its_samples_hold_a_secret():
    one, other = (
        view_of(after(f"hand: P2 {hand}", seed=seed))
        for seed, hand in enumerate(("skipper curator", "purser veteran"))
    )
    assert one == other
    assert one.sample(1).record() == other.sample(1).record()


def test_the_cooperative_view_has_the_cards_that_are_face_up():
    game = Game.from_record(
        "deepblue record 1\ngame: deep-sea-diving\nseed: 1\nplayer: Ada\nplayer: Ben\nface-up: 3 octopus"
    )
    assert (view_of(game)["face_up"], view_of(game)["safe"]) == (dict.fromkeys("123", "octopus"), [])
    assert "3" not in view_of(game)["face_down"]


def test_two_bots_each_import_the_file_beside_them(tmp_path):
    bots = []
    for seat in ("P1", "P2"):
        body = "assert view['seat'] == beside.SEAT; return rng.choice(legal)"
        bots += ["--bot", bot(tmp_path / seat, body, "import beside")]
        (tmp_path / seat / "beside.py").write_text(f"SEAT = {seat!r}")
    assert run("simulate", "--games=1", "--jobs=1", "--game=deep-sea-diving", *bots).status == 0


def test_a_crash_shows_one_traceback(tmp_path):
    arguments = ("simulate", "--games=2", "--jobs=1", *("--bot", bot(tmp_path, "return 1 / 0")) * 2)
    error = run(*arguments).err
    assert error.count('Mine.py", line 3, in choose') == 1


def test_a_bot_that_fails_to_load_shows_where(tmp_path):
    status, _, error = run("play", "Ada", "--bot", bot(tmp_path, "pass", "import no_such_module"))
    assert status == 1
    assert 'Mine.py", line 1' in error


def test_a_live_crash_loses_nothing_and_anyone_can_take_the_seat(tmp_path):
    (save := tmp_path / "game.txt").write_text(random_game(1, moves=0).record())
    broken = bot(tmp_path / "broken", "return 'rest' if view['moves'] < 3 else 1 / 0")
    report = run("resume", save, f"--bot=P2={broken}", typed="rest\n" * 5).status
    assert "ZeroDivisionError" in report
    assert "--bot P2=person" in report
    assert (game := Game.load(save)).to_move == "P2"
    assert "@seat P2 bot guest" in game.record()
    assert "Mine.py" not in game.record()
    assert "A person has P2's seat" in run("resume", save).err
    assert run("resume", save, "--bot=P2=casual").status == 0
    assert Game.load(save).view()["moves"] > game.view()["moves"]


def test_a_new_game_seats_the_bot(tmp_path):
    mine = bot(tmp_path, "return 'rest'")
    assert run("play", "Ada", "--bot", mine, "--save", tmp_path / "game.txt", typed="rest\n").status == 0
    assert "P2 rest" in Game.load(tmp_path / "game.txt").record()
