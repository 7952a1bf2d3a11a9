import json
import shlex
from collections import Counter, defaultdict
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev

import pytest
from moments import run

from deepblue import Game
from deepblue.lab import balance
from deepblue.lab.comparison import student_t
from deepblue.records.text import read

SHORT = ("--change=rules.standard.cities=1", "--jobs=1")
RANDOM = ("--bot=random",) * 3


def crew(**cards):
    """Return the option that replaces the deck with four copies of each of these cards."""
    return "--change=crew={" + ", ".join(f"{name}={{copies=4, {face}}}" for name, face in cards.items()) + "}"


PLAIN = dict.fromkeys(("ann", "bob", "cat", "dan"), "propellers=1")


def report(*arguments):
    return json.loads(run("balance", "--json", *arguments).out)


def test_the_figures_agree_with_the_records(tmp_path):
    found = report(crew(**PLAIN), "--games=12", "--records", tmp_path, *RANDOM, *SHORT)
    leads, wins = defaultdict(list), Counter()
    for path in tmp_path.glob("*.txt"):
        opening, end = read(path.read_text()).history.opening.state, Game.load(path).view()
        scores = [player["vp"] for player in end["players"]]
        for seat, player in enumerate(opening.players):
            [card] = set(player.hand) & set(PLAIN)
            leads[card].append((scores[seat] - mean(scores[:seat] + scores[seat + 1 :])) * 3 / 4)
            wins[(seat - opening.turn) % 3 + 1] += (f"P{seat + 1}" in end["winners"]) / len(end["winners"])
    assert [card["card"] for card in found["cards"]] == sorted(leads, key=lambda card: -mean(leads[card]))
    for card in found["cards"]:
        own = leads[card["card"]]
        margin = student_t(0.05, len(own) - 1) * stdev(own) / sqrt(len(own))
        assert card["worth"] == pytest.approx(mean(own))
        assert card["interval"] == pytest.approx([mean(own) - margin, mean(own) + margin])
    assert [place["share_won"] for place in found["turn_order"]] == pytest.approx(
        [wins[n] / 12 for n in (1, 2, 3)]
    )


def test_a_dealt_card_adds_its_gem_while_the_supply_lasts(tmp_path):
    cards = dict.fromkeys(PLAIN, 'needs="red", count=1, vp=1, adds="red"')
    assert run("balance", crew(**cards), "--games=1", "--records", tmp_path, *RANDOM, *SHORT).status == 0
    assert "added: red red\n" in (tmp_path / "seed-0.txt").read_text()
    assert run("check", tmp_path).status == 0


def test_a_card_that_is_too_strong_is_found():
    cards = PLAIN | {"dan": 'propellers=1, needs="any", count=1, vp=30'}
    found = report(crew(**cards), "--change=crew.dan.copies=1", "--games=40", *["--bot=casual"] * 2, *SHORT)
    assert (found["cards"][0]["card"], found["cards"][0]["clear"]) == ("dan", True)
    assert found["verdict"].startswith("Uneven.")
    assert "Stronger than the average card: Dan." in found["verdict"]


def test_worth_is_what_a_card_gives_beyond_the_average_card():
    gives, counts = {"ann": 0, "bob": 4, "cat": 4, "dan": 12}, Counter()
    for card in gives:
        for lead in (gives[card] - gives[rival] for rival in gives if rival != card):
            counts.update({("dealt", card): 1, ("lead", card): lead, ("lead2", card): lead**2})
    assert [balance._card(card, counts, 4, 2)["worth"] for card in gives] == pytest.approx([-5, -1, -1, 7])


def test_among_equal_cards_and_places_one_stands_out_in_about_one_run_in_twenty():
    rng, cards, places = Random(1), 0, 0
    for _ in range(400):
        counts, wins = Counter(), Counter()
        for _ in range(100):
            scores = [rng.randint(40, 120) for _ in range(4)]
            wins[rng.randrange(4)] += 1
            for card, score in zip(rng.sample(range(8), 4), scores, strict=True):
                lead = 4 * score - sum(scores)
                counts.update({("dealt", card): 1, ("lead", card): lead, ("lead2", card): lead**2})
        cards += any(balance._card(card, counts, 8, 4)["clear"] for card in range(8))
        standings = [{"goes": n, "share_won": wins[n] / 100, "interval": None} for n in range(4)]
        places += any(balance._place(standing, 4, 100)["clear"] for standing in standings)
    assert 10 <= cards <= 30
    assert 10 <= places <= 30


