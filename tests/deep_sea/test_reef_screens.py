import random
import re

import pytest
from laptop import Laptop
from moments import NAMES, random_move
from reef import BORROW, COINS, GAME, RESCUE_REFUSED, SHEET, STORED, keys_for, record, sit_down

from deepblue.app.title import TitleScreen
from deepblue.deep_sea.pictures import card_picture, gear_picture, short_name
from deepblue.records.seats import seats_for
from deepblue.records.text import read_file
from deepblue.review.replay import Replay
from deepblue.review.viewer import ViewerScreen
from deepblue.shell.start import NewGame, resume
from deepblue.shell.table import Table

BUDDIES = f"{COINS}; P1 at 37 with air2 air4 knife line; P2 at 37 with air1 air3 air3 belt line"
STRAY = [*"abcdegiklnpsyz012345?!", *("enter", "space", "tab", "up", "down", "left", "right", "escape")]


def space(laptop, number):
    """The text on a space."""
    [rect] = laptop.app.page.parts[f"space:{number}"]
    return " ".join(
        " ".join(line[rect.x : rect.right] for line in laptop.lines[rect.y : rect.bottom]).split()
    )


def point(laptop, number):
    [rect] = laptop.app.page.parts[f"space:{number}"]
    return rect.x + 2, rect.y


def panel(laptop):
    return " ".join(" ".join(line[55:] for line in laptop.lines[:-1]).split())


