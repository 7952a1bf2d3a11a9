"""Settings as people edit and damage them."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from moments import run

from deepblue.shell.progress import Progress
from deepblue.shell.settings import Settings, set_aside_damage

GOOD = '{"motion": "none", "mouse": false, "recent": ["game.txt"]}'
KEPT = {"motion": "none", "mouse": False}


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.json"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        GOOD.replace("}", ",}"),
        GOOD[:-2],
        GOOD + "\0" * 9,
        GOOD.replace("none", "warp"),
        "[" * 100_000,
    ],
    ids=len,
)
def test_a_damaged_file_is_set_aside_whole_with_one_line(path, text):
    path.write_text(text)
    complaint = run("play", "Ada", "Ben").err
    assert (complaint.count("\n"), "settings.json.orig" in complaint) == (1, True)
    assert path.with_name("settings.json.orig").read_text() == text
    assert run("play", "Ada", "Ben").err == ""


def test_lessons_and_puzzles_move_from_old_settings_to_the_journal(path):
    path.write_text('{"mouse": false, "lessons": ["first-dive", "hazards"], "puzzles": ["dead-level"]}')
    assert "(done)" in run("learn").out
    assert {"lessons", "puzzles"}.isdisjoint(json.loads(path.read_text()))
    assert Progress().done == {"lessons": {"first-dive", "hazards"}, "puzzles": {"dead-level"}}
    assert not Settings.load().mouse


def test_old_progress_stays_in_the_settings_until_the_journal_has_it(path):
    path.write_text('{"lessons": ["hazards"]}')
    path.with_name("progress.jsonl").mkdir()
    assert Progress().done["lessons"] == {"hazards"}
    assert json.loads(path.read_text())["lessons"] == ["hazards"]


def test_damage_during_a_game_is_copied_too_and_never_over_an_earlier_copy(path):
    for text in ("{", "["):
        path.write_text(text)
        Settings.update(mouse=False)
    assert {copy.read_text() for copy in path.parent.glob("*.orig")} == {"{", "["}


def test_letter_case_is_no_damage_and_other_keys_are_kept(path):
    path.write_text(GOOD.upper().replace("FALSE", '"False", "mine": 1'), encoding="utf-16")
    assert set_aside_damage() == ""
    Settings.update(recent=["caf\udce9.txt"])
    assert Settings.load().recent == ["caf\udce9.txt"]
    assert json.loads(path.read_text()).items() >= (KEPT | {"mine": 1}).items()


def test_a_link_is_written_through(path, tmp_path, links):
    (target := tmp_path / "mine.json").write_text(GOOD)
    path.symlink_to(target)
    run("play", "Ada", "Ben")
    assert path.is_symlink()
    assert len(json.loads(target.read_text())["recent"]) == 2


@given(st.integers(0, len(GOOD)), st.text(max_size=4))
def test_any_damage_can_be_repaired(tmp_path_factory, place, junk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DEEPBLUE_HOME", str(home := tmp_path_factory.mktemp("home")))
        (home / "settings.json").write_bytes((GOOD[:place] + junk + GOOD[place + 1 :]).encode())
        assert "\n" not in set_aside_damage()
        assert set_aside_damage() == ""


def test_programs_that_store_at_once_lose_nothing(home):
    program = """
import sys
from deepblue.shell.settings import Settings
for number in range(25):
    Settings.update(recent=lambda recent: [*recent, f"{sys.argv[1]}{number}"])
"""
    programs = [subprocess.Popen([sys.executable, "-c", program, name]) for name in "ab"]
    assert [each.wait(60) for each in programs] == [0, 0]
    assert sorted(Settings.load().recent) == sorted(f"{name}{n}" for name in "ab" for n in range(25))
