import pytest
from moments import FIRST_DIVE, after, chests, history_of, random_game, record

from deepblue import Game, RecordError
from deepblue.records.text import read

SHORTEST = "deepblue record 1\nseed: 7\nplayer: Ada\nplayer: Ben\n"


def saved(text):
    return Game.from_record(text).record()


def error_in(text):
    with pytest.raises(RecordError) as caught:
        Game.from_record(text)
    return caught.value


def test_a_record_in_standard_form_is_saved_as_it_was():
    assert saved(FIRST_DIVE) == FIRST_DIVE
    assert chests(Game.from_record(FIRST_DIVE)) == [5, 2]


def test_only_the_first_line_the_seed_and_the_players_are_required():
    assert saved(SHORTEST).splitlines()[:8] == FIRST_DIVE.splitlines()[:8]


def test_saving_writes_out_payments_and_luck():
    hurried = SHORTEST + "first: P1\nmarket: medic medic banker banker\nP1 hire medic\n"
    *header, _, move = saved(hurried).splitlines()
    assert [line.split(":")[0] for line in header[-3:]] == ["first", "tiles", "market"]
    assert move.startswith("P1 hire medic with deckhand -> ")


def test_without_luck_only_the_choices_are_written():
    text = random_game(3).record(luck=False)
    assert " with " in text
    assert [word for word in ("->", "first:", "tiles:", "market:", "result:") if word in text] == []


def test_a_drawn_scenario_is_saved_by_name():
    game = after(scenario="random")
    assert f"scenario: {game.view()['scenario']}" in game.record().splitlines()


@pytest.mark.parametrize(
    "move",
    [
        "P1 sail 1>A 2>B with skipper token",
        "P1 sail 2>B 1>A with token skipper",
        "  p1  SAIL 1 > a, 2 > b with Token, Skipper ",
    ],
)
def test_a_move_is_saved_in_one_spelling(move):
    assert after("tokens: P1 1", move).record().endswith("\nP1 sail 1>A 2>B with skipper token\n")


def test_colors_and_bot_seats_survive_even_if_the_bot_is_unknown():
    assert {"color: P1 violet", "bot: P2 kraken"} <= set(
        after("color: P1 violet; bot: P2 kraken").record().splitlines()
    )


def test_comments_and_annotations_stay_with_the_next_move_and_change_nothing():
    body = [
        "# Slowly.",
        "@hold P1 swimmer",
        "P1 rest",
        "@weather Fog, then Rain",
        "P2 rest",
        "# To be continued",
    ]
    game = after(*body)
    assert game.record().splitlines()[-6:] == body
    assert game.view() == after("P1 rest; P2 rest").view()
    assert history_of(game).annotations("weather") == ["Fog, then Rain"]
    game.play("rest")
    assert game.record().splitlines()[-7:] == [*body, "P1 rest"]


def test_a_comment_in_the_header_survives():
    assert "# A friendly game\n" in saved(SHORTEST.replace("seed", "# A friendly game\nseed"))


def test_a_finished_game_ends_with_its_result_which_a_reader_may_leave_out():
    game = random_game(3, players=3)
    moves, result = game.record().split("result: ")
    assert result == " ".join(map(str, chests(game))) + "\n"
    assert saved(moves) == game.record()


def test_a_wrong_result_is_an_error():
    moves = random_game(3).record().split("result: ")[0]
    error = error_in(moves + "result: 1 0\n")
    assert (error.line, "result is wrong" in error.reason) == (moves.count("\n") + 1, True)


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("deepblue record 1", "Dear diary", 1, "not a record"),
        ("record 1", "record 2", 1, "newer version"),
        ("seed: 7\n", "", 1, "no 'seed:' line"),
        ("player: Ben\n", "", 1, "2 to 5 players"),
        ("game: deep-blue", "game: chess", 2, "chess"),
        ("rules: standard", "rules: house", 3, "house"),
        ("rules: standard", "weather: fog", 3, "weather"),
        ("troubled-waters", "calm-waters", 4, "calm-waters"),
        ("coral-sea", "north-sea", 5, "must be embedded"),
        ("seed: 7", "seed: -7", 6, "whole number"),
        ("seed: 7", f"seed: {2**53}", 6, "whole number"),
        ("seed: 7", "seed: 7\nseed: 8", 7, "already"),
        ("player: Ben", "player: ada", 8, "Two players"),
        ("first: P1", "first: P3", 9, "no seat"),
        ("P1 anchor silver", "anchor silver", 14, "starts with a seat"),
        ("P1 anchor silver", "P1 moor silver", 14, "moor"),
        ("P1 anchor silver", "P1 anchor", 14, "anchor SPOT"),
        ("P1 anchor silver", "P1 anchor gold", 14, "no free gold spot"),
        ("P1 anchor silver", "P1 anchor silver # shiny", 14, "whole line"),
        ("P1 anchor silver", "rules: boxed", 14, "before the first move"),
        ("-> curator", "->", 17, "Nothing follows the arrow"),
        ("-> gold", "-> green", 22, "Impossible luck"),
        ("P2 stop", "P2 stop\nresult: 5 2", 29, "not over"),
    ],
)
def test_an_error_names_its_line_and_its_reason(old, new, line, reason):
    error = error_in(FIRST_DIVE.replace(old, new))
    assert error.line == line
    assert reason in error.reason


@pytest.mark.parametrize("seed", [0, 2**53 - 1])
def test_the_smallest_and_the_largest_seed_are_good(seed):
    assert f"seed: {seed}\n" in saved(record(seed=seed))


def test_a_bad_move_leaves_the_part_before_it_readable():
    reading = read(FIRST_DIVE.replace("P2 stay", "P2 fly"), "game.txt")
    assert len(reading.history.steps) == 6
    assert str(reading.error).startswith("game.txt:20: ")
