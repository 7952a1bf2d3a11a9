import json
import pickle

import pytest
from moments import FIRST_DIVE, NAMES, after, draws, history_of, random_game, refused, run

import deepblue
from deepblue import DeepBlueError, FileError, Game, IllegalMove, MalformedMove, RecordError, SetupError
from deepblue.lab.custom_bots import BotView
from deepblue.shell.table import Table

TWO_SILVER = "boats: P1 A D; boats: P2 A D; P1 dive A", draws("silver silver")


def test_the_package_exports_a_game_and_its_errors():
    errors = [getattr(deepblue, name) for name in deepblue.__all__ if name != "Game"]
    assert "Game" in deepblue.__all__
    assert all(issubclass(error, DeepBlueError) for error in errors)


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ({}, ("standard", "troubled-waters")),
        ({"rules": "boxed", "scenario": "all-hands"}, ("boxed", "all-hands")),
    ],
)
def test_a_game_starts_with_its_players_and_options(options, chosen):
    view = Game.start(["Ada", "Ben"], seed=1, **options).view()
    assert [player["name"] for player in view["players"]] == ["Ada", "Ben"]
    assert (view["rules"], view["scenario"]) == chosen


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": ["Ada"]},
        {"players": [*NAMES, "Flo"]},
        {"players": "Ben"},
        {"players": ["Ada", "ADA"]},
        {"players": ["Ada", " "]},
        {"seed": -1},
        {"seed": 2**53},
        {"seed": "1"},
        {"rules": "house"},
        {"scenario": "calm-waters"},
    ],
    ids=str,
)
def test_an_impossible_game_does_not_start(wrong):
    with pytest.raises(SetupError):
        Game.start(**{"players": NAMES, "seed": 1} | wrong)


def test_a_move_comes_back_as_its_line_of_the_record():
    game = after()
    assert game.play("hire medic -> veteran") == "P1 hire medic with deckhand -> veteran"
    assert game.record().endswith("\nP1 hire medic with deckhand -> veteran\n")


def test_legal_moves_are_one_seats_or_everyones():
    game = after(*TWO_SILVER)
    assert (game.to_move, game.legal_moves("P2")) == ("P1", ["P2 score swimmer"])
    assert sorted(game.legal_moves()) == ["P1 draw", "P1 score swimmer", "P1 stop", "P2 score swimmer"]


def three_may_score():
    return after("boats: P1 A D; boats: P2 A D; boats: P3 A D; P1 dive A", draws("silver silver"), players=3)


def test_followers_are_asked_clockwise_and_again_after_every_move():
    game = three_may_score()
    record = game.record()
    assert game.to_ask == "P2"
    game.decline()
    assert (game.to_ask, game.to_move, game.record()) == ("P3", "P1", record)
    refused(game, "P3 draw", "it is for P1")
    assert game.to_ask == "P3"
    game.play("P3 score swimmer")
    assert game.to_ask == "P2"
    game.decline()
    assert game.to_ask == "P1"
    game.undo()
    assert game.to_ask == "P2"


def test_a_copy_remembers_who_declined_but_a_sample_does_not():
    game = three_may_score()
    game.decline()
    others = game.copy(), pickle.loads(pickle.dumps(game)), game.sample("P1", 0)
    assert [other.to_ask for other in others] == ["P3", "P3", "P2"]


def test_the_seat_to_move_cannot_decline():
    with pytest.raises(IllegalMove, match="P1 must move"):
        after().decline()
    game = random_game(1)
    assert game.to_ask is None
    with pytest.raises(IllegalMove, match="over"):
        game.decline()


@pytest.mark.parametrize("components", ["pearl-bay", "lantern-reef"])
def test_the_documented_loop_plays_the_game_of_a_live_table(components):
    game = Game.start(NAMES[:3], seed=5, components=components)
    table = Table(history_of(game.copy()))
    for seat in range(3):
        table.change_player(seat, "casual")
    while table.bot_to_move:
        table.let_bot_move()
    out_of_turn = 0
    while seat := game.to_ask:
        if move := game.suggest(seat, "casual"):
            out_of_turn += seat != game.to_move
            game.play(move)
        else:
            game.decline()
    assert out_of_turn
    assert history_of(game).state == table.history.state


def test_a_seats_view_is_a_bots_without_the_components():
    game = three_may_score()
    view = game.view("P2")
    assert (view["seat"], view["to_move"], view["phase"], view["dive"]["tile"]) == (
        "P2",
        "P1",
        "draw",
        "sloop",
    )
    assert view | {"components": {}} == BotView(history_of(game), 1, {})


def test_a_move_without_a_seat_goes_to_the_first_who_can_make_it():
    game = after(*TWO_SILVER)
    assert [game.play("score swimmer") for _ in range(2)] == ["P1 score swimmer", "P2 score swimmer"]


@pytest.mark.parametrize(
    ("move", "reason", "error"),
    [
        ("", "not a move", MalformedMove),
        ("P1", "must follow the seat", MalformedMove),
        ("P3 rest", "no seat", MalformedMove),
        ("hire medik", "medic", MalformedMove),
        ("sail 1>A 1>B", "each boat once", MalformedMove),
        ("P2 rest", "it is for P1", IllegalMove),
        ("draw", "hire, sail, rest or dive", IllegalMove),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, reason, error):
    refused(after(), move, reason, error)


@pytest.mark.parametrize("seat", [None, "P1", "P2"])
def test_a_view_is_what_replay_prints(tmp_path, seat):
    path = tmp_path / "dive.txt"
    path.write_text(FIRST_DIVE)
    printed = json.loads(run("replay", path, "--json", *(["--as", seat] if seat else [])).out)
    assert {"file": str(path), **Game.load(path).view(seat)} == printed


def test_changing_a_view_does_not_change_the_game():
    game = after()
    view = game.view()
    for part in (view["market"], view["tiles"], view["bag"], view["players"][0]["hand"]):
        part.clear()
    assert game.view() == after().view()


@pytest.mark.parametrize("ask", [Game.view, Game.legal_moves])
def test_there_is_nothing_to_see_from_an_empty_chair(ask):
    with pytest.raises(SetupError, match="no seat"):
        ask(after(), "P3")


def test_loading_blames_the_file_or_its_line(tmp_path):
    path = tmp_path / "dive.txt"
    with pytest.raises(FileError):
        Game.load(path)
    path.write_text(FIRST_DIVE + "P2 rest\n")
    with pytest.raises(RecordError) as caught:
        Game.load(str(path))
    assert (caught.value.file, caught.value.line) == (str(path), 29)


def test_a_game_saves_nothing_by_itself(home):
    assert random_game(1, moves=20).view()["moves"] == 20
    assert not home.exists()
