"""Which set each command uses, and what it calls it."""

import json
from pathlib import Path

import pytest
import tomli
from laptop import Laptop
from moments import run

from deepblue import FileError, Game, RecordError, SetupError
from deepblue.app.title import TitleScreen
from deepblue.core.files import built_in_set
from deepblue.learning.lessons import list_lessons
from deepblue.records.sets import Edition
from deepblue.screens.card_faces import card_lines
from deepblue.shell.start import resume
from deepblue.terminal.markup import width

SETS = ("coral-sea", "pearl-bay")
PLAYERS = ["Ada", "Ben"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edited(set_id, name="mine.toml"):
    """A changed set that keeps its built-in id."""
    Path(name).write_text(built_in_set(set_id).replace("red = 10", "red = 17"))
    return name


@pytest.mark.parametrize(
    ("words", "set_id"),
    [
        ("play Ada Ben", "pearl-bay"),
        ("play Ada Ben --seed 0", "pearl-bay"),
        ("play Ada Ben --seed 0 --components Pearl-Bay", "pearl-bay"),
        ("play Ada Ben --components coral-sea", "coral-sea"),
        ("dive", "pearl-bay"),
        ("dive --seed 0", "pearl-bay"),
        ("dive --tile temple", "coral-sea"),
        ("dive --diver center,medic", "coral-sea"),
        ("dive --seed 0 --diver center,navigator,doctor", "pearl-bay"),
    ],
)
def test_the_set_is_pearl_bay_unless_another_is_named(words, set_id):
    is_dive = words.startswith("dive")
    result = run(*words.split(), typed="save g.txt\n") if is_dive else run(*words.split(), "--save", "g.txt")
    assert (result.status, result.err) == (0, "")
    assert f"components: {set_id}\nseed:" in Path("g.txt").read_text()


def test_setup_offers_both_sets():
    laptop = Laptop(TitleScreen).press("n down down down down down down")
    assert "Pearl Bay is quick" in laptop.text
    assert "Coral Sea is longer" in laptop.press("right").text
    assert "components: coral-sea" in laptop.press("enter").saved
    assert "components: coral-sea" in Laptop(TitleScreen).press("n enter").saved  # as last time


@pytest.mark.parametrize(("answer", "set_id"), [("", "pearl-bay"), ("2", "coral-sea")])
def test_line_mode_offers_both_sets(answer, set_id):
    out = run("play", "--save", "g.txt", typed=f"Ada\nBen\n\n\n\n\n{answer}\n").out
    assert all(words in out for words in ("Enter for pearl-bay", "Pearl Bay is quick", "Coral Sea is longer"))
    assert Game.load("g.txt").components["id"] == set_id


def test_a_games_seed_plays_the_same_game_again():
    run("play", "Ada", "Ben", "--save", "first.txt", typed="rest\n")
    first = Path("first.txt").read_text()
    seed = int(first.partition("seed: ")[2].split()[0])
    run("play", "Ada", "Ben", "--seed", seed, "--save", "again.txt", typed="rest\n")
    assert Path("again.txt").read_text() == first
    assert first.startswith(Game.start(["Ada", "Ben"], seed=seed).record())


def test_the_lessons_use_pearl_bay():
    assert {Game.load(lesson.path).components["id"] for lesson in list_lessons()} == {
        "pearl-bay",
        "lantern-reef",
    }


def test_components_prints_the_set_that_is_named():
    assert built_in_set("pearl-bay") in run("components").out
    for set_id in (*SETS, "lantern-reef"):
        _, out, error = run("components", set_id)
        assert (tomli.loads(out)["id"], error) == (set_id, "")


@pytest.mark.parametrize(("card", "vp"), [("assayer", 9), ("appraiser", 9), ("goldsmith", 12), ("gilder", 4)])
def test_a_card_picks_its_set_for_the_odds(card, vp):
    assert json.loads(run("odds", "gold", "gold", "--card", card, "--json").out)["stop"] == vp


def test_a_card_picks_its_set_for_the_rules():
    assert "Gemcutter" in run("rules", "cards").out
    assert "Jeweler" in run("rules", "cards", "--components", "coral-sea").out
    assert "10 VP" in run("rules", "gemcutter").out
    assert run("rules", "medics").err == "Using Coral Sea.\n"


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        (
            "odds --card jeweler --card gilder",
            2,
            "the Jeweler is from Coral Sea, and the Gilder is from Pearl",
        ),
        ("odds --card gemcuter", 2, "Did you mean gemcutter?"),
        ("dive --tile tempel", 2, "Did you mean temple?"),
        ("dive --tile temple --components pearl-bay", 2, "Unknown tile"),
        ("dive --components lantern-reef", 2, "is a set for deep-sea-diving"),
        ("play Ada Ben --components perl-bay", 1, "Did you mean pearl-bay?"),
        ("components perl-bay", 2, "Did you mean pearl-bay?"),
    ],
)
def test_a_bad_choice_of_set_gets_one_line(words, status, reason):
    result = run(*words.split())
    assert (result.status, result.err.count("\n")) == (status, 1)
    assert reason in result.err


