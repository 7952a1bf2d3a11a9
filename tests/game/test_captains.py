"""The captains: their data, their seats and their habits."""

import json
import re

import pytest
from laptop import Laptop
from moments import after, draws, history_of, run

from deepblue import Game
from deepblue.app.title import TitleScreen
from deepblue.core.games import captains
from deepblue.shell.saved_games import is_real_game
from deepblue.terminal.sprites import sprite_sheet

ALONE = "boats: P1 A D; boats: P2 D D; hand: P1 purser; P1 dive A"


def test_bots_lists_the_levels_and_then_seven_captains_with_portraits():
    rows = json.loads(run("bots", "--json").out)
    assert [row["kind"] for row in rows] == ["level"] * 4 + ["captain"] * 7
    assert [row["id"] for row in rows[4:]] == list(sprite_sheet("captains"))
    assert all(row["about"] in run("bots").out for row in rows)


@pytest.mark.parametrize("captain", captains())
def test_no_captain_throws_away_a_free_draw(captain):
    for seed in "123":
        assert after(ALONE, draws("silver gold"), seed=seed).suggest(level=captain) == "P1 draw"


def test_tilly_banks_at_the_first_warning_and_bruno_draws_on_past_all_sense():
    assert after(ALONE, draws("silver blue")).suggest(level="tilly") == "P1 stop"
    assert after(ALONE, draws("silver blue")).suggest(level="casual") == "P1 draw"
    rich = after(ALONE, draws("red gold gold silver silver blue black"))
    assert [rich.suggest(level=level) for level in ("bruno", "casual")] == ["P1 draw", "P1 stop"]


def test_finn_leaves_the_best_spot_to_follow_a_dive():
    assert after("boats: P1 B C; boats: P2 F/red C; P1 dive B").suggest(level="finn") == ("P2 rush 1")


def test_captains_sit_under_their_own_names_and_count_as_bots(tmp_path):
    path = tmp_path / "game.txt"
    said = run("play", "Ada", "--bot", "Bruno", "--bot", "bruno", "--seed", 1, "--save", path).out
    assert "Bruno (bot) is Bruno Fathom." in said
    assert "player: Bruno (bot)\nplayer: Bruno 3 (bot)\n" in path.read_text()
    assert is_real_game(history_of(Game.from_record(path.read_text())))
    assert history_of(after("bot: P2 tilly")).names[1] == "Ben (bot)"


@pytest.mark.parametrize("command", [("play", "Ada"), ("simulate", "--bot", "casual")])
def test_deep_sea_diving_refuses_a_captain(command):
    status, _, complaint = run(*command, "--game", "deep-sea-diving", "--bot", "finn")
    assert (status, complaint.count("\n")) == (2, 1)
    assert "Finn Remora plays only Deep Blue, not Deep Sea Diving." in complaint


def test_setup_introduces_a_captain_and_seats_her():
    laptop = Laptop(TitleScreen).press("n down left")
    assert "Admiral Zora Quill strength 7 of 7" in laptop.text
    assert "player: Zora (bot)\nbot: P2 zora\n" in laptop.press("enter").saved


def test_simulated_habits_agree_with_the_record(tmp_path):
    bots = ("--bot", "bruno", "--bot", "casual")
    options = ("--games", 1, "--jobs", 1, "--components", "pearl-bay", "--records", tmp_path, "--json")
    habits = json.loads(run("simulate", *bots, *options).out)["habits"]
    record = (tmp_path / "seed-0.txt").read_text()
    for row in habits:
        seat = row["seat"]
        led = re.findall(rf"(?ms)^{seat} dive .*?^{seat} stop", record)
        gems = " ".join(re.findall(rf"(?m)^{seat} draw -> (.*)", record)).split()
        assert row["hires_per_game"] == len(re.findall(rf"(?m)^{seat} (?:hire|take) ", record))
        assert row["gems_per_lead"] == len(gems) / len(led)
        assert row["share_of_leads_bust"] == sum(f"{seat} surface" in dive for dive in led) / len(led)
