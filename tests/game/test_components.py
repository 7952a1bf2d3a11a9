"""Players' own component sets."""

import random
import re
from hashlib import sha256

import pytest
from edits import accepted, edited
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from laptop import Laptop, next_keys
from moments import random_move, run

from deepblue import Game
from deepblue.core import toml
from deepblue.core.files import built_in_set
from deepblue.game.schema import ADAPTER
from deepblue.lab.simulation import Simulation
from deepblue.learning.practice import PracticeSetup
from deepblue.learning.practice_form import PracticeSetupScreen
from deepblue.records.seats import seats_for
from deepblue.records.sets import read_set
from deepblue.shell.start import NewGame

CORAL_SEA = built_in_set("coral-sea")
TINY = """format = 1
game = "deep-blue"
id = "pond"
bag = { black = 2, gold = 1 }
gem_vp = { gold = 2 }
spot_vp = { gold = 30 }
starting_tokens = [0, 0, 0, 0, 9]
rules.quick = { prices = [1], refresh = 1, rest = 1 }
starting_tiles = {}
crew = {}
scenarios.all = { scatter = true, gems_per_draw = 3, black_warnings = 0, rush_reach = 9 }
[starting_crew]
an-extremely-long-name = { propellers = 9, cash = 9, defends = "black", needs = "black", count = 1, vp = 30 }
[map]
starting_sites = []
advanced_sites = ["W", "X", "Y", "Z"]
grid = [["harbor", "W", ""], ["X", "Y", "Z"]]
routes = ["harbor-Y", "W-X", "W-Z", "Y-Z"]
[advanced_tiles]
a = { city = true }
b = { city = true, spots = ["gold", "gold", "gold"], bonus = 30 }
c = { city = true, spots = ["either"] }
d = { city = true }
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_the_printed_set_passes_the_check_however_it_is_saved(saved, encoding, end):
    printed = run("components", "coral-sea").out
    assert CORAL_SEA in printed
    assert "OK" in run("components", "--check", saved(f"# Zoë's\n{printed}".replace("\n", end), encoding)).out


def test_a_record_embeds_the_set_word_for_word_and_opens_without_the_file(saved, tmp_path):
    text = CORAL_SEA.replace("skipper = { propellers = 1 }", "skipper = { propellers = 7 }  # fast  ")
    path, save = saved(text), tmp_path / "game.txt"
    run("play", "Ada", "Ben", "--seed", 1, "--components", path, "--save", save, typed="sail 1>O\n")
    path.unlink()
    assert re.findall(r"(?m)^\| ?(.*)", save.read_text()) == text.splitlines()
    assert Game.load(save).view()["players"][0]["boats"][0] == "O"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (
            "propellers = 4",
            "propelers = 4",
            "crew.navigator.propelers: Unknown key 'propelers'. Did you mean propellers?",
        ),
        ("black = 4", "pink = 4", "bag.pink: must be 'silver', "),
        ("copies = 3", "copies = true", "crew.medic.copies: must be a whole number."),
        ("copies = 3", "copies = 9999", "crew.medic.copies: must be at most 20."),
        ('"O-N"', '"O-Z"', "map.routes: has 'O-Z', which is not two known places."),
        ('"O-N"', '"O-O"', "map.routes: has O-O, which leads nowhere."),
        ('"J-H", ', "", None),
        ('"M-K", ', '"M-K", "K-M", ', "has K-M more than once"),
        ('"K-G", "G-C"', '"G-C"', None),
        ('"A-harbor", "O-S", "S-M"', '"A-harbor"', "map.routes: leave S unreachable from the harbor."),
        ('["O", "N"', '["O", "", "", "", "N"', "map.grid.0: has too many entries: the most is 7."),
        ("empty = {}\n", "", "starting_tiles: has 5 tiles for 6 sites."),
        (", city = true", "", "advanced_tiles: has too few cities"),
        ("black = 4, blue = 4, silver = 7, gold = 3, ", "", "bag: has too few gems"),
        (
            "{ propellers = 1 }\npurser = { cash = 2 }\ndeckhand = { cash = 1, propellers = 1 }",
            "{}",
            "no way to sail",
        ),
        ("medic =", "token =", "crew.token: clashes with a word of the move notation."),
        ("medic =", '"Dr. No" =', "must be a name of lowercase letters"),
        ("medic =", "1st-mate =", "must start with a letter"),
        ("medic =", "mate-p2 =", "without p2, which stands for a seat"),
        ("medic =", "m" * 25 + " =", "up to 24 characters"),
        ("medic =", "purser =", "crew: has purser more than once."),
        (", vp = 3", "", "starting_crew.swimmer: takes needs, count and vp together."),
        ("[1, 2, 3, 5]", "[5, 1]", "must go from cheapest to dearest"),
        ("format = 1", "format = 2", "newer version"),
        ("[map]", "[map", "not valid TOML"),
        ("[map]", "x = " + "[" * 5000 + "\n[map]", "nested more than 8 deep"),
        ("[map]", "a." * 9000 + "a = 1\n[map]", "more than 16 dots"),
        ("[map]", "#" * 64_000 + "\n[map]", "too large"),
    ],
    ids=lambda value: (value or "")[:20],
)
def test_the_check_names_the_key_and_the_problem(saved, old, new, reason):
    status, _, error = run("components", "--check", saved(CORAL_SEA.replace(old, new, 1)))
    assert (status, error.count("\n")) == ((1, 1) if reason else (0, 0))
    assert (reason or "") in error


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("propellers = 4", "cities = 4", "Did you mean copies?"),
        (
            "skipper = {",
            "skipper = { copies = 2,",
            "Choose from cash, count, defends, needs, propellers, vp or",
        ),
        ("standard = {", "standard = { city = 3,", "Did you mean cities?"),
        ("sloop = {", "sloop = { cities = 3,", "Did you mean city?"),
    ],
)
def test_the_check_suggests_only_keys_of_the_same_table(saved, old, new, hint):
    _, _, error = run("components", "--check", saved(CORAL_SEA.replace(old, new, 1)))
    assert hint in error


def test_the_check_warns_of_cards_that_never_score_and_gems_that_never_come(saved):
    crew = """supply = { gold = 3, red = 1 }
    crew.miner = { copies = 2, adds = "gold", needs = "gold", count = 3, vp = 1 }
    crew.miser = { needs = { black = 1, gold = 4 }, vp = 1 }
    crew.dreamer = { adds = "green" }"""
    status, out, error = run("components", "--check", saved(TINY.replace("crew = {}", crew)))
    assert (status, "OK" in out) == (0, True)
    assert re.findall("Warning: (.*)", error) == [
        "crew.dreamer: adds a green gem, but the supply has none.",
        "crew.miser: can never score. It needs 1 black gem and 4 gold gems, and only 4 of those can come.",
        "supply.gold: 1 gold gem can never come, for lack of cards that add one.",
        "supply.red: 1 red gem can never come, for lack of cards that add one.",
    ]


@pytest.mark.parametrize("name", ["coral-sea", "pearl-bay", "lantern-reef"])
def test_a_built_in_set_draws_no_warning(saved, name):
    status, _, error = run("components", "--check", saved(built_in_set(name)))
    assert (status, error) == (0, "")


def test_a_strange_little_set_is_drawn_from_its_file_and_played_to_the_end():
    laptop = Laptop("play", NewGame("deep-blue", seats_for("ABCDE"), seed=1, custom_set=TINY).begin())
    laptop.press("i")  # puts the welcome aside
    assert "╲╱" in "".join(laptop.lines) or "╳" in laptop.text
    assert "(R)" not in laptop.text
    laptop.press("escape")
    rng = random.Random(1)
    for _ in range(600):
        if "The race" not in laptop.text:
            laptop.press(" ".join(next_keys(laptop.text, laptop.game, lambda game: random_move(game, rng))))
    assert laptop.game.over


def test_a_strange_little_set_has_a_practice_dive(saved):
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual(edition=read_set(saved(TINY))))
    assert "with the custom set pond" in laptop.press("down space " * 8).text
    assert "Ada leads" in laptop.press("enter").text


VALUES = st.integers(0, 9).map(str) | st.sampled_from(re.findall(r'"[\w-]+"|true|\{\}', CORAL_SEA))


def edited_sets(values=VALUES):
    return edited([CORAL_SEA, TINY], r'(\b\d+\b|"[\w-]+"|true)', st.integers(0, 9), values)


@settings(max_examples=150)
@given(edited_sets(VALUES | st.text()) | st.text())
def test_any_text_gives_a_set_or_a_clear_error(text):
    components = accepted("deep-blue", text)
    assert components is None or components.id in text


@given(edited_sets(), st.integers(2, 5), st.integers(0, 999))
def test_any_accepted_set_plays_random_games(text, players, seed):
    assume(accepted("deep-blue", text))
    results = Simulation("deep-blue", ("random",) * players, custom_set=text).run(range(seed, seed + 2))
    assert (results.counts["games",], results.failures) == (2, [])


RELEASED = {
    "coral-sea": "222fa561fa635659",
    "pearl-bay": "edcc1f0a6597f3fd",
    "lantern-reef": "083bd5f93afe7cc9",
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_set_never_changes(name):
    assert sha256(built_in_set(name).encode()).hexdigest().startswith(RELEASED[name])


@pytest.mark.parametrize("name", ["pearl-bay", "coral-sea"])
def test_a_built_in_set_passes_the_schema_that_it_is_spared(name):
    table = toml.load(built_in_set(name), "deep-blue")
    assert ADAPTER.validate_python(table) == table
