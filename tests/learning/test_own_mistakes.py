"""Trying the mistakes of one's own games again."""

import re
from datetime import date

import pytest
from laptop import Laptop
from moments import record, run

from deepblue import Game
from deepblue.app.title import TitleScreen
from deepblue.learning import mistakes as notebook
from deepblue.records.text import read_file
from deepblue.review.replay import Replay

# Ada is behind at the last city, and stops with no gem able to hurt her.
LAST_DIVE = """
    face-up: G shrine
    cleared: B D K M O
    cities: 3
    hand: P2 doctor purser
    chest: P1 40
    chest: P2 50
    boats: P1 G/gold G/red
    boats: P2 F F
    P1 dive G
    P1 draw -> silver
"""
PEARL_BAY = {"components": "pearl-bay", "scenario": "best-of-the-best", "tiles": None, "market": None}


def save(home, *more, name="game.txt"):
    (folder := home / "games").mkdir(parents=True, exist_ok=True)
    text = Game.from_record(record(LAST_DIVE, *more, **PEARL_BAY)).record()
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def mine(typed=""):
    status, out, error = run("puzzles", "--mine", typed=f"1\n{typed}")  # Ada's
    assert (status, error) == (0, "")
    return out


@pytest.fixture
def lost(home):
    return save(home, "P1 stop")


def on_day(monkeypatch, day):
    monkeypatch.setattr(notebook, "today", lambda: date(2030, 1, day))


def test_with_no_games_it_says_what_to_do():
    assert "Finish one" in mine()


def test_an_unfinished_game_is_left_alone(home):
    save(home)
    assert "no finished game" in mine()


def test_a_bots_mistakes_are_not_asked(home):
    save(home, "bot: P1 casual", "P1 stop")
    assert "You made no mistake to try again in your 1 finished game" in mine()


def test_a_mistake_that_is_put_right_is_done(lost):
    out = mine("draw\n")
    assert "Right: draw." in out
    assert "In the game you chose to stop, and this is better. This one is done." in out
    assert "You have put right every mistake" in mine()


def test_a_missed_one_comes_back_another_day(lost, monkeypatch):
    on_day(monkeypatch, 1)
    assert "That is the move that you made in the game. This one will come back" in mine("stop\n")
    assert "1 mistake will come back another day" in mine()
    on_day(monkeypatch, 2)
    assert "This one is done." in mine("draw\n")


def test_a_game_is_judged_once_and_its_copy_asks_nothing_more(lost, home):
    save(home, "P1 stop", name="copy.txt")
    assert mine().count("Judging") == 2
    assert "Judging" not in (out := mine())
    assert "Mistake 1 of 1, move 3" in out


def test_the_worst_mistake_comes_first(home):
    text = record(LAST_DIVE, "P1 stop", **PEARL_BAY).replace("P1 dive G", "P1 rest\nP2 rest\nP1 dive G")
    (home / "games").mkdir(parents=True)
    (home / "games" / "game.txt").write_text(Game.from_record(text).record(), encoding="utf-8")
    assert re.search("Mistake 1 of [23], move 5", mine())


def test_only_the_players_own_hand_shows(lost):
    _, out, error = run("puzzles", "--mine", typed="1\nhand P2\n")
    assert "Doctor" not in out
    assert "Ben's hand was hidden" in error


def test_damage_costs_only_its_own_lines_and_is_kept(lost, home):
    mine()
    path = home / "mistakes.jsonl"
    path.write_bytes(damaged := b"\xff\0 nonsense\n" + path.read_bytes() + b'\n{"mistake": "cut sho')
    assert "Judging" not in mine("draw\n")
    assert path.read_bytes().startswith(damaged)
    assert "put right" in mine()


def test_two_programs_keep_each_others_progress():
    one, other = notebook.Notebook(), notebook.Notebook()
    one.add_try("a", True)
    other.add_try("b", True)
    assert notebook.Notebook().done == {"a", "b"}


def test_progress_that_cannot_be_stored_is_reported(lost, home):
    (home / "mistakes.jsonl").mkdir()
    assert "Cannot store this in" in mine("draw\n")


def judged(laptop):
    while "Looking for your mistakes" in laptop.text:
        laptop.wait()
    return laptop


def test_on_screen_a_second_try_that_day_does_not_count(lost):
    laptop = judged(Laptop(TitleScreen).press("u m 1"))
    assert "Mistake 1 of 1, move 3" in laptop.text
    assert "Draw on" not in laptop.text  # that button makes several moves, and a puzzle takes one
    assert "Not quite. It is better to draw." in laptop.press("s").text
    assert "This one will come back another day." in laptop.press("escape space").text
    assert "Stop ◄ then 0%" in laptop.text
    assert "That is all for today." in judged(laptop.press("enter m 1")).text


def test_the_review_asks_its_games_mistakes_and_is_returned_to(lost):
    laptop = Laptop(TitleScreen)
    laptop.app.open("review", Replay(read_file(lost).whole(), lost))
    while "Practice" not in laptop.text:
        laptop.counted()
    assert "Mistake 1 of 1, move 3" in judged(laptop.click("Practice")).text
    assert "This one is done." in laptop.press("space").text
    assert "REVIEW" in laptop.press("enter").text


def test_a_replay_in_lines_asks_its_mistakes_only_once_the_game_is_over(lost, home, monkeypatch):
    monkeypatch.setattr("deepblue.terminal.console.Console.is_interactive", True)
    assert "Right: draw." in run("replay", "--plain", str(lost), typed="practice\ndraw\n").out
    assert "not over" in run("replay", "--plain", str(save(home, name="open.txt")), typed="practice\n").out


def test_each_person_is_asked_only_their_own(home):
    save(home, "@seat P1 person Di", "P1 stop")
    assert "Whose mistakes?\n  1) Ada\n  2) Ben\n  3) Di" in mine()
    assert "You made no mistake" in run("puzzles", "--mine", "--player", "Ada").out
    assert "Mistake 1 of 1, move 3" in run("puzzles", "--mine", "--player", "di").out
    assert run("puzzles", "--mine", "--player", "Zed").status == 2


def test_a_mistake_is_still_asked_if_a_bot_finished_the_game_and_a_stand_ins_is_not(home):
    save(home, "P1 stop", "@seat P1 bot random")
    assert "Mistake 1 of 1" in mine()
    save(home, "@seat P1 bot random", "P1 stop", "@seat P1 person Ada")
    assert "You made no mistake" in mine()


def test_a_turn_thrown_away_comes_back_however_little_it_cost(home):
    start = "face-up: G shrine; cleared: B D K M O; cities: 3; boats: P1 G F; chest: P1 200"
    moves = "P1 rest; P2 rest; P1 dive G; P1 draw -> silver; P1 stop"
    (home / "games").mkdir(parents=True, exist_ok=True)
    (home / "games/game.txt").write_text(Game.from_record(record(start, moves, **PEARL_BAY)).record())
    assert "Mistake 1 of 1, move 1" in mine()
