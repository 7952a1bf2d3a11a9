"""From a game to a small test: `find`, `replay --position` and `check`."""

import json

import pytest
from moments import SCENARIOS, history_of, random_game, record, run

from deepblue import Game
from deepblue.records.text import read, write
from deepblue.review.position import as_test, shortened


def assert_same(game, short):
    for seat in (None, *game.seats):
        assert short.as_json(seat, full=True) | {"moves": 0} == game.as_json(seat, full=True) | {"moves": 0}


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(SCENARIOS)))
def test_the_short_record_is_the_same_position_at_every_move(seed, scenario):
    game = Game.start(["Ada", "Ben", "Cy", "Di"][: 2 + seed % 3], seed=seed, scenario=scenario)
    while seat := game.to_move:
        game.play(game.suggest(seat, "random" if game.view()["moves"] % 5 == 0 else "casual"))
        short = read(write(shortened(history_of(game)))).whole()
        assert_same(history_of(game), short)
        assert [step.before.phase for step in short.steps].count("action") <= 1


def test_a_deck_that_has_run_out_and_a_short_record_itself_can_be_shortened():
    game = history_of(random_game(5, moves=5000))
    assert len(game.state.market) < 4
    for moves in range(0, len(game.steps), 23):
        assert_same(game.first_moves(moves), shortened(shortened(game.first_moves(moves))))


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "a game.txt").write_text(random_game(3, moves=150).record())
    return path


def test_what_find_prints_goes_into_every_command(path, tmp_path):
    found = run("find", path, "--where", "phase==draw", "--where", "moves>40").out.strip()
    at = found.rpartition(":")[2]
    for words in (["replay", "--json"], ["replay", "--position"], ["advise"], ["analyze", "--seed", "1"]):
        assert run(*words, found) == run(*words, path, "--at", at)
        assert run(*words, found).status == 0
    assert run("check", found).status == run("resume", found).status == 0
    assert run("replay", found, "--at", "1").status == 2
    (short := tmp_path / "short.txt").write_text(run("replay", found, "--position").out)
    assert len(short.read_text().splitlines()) < 45
    assert (
        json.loads(run("replay", short, "--json").out)["dive"] == Game.load(path, at=int(at)).view()["dive"]
    )


def test_a_written_test_expects_only_what_its_move_changed():
    text = as_test(read(record("P1 rest; P2 rest; P1 sail 1>A with skipper")).whole())
    assert "rest\n" not in text
    assert "@expect P1.boats A harbor" in text
    assert "@expect P2" not in text


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("P1.vp==12", True),
        ("P1.vp = 11", False),
        ("P1.vp>P2.vp", True),
        ("P1.vp <= P2.vp", False),
        ("P1.hand == P2.hand", True),
        ("turn == to_move", True),
        ("P1.name != P2.name", True),
        ("P1.vp > dive.gems.count", False),
        ("legal has P1 sail", True),
        ("legal P1 sail 1>A", True),
        ("legal has P1 dive", False),
        ("legal lacks P1 dive", True),
        ("legal lacks P1 sail", False),
        ("legal lacks P2", True),
    ],
)
def test_conditions_take_what_people_type(tmp_path, condition, holds):
    (path := tmp_path / "game.txt").write_text(record("chest: P1 12", f"@expect {condition}"))
    assert run("check", path).status == run("find", path, "--where", condition).status == (0 if holds else 1)


@pytest.mark.parametrize(
    "condition",
    ["P1.vp != P2.pv", "P1.vp != P2.hand", "legal lacks P1 dvie", "legal lacks dive", "P1.vp => 1"],
)
def test_a_condition_that_makes_no_sense_never_passes(tmp_path, condition):
    (path := tmp_path / "game.txt").write_text(record(f"@expect {condition}"))
    assert (run("check", path).status, run("find", path, "--where", condition).status) == (1, 2)


def test_check_runs_records_against_a_set_that_is_being_edited(tmp_path):
    (path := tmp_path / "game.txt").write_text(record("@expect bag.red 3"))
    (edited := tmp_path / "mine.toml").write_text(run("components", "coral-sea", "--change", "bag.red=3").out)
    assert run("check", path).status == 1
    assert run("check", path, "--change", "bag.red=3").status == 0
    assert run("check", path, "--components", edited).status == 0
    assert run("check", path, "--components", edited, "--change", "bag.red=2").status == 1
