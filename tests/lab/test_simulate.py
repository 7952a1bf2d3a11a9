import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

import pytest
from moments import FIRST_DIVE, chests, record, run

from deepblue import Game
from deepblue.lab import simulation
from deepblue.records.text import read

RANDOM = ["--bot", "random"]


def simulate(*arguments):
    return json.loads(run("simulate", "--json", *arguments).out)


def custom_bot(folder, body):
    (path := folder / "mine.py").write_text(f"import os, time\n\ndef choose(view, legal, rng):\n    {body}\n")
    return ["--bot", f"{path}:choose"]


def test_the_results_do_not_depend_on_the_jobs():
    one, two = (
        simulate("--games", 12, "--seed", 5, "--jobs", jobs, "--bot", "casual", *RANDOM) for jobs in (1, 2)
    )
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert [seat["bot"] for seat in one["seats"]] == ["casual", "random"]
    assert (
        sum(seat["wins"] for seat in one["seats"]) == sum(place["wins"] for place in one["turn_order"]) == 12
    )


def test_game_k_uses_seed_n_plus_k_and_its_record_verifies(tmp_path):
    report = simulate(
        "--games", 3, "--seed", 40, "--jobs", 1, "--scenario", "random", "--records", tmp_path, *RANDOM * 3
    )
    views = [Game.load(tmp_path / f"seed-{seed}.txt").view() for seed in (40, 41, 42)]
    assert report["moves"] == sum(view["moves"] for view in views)
    assert report["seats"][1]["mean_vp"] == pytest.approx(sum(view["players"][1]["vp"] for view in views) / 3)
    assert run("replay", *tmp_path.glob("*.txt")).status == 0


@pytest.mark.parametrize("rules", ["standard", "boxed"])
def test_casual_beats_three_random_bots(rules):
    report = simulate("--games", 20, "--rules", rules, "--jobs", 1, "--bot", "casual", *RANDOM * 3)
    assert report["seats"][0]["wins"] >= 17
    low, high = report["seats"][1]["interval"]
    assert low <= report["seats"][1]["share_won"] < high


def test_the_text_leads_with_who_won_and_how_long_it_took():
    options = ("--games=2", "--jobs=1", *RANDOM, "--bot=casual")
    report, lead = simulate(*options), run("simulate", *options).out.partition("\n\n")[0]
    assert " ".join(lead.split()) == (
        "In 2 games of pearl-bay, P2 (casual) won 100.0%, and no seat won more. "
        f"A game took {report['turns_per_game'] / 2:.1f} turns a player, "
        f"with {report['dives_per_game']:.1f} dives."
    )


def test_a_teams_text_leads_with_its_wins_and_does_not_point_to_balance():
    options = ("--games=2", "--jobs=1", "--components=lantern-reef")
    out = run("simulate", *options).out
    assert out.startswith(f"In 2 games of lantern-reef, {simulate(*options)['share_home']:.1%} were won.")
    assert "balance" not in out


def test_the_text_report_has_wins_dives_and_cards():
    out = run("simulate", "--games", 2, "--jobs", 1).out
    assert all(words in out for words in ("95% interval", "Divers/dive", "Busts/dive", "VP/hire", "doctor"))
    assert "Components: pearl-bay\nRules: standard\nScenario: troubled-waters\n" in out
    assert out.endswith("run deepblue balance.\n")
    assert "owner" not in out.lower()
    assert max(map(len, out.splitlines())) <= 80


def test_the_report_names_what_was_played():
    report = simulate(
        "--games=1", "--components=pearl-bay", "--rules=boxed", "--scenario=random", *RANDOM * 2
    )
    assert [report[key] for key in ("components", "rules", "scenario")] == ["pearl-bay", "boxed", "random"]


