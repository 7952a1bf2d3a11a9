"""`Game.advice` and `deepblue advise`."""

import json

import pytest
from moments import draws, record, run

from deepblue import Game

DIVE = record("hand: P1 medic; boats: P1 A/gold D; P1 dive A; P2 stay", draws("gold"))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.txt").write_text(DIVE)
    return tmp_path / "game.txt"


@pytest.mark.parametrize("at", [0, 3])
def test_the_command_prints_the_games_advice_and_the_first_is_the_suggestion(path, at):
    game = Game.load(path)
    for _ in range(3 - at):
        game.undo()
    advice = json.loads(run("advise", path, "--at", at, "--json").out)
    assert advice == game.advice()
    assert (advice[0]["move"], advice[0]["verdict"]) == (game.suggest(), "best")
    assert all(list(each) == ["move", "chance", "verdict", "reason", "rough", "gives_up"] for each in advice)
    for each in advice:
        game.play(each["move"])
        game.undo()


def test_a_seat_with_no_move_gets_no_advice(path):
    assert run("advise", path, "--as", "P2", "--json").out == "[]\n"
    assert "Ben has no move here: Ada is to move." in run("advise", path, "--as", "P2").out


@pytest.mark.parametrize(("seat", "cause"), [("P3", "no seat P3"), ("Ada", "Name a seat")])
def test_a_seat_that_is_not_there_is_refused(path, seat, cause):
    status, _, error = run("advise", path, "--as", seat)
    assert status
    assert cause in error
