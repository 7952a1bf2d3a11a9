"""People come and go, and everything that names a person goes by who made each move."""

import json
from functools import cache

import pytest
from laptop import Laptop, sit_down
from moments import record, run

from deepblue import Game
from deepblue.app.hall_of_fame import saved_results
from deepblue.records.text import read
from deepblue.screens.series import Series
from deepblue.shell.start import NewGame, resume


@cache
def evening():
    """Di takes the bot's seat after move 10, and Cy leaves after move 20."""
    game = Game.start(["Ada", "Ben", "Cy", "Gar (bot)"], seed=3)
    while seat := game.to_move:
        game.play(game.suggest(seat, "casual"))
    head, moves = game.record().split("\n\n")
    lines = moves.split("\n")
    lines[20:20], lines[10:10] = ["@seat P3 bot skilled"], ["@seat P4 person Di"]
    return head.replace("\nfirst:", "\nbot: P4 casual\nfirst:") + "\n\n" + "\n".join(lines)


@pytest.fixture
def path(home):
    (home / "games").mkdir(parents=True)
    (path := home / "games" / "evening.txt").write_text(evening())
    return path


def test_the_story_names_whoever_made_each_move(path):
    story = run("replay", path).out
    before, between = story.split("Di took Gar (bot)'s seat.")
    between, after = between.split("Ray (bot) took Cy's seat.")
    assert ["Di" in before.split(), "Cy" in after.split(), "Gar" in between + after] == [False] * 3
    assert ["Cy" in before.split(), "Gar (bot) " in before, "Di" in after.split()] == [True] * 3


def test_the_review_counts_only_a_persons_own_decisions(path):
    review = json.loads(run("review", path, "--json").out)
    for each in review["decisions"]:
        by = {"P1": "Ada", "P2": "Ben", "P3": "Cy" if each["move"] <= 20 else "skilled"}
        assert each["by"] == by.get(each["seat"], "casual" if each["move"] <= 10 else "Di")
    players = {player["name"]: player for player in review["players"]}
    for name in ("Ada", "Cy", "Di"):
        own = [each["verdict"] for each in review["decisions"] if each["by"] == name]
        assert players[name]["mistakes"] == own.count("mistake")


def test_the_game_counts_for_those_who_made_most_of_their_moves(path):
    assert [[each.name for each in game] for game in saved_results()] == [["Ada", "Ben", "Di"]]


def test_a_rematch_seats_those_who_are_here(path):
    seats = NewGame.rematch(table := resume(path)).seats
    table.close()
    assert [(seat.name, seat.bot) for seat in seats[2:]] == [("Ray (bot)", "skilled"), ("Di", None)]


def test_wins_follow_a_name_to_another_seat_and_outlast_an_absence():
    names = [f"@series-player {name}" for name in ("Zed", "ben", "Ada")]
    series = Series.of(read(record("@series P2 P1 P2+P3", *names)).whole())
    assert series.describe(range(2)) == "Wins after 3 games: P2 2 and P1 1."
    assert series.as_notes() == (
        "@series P2 P3 P2+P1",
        *(f"@series-player {n}" for n in ("Ada", "Ben", "Zed")),
    )


def test_a_person_takes_a_bots_seat_under_their_own_name(tmp_path):
    laptop = sit_down(tmp_path, "bot: P2 casual").press("escape p 2 enter").type("ada").press("enter")
    assert "Two players are called" in laptop.text
    assert "@seat P2 person [b]Di" in laptop.press("c-u").type("[b]Di").press("enter").saved
    assert "[b]Di" in laptop.text
    assert "(bot)" not in laptop.text.partition("took")[0]


@pytest.mark.parametrize(
    ("arguments", "typed", "line"),
    [
        (["--bot", "P2=person:Di Fox"], "", "@seat P2 person Di Fox"),
        ([], "bot P2 person Di Fox\n", "@seat P2 person Di Fox"),
        ([], "bot Ben\n", "@seat P2 bot skilled"),
    ],
)
def test_a_seat_changes_hands_by_command(tmp_path, arguments, typed, line):
    (path := tmp_path / "game.txt").write_text(record())
    _, out, error = run("resume", path, *arguments, typed=typed)
    assert path.read_text().endswith(f"{line}\n")
    assert "counts only for whoever makes most" in out + error


def test_check_fails_a_seat_line_that_makes_no_sense(tmp_path):
    (path := tmp_path / "game.txt").write_text(record("@seat P2 persn Di"))
    assert "@seat P4 person NAME" in "".join(run("check", path)[1:])
    assert run("replay", path).status == 0


def test_the_table_goes_back_to_setup_before_the_first_move(home):
    laptop = Laptop("title").press("n").type("Ada").press("enter").type("Ben").press("enter enter escape")
    laptop.click("Back to setup").press("down down").type("Cy").press("enter enter")
    assert "player: Ada\nplayer: Ben\nplayer: Cy\n" in laptop.saved
    assert len(list((home / "games").glob("*.txt"))) == 1
    run("play", "Di", "Ed", typed="setup\nDi\nEd\nFay\n\n")
    assert ["player: Fay" in path.read_text() for path in (home / "games").glob("*di*.txt")] == [True]