def test_the_figures_agree_with_the_records(tmp_path):
    report = simulate("--games=3", "--jobs=1", "--components=pearl-bay", "--records", tmp_path)
    games = [Game.load(path) for path in tmp_path.glob("*.txt")]
    actions = [re.findall(r"(?m)^P\d (hire|refresh|sail|rest|dive)", game.record()) for game in games]
    assert report["turns_per_game"] == pytest.approx(mean(map(len, actions)))
    assert report["round_of_first_dive"] == pytest.approx(mean(a.index("dive") // 4 + 1 for a in actions))
    assert report["vp_per_game"] == pytest.approx(sum(seat["mean_vp"] for seat in report["seats"]))
    from_cards = sum(card["vp_per_game"] for card in report["cards"])
    assert report["share_of_vp_from_cards"] == pytest.approx(from_cards / report["vp_per_game"])
    doctors = [
        (f"P{seat}" in view["winners"]) / len(view["winners"])
        for view in map(Game.view, games)
        for seat, player in enumerate(view["players"], 1)
        if "doctor" in player["hand"] + player["resting"]
    ]
    [doctor] = [card for card in report["cards"] if card["card"] == "doctor"]
    assert (doctor["owners"], doctor["share_won_by_owner"]) == (len(doctors), pytest.approx(mean(doctors)))
    assert doctor["interval"][0] <= doctor["share_won_by_owner"] <= doctor["interval"][1]


def test_turn_order_counts_from_whoever_went_first(tmp_path):
    report = simulate("--games=3", "--jobs=1", "--records", tmp_path, *RANDOM * 3)
    games = [Game.load(path) for path in tmp_path.glob("*.txt")]
    firsts = [int(re.search(r"(?m)^P(\d) ", game.record())[1]) - 1 for game in games]
    scores = [each[first:] + each[:first] for each, first in zip(map(chests, games), firsts, strict=True)]
    assert any(firsts)
    assert [place["mean_vp"] for place in report["turn_order"]] == pytest.approx(
        [mean(place) for place in zip(*scores, strict=True)]
    )


def test_a_bust_loses_the_gems_on_the_board():
    history = read(FIRST_DIVE).whole()
    counts = history.rules.bots.tally(history.opening.state, [e for s in history.steps for e in s.events])
    figures = history.rules.bots.figures(counts, 1)
    assert figures["vp_lost_to_busts_per_game"] == 5 + 2  # one gold gem, with its spot and without
    assert [figures[f"share_of_vp_from_{kind}"] for kind in ("gems", "cards", "bonuses")] == [0, 5 / 7, 2 / 7]


def test_a_cards_share_hired_is_of_the_copies_that_came_to_the_market():
    history = read(record("boats: P2 D D; tokens: P1 4; P1 hire banker -> banker; P2 dive D")).whole()
    counts = history.rules.bots.tally(history.opening.state, [e for s in history.steps for e in s.events])
    shares = {card["card"]: card["share_hired"] for card in history.rules.bots.figures(counts, 1)["cards"]}
    assert shares == {"banker": 1 / 2, "harpooner": 0, "medic": 0, "navigator": 0}


def test_a_testers_bot_sees_only_its_own_seat_and_may_print(tmp_path):
    body = "assert view['players'][1]['hand'] is None; print('hm'); return rng.choice(legal)"
    status, out, _ = run("simulate", "--json", "--games", 2, *custom_bot(tmp_path, body), "--bot", "casual")
    assert (status, json.loads(out)["games"]) == (0, 2)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 'P1 fly'", "not one of its legal moves"),
        ("return 1 / 0", "ZeroDivisionError"),
        (
            "return next((move for move in legal if 'rest' in move), legal[0])",
            "passed the limit of",  # a worker that is not forked keeps the real limit
        ),
    ],
)
def test_a_failed_game_is_reported_with_its_seed_and_record(tmp_path, monkeypatch, body, reason):
    monkeypatch.setattr(simulation, "MOVE_LIMIT", 1000)
    status, out, error = run("simulate", "--json", "--games", 1, "--seed", 9, *custom_bot(tmp_path, body) * 2)
    assert (status, json.loads(out)["failed"]) == (1, 1)
    assert "Seed 9 failed" in error
    assert reason in error
    saved = Path(json.loads(out)["failures"][0]["record"])  # a fork server keeps an earlier test's home
    assert (saved.parent.name, Game.load(saved).over) == ("failures", False)


def test_keeping_records_changes_no_result(tmp_path):
    arguments = ("--games=5", "--jobs=1", *RANDOM * 4)
    kept = simulate(*arguments, "--records", tmp_path)
    assert simulate(*arguments) | {"seconds": 0} == kept | {"seconds": 0}


def test_a_failed_game_of_built_in_bots_leaves_its_moves(home, monkeypatch):
    monkeypatch.setattr(simulation, "MOVE_LIMIT", 20)
    assert simulate("--games=1", "--jobs=1", *RANDOM * 2)["failed"] == 1
    assert Game.load(home / "failures" / "seed-0.txt").view()["moves"] == 20


@pytest.mark.parametrize(
    ("bots", "status", "reason"),
    [
        ("casul random", 2, "Did you mean casual?"),
        ("random", 2, "2 to 5 players"),
        ("no.py:f random", 1, "no such file"),
    ],
)
def test_bad_bots_get_one_line(bots, status, reason):
    result = run("simulate", *(f"--bot={bot}" for bot in bots.split()))
    assert (result.status, result.err.count("\n")) == (status, 1)
    assert reason in result.err


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_prints_the_results_so_far_and_leaves_no_workers(tmp_path):
    command = [sys.executable, "-m", "deepblue", "simulate", "--json", "--games=1000000", "--jobs=2"]
    with subprocess.Popen(
        [*command, f"--records={tmp_path}", *RANDOM * 2], stdout=-1, start_new_session=True
    ) as child:
        while len(list(tmp_path.glob("*.txt"))) < 30 and child.poll() is None:
            time.sleep(0.02)
        os.killpg(child.pid, signal.SIGINT)
        assert (
            0 < json.loads(child.communicate()[0])["games"] < 1000000
        )  # which waits for every holder of the pipe
    assert child.returncode == 130
