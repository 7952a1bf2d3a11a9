"""The rule sets' defaults, warnings, rescues by bots, the share-out, the starfish and the team's best."""

import json

import pytest
from moments import each, history_of, run
from reef import COINS, GAME, RESCUE_REFUSED, SHEET, STORED, after, record, start

from deepblue import Game
from deepblue.deep_sea.haul import THRESHOLDS, starfish
from deepblue.screens.series import rematch_of
from deepblue.shell.table import Table


def typed_into(folder, text, typed=""):
    """What line mode prints when it resumes a record."""
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / f"game-{len(list(folder.glob('*.txt')))}.txt").write_text(text)
    return run("resume", path, typed=typed).out


def played_by_bots(game, moves):
    for _ in range(moves):
        seats = [f"P{n + 1}" for n in range(len(each(game, "at")))]
        gifts = (game.suggest(seat, "casual") for seat in seats if seat != game.to_move)
        game.play(next(filter(None, gifts), None) or game.suggest(level="casual"))
    return game


@pytest.mark.parametrize(
    ("options", "rules"), [("", "sheet"), ("--seed 0", "sheet"), ("--rules gentle", "gentle")]
)
def test_a_new_game_follows_the_sheet_and_its_record_names_its_rules(tmp_path, options, rules):
    _, _, error = run("play", "A", "B", "--game", GAME, "--save", tmp_path / "game.txt", *options.split())
    assert f"rules: {rules}\ncomponents: lantern-reef\n" in (tmp_path / "game.txt").read_text()
    assert not error


def test_a_record_that_names_no_rules_is_gentle():
    assert after().view("P1")["rules"] == "gentle"
    assert Game.start(["A", "B"], seed=1, game=GAME).view("P1")["rules"] == "sheet"


@pytest.mark.parametrize("rules", ["sheet", "gentle"])
def test_a_rematch_keeps_the_rule_set(rules):
    assert rematch_of(Table(history_of(start(rules=rules)))).history().state.rule_set == rules


def test_nobody_is_forced_up_a_line_while_buddies_are_aboard():
    out = run("play", *"ABCD", "--game", GAME, "--seed", 0, typed="swim 1 to 1\npass\n").out
    assert "A is caught at 1, and waits for a buddy." in out


def test_a_wait_that_would_lose_gets_a_warning(tmp_path):
    assert "pass. Careful! If Ada waits, Ada cannot get home." in typed_into(tmp_path, record(RESCUE_REFUSED))


@pytest.mark.parametrize(("tokens", "is_warned"), [("air1 air1", True), ("line air1 air1", False)])
def test_staying_aboard_gets_a_warning_if_the_buddy_can_then_only_wait(tmp_path, tokens, is_warned):
    moment = RESCUE_REFUSED.replace("line air1 air1", tokens).removesuffix("; P2 pass")
    assert ("If Ben stays aboard, Ada cannot get home." in typed_into(tmp_path, record(moment))) == is_warned


def test_by_the_sheet_a_bot_waits_and_its_buddy_comes():
    game = after(SHEET, "P1 at 4 with line air4 air4 air4; P2 at ship with knife air1 air4 air4 air4")
    assert played_by_bots(game, 3).record().endswith("P1 pass\nP2 swim 4 to 4\nP2 solve with knife\n")


def test_three_bots_pool_a_solution_that_no_one_buddy_holds():
    divers = "P1 at 2 with line; P2 at 2 with knife; P3 at 2 with speargun"
    game = after(SHEET, "face-up: 2 squid", divers, players=3)
    assert played_by_bots(game, 3).record().endswith("P1 solve with knife speargun\n")


def test_bots_that_follow_the_sheet_finish_and_mostly_get_home():
    out = run("simulate", "--game", GAME, "--rules", "sheet", "--games", 8, "--jobs", 1, "--json").out
    report = json.loads(out)
    assert (report["rules"], report["failed"]) == ("sheet", 0)
    assert report["share_home"] >= 0.75


def test_a_hint_names_the_place_by_what_is_on_it(tmp_path):
    text = record(COINS, "P1 at 4 with knife basket line line air4 air4 air4 air4; P2 at ship with line")
    out = typed_into(tmp_path, text, "solve with knife\npass\noption hints on\nhint\n")
    assert "Hint: swim 4 steps, to the Gold Coins (space 37)." in out


def test_line_mode_names_the_rules_and_keeps_the_goal_in_sight(tmp_path):
    text = record(
        "rules: sheet; face-up: 21 vase; face-up: 51 coins",
        "P1 at 21 with air3 air4 air4 air4 air4 basket line",
    )
    before, _, raised = typed_into(tmp_path, text, "swim 3 to 51\ncollect\n").partition("Ada swam")
    assert "Rescue rules." in before
    assert "Goal: bring everyone home with any treasure for 1 starfish." in before
    assert "with $1300 for 2 starfish." in " ".join(raised.split())


def test_the_share_out_advises_until_the_first_swim(tmp_path):
    gear = record("P1 at ship with line speargun air4; P2 at ship with line chemical air4")
    dealt, _, given = typed_into(tmp_path, gear, "give p2 line speargun\n").partition("Ada gave")
    assert "share out the gear" in dealt
    assert "no line" not in dealt
    assert "Ada has no line." in given
    assert "Ada has nothing against sharks." in given
    assert "share out" not in typed_into(tmp_path, gear + "P1 swim 4 to 4\n")


@pytest.mark.parametrize("divers", [2, 3, 4])
def test_any_treasure_earns_a_starfish_and_each_threshold_one_more(divers):
    _, two, three = THRESHOLDS[divers]
    assert [starfish(score, divers) for score in (0, 100, two - 1, two, three - 1, three)] == [
        0,
        1,
        1,
        2,
        2,
        3,
    ]


def test_the_ending_compares_the_haul_with_the_same_teams_other_games(home):
    stored = Game.load(STORED / "home.txt")
    score, (*earlier, last_move, _) = stored.view()["score"], stored.record().splitlines(keepends=True)

    def ending(seed, first_name="Ada"):
        text = "".join(earlier).replace("seed: 0", f"seed: {seed}").replace("Ada", first_name)
        return typed_into(home / "games", text, last_move)

    first = ending(0)
    assert f"You earn {starfish(score, 4)} of 3 starfish!" in first
    assert "first haul" in first
    assert "first haul" in ending(1, "Zoe")
    assert "matches your team's best" in ending(2, "ADA")
    assert f"best is ${score}. Can you beat it?" in typed_into(home / "games", start(4).record())
