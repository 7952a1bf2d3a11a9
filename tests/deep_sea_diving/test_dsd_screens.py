import random

import pytest
from laptop import Laptop
from moments import NAMES, random_move
from reef import BORROW, COINS, GAME, STORED, keys_for, record, sit_down

from deepblue.records.header import seats_for
from deepblue.records.reader import read_file
from deepblue.table.replay import Replay
from deepblue.table.start import NewGame
from deepblue.tui.play import PlayScreen
from deepblue.tui.title import TitleScreen
from deepblue.tui.viewer.board import ViewerScreen

BUDDIES = f"{COINS}; P1 at 37 with air2 air4 knife line; P2 at 37 with air1 air3 air3 belt line"
STRAY = [*"abcdegiklnpsyz012345?!", *("enter", "space", "tab", "up", "down", "left", "right", "escape")]


def test_choosing_air_marks_its_landings_in_place_of_their_distances(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert all(space in laptop.text for space in ("30?↑4", "35?↑8", "39!↑8"))
    assert "no air token with a 3" in laptop.press("3").text
    laptop.press("2")
    assert all(space in laptop.text for space in ("30? a", "35? b", "39! c", "36?↑7"))
    assert "First choose where to land" in laptop.press("enter").text
    assert "Upwelling, which takes belt. You do not have that." in laptop.press("c").text
    assert laptop.press("a enter").moves[0].startswith("P1 swim 2 to 30 -> ")


def test_a_danger_shows_what_solves_it_who_has_that_and_a_fact(tmp_path):
    laptop = sit_down(tmp_path, COINS, "P1 at 4 with line air2; P2 at 37 with knife air1")
    for words in ("Thick Seaweed", "Takes knife", "knife: Ben", "Did you know? A diver's knife"):
        assert words in laptop.text
    assert "Takes knife" not in laptop.press("tab").text
    assert laptop.press("1").moves[0].startswith("P1 line -> air")


def test_a_treasure_is_raised_with_one_key(tmp_path):
    laptop = sit_down(tmp_path, "face-up: 21 vase; P1 at 21 with air3 basket line; P1 swim 3 to 51 -> coins")
    assert "Gold Coins: 500" in laptop.text
    assert "Treasure aboard 500" in laptop.press("1").text


def test_giving_picks_tokens_by_key_in_either_direction(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert "First pick something" in laptop.press("g enter").text
    assert "Ada gives Ben a knife and a line" in laptop.press("k l").text
    assert laptop.press("l enter").moves == ["P1 give P2 knife"]
    assert "Ben gives Ada a belt and 3-step air x2" in laptop.press("g e 3 3").text
    assert laptop.press("3 1 enter").moves[1:] == ["P2 give P1 belt air1"]
    assert "once a turn" in laptop.press("g").text


def test_a_move_that_leaves_too_little_air_is_questioned_first(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES).press("2 c enter")
    assert "Careful! Ada would have air for 4 steps, and the ship is 8 away." in laptop.text
    assert laptop.press("n").moves == []
    assert laptop.press("enter y").moves == ["P1 swim 2 to 39"]


def test_undo_takes_back_a_gift_but_not_a_card_that_was_turned_up(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert laptop.press("g k enter").moves == ["P1 give P2 knife"]
    assert laptop.press("z").moves == []
    assert len(laptop.press("2 a enter z").moves) == 1


def test_the_next_diver_plays_at_once_with_no_curtain(tmp_path):
    laptop = sit_down(tmp_path, "P1 at 4 with knife air1").press("1")
    assert "Ben, choose an air token" in laptop.text


def test_setup_from_the_title_seats_four_at_most_and_offers_the_variant():
    laptop = Laptop(TitleScreen).press("d")
    assert ("Seat 4" in laptop.text, "Seat 5" in laptop.text) == (True, False)
    laptop.type("Ada").press("enter").type("Ben").press("down down down right enter")
    assert {f"game: {GAME}", f"variant: {BORROW}", "player: Ben"} <= set(laptop.saved.splitlines())


def test_a_saved_game_resumes_from_the_title_in_the_middle_of_a_turn(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "reef.txt").write_text(record("P1 swim 3 to 3 -> octopus"))
    laptop = Laptop(TitleScreen).press("c enter")
    assert "Biting Octopus" in laptop.text
    assert "Ada, you can get past this!" in laptop.text


@pytest.mark.parametrize(("name", "ending"), [("home", "Everyone is home"), ("lost", "expedition is lost")])
def test_the_viewer_steps_through_a_whole_game(name, ending):
    history, *_ = read_file(path := STORED / f"{name}.txt")
    laptop, moves = Laptop(ViewerScreen, Replay(history, path)), len(history.steps)
    for move in range(1, moves + 1):
        assert f" {move}/{moves} " in laptop.press("right").text
    assert ending in laptop.text
    assert "Treasure aboard 0" in laptop.press("home").text


@pytest.mark.parametrize(("players", "size"), [(4, (80, 24)), (2, (81, 25)), (3, (120, 36)), (4, (160, 24))])
def test_stray_keys_never_crash_a_game_or_spoil_its_record(players, size):
    new_game, rng = NewGame(GAME, seats_for(NAMES[:players]), seed=size[0]), random.Random(size[0])
    laptop = Laptop(PlayScreen, new_game.begin(), size=size)
    screen = laptop.app.screens[0]
    for _ in range(25):
        if (game := laptop.game).over:
            break
        for key in keys_for(random_move(game, rng), game) + rng.choices(STRAY, k=4):
            if screen.table.view.ending:
                break
            laptop.press(key)
            del laptop.app.screens[1:]  # the menu would end the game
            assert {len(row) for row in laptop.app.page.rows} == {size[0]}
        screen.show_next_scene()
        laptop.app.redraw()
    assert len(laptop.moves) == len(screen.table.history.steps) > 8
