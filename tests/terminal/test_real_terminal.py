"""The installed program, driven by keys and the mouse in a pseudo-terminal."""

import random
import signal
import time
from itertools import count

import pytest
from laptop import next_keys
from moments import random_move, record
from real_terminal import LEAVE_SCREEN, NO_KEY, Terminal

from deepblue import Game
from deepblue.shell.settings import Settings
from deepblue.terminal.screen import DOUBLE_CLICK


def toward_the_cities(game, rng):
    """Dive when possible, and otherwise head for the unknown, so that the game is short."""
    view, legal = game.view(), game.legal_moves()
    dives = [move for move in legal if " dive " in move]
    sails = [move for move in legal if move.count(">") == 1 and view["tiles"].get(move[-1]) == "?"]
    rests = [move for move in legal if "rest" in move and view["players"][int(move[1]) - 1]["resting"]]
    return rng.choice(dives or sails or rests or [random_move(game, rng)])


def test_three_friends_play_from_the_title_to_the_final_scores(home):
    rng = random.Random(1)
    Settings.update(motion="none")
    with Terminal() as terminal:
        terminal.sees("New game").press("n A d a enter B e n enter C y enter enter").sees("h Hire")
        [save] = (home / "games").glob("*.txt")
        rounds = count()
        while "The race" not in terminal.text:
            assert next(rounds) < 300, terminal.text
            keys = next_keys(terminal.text, Game.load(save), lambda game: toward_the_cities(game, rng))
            terminal.press(" ".join([NO_KEY, *keys]))  # another key first, or a second Enter counts as held
        players = Game.load(save).view()["players"]
        assert f"with {max(player['vp'] for player in players)} VP!" in terminal.text
        assert terminal.send("q").ends() == 0
    assert Game.load(save).view()["cities"] == 4
    assert "result:" in save.read_text()


def test_the_mouse_alone_plays_from_the_title_to_the_rematch(home):
    (home / "games").mkdir(parents=True)
    late = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 C harbor; boats: P2 C harbor"
    (save := home / "games" / "late.txt").write_text(record(late))
    with Terminal() as terminal:

        def click(*texts):
            for text in texts:
                terminal.click(text)
                time.sleep(DOUBLE_CLICK)

        terminal.click("New game").click("Esc Back").click("Go on")
        terminal.click("Ada, press 1").hover("r Rest").sees("Your rest pile is empty")
        city = terminal.find("G⚑")
        terminal.click(city).sees("Ada sails").click(city)
        click(
            "Center",
            "Ben, press 2",
            "r Rest",
            "Enter Rest",
            "Ada, press 1",
            "d Dive",
            "Enter Dive",
            "Yes",
            "No, stay",
        )
        terminal.click("Space Draw").click("s Stop")
        click("Enter Go on", "Any key")
        terminal.click("Rematch").sees(", press ")
    assert Game.load(save).over
    assert len(list((home / "games").glob("*.txt"))) == 2


def test_public_screens_are_the_same_whatever_the_hands_hold(tmp_path):
    Settings.update(motion="none")

    def screens(name, hands):
        (path := tmp_path / name).write_text(record("boats: P1 A/gold D; boats: P2 B harbor", hands))
        seen = []
        with Terminal("resume", path) as terminal:
            terminal.sees("press 1")
            # The curtain, the rush, the dive, two draws, the map, the log and the curtain before a hand.
            for keys in ("~", "1 d a enter", "n", "space ~", "space ~", "m", "escape l", "l h"):
                terminal.press(keys)
                seen.append([dict(terminal.screen.buffer[y]) for y in range(24)])
        assert "P1 draw" in path.read_text()
        return seen

    poor = screens("poor.txt", "hand: P1 banker navigator; hand: P2 engineer engineer; chest: P1 3")
    assert poor == screens("rich.txt", "hand: P1 medic curator; hand: P2 harpooner veteran; chest: P1 50")


def test_a_killed_game_resumes_mid_dive(tmp_path):
    (path := tmp_path / "game.txt").write_text(record("boats: P1 D harbor; P1 dive D"))
    with Terminal("resume", path) as terminal:
        before = terminal.sees("0 gems drawn").press("space").sees("s Stop").screen.display
        terminal.child.kill(signal.SIGKILL)
        terminal.ends()
    with Terminal("resume") as terminal:
        assert terminal.sees("s Stop").screen.display == before


@pytest.mark.parametrize(
    ("keys", "shown", "move"),
    [("r enter r enter", "Ben's turn", "rest"), ("d enter enter", "rushes in", "dive A")],
)
def test_keys_typed_ahead_move_for_nobody_else_where_no_curtain_falls(tmp_path, keys, shown, move):
    start = "@option skip-curtains on; boats: P1 A harbor; P1 sail 2>P; P2 sail 1>P"
    (path := tmp_path / "game.txt").write_text(record(start))
    with Terminal("resume", path) as terminal:
        assert terminal.sees("h Hire").press("~").send(keys).sees(shown).send("q").ends() == 0
    assert Game.load(path).view()["moves"] == 3
    assert path.read_text().endswith(f"P1 {move}\n")


def test_keys_typed_ahead_do_not_lift_the_next_curtain(tmp_path):
    (path := tmp_path / "game.txt").write_text(record())
    with Terminal("resume", path) as terminal:
        terminal.sees("press 1").press("1").send("r enter 2 2 2").sees("Ben, press 2").press("~")
        assert b"Ben's hand" not in terminal.output
        assert "press 2" in terminal.text
        assert terminal.send("q").ends() == 0
        assert b"deepblue resume" in terminal.output.partition(LEAVE_SCREEN)[2]
