import json

import pytest
from moments import run
from reef import GAME, LANTERN_REEF, ROOT, STORED

from deepblue import Game


@pytest.mark.parametrize("result", ["home", "lost"])
def test_line_mode_plays_a_whole_game(tmp_path, result):
    stored, save = Game.load(STORED / f"{result}.txt"), tmp_path / "game.txt"
    save.write_text(stored.record().partition("\n\n")[0] + "\n")
    typed = "\n".join(line for line in stored.record(luck=False).splitlines() if line.startswith("P"))
    status, out, _ = run("resume", save, typed=typed + "\n")
    assert (status, Game.load(save).view()) == (0, stored.view())
    assert {"home": "Everyone is home", "lost": "The expedition is lost"}[result] in out


@pytest.mark.parametrize("players", [2, 3, 4])
def test_casual_teams_mostly_come_home_with_treasure(players):
    bots = ["--bot", "casual"] * players
    status, out, _ = run("simulate", "--game", GAME, *bots, "--games", 10, "--seed", 1, "--jobs", 1, "--json")
    assert (status, json.loads(out)["failed"]) == (0, 0)
    assert json.loads(out)["share_home_with_treasure"] >= 0.8


@pytest.mark.parametrize(
    "options",
    [
        f"--game {GAME} --rules boxed",
        f"--game {GAME} --scenario slack-tide",
        f"--game {GAME} --open-hands",
        f"--game {GAME} --odds",
        f"--game {GAME} --bot expert",
        "--game deep-blue --variant borrow-a-line",
    ],
)
def test_an_option_of_the_other_game_is_a_usage_error(home, options):
    status, _, error = run("play", "Ada", "Ben", *options.split())
    assert status == 2
    assert options.split()[2].removeprefix("--") in error
    assert not list(home.glob("games/*"))


def test_the_rules_can_be_looked_up_by_card():
    status, out, _ = run("rules", "--game", GAME, "octopus")
    assert status == 0
    assert "a speargun, a chemical or air" in out


def test_the_manual_has_the_rules_that_the_program_prints():
    manual = (ROOT / "docs" / "deep-sea-diving.md").read_text(encoding="utf-8")
    printed = run("rules", "--markdown", "--game", GAME).out
    assert printed[printed.index("## Overview") : printed.index("## Glossary")] in manual


def test_the_built_in_set_is_printed_for_editing_and_names_its_own_game(tmp_path):
    printed = run("components", "--game", GAME).out
    assert printed.endswith(LANTERN_REEF)
    (mine := tmp_path / "mine.toml").write_text(printed.replace('id = "lantern-reef"', 'id = "mine"'))
    assert run("components", "--check", mine).status == 0
    assert run("play", "Ada", "Ben", "--components", mine, "--save", tmp_path / "game.txt").status == 0
    assert f"game: {GAME}" in (tmp_path / "game.txt").read_text()


def test_a_bot_in_the_first_seat_waits_for_the_share_out(tmp_path):
    header = "deepblue record 1\ngame: deep-sea-diving\nrules: sheet\nseed: 1\nplayer: Cod\nplayer: Ada\n"
    (path := tmp_path / "game.txt").write_text(header + "bot: P1 casual\n")
    run("resume", path, typed="P2 give P1 line\n")
    assert path.read_text().count("P2 give P1 line") == 1
    assert "swim" not in path.read_text()
