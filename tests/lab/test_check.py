"""Records as tests: `deepblue check`."""

import re
from pathlib import Path

import pytest
from moments import FIRST_DIVE, history_of, random_game, run

from deepblue import FileError, Game, RecordError, SetupError
from deepblue.review.position import as_test

MANUAL = (Path(__file__).parents[2] / "docs" / "testing.md").read_text(encoding="utf-8")
[EXAMPLE] = re.findall(r"(?s)```text\n(.*?)```", MANUAL)
IN_A_DIVE = "@expect dive.gems gold"
LINE = EXAMPLE.splitlines().index(IN_A_DIVE) + 1


def check(folder, text):
    (path := folder / "game.txt").write_text(text, encoding="utf-8")
    status, out, error = run("check", path)
    assert not error
    return status, out.replace(f"{path}:", "").splitlines()


def test_the_manuals_example_passes(tmp_path):
    assert check(tmp_path, EXAMPLE) == (0, ["1 record: 1 passed, 0 failed. 4 checks held."])


@pytest.mark.parametrize(
    "line",
    [
        "@expect cities 0",
        "@EXPECT  p1.Boats\ta/gold, harbor  # both",
        "@expect players.1.name Ben",
        '@expect dive.gems ["gold"]',
        "@expect dive.gems.0 gold",
        "@expect over false",
        "@expect winners none",
        "@expect scattered {}",
        "@expect P1.vp != 1",
        "@expect P1.vp <1",
        "@expect P1.vp <= 0",
        "@expect deck > -1",
        "@expect dive.gems.gold >= 1",
        "@expect dive.gems.red 0",
        "@expect dive.divers.count 1",
        "@expect supply.black 0",
        "@expect P1.boats HAS harbor a/gold",
        "@expect P1.hand lacks skipper",
        "@expect tiles has A",
        "@expect legal has P1 stop",
        "@expect players.*.name Ben",
        "@expect to_move P1",
        "@expect phase draw",
        "@expect P2.hand_size > 0",
        "@expect last_move P1 draw -> gold",
        '@expect dive {"site": "A", "leader": "P1", "gems": ["gold"], "divers": ["P1"]}',
        "@illegal P2 draw",
        "@illegal P2 draw | Not  NOW",
    ],
)
def test_what_is_true_holds(tmp_path, line):
    assert check(tmp_path, EXAMPLE.replace(IN_A_DIVE, line))[1][0].endswith("4 checks held.")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("@expect P1.vp 7", "Expected P1.vp to be 7, but it is 0."),
        ("@expect P1.vp", "but it is 0."),
        ("@expect over 0", "but it is false."),
        ("@expect P1.boats A/gold", "but it is A/gold harbor."),
        ("@expect P1.vp != 0", "Expected P1.vp not to be 0, but it is 0."),
        ("@expect P1.vp < 0", "to be less than 0"),
        ("@expect P1.vp > 0", "to be more than 0"),
        ("@expect dive.gems has gold gold", "Expected dive.gems to have gold gold, but it is gold."),
        ("@expect dive.gems lacks red gold", "to lack red gold"),
        ("@expect dive.gems lacks glod", "Did you mean gold?"),
        ("@expect dive.gems.1 != red", "There is no dive.gems.1, since dive.gems is gold."),
        ("@expect players.*.vp 7", "but it is 0 or 0."),
        ("@expect refresh_price 0", "Expected refresh_price to be 0"),
        ("@illegal P2 draw | no boat", "Expected a refusal with 'no boat', but it is: Not now"),
        ("@illegal P2 draw |", "must follow the '|'"),
        ("@expect dive.gem null", "Did you mean gems?"),
        ("@expect cities.done 0", "is a number, which has no parts."),
        ("@expect P3.vp 0", "There is no seat 'P3'"),
        ("@expect", "Write this line as"),
        ("@expct cities 0", "Did you mean @expect?"),
        ("@ expect cities 0", "Did you mean @expect?"),
        ("@ilegal P2 draw", "Did you mean @illegal?"),
        ("@illegal P1 stop", "the rules allow it"),
        ("@illegal P1 draw -> glod", "the rules allow it"),
        ("@illegal P2 drow", "Did you mean draw?"),
        ("@illegal P2 hire medik", "Did you mean medic?"),
        ("@assert cities 0", "Unknown annotation '@assert'"),
        ("@refuse P2 draw", "Unknown annotation '@refuse'"),
        ("@illegal P2 draw -> glod", "Did you mean gold?"),
        ("@expect legal lacks P1 sail with", "is not a whole move"),
        ("@expect legal lacks stop", "starts with a seat"),
        ("@expect legal lacks P1 stpo", "Did you mean stop?"),
        ("@expect legal lacks P2 sail 2>A 1>B", "as it would be listed: P2 sail 1>B 2>A"),
        ("@expect legal != P1 stpo", "Did you mean stop?"),
        ("@expect last_move lacks drwa", "Did you mean draw?"),
        ("@expect last_move != P1 dive", "is not a whole move"),
        ("@expect dive.gems lacks ,", "A value must follow"),
        ('@expect dive.gems != ["glod"]', "Did you mean gold?"),
        ("@expect dive.gems != [gold", "'[gold'"),
        ('@expect dive != {"sight": "A"}', "Unknown key 'sight'"),
        ('@expect dive != {"site": "A", "leader": "P1", "gems": ["gold"], "divers": ["P1"]}', "not to be"),
        ('@expect P1.vp != "0"', "does not suit P1.vp"),
        ("@expect P1.vp != 0.0", "does not suit P1.vp"),
        ("@expect P1.vp != null", "does not suit P1.vp"),
        ("@expect phase != none", "Unknown value of phase"),
        ("@expect P1.name != Adda", "Did you mean Ada?"),
        ("@illegal draw", "starts with a seat"),
    ],
)
def test_what_is_false_or_misspelled_fails_at_its_line(tmp_path, line, reason):
    status, [failure, totals] = check(tmp_path, text := EXAMPLE.replace(IN_A_DIVE, line))
    assert (status, totals) == (1, "1 record: 0 passed, 1 failed. 3 checks held.")
    assert failure.startswith(f"{LINE}: ")
    assert reason in failure
    assert Game.from_record(text).view()["moves"] == 8


