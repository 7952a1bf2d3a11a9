"""A set's check reports its mistakes together, in both games."""

import re
from pathlib import Path

import pytest
from moments import run

from deepblue.core.files import built_in_set


@pytest.fixture
def check(tmp_path, monkeypatch):
    def complaint(name, edits):
        text = built_in_set(name)
        for old, new in edits.items():
            assert old in text
            text = text.replace(old, new, 1)
        Path("mine.toml").write_text(text, encoding="utf-8")
        status, _, error = run("components", "--check", "mine.toml")
        assert (status, error.count("\n")) == (1, 1)
        return error

    monkeypatch.chdir(tmp_path)
    return complaint


def keys(error):
    return re.findall(r"\(\d+\) ([\w.]+):", error)


def test_the_manuals_example(check):
    manual = (Path(__file__).parents[2] / "docs" / "sets.md").read_text(encoding="utf-8")
    assert check("pearl-bay", {"black = 4": "black = 40", '"O-N"': '"O-Z"'}) in manual


def test_deep_blue_reports_wrong_keys_and_unplayable_parts_together(check):
    edits = {"propellers = 4": "propelers = 4", "copies = 3": "copies = true", "[1, 2, 3, 5]": "[5, 1]"}
    error = check("coral-sea", edits | {'"O-N"': '"O-O"', ", vp = 3": ""})
    assert sorted(keys(error)) == [
        "crew.medic.copies",
        "crew.navigator.propelers",
        "map.routes",
        "rules.standard.prices",
        "starting_crew.swimmer",
    ]


def test_deep_sea_diving_does_too(check):
    edits = {"value = 100": "value = -1", '["knife"]': '["spoon"]', "[1, 2, 3, 4,": "[1, 2, 98, 4,"}
    error = check("lantern-reef", edits)
    assert keys(error) == ["treasure_cards.bottle.value", "printed_dangers.seaweed.solve", "board"]


def test_a_misspelled_key_is_not_also_called_missing(check):
    error = check("pearl-bay", {"refresh =": "refesh ="})
    assert error == "mine.toml: rules.standard.refesh: Unknown key 'refesh'. Did you mean refresh?\n"


@pytest.mark.parametrize(
    ("name", "old", "new", "repeats"),
    [
        (
            "pearl-bay",
            "[crew]",
            '[crew]\n"doctor" = {\n cash = 1 }\nsponsor = {}',
            "crew.doctor crew.sponsor",
        ),
        ("pearl-bay", "[crew]", "[crew.cook]\ncash = 1\n[crew.cook]\ncash = 2\n[crew]", "crew.cook"),
        ("pearl-bay", "[scenarios]", "[crew.doctor]\ncash = 1\n[scenarios]", "crew.doctor"),
        ("lantern-reef", "[danger_cards]", "[danger_cards]\nmoray = {}", "danger_cards.moray"),
    ],
)
def test_each_repeated_card_is_named_with_both_its_lines(check, name, old, new, repeats):
    found = re.findall(r"(\S+): is written twice, on lines (\d+) and (\d+)", check(name, {old: new}))
    assert [key for key, *_ in found] == repeats.split()
    lines = Path("mine.toml").read_text(encoding="utf-8").splitlines()
    for key, *numbers in found:
        assert all(key.partition(".")[2] in lines[int(number) - 1] for number in numbers)
