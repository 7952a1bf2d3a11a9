"""Real keyboards: chords, slow links, held keys, other alphabets, and editing in both front ends."""

import re
import time

import pytest
from laptop import Laptop, sit_down
from moments import record, run
from real_terminal import Terminal

from deepblue.app.title import TitleScreen
from deepblue.terminal.console import Console

HANDS = "hand: P1 curator deckhand; hand: P2 harpooner"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def moves_in(path):
    return re.findall(r"(?m)^P\d .*", path.read_text())


def test_chords_and_split_arrows_leave_a_sail_alone_and_ctrl_c_ends_a_cut_off_paste(path):
    path.write_text(record("boats: P1 D harbor"))
    with Terminal("resume", path, SSH_CONNECTION="slow") as terminal:
        terminal.sees("press 1").press("1 s")
        sailing = terminal.press("left left left").screen.display[-1]
        terminal.press("\x1bq").send("escape")
        time.sleep(0.1)
        assert terminal.press("[D").screen.display[-1] == sailing
        assert terminal.send("\x1b[200~ q \x03").ends() == 130


def test_a_held_space_draws_one_gem_and_a_second_press_another(path):
    path.write_text(record("boats: P1 D harbor; P1 dive D", seed=1))
    with Terminal("resume", path) as terminal:
        terminal.sees("0 gems drawn")
        for pause in (0.5, *[0.03] * 10, 0.5):
            terminal.send("space")
            time.sleep(pause)
        assert sum("draw" in move for move in moves_in(path)) == 1
        terminal.sees("s Stop").send("space").until(lambda: path.read_text().count("P1 draw") == 2)


@pytest.mark.parametrize("key", ["ы", "Ы", "і", "σ", "ד", "س", "ㄴ", "ｓ"])
def test_letter_keys_work_in_other_layouts(tmp_path, key):
    assert sit_down(tmp_path).press(f"1 {key}").lines == sit_down(tmp_path).press("1 s").lines


def test_an_unknown_layout_is_told_why(tmp_path):
    assert "Switch to a Latin keyboard layout" in sit_down(tmp_path).press("1 ห").text


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("alt-backspace ы", "Ada ы"),
        ("alt-b X", "Ada XLee"),
        ("left left delete right s", "Ada Les"),
        ("home alt-d delete end !", "Lee!"),
        ("c-w c-a c-y space", "Lee Ada"),
        ("alt-q", "Ada Lee"),
    ],
)
def test_a_name_can_be_edited(keys, name):
    laptop = Laptop(TitleScreen).press("n").type("Ada Lee").press(f"{keys} enter enter")
    assert f"player: {name}\n" in laptop.saved


def test_names_come_back_from_saved_games(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "old.txt").write_text(record())
    laptop = Laptop(TitleScreen).press("n down backspace up backspace pageup pageup enter pageup enter enter")
    assert "player: Ben\nplayer: Ada\n" in laptop.saved


def test_line_mode_edits_and_recalls_but_not_across_players(path):
    path.write_text(record(HANDS))
    with Terminal("resume", path, "--plain") as terminal:
        terminal.sees("Ada>").send("rules space oops \x1b\x7f curator enter").sees("Ada> rules curator")
        terminal.until(lambda: terminal.text.endswith("Ada>")).send("up")
        terminal.until(lambda: terminal.text.endswith("Ada> rules curator"))
        terminal.send("\x15 rst left left e enter").sees("Ben>").send("up up \x19 ok")
        terminal.sees("Ben> ok")
        assert terminal.send("\x15 \x1b[200~ rest enter EXIT enter \x1b[201~").ends() == 0
    assert moves_in(path) == ["P1 rest", "P2 rest"]


@pytest.mark.parametrize("then", ["rest enter", "enter", "hand space P2 enter", "\x04", "\x03"])
def test_line_mode_erases_a_hand_before_anyone_else_looks(path, then):
    path.write_text(record(HANDS))
    with Terminal("resume", path, "--plain") as terminal:
        terminal.sees("Ada>").send("hand enter").sees("erase this. Ada>")
        assert "Curator" in terminal.text
        terminal.send(then).until(lambda: "Curator" not in terminal.text and "Ada" in terminal.text)
        assert b"\x1b[3J" not in terminal.output


def test_line_mode_clears_the_scrollback_if_a_hand_got_there(path):
    path.write_text(record(HANDS))
    with Terminal("resume", path, "--plain") as terminal:
        terminal.sees("Ada>").send("hand enter board enter board enter help enter rest enter").sees("Ben>")
        assert b"Ben>" in (after := terminal.output.partition(b"\x1b[3J")[2])
        assert b"Curator" not in after


@pytest.mark.parametrize("typed", ["", "Cy\n", "Cy\n\nQ\n", "QUIT\n"])
def test_leaving_the_line_setup_starts_no_game(home, monkeypatch, typed):
    monkeypatch.setattr(Console, "is_interactive", True)
    monkeypatch.setenv("TERM", "dumb")
    status, out, _ = run("play", typed=typed)
    assert (status, "Player 1>" in out) == (0, True)
    assert not list(home.glob("games/*.txt"))
