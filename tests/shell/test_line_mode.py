"""`--plain`, and what a pipe gets without asking."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from moments import FIRST_DIVE, draws, record, run

from deepblue import Game
from deepblue.learning.lessons import Ask, Task, lesson_steps, list_lessons
from deepblue.records.text import read_file

STORED = Path(__file__).parents[2] / "data" / "games" / "scattered-wealth.txt"
TOGETHER = "boats: P1 A/gold D; boats: P2 A/blue D"


@pytest.fixture
def typing(tmp_path):
    """Resume a position, type some lines, and get the output and the moves that were saved."""

    def resume(typed, *parts, **header):
        (path := tmp_path / "game.txt").write_text(record(*parts, **header))
        status, out, error = run("resume", path, typed=typed.replace(";", "\n") + "\n")
        assert status == 0
        return out, error, re.findall(r"(?m)^P\d .*", path.read_text())

    return resume


def test_piped_moves_leave_a_record_and_status_zero(tmp_path):
    command = [
        sys.executable,
        "-m",
        "deepblue",
        "play",
        "Ada",
        "Ben",
        "--seed",
        "1",
        "--open-hands",
        "--save",
        "g.txt",
    ]
    done = subprocess.run(command, input=b"sail 1>P\nrest\n", capture_output=True, cwd=tmp_path, check=True)
    assert (tmp_path / "g.txt").read_text().endswith("P1 sail 1>P with boatswain skipper\nP2 rest\n")
    assert done.stdout.isascii()
    assert b"\x1b" not in done.stdout


def test_a_whole_game_is_typed_move_for_move(tmp_path):
    text = Game.load(STORED).record(luck=False)
    (path := tmp_path / "game.txt").write_text(text.partition("\n\n")[0])
    status, out, error = run("resume", path, typed=text.partition("\n\n")[2])
    assert (status, error) == (0, "")
    assert path.read_text() == STORED.read_text()
    assert "Final scores: Ada" in out


def test_moves_are_taken_with_or_without_the_seat_or_by_number(typing):
    assert typing("P1 rest;REST;moves;1")[2] == ["P1 rest", "P2 rest", "P1 rest"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hire medic -> curator", "cannot choose your luck"),
        ("sial 1>A", "Did you mean sail?"),
        ("P2 rest", "it is for Ada to"),
        ("999", "No move has the number 999"),
        ("\x1b[2J", "Unknown move '\\x1b[2j'"),
    ],
)
def test_a_bad_line_gets_its_reason_and_the_prompt_again(typing, line, reason):
    _, error, moves = typing(f"{line};rest")
    assert reason in error
    assert moves == ["P1 rest"]


def test_nothing_is_said_of_a_hand_until_it_is_asked_for(typing):
    def said(hand, typed):
        return typing(
            typed, TOGETHER, f"hand: P1 {hand}; hand: P2 {hand}", market="banker banker veteran veteran"
        )[0]

    typed = "board;help;dive A;draw;draw;draw;draw;log"
    assert said("medic reporter", typed) == said("navigator harpooner", typed)
    assert "Reporter: pays $1" in said("medic reporter", "hand")
    assert "hire banker" in said("medic reporter", "moves")


def test_forced_moves_and_scoring_cards_are_typed_too(typing):
    dive = (TOGETHER, "P1 dive A", draws("silver silver black black"))
    assert typing("", *dive)[2][-1] == "P1 draw -> black"
    assert typing("P2 score swimmer;score swimmer", TOGETHER, "P1 dive A", draws("silver silver"))[2][
        -2:
    ] == [
        "P2 score swimmer",
        "P1 score swimmer",
    ]


def test_undo_works_until_another_player_asks_for_their_hand(typing):
    assert typing("rest;undo")[2] == []
    _, error, moves = typing("rest;hand;undo")
    assert moves == ["P1 rest"]
    assert "looked at their hand" in error


def test_bots_move_by_themselves_but_wait_while_a_person_dives(typing):
    assert len(typing("rest", "bot: P2 casual")[2]) > 1
    dive = ("bot: P1 casual", TOGETHER, "P1 dive A")
    _, error, moves = typing("P1 draw;hand P1", *dive)
    assert (len(moves), error.count("Ada (bot)")) == (1, 2)
    assert typing("", *dive)[2][1].startswith("P1 draw")


def test_the_title_and_setup_work_in_lines(home):
    assert run("--plain", typed="1\nAda\nada\nBen\n\n\n2\n\n\nquit\n").status == 0
    [save] = (home / "games").glob("*.txt")
    assert "rules: boxed\nscenario: troubled-waters" in save.read_text()
    assert "player: Ada\nplayer: Ben\n" in save.read_text()


@pytest.mark.parametrize("lesson_file", list_lessons(), ids=lambda lesson_file: lesson_file.key)
def test_every_lesson_can_be_typed(lesson_file):
    script, typed = read_file(lesson_file.path).whole(), ""
    for current_step in lesson_steps(script):
        if isinstance(current_step, Task):
            typed += script.rules.write(current_step.step.move) + "\n"
        elif isinstance(current_step, Ask):
            typed += f"{1 + [answer.right for answer in current_step.answers].index(True)}\n"
    status, out, error = run("learn", lesson_file.key, typed=typed)
    assert (status, error) == (0, "")
    assert "Lesson done." in out


def test_a_practice_dive_takes_what_if_and_steps_both_ways(tmp_path):
    typed = f"draw\nback\ndraw -> red\nback\nforward\nstop\nsave {tmp_path / 'dive.txt'}\n"
    out = run("dive", "--components", "coral-sea", "--gems", "black", typed=typed).out
    assert "it is only a warning" in out
    assert out.count("Ada drew red") == 2
    assert Game.load(tmp_path / "dive.txt").view()["players"][0]["vp"] == 8


def test_a_replay_is_stepped_through_in_lines(tmp_path, monkeypatch):
    monkeypatch.setattr("deepblue.terminal.console.Console.is_interactive", True)
    (path := tmp_path / "game.txt").write_text(FIRST_DIVE)
    typed = "\nnext dive\nhand\neyes all\nyes\nhand\n9\nchanges\nback turn\nscores\nboard\nplay\nrest\n"
    _, out, error = run("replay", path, "--plain", typed=typed)
    assert "The public sees no hand" in error
    assert all(
        words in out for words in ("6. Ben led a dive", "Assayer: pays $1", "Best move:", "bag gold: 4 to 3")
    )
    assert Game.load(tmp_path / "game-2.txt").view()["moves"] == 6


@pytest.mark.parametrize("word", ["Q", "EXIT", "Quit"])
def test_quitting_works_in_either_case(typing, word):
    assert typing(f"{word};rest")[1:] == ("", [])
    assert run("--plain", typed=f"{word}\n")[2] == ""


def test_scores_show_only_once_the_table_opens_them(typing):
    out, error, _ = typing("scores;option open scores on;scores;option hints;option hunts on;log")
    assert all(words in error for words in ("chests are hidden", "on or off", "Did you mean hints?"))
    assert out.count("The table turned open scores on.") == 2
    assert out.index("Scores: Ada 0 VP") > out.index("The table turned")


def test_safe_draws_until_there_is_a_risk(typing):
    out, error, moves = typing("dive A;stay;safe;safe", "boats: P1 A/gold D")
    assert moves[-1].endswith(("black", "blue"))
    assert not any(move.endswith(("black", "blue")) for move in moves[:-1])
    assert out.count("drew a") == len(moves) - 2
    assert "no safe draw" in error


def test_the_chests_come_before_the_winner_and_a_script_is_offered_no_rematch(tmp_path):
    (path := tmp_path / "game.txt").write_text(STORED.read_text().rpartition("\nP")[0])
    out = run("resume", path, typed="stop\nyes\n").out
    places = [out.index(words) for words in ("In fourth place", "In first place", " wins with ")]
    assert places == sorted(places)
    assert "rematch" not in out


def test_the_title_deletes_a_saved_game_only_on_a_yes(home):
    run("play", "Ada", "Ben")
    for answer, left in (("no", 1), ("yes", 0)):
        run(typed=f"11\n1\n{answer}\n")
        assert len(list((home / "games").glob("*.txt"))) == left
