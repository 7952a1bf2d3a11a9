import json
from collections import Counter
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest
from moments import run

from deepblue import Game
from deepblue.lab import verdict
from deepblue.lab.comparison import Difference, differences, student_t

TWO_RANDOM = ("--bot=random", "--bot=random")
SHORT = ("--components=pearl-bay", "--change=rules.standard.cities=1")


def compare(*arguments):
    report = json.loads(run("compare", "--json", "--jobs=1", *arguments).out)
    return report | {figure["name"]: figure for figure in report["figures"]}


def test_both_bots_play_each_seed_in_each_seat_and_a_seed_counts_once(tmp_path):
    report = compare(
        "random", "casual", "--bot=random", "--games=8", "--seed=3", "--records", tmp_path, *SHORT
    )

    def vp(side, seat, seed):
        player = Game.load(tmp_path / side / f"P{seat + 1}" / f"seed-{seed}.txt").view()["players"][seat]
        assert player["name"].startswith("Random" if side == "old" else "Casual")
        return player["vp"]

    gains = [mean(vp("new", seat, seed) - vp("old", seat, seed) for seat in (0, 1)) for seed in range(3, 7)]
    margin = 3.182 * stdev(gains) / sqrt(4)  # from a table of Student's t
    assert (report["games"], report["mean_vp"]["difference"]) == (8, pytest.approx(mean(gains)))
    assert report["mean_vp"]["interval"] == pytest.approx(
        [mean(gains) - margin, mean(gains) + margin], abs=0.1
    )
    won = [path.parent.name in Game.load(path).view()["winners"] for path in tmp_path.glob("new/*/*.txt")]
    assert (report["share_won"]["old"], report["share_won"]["new"]) == (0.5, mean(won))


def test_at_a_table_of_three_the_bot_is_followed_from_seat_to_seat(tmp_path):
    report = compare("random", "casual", *TWO_RANDOM, "--games=3", "--seed=3", "--records", tmp_path, *SHORT)
    tables = [Game.load(tmp_path / "new" / f"P{n}" / "seed-3.txt").view()["players"] for n in (1, 2, 3)]
    players = [table[seat] for seat, table in enumerate(tables)]
    assert [player["name"] for player in players] == ["Casual 1", "Casual 2", "Casual 3"]
    assert report["mean_vp"]["new"] == pytest.approx(mean(player["vp"] for player in players))


def test_the_figures_of_a_set_and_its_changed_self_are_those_of_simulate():
    options, change = ("--games=6", "--jobs=1", *TWO_RANDOM), "--change=rules.standard.cities=1"
    report = compare("pearl-bay", change, *options)
    for side, changes in (("old", ()), ("new", (change,))):
        alone = json.loads(run("simulate", "--json", "--components=pearl-bay", *changes, *options).out)
        averages = {key: value for key, value in alone.items() if type(value) is float and key != "seconds"}
        averages |= {f"share_won_going_{place['goes']}": place["share_won"] for place in alone["turn_order"]}
        assert {figure["name"]: figure[side] for figure in report["figures"]} == pytest.approx(averages)
    assert report["verdict"].startswith("Different in")
    assert report["dives_per_game"]["interval"][1] < 0


def test_the_results_do_not_depend_on_the_jobs():
    arguments = ("random", "casual", "--components=lantern-reef", "--bot=random", "--games=7")
    assert compare(*arguments) == compare(*arguments, "--jobs=2")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("random casual --games=16 --components=lantern-reef", "Better: casual won"),
        ("random casual --games=4 --components=lantern-reef --rules=gentle", "more games should show it."),
        ("random casual --games=1 --components=lantern-reef", "Unclear: it takes more than one seed"),
        ("random random --games=2", "No difference: the two sides are the same."),
        ("pearl-bay coral-sea --games=2 --bot=random", "Unclear: no figure differs"),
    ],
)
def test_the_text_leads_with_a_verdict(arguments, words):
    status, out, _ = run("compare", "--jobs=1", "--bot=random", *arguments.split())
    assert (status, max(map(len, out.splitlines())) <= 80) == (0, True)
    assert words in " ".join(out.partition("\n\n")[0].split())


