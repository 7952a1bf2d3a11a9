"""House rules given with `--change`."""

import pytest
import tomli
from moments import run

from deepblue import Game
from deepblue.core.errors import DeepBlueError
from deepblue.records.sets import edition_of

PEARL_BAY = edition_of(None, "pearl-bay")


@pytest.mark.parametrize(
    ("change", "value"),
    [
        ("crew.doctor.copies=2", 2),
        (" crew.doctor.defends = black ", "black"),
        ("crew.doctor.defends=“black”", "black"),
        ("scenarios.troubled-waters.scatter=True", True),
        ("map.buoys=[S, 'R', Q, P]", ["S", "R", "Q", "P"]),
        ("crew.zookeeper.cash=2", 2),
        ("crew.doctors={needs=gold, count=2, vp=5}", {"needs": "gold", "count": 2, "vp": 5}),
    ],
)
def test_a_change_sets_one_key_and_leaves_the_rest(change, value):
    expected = table = tomli.loads(PEARL_BAY.text)
    *tables, key = change.partition("=")[0].strip().split(".")
    for name in tables:
        table = table.setdefault(name, {})
    table[key] = value
    assert tomli.loads(PEARL_BAY.with_changes([change]).custom_set) == expected


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("bag.red", "Write a change as KEY=VALUE"),
        ("bag.red=", "Write a change as KEY=VALUE"),
        ("bag.red=[1", "is not a TOML value"),
        ("bag.red=1\nid=2", "is not a TOML value"),
        ("bag.red=" + "[" * 5000, "is not a TOML value"),
        ("bag.red=many", "Cannot change Pearl Bay: bag.red: must be a whole number"),
        ("bag.red.x=1", "bag.red: is not a table"),
        ("crew.docter.cash=2", "Did you mean crew.doctor.cash?"),
        ("doctor.copies=2", "Did you mean crew.doctor.copies?"),
        ("docter.copies=2", "Did you mean crew.doctor.copies?"),
        ("crew.snorkeler.vp=6", "Did you mean starting_crew.snorkeler.vp?"),
        ("starting_crew.doctor.cash=1", "Did you mean crew.doctor.cash?"),
        ("cards.doctor.cash=1", "Did you mean crew.doctor.cash?"),
        ("standard.rest=2", "Did you mean rules.standard.rest?"),
        ("crew.zookeeper.copies=2", "crew.zookeeper: is not in this set."),
        ("rules.standard.rests=2", "Did you mean rest?"),
        ("cities=3", "cities: does not go here. Did you mean rules.standard.cities?"),
        ("rules.cities=3", "Did you mean rules.standard.cities?"),
        ("red=2", "Did you mean bag.red?"),
        ("crew.zookeeper=2", "crew.zookeeper: must be a table"),
        ("rules.standard.prices.4=2", "is a list of 4"),
        ("game=deep-sea-diving", 'game: must be "deep-blue"'),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_change_is_named(change, complaint):
    with pytest.raises(DeepBlueError) as error:
        PEARL_BAY.with_changes([change])
    assert complaint in str(error.value)


@pytest.mark.parametrize(
    ("words", "base"),
    [
        ("play Ada Ben --change id=house", "Pearl Bay"),
        ("play Ada Ben --seed 1 --change id=house", "Pearl Bay"),
        ("dive --tile temple --change id=house", "Coral Sea"),
        ("rules doctor --change id=house", "Pearl Bay"),
        ("simulate --games 1 --bot random --bot random --change crew.doctor.copies=2", "Pearl Bay"),
    ],
)
def test_a_change_edits_the_set_that_the_command_or_the_card_picks(words, base):
    assert f"Changing {base}." in run(*words.split()).err


def test_the_odds_use_a_changed_value():
    assert '"stop": 9' in run("odds", "red", "--json", "--change", "gem_vp.red=9").out


def test_a_changed_game_opens_again_without_its_changes(tmp_path):
    save = tmp_path / "game.txt"
    run("play", "Ada", "Ben", "--save", str(save), "--change", "bag.red=3")
    assert Game.from_record(save.read_text(encoding="utf-8")).components["bag"]["red"] == 3


def test_the_other_game_takes_changes():
    printed = run("components", "lantern-reef", "--change", "equipment.line=2").out
    assert tomli.loads(printed)["equipment"]["line"] == 2


@pytest.mark.parametrize(
    "command",
    [
        "simulate --games=1 --components=pearl-bay --bot=random --bot=random",
        "compare pearl-bay --games=1 --bot=random --bot=random",
        "play Ada Ben --components=pearl-bay",
        "components pearl-bay",
        "components --check=pearl-bay",
    ],
)
def test_a_change_that_leaves_a_card_blank_gets_a_warning(command):
    error = run(*command.split(), "--change=crew.navigator={copies=3}").err
    assert "Warning: crew.navigator: is a blank card" in error


@pytest.mark.parametrize("ending", [",}", ",\n}", "\n}", " # few\n}", ", # few\n  # indeed\n}"])
def test_an_inline_table_may_have_line_breaks_and_a_last_comma(tmp_path, ending):
    mine, save = tmp_path / "mine.toml", tmp_path / "game.txt"
    mine.write_text(PEARL_BAY.text.replace("gold = 3, red = 1 }", f"gold = 3,\n  red = 2{ending}"))
    changes = ("--change=bag.green=1", "--change=bag.gold=4", "--change=crew.cook={cash=1,\n}")
    assert run("play", "Ada", "Ben", "--components", mine, "--save", save, *changes).status == 0
    bag = Game.load(save).components["bag"]
    assert (bag["red"], bag["green"], bag["gold"]) == (2, 1, 4)
