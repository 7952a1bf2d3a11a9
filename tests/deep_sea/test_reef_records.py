import json
from pathlib import Path

import pytest
from moments import run
from reef import BORROW, COINS, STORED, after, air_of, record, start

from deepblue import Game

AIR = "air: P1 1 1 1 1 1 1 1 1 1 4 4 4 4 4 4"


def test_the_header_names_the_game_the_variant_and_each_seats_air():
    game = start(variant=BORROW)
    dealt = [f"air: {seat} {' '.join(map(str, air_of(game, seat)))}" for seat in ("P1", "P2")]
    assert {"game: deep-sea-diving", f"variant: {BORROW}", *dealt} <= set(game.record().splitlines())
    assert "air:" not in game.record(luck=False)


def test_written_air_is_dealt_as_written_and_the_others_get_what_is_left():
    game = after(AIR)
    assert air_of(game, "P1") == [1] * 9 + [4] * 6
    assert (len(air_of(game, "P2")), air_of(game, "P2").count(4)) == (15, 0)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("air: P1 1 2 3", "15 air tokens, not 3"),
        (f"{AIR}; {AIR.replace('P1', 'P2')}", "too few air"),
        (AIR.replace("4", "5"), "air5"),
        (f"{AIR}; holds: P1 line", "both"),
        ("air: P3 1", "no seat"),
        ("holds: P1 speargun speargun speargun", "too few speargun"),
        ("at: P1 2", "face-up:"),
        ("at: P1", "SEAT SPACE"),
        ("face-up: 4 net", "no face-down card"),
        ("face-up: 1 net; face-up: 5 net", "net"),
        ("variant: easy", "easy"),
        ("scenario: slack-tide", "scenario"),
        ("P1 at ship with air4; P2 at ship with belt; P1 swim 4 to 4; result: home 0", "lost"),
        ("P1 at 4 with line; P1 line -> air1", "incomplete"),
    ],
)
def test_a_bad_record_is_refused_in_one_line(tmp_path, lines, reason):
    (path := tmp_path / "game.txt").write_text(record(lines))
    status, _, error = run("replay", path, "--record")
    assert (status, error.count("\n")) == (1, 1)
    assert reason in error


def test_replay_prints_the_position_as_json(tmp_path):
    position = "P1 at ship with line air4 air1; P2 at 37 with vest air2; P1 swim 4 to 4"
    (path := tmp_path / "game.txt").write_text(record(COINS, position))
    assert json.loads(run("replay", path, "--json").out) == {
        "file": str(path),
        "moves": 1,
        "over": False,
        "result": None,
        "score": 0,
        "players": [
            {"name": "Ada", "at": "4", "tokens": ["air1", "line"]},
            {"name": "Ben", "at": "37", "tokens": ["air2", "vest"]},
        ],
        "legal": ["P1 line", "P1 pass"],
    }


@pytest.mark.parametrize("result", ["home", "lost"])
def test_a_stored_game_is_in_standard_form_and_its_luck_is_its_seeds(result):
    game = Game.load(path := STORED / f"{result}.txt")
    assert (game.view()["result"], game.view()["score"] > 0) == (result, result == "home")
    assert Game.from_record(game.record(luck=False)).record().encode() == path.read_bytes()


def test_a_component_file_of_format_1_still_opens():
    sample = Path(__file__).parents[1] / "format-1" / "reef-set.toml"
    assert run("components", "--game", "deep-sea-diving", "--check", sample).status == 0