@pytest.mark.parametrize("name", ["Has Bro", "<3", "is Ada"])
def test_a_name_is_not_taken_for_an_operator(tmp_path, name):
    assert check(tmp_path, EXAMPLE.replace("Ada", name) + f"@expect P1.name {name}")[0] == 0


def test_checks_around_the_record_are_not_passed_over(tmp_path):
    record = random_game(1, game="deep-sea-diving").record()
    _, [above, below, _] = check(tmp_path, f"@expect over true\n{record}@expect over false\n@todo more")
    assert above.startswith("1: This @expect is above the record.")
    assert below == f"{len(record.splitlines()) + 2}: Expected over to be false, but it is true."


def test_a_folder_is_searched_and_each_bad_file_gets_one_line(tmp_path):
    assert run("check", tmp_path).status == 1
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "good.txt").write_text(FIRST_DIVE)
    (tmp_path / "notes.md").write_text("Not a record.")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "damaged.txt").write_text(EXAMPLE.replace("P2 rest", "P2 nap"))
    status, out, _ = run("check", tmp_path, tmp_path / "missing.txt")
    *failures, totals = out.splitlines()
    assert [re.search(r"\w+\.txt(:\d+)?", failure)[0] for failure in failures] == [
        "damaged.txt:12",
        "empty.txt:1",
        "missing.txt",
    ]
    assert (status, totals) == (1, "4 records: 1 passed, 3 failed. 2 checks held.")


@pytest.mark.parametrize("game", ["deep-blue", "deep-sea-diving"])
@pytest.mark.parametrize("moves", [0, 25, 5000])
def test_a_position_written_as_a_test_passes_until_it_changes(tmp_path, game, moves):
    text = as_test(history_of(random_game(2, moves=moves, game=game)))
    assert check(tmp_path, text)[0] == 0
    assert check(tmp_path, re.sub(r"(@expect \S+) ", r"\1 != ", text, count=1))[0] == 1


def test_a_game_loads_up_to_its_damage(tmp_path):
    (path := tmp_path / "game.txt").write_text(EXAMPLE.replace("P2 rest", "P2 nap"))
    assert [Game.load(path, at=at).view()["moves"] for at in (0, 2)] == [0, 2]
    with pytest.raises(RecordError, match="nap"):
        Game.load(path, at=3)
    with pytest.raises(SetupError):
        Game.load(path, at=-1)
    path.write_text(EXAMPLE)
    with pytest.raises(FileError, match="no move 9"):
        Game.load(path, at=9)