def test_the_sets_share_their_board_and_never_give_one_name_to_two_faces():
    coral, pearl = (tomli.loads(built_in_set(set_id)) for set_id in SETS)
    sections = ("starting_tiles", "advanced_tiles", "starting_crew", "crew")
    assert all(coral[key] == pearl[key] for key in coral.keys() - {"id", *sections})
    one, other = ({name: face for key in sections for name, face in s[key].items()} for s in (coral, pearl))
    assert all(one[name] == other[name] for name in one.keys() & other.keys())


@pytest.mark.parametrize("set_id", SETS)
def test_every_cards_words_fit_its_face(set_id):
    cards = Edition().with_defaults(components=set_id).components.cards
    for columns, rows in ((10, 3), (16, 2)):  # the smallest card in a hand, and in the market
        lines = [line for card in cards.values() for line in card_lines(card, columns, rows)]
        assert [line for line in lines if width(line) > columns or "and more" in line] == []


@pytest.mark.parametrize("set_id", SETS)
def test_an_edited_set_is_called_custom_and_its_record_opens(set_id):
    mine, custom = edited(set_id), f"custom set {set_id}"
    assert custom in run("components", "--check", mine).out
    assert custom in run("play", *PLAYERS, "--components", mine, "--save", "g.txt").out
    assert custom in run("replay", "g.txt").out
    assert custom in run("dive", "--components", mine).out
    assert f"{set_id} (custom)" in run("simulate", "--games=1", "--jobs=1", "--components", mine).out
    assert json.loads(run("odds", "red", "--spot=red", "--json", "--components", mine).out)["stop"] == 17
    assert Game.load("g.txt").components["spot_vp"]["red"] == 17


def test_a_file_comes_before_a_built_in_set_of_the_same_name():
    game = Game.start(PLAYERS, seed=1, components=edited("coral-sea", "pearl-bay"))
    assert game.components["spot_vp"]["red"] == 17


@pytest.mark.parametrize("components", ["coral-sea", "pearl-bay", "mine.toml"])
def test_a_rematch_keeps_the_set(components):
    edited("pearl-bay")
    run("simulate", "--games=1", "--jobs=1", "--records=.", "--components", components, *["--bot=casual"] * 2)
    laptop = Laptop("play", resume(Path("seed-0.txt")))
    assert laptop.press("r").game.components == Game.load("seed-0.txt").components


def test_python_takes_an_id_or_a_path():
    assert Game.start(PLAYERS, seed=1).components == tomli.loads(built_in_set("pearl-bay"))
    game = Game.start(PLAYERS, seed=1, components="pearl-bay")
    game.components["crew"].clear()
    assert Game.from_record(game.record()).components == tomli.loads(built_in_set("pearl-bay"))
    assert "| id = " in Game.start(PLAYERS, seed=1, components=Path(edited("pearl-bay"))).record()
    assert "game: deep-sea-diving" in Game.start(PLAYERS, seed=1, components="lantern-reef").record()
    with pytest.raises(FileError):
        Game.start(PLAYERS, seed=1, components="nowhere.toml")
    with pytest.raises(SetupError):
        Game.start(PLAYERS, seed=1, game="deep-sea-diving", components="pearl-bay")
    with pytest.raises(RecordError, match="must be embedded"):
        Game.from_record(game.record().replace("pearl-bay", "../components/pearl-bay"))