def test_the_verdict_names_what_stands_out_or_how_finely_it_measured():
    places = [
        {"goes": 1, "share_won": 0.4, "interval": [0.37, 0.43], "clear": True},
        {"goes": 2, "share_won": 0.6, "interval": [0.57, 0.63], "clear": True},
    ]
    cards = [{"card": "ann", "worth": -3, "interval": [-5, -1], "clear": True}]
    assert balance._verdict(places, cards) == (
        "Uneven. An even share of the games is 50.0%, but going first wins 40.0% and going second "
        "wins 60.0%. Weaker than the average card: Ann."
    )
    assert balance._verdict(*([row | {"clear": False} for row in rows] for rows in (places, cards))) == (
        "No unfairness found. No place in the turn order stands out, measured to about 3 points. "
        "No card stands out, measured to about 2.0 VP."
    )
    vague = [row | {"interval": [0.3, 0.7], "clear": False} for row in places]
    assert balance._verdict(vague, [cards[0] | {"clear": False}]).startswith("Unclear, with so few games.")


def test_bars_are_to_scale_and_those_that_stand_out_are_marked():
    rows = [
        {"card": "ann", "worth": 8, "interval": [4, 12], "clear": True},
        {"card": "bob", "worth": -3, "interval": [-20, 14], "clear": False},
    ]
    *_, ann, bob = balance._chart(rows, "worth", 0, "{:+.0f}", "#")
    assert ann.split(maxsplit=5)[5] == "strong" + " " * 22 + "|###[####   ]"  # a column for each VP
    assert bob.endswith("[" + " " * 16 + "###|" + " " * 13 + "]")


@pytest.mark.parametrize("options", [("--games=1",), ("--games=20", "--ascii"), ("--games=20", "--plain")])
def test_the_text_leads_with_the_verdict_and_fits_80_columns(options):
    arguments = ("coral-sea", *options, *RANDOM, *SHORT)
    status, out, error = run("balance", *arguments)
    assert (status, out.isascii(), max(map(len, out.splitlines())) <= 80) == (0, True, True)
    assert " ".join(out.partition("\n\n")[0].split()) == report(*arguments)["verdict"]
    assert ("|" in out) == ("--plain" not in options)
    assert "coral-sea" in out
    assert "--components" not in error


def test_the_results_do_not_depend_on_the_jobs():
    assert report("--games=6", *RANDOM, *SHORT) == report("--games=6", *RANDOM, *SHORT, "--jobs=2")


def test_a_failed_game_is_repeated_with_the_same_cards(tmp_path):
    (bot := tmp_path / "mine.py").write_text("def choose(view, legal, rng):\n    raise ValueError\n")
    arguments = ("coral-sea", "--games=1", "--seed=4", f"--bot={bot}:choose", "--bot=random")
    assert run("balance", *arguments).status == 1
    [failure] = report(*arguments)["failures"]
    _, command, *again = shlex.split(failure["command"])
    [repeated] = report(*again)["failures"]
    first, second = (read(Path(each["record"]).read_text()).history.opening for each in (failure, repeated))
    assert (command, first.position) == ("balance", second.position)
    assert first.position


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["lantern-reef"], "is won as a team"),
        (["pearl-bay", "--components=coral-sea"], "leave out --components"),
        (["--bot=casual"], "for 2 to 5 players"),
        ([crew(**PLAIN), *["--bot=random"] * 5], "5 seats need 5 kinds of card, and the deck has 4."),
    ],
)
def test_bad_arguments_get_one_line(arguments, reason):
    status, _, error = run("balance", *arguments)
    assert (status, reason in error.splitlines()[-1], "Traceback" in error) == (2, True, False)