@pytest.mark.parametrize(
    ("name", "old", "new", "error", "is_suggested"),
    [
        ("share_won_going_4", 0.2, 0.3, 0.045, True),
        ("share_won_going_4", 0.2, 0.3, 0.08, False),  # well within chance
        ("turns_per_game", 60, 61, 0.45, False),  # too small to care about
        ("divers_per_dive", 2, 3, 0.45, False),  # only explains the others
    ],
)
def test_more_games_are_suggested_only_for_a_gap_that_matters(name, old, new, error, is_suggested):
    luckiest = [Difference("busts_per_dive", 1, 2, 0.4, 100)] * 12
    said = verdict._about_sets([*luckiest, Difference(name, old, new, error, 100)], 100)
    assert said.startswith("Unclear")
    assert ("more games" in said) == ("the gap in wins going fourth" in said) == is_suggested


def test_a_change_in_who_wins_is_told_first():
    others = [Difference("busts_per_dive", 1, 2, 0.01, 100)] * 5
    said = verdict._about_sets([*others, Difference("share_won_going_3", 0.2, 0.3, 0.02, 100)], 100)
    assert "above all: wins going third rose from 20.0% to 30.0%" in said


def test_each_change_is_shown_and_none_is_called_none():
    options = ("pearl-bay", "--games=2", *TWO_RANDOM, "--change=bag.red=+1")
    out = run("compare", *options).out
    assert out.startswith("No difference: the two sides are the same.")
    assert "bag.red: no change, since it is already 1" in out
    report = compare(*options, "--change=rules.boxed.prices.0=2")
    assert report["changes"][1] == {"key": "rules.boxed.prices.0", "old": 1, "new": 2}
    assert report["verdict"].startswith("No difference seen")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "Name two bots, or two sets, or one set with --change"),
        ("pearl-bay coral-sea --change=bag.red=1", "one set with --change"),
        ("casual", "Name two bots"),
        ("casual exprt", "Did you mean expert?"),
        ("casual pearl-bay", "casual is a bot and pearl-bay is a set"),
        ("pearl-bay lantern-reef", "is a set for deep-blue"),
        ("pearl-bay coral-sea --components=coral-sea", "leave out --components"),
        ("pearl-bay coral-sea --rules=boxd", "Did you mean boxed?"),
    ],
)
def test_bad_arguments_get_one_line(arguments, reason):
    status, _, error = run("compare", *arguments.split())
    assert (status, error.count("\n")) == (2, 1)
    assert reason in error


def figures(counts):
    return {"share_won": counts["wins",] / counts["games",], "vp_per_dive": counts["vp",] / counts["dives",]}


def test_between_equal_sides_about_95_intervals_in_100_contain_zero():
    rng = Random(1)

    def four_rotations():
        """A seed may suit one side, in every seat."""
        suits, dives = rng.random(), rng.randint(20, 60)
        wins = sum(rng.random() < suits for _ in range(4))
        return Counter({("games",): 4, ("wins",): wins, ("dives",): dives, ("vp",): dives * (1 + suits)})

    runs = [
        differences([(four_rotations(), four_rotations()) for _ in range(12)], figures, False)
        for _ in range(400)
    ]
    for figure in zip(*runs, strict=True):
        assert 0.93 <= mean(not each.is_clear() for each in figure) <= 0.98


def test_games_that_all_went_alike_do_not_claim_certainty():
    tally = Counter({("games",): 1, ("dives",): 1, ("vp",): 1})
    for figure in differences([(tally, tally)] * 100, figures, False):
        assert figure.interval() == pytest.approx((-0.03, 0.03), abs=0.003)  # the rule of three


def test_the_games_that_an_unclear_gap_needs_agree_with_the_usual_formula():
    # For a power of 80%, a paired test needs 7.85 * (deviation / gap) ** 2 games: here 3,140.
    assert Difference("mean_vp", 50, 51, error=20 / sqrt(100), seeds=100).more_games(100) == 3000


@pytest.mark.parametrize(
    ("outside", "degrees", "from_a_table"), [(0.05, 1, 12.706), (0.05, 499, 1.965), (0.01, 9, 3.25)]
)
def test_students_t(outside, degrees, from_a_table):
    assert student_t(outside, degrees) == pytest.approx(from_a_table, rel=0.001)


def test_a_figure_is_clear_only_if_it_stands_out_among_all_that_were_tested():
    report = json.loads(run("compare", "pearl-bay", "coral-sea", "--games=6", "--jobs=1", "--json").out)
    figures = [each for each in report["figures"] if not each["name"].startswith("share")]
    widening = student_t(0.05 / len(report["figures"]), 5) / student_t(0.05, 5)
    margins = [(each["interval"][1] - each["interval"][0]) / 2 for each in figures]
    sizes = [abs(each["difference"]) / margin for each, margin in zip(figures, margins, strict=True)]
    assert [each["clear"] for each in figures] == [size > widening for size in sizes]
    assert any(1 < size < widening for size in sizes)