def test_each_place_in_reach_shows_its_air_token_and_a_number_steps_through_them(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert [space(laptop, number) for number in (30, 39, 36, 32)] == ["? 2", "Swell 2", "? ₇", "? 4"]
    assert "no air token with a 3" in laptop.press("3").text
    assert "First pick an air token" in laptop.press("enter").text
    assert "✗ You do not" in laptop.press("2 2 2").text
    assert "too little for home" in laptop.text
    assert laptop.press("2 enter").moves[0].startswith("P1 swim 2 to 30 -> ")


def test_the_pointer_explains_a_space_and_two_clicks_swim_there(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert "Rising Swell needs a belt. Home is 8 away." in laptop.hover(point(laptop, 39)).text
    assert laptop.click(point(laptop, 30)).moves == []
    assert laptop.click(point(laptop, 30)).moves[0].startswith("P1 swim 2 to 30")


def test_a_danger_shows_who_has_what_it_needs_and_a_fact_beside_the_whole_sea(tmp_path):
    laptop = sit_down(tmp_path, COINS, "P1 at 4 with line air2; P2 at 37 with knife air4")
    for words in (
        "THICK SEAWEED!",
        "You need this:",
        "✗ knife",
        "Ben can help: 4 steps.",
        "knife cuts",
        "w Wait for Ben",
    ):
        assert words in panel(laptop)
    assert space(laptop, 28) == "? ₆"
    assert laptop.press("u").moves[0].startswith("P1 line -> air")


def test_left_and_right_keep_the_air_token_and_up_changes_it(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES).press("2")
    assert all("You swim 2 steps." in laptop.press(key).text for key in ["right"] * 5 + ["left"] * 5)
    assert "You swim 4 steps." in laptop.press("up").text
    assert "goes to just this place" in sit_down(tmp_path).press("enter 1 right").text


@pytest.mark.parametrize("name", ["home", "lost"])
def test_the_news_names_no_space_by_its_number_but_the_log_does(name):
    history, *_ = read_file(STORED / f"{name}.txt")
    number = re.compile(r"(?i)\b(space|at|on|from|to) \d")
    assert not number.search(" ".join(Table(history).log(as_recap=True)))
    assert number.search(" ".join(Table(history).log()))


def test_a_hint_shows_its_swim_on_the_board(tmp_path):
    laptop = sit_down(tmp_path, "P1 at 37 with basket line air3 air3", COINS, "@option hints on").press("!")
    steps = re.search(r"Hint: swim (\d)", laptop.text)[1]
    assert "(space" not in laptop.text
    assert laptop.press("enter").moves[0].startswith(f"P1 swim {steps}")


# Ada climbs home, which makes space 4 safe for Ben.
ADA_HOME = f"{COINS}; P1 at 4 with belt line air2; P2 at 37 with air4 air4 air4 air4 air4 air4 knife; P1 line"


def test_a_diver_who_stays_aboard_is_not_asked_again_until_told_to_dive(tmp_path):
    laptop = sit_down(tmp_path, ADA_HOME, "P2 swim 4 to 4").press("p")
    before = len(laptop.moves)
    assert "Ben, where to?" in laptop.click(point(laptop, 37)).press("enter p").text
    assert laptop.moves[before:] == ["P2 swim 4 to 37", "P2 pass", "P1 pass"]
    assert "Ada may dive again" in laptop.press("d").text
    assert "Ada, where to?" in laptop.click(point(laptop, 4)).press("enter").text


def test_a_diver_who_stays_aboard_is_asked_when_a_buddy_is_caught(tmp_path):
    laptop = sit_down(tmp_path, ADA_HOME, "P2 swim 4 to 4").press("p")
    laptop.click(point(laptop, 8)).click(point(laptop, 8))
    assert "Help Ben!" in laptop.press("w").text


def test_the_line_is_refused_while_a_buddy_can_help(tmp_path):
    laptop = sit_down(tmp_path, SHEET, "P1 at ship with line air4; P2 at ship with knife air4")
    laptop.press("enter 4 enter y")
    assert "Up your line" not in laptop.text
    assert laptop.press("u").moves == ["P1 swim 4 to 4"]
    assert laptop.press("w").moves[1:] == ["P1 pass"]


def test_a_wait_that_would_lose_the_game_is_questioned_first(tmp_path):
    laptop = sit_down(tmp_path, RESCUE_REFUSED)
    before = laptop.moves
    assert "Do it anyway?" in laptop.press("w").text
    assert laptop.press("n").moves == before


def test_a_diver_swims_through_the_spaces_between_and_the_card_waits(tmp_path):
    laptop = sit_down(tmp_path, f"{COINS}; P1 at 37 with air4 air4 air4 air4 knife")
    laptop.app.settings = laptop.app.settings._replace(motion="normal")
    laptop.press("4 enter").tick(0.3)
    assert "Ada" in space(laptop, 35)
    assert "SEAWEED" not in laptop.text
    assert "SEAWEED" in laptop.tick(0.4).text
    assert not laptop.app.page.is_animated


@pytest.mark.parametrize(
    ("position", "keys", "cheer"),
    [
        ("face-up: 21 vase; P1 at 21 with air3 basket line; P1 swim 3 to 51 -> coins", "enter", "+$500!"),
        ("P1 at 4 with knife air1; P2 at 4 with line air1", "enter", "Ada set Ben free!"),
        (f"{COINS}; P1 at 4 with line air2; P2 at 37 with air4", "u", "Ada is safe on the ship!"),
    ],
)
def test_a_treasure_a_rescue_and_coming_home_each_get_a_moment(tmp_path, position, keys, cheer):
    laptop = sit_down(tmp_path, position)
    laptop.app.settings = laptop.app.settings._replace(motion="normal")
    assert cheer in panel(laptop.press(keys).tick(0.5))
    assert "Ben, where to?" in laptop.tick(1).wait().text


def test_a_game_opens_with_advice_on_sharing_the_gear(tmp_path):
    laptop = sit_down(tmp_path, "holds: P1 line line air1; holds: P2 speargun air1")
    assert "Ben has no line." in laptop.text
    assert "Ben has no line." not in laptop.press("g l enter").text
    assert "Ada, where to?" in laptop.press("enter").text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize(("rules", "name"), [("sheet", "Rescue rules."), ("gentle", "Gentle rules.")])
def test_a_game_opens_on_the_whole_board_with_its_goal_and_rules(tmp_path, size, rules, name):
    laptop = sit_down(tmp_path, f"rules: {rules}", size=size, players=3)
    for words in ("Goal: any treasure for ★", "★★ $900 ★★★ $1300", name):
        assert words in laptop.text
    assert ["?" in space(laptop, number) for number in (1, 3, 10, 24, 43)] == [True] * 5
    assert "tool:line" not in laptop.app.page.parts


def test_the_goal_moves_on_when_a_treasure_is_raised(tmp_path):
    laptop = sit_down(tmp_path, "face-up: 21 vase; P1 at 21 with air3 basket line; P1 swim 3 to 51 -> coins")
    assert "Goal: any treasure for ★ " in laptop.lines[0]
    assert "Goal: $1300 for ★★ " in laptop.press("enter").lines[0]


def test_setup_names_the_rescue_rules_and_the_record_keeps_their_id():
    laptop = Laptop(TitleScreen).press("d")
    assert ("✓ Rescue" in laptop.text, "Sheet" in laptop.text) == (True, False)
    assert "rules: sheet" in laptop.type("Ada").press("enter").type("Ben").press("enter enter").saved


def test_a_danger_on_touching_spaces_has_one_sign_and_one_name(tmp_path):
    laptop = sit_down(tmp_path, "face-up: 35 narcosis", BUDDIES)
    assert "──── Dizzy ────" in laptop.text
    assert "DIZZY SPELL!" in laptop.press("i 3 5").text


def test_every_sign_is_a_piece_of_its_dangers_name(tmp_path):
    names = [danger.name for danger in sit_down(tmp_path).app.table.history.components.dangers.values()]
    assert [name for name in names if short_name(name).lower() not in name.lower()] == []
    assert len(set(map(short_name, names))) == len(names)
    assert list(map(short_name, ("Thick Seaweed", "Dark Water", "Whirlpool"))) == ["Weed", "Dark", "Whir."]


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize(
    ("position", "key", "message"),
    [
        ("face-up: 3 octopus; P1 at 3 with speargun chemical air1", "g", "To give,"),
        ("face-up: 12 coins; P1 at 12 with air1 air2 air3 air4", "g", "To give,"),
        ("face-up: 17 coins; P1 at 17 with air1 air2 air4; @option hints on", "enter", "First pick"),
    ],
)
def test_a_message_covers_no_choice(tmp_path, size, position, key, message):
    laptop = sit_down(tmp_path, position, size=size)

    def choices():
        areas = [target.area for target in laptop.app.page.targets]
        return [line[at.x : at.right] for at in areas for line in laptop.lines[at.y : at.bottom]]

    before = choices()
    assert message in laptop.press(key).text
    assert choices() == before


def test_a_gift_is_made_with_the_mouse_alone(tmp_path):
    laptop = sit_down(tmp_path, "holds: P1 line line air1; holds: P2 speargun air1").click("t Team")
    y = laptop.app.page.parts["tool:speargun"][0].y
    laptop.click((laptop.lines[y].rindex("1"), y)).click("Enter Give")
    assert laptop.moves == ["P2 give P1 speargun"]


def test_the_ending_rates_the_haul_and_names_the_best(tmp_path):
    (path := tmp_path / "home.txt").write_text((STORED / "home.txt").read_text())
    text = Laptop("play", resume(path)).text
    assert "of 3 starfish!" in text
    assert "your team's first haul" in text


def test_giving_picks_tokens_by_key_in_either_direction(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert "First pick something" in laptop.press("g enter").text
    assert "Ada gives Ben a knife and a line" in panel(laptop.press("k l"))
    assert laptop.press("l enter").moves == ["P1 give P2 knife"]
    assert laptop.press("g tab e 1 enter").moves[1:] == ["P2 give P1 belt air1"]


def test_a_move_that_leaves_too_little_air_is_questioned_first(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES).press("2 2 2 enter")
    assert "Careful! Ada would have air for 4 steps" in laptop.text
    assert laptop.press("n").moves == []
    assert laptop.press("enter y").moves == ["P1 swim 2 to 39"]


def test_undo_takes_back_a_gift_but_not_a_card_that_was_turned_up(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES)
    assert laptop.press("g k enter").moves == ["P1 give P2 knife"]
    assert laptop.press("z").moves == []
    assert len(laptop.press("2 enter z").moves) == 1


def test_inspect_numbers_the_spaces_and_shows_any_card(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES).press("i 4 9")
    assert ("RUSTY HATCH!" in laptop.text, space(laptop, 28)) == (True, "? 28")
    assert "A starfish!" in laptop.press("right").text


def test_every_card_has_a_picture_of_its_own_and_a_custom_one_gets_a_fitting_default(tmp_path):
    components = sit_down(tmp_path).app.table.history.components
    for kind, cards in (("danger", components.dangers), ("treasure", components.treasures)):
        assert [card_picture(kind, key, card.name).name for key, card in cards.items()] == list(cards)
    assert all(gear_picture(tool).name == tool for tool in components.equipment)
    assert (gear_picture("air3").name, gear_picture("spoon").name) == ("air", "tool")
    assert card_picture("danger", "x", "Old Moray").name == "moray"
    assert card_picture("treasure", "x", "Odd Boot").name == "treasure"


def test_setup_from_the_title_seats_four_at_most_and_offers_the_variant():
    laptop = Laptop(TitleScreen).press("d")
    assert ("Seat 4" in laptop.text, "Seat 5" in laptop.text) == (True, False)
    assert "Gentle is best for young children" in laptop.text
    laptop.type("Ada").press("enter").type("Ben").press("down down down down right right enter")
    assert {f"game: {GAME}", f"variant: {BORROW}", "player: Ben"} <= set(laptop.saved.splitlines())


def test_a_saved_game_resumes_from_the_title_in_the_middle_of_a_turn(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "reef.txt").write_text(record("P1 swim 3 to 3 -> octopus"))
    laptop = Laptop(TitleScreen).press("c enter")
    assert "BITING OCTOPUS!" in laptop.text
    assert "Ada, you can get free!" in laptop.text


@pytest.mark.parametrize(("name", "ending"), [("home", "Everyone is home"), ("lost", "expedition is lost")])
def test_the_viewer_steps_through_a_whole_game(name, ending):
    history, *_ = read_file(path := STORED / f"{name}.txt")
    laptop, moves = Laptop(ViewerScreen, Replay(history, path)), len(history.steps)
    for move in range(1, moves + 1):
        assert f" {move}/{moves} " in laptop.press("right").text
    assert ending in panel(laptop)
    assert "Treasure $0" in laptop.press("home").text


@pytest.mark.parametrize(
    ("players", "size"), [(4, (80, 24)), (2, (81, 25)), (3, (120, 36)), (4, (160, 24)), (2, (180, 50))]
)
def test_stray_keys_never_crash_a_game_or_spoil_its_record(players, size):
    new_game, rng = NewGame(GAME, seats_for(NAMES[:players]), seed=size[0]), random.Random(size[0])
    laptop = Laptop("play", new_game.begin(), size=size)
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


def test_a_hint_suggests_one_move_and_is_recorded(tmp_path):
    laptop = sit_down(tmp_path, BUDDIES, "@option hints on").press("!")
    assert "Hint: " in laptop.text
    assert "@hinted P1" in laptop.saved
