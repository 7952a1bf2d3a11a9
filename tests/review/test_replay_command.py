import json
from pathlib import Path

import pytest
from moments import FIRST_DIVE, after, random_game, record, run


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dive.txt").write_text(FIRST_DIVE)
    Path("bad.txt").write_text(FIRST_DIVE.replace("P2 stay", "P2 stop"))


def replay(*arguments):
    status, out, err = run("replay", *arguments)
    assert (status, err) == (0, "")
    return out


def position(*arguments):
    return json.loads(replay("--json", *arguments))


def test_json_gives_the_whole_position_after_a_move():
    view = position("dive.txt", "--at", 11)
    assert sorted(view.pop("legal")) == ["P2 draw", "P2 stop"]
    assert view == {
        "file": "dive.txt",
        "rules": "standard",
        "scenario": "troubled-waters",
        "moves": 11,
        "over": False,
        "winners": [],
        "players": [
            {
                "name": "Ada",
                "vp": 0,
                "tokens": 0,
                "hand": ["deckhand", "swimmer"],
                "played": ["assayer"],
                "resting": ["purser", "skipper"],
                "boats": ["harbor", "A"],
            },
            {
                "name": "Ben",
                "vp": 0,
                "tokens": 0,
                "hand": ["deckhand", "purser", "skipper", "swimmer"],
                "played": [],
                "resting": [],
                "boats": ["A/gold", "harbor"],
            },
        ],
        "market": ["harpooner", "navigator", "banker", "curator"],
        "deck": 25,
        "bag": {"black": 4, "blue": 3, "silver": 7, "gold": 3, "red": 1, "purple": 1},
        "tiles": {"A": "sloop", "B": "tug", "D": "ferry", "E": "trawler", "F": "schooner"}
        | dict.fromkeys("GHIJKLMNO", "?"),
        "scattered": {},
        "cities": 0,
        "dive": {"site": "A", "leader": "P2", "gems": ["gold", "blue"], "divers": ["P2", "P1"]},
    }


@pytest.mark.parametrize(("arguments", "moves"), [([], 15), (["--at", 15], 15), (["--at", 0], 0)])
def test_at_runs_from_the_opening_to_the_last_move(arguments, moves):
    view = position("dive.txt", *arguments)
    assert (view["moves"], view["dive"]) == (moves, None)


def test_as_hides_other_seats_cards_chests_and_moves():
    view = position("dive.txt", "--at", 10, "--as", "P1")
    ada, ben = view["players"]
    assert (ada["vp"], ada["hand"]) == (0, ["assayer", "deckhand", "swimmer"])
    assert [ben[key] for key in ("vp", "hand", "resting", "hand_size", "resting_size")] == [
        None,
        None,
        None,
        4,
        0,
    ]
    assert view["legal"] == ["P1 score assayer"]


def test_the_story_tells_every_move_by_name():
    story = replay("dive.txt", "--as", "all")
    assert "Seed 7" in story
    assert "11. Ada played the Assayer for 5 VP." in story
    assert "Ben got 2 VP and Ada got 5 VP" in story
    assert "Ben has seen her hire it" in story


@pytest.mark.parametrize(("seat", "knows"), [("P1", True), ("P2", False)])
def test_a_seats_story_holds_only_what_it_knew(seat, knows):
    text = record("resting: P1 veteran medic medic purser; # A cunning plan; P1 rest -> medic medic veteran")
    Path("rest.txt").write_text(text.replace("seed: 1", "seed: 8675309\nrules: boxed"))
    story = replay("rest.txt", "--as", seat)
    assert ("Veteran" in story, "8675309" in story, "cunning" in story) == (knows, False, False)


def test_a_finished_game_names_its_winners_and_its_seed():
    game = random_game(3)
    Path("over.txt").write_text(game.record())
    view = position("over.txt")
    assert (view["over"], view["winners"], view["legal"]) == (True, game.view()["winners"], [])
    assert "Seed 3." in replay("over.txt", "--as", "P2", "--no-verdicts")


def test_record_prints_standard_form():
    Path("loose.txt").write_text(FIRST_DIVE.replace(" with purser", "").replace("P1 ", "\n  p1   "))
    assert replay("loose.txt", "--record") == FIRST_DIVE


def test_record_stops_at_a_move():
    assert replay("dive.txt", "--record", "--at", 4) == FIRST_DIVE.split("P1 hire")[0]


def test_no_luck_leaves_a_seeded_game_to_its_seed():
    game = random_game(3)
    Path("over.txt").write_text(game.record())
    bare = replay("over.txt", "--record", "--no-luck")
    Path("bare.txt").write_text(bare)
    assert "->" not in bare
    assert replay("bare.txt", "--record") == game.record()


@pytest.mark.parametrize("arguments", [[], ["--json"], ["--record"]])
def test_a_bad_move_gets_one_line_and_the_file_is_left_alone(arguments):
    before = Path("bad.txt").read_bytes()
    assert run("replay", "bad.txt", *arguments) == (
        1,
        "",
        "bad.txt:20: Not now: it is for P2 to rush or stay.\n",
    )
    assert Path("bad.txt").read_bytes() == before


def test_the_files_around_a_bad_one_are_still_read():
    Path("last.txt").write_text(record())
    status, out, err = run("replay", "--json", "dive.txt", "bad.txt", "missing.txt", "last.txt")
    assert status == 1
    assert [json.loads(line)["file"] for line in out.splitlines()] == ["dive.txt", "last.txt"]
    assert [line.split(":")[0] for line in err.splitlines()] == ["bad.txt", "missing.txt"]


@pytest.mark.parametrize(
    ("arguments", "reason"), [(["--at", 16], "no move 16"), (["--as", "P3"], "no seat P3")]
)
def test_asking_a_file_for_what_it_lacks_is_an_error(arguments, reason):
    status, out, err = run("replay", "dive.txt", *arguments)
    assert (status, out) == (1, "")
    assert err.startswith(f"dive.txt: There is {reason}")


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "dive.txt --at -1",
        "dive.txt --at soon",
        "dive.txt --as Ada",
        "dive.txt --no-luck",
        "dive.txt --record --json",
        "dive.txt --record --as P1",
        "dive.txt --backward",
    ],
)
def test_bad_usage_gets_one_line_and_status_two(arguments):
    status, out, err = run("replay", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_the_story_of_an_unfinished_game_is_the_public_one(tmp_path):
    game = after(
        "hand: P1; resting: P1 deckhand purser skipper swimmer; # a secret plan; P1 rest", rules="boxed"
    )
    (path := tmp_path / "game.txt").write_text(game.record())
    drawn = game.view()["players"][0]["hand"][0].title()
    secrets = ("Seed 1", drawn, "a secret plan")
    assert [secret in replay(path) for secret in secrets] == [False, False, False]
    assert [secret in replay(path, "--as", "P1") for secret in secrets] == [False, True, False]
    assert [secret in replay(path, "--as", "all") for secret in secrets] == [True, True, True]


def test_the_story_hides_the_seed_of_an_unfinished_game_with_open_hands(tmp_path):
    (path := tmp_path / "game.txt").write_text(after("@option open-hands on; P1 rest").record())
    assert "Seed" not in replay(path)
