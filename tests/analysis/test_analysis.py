"""The analysis board: trying moves and luck, stepping, and what it keeps and keeps secret."""

import re
from functools import cache

import pytest
from laptop import Laptop, sit_down
from moments import record, run

from deepblue import Game
from deepblue.analysis.analysis import Analysis
from deepblue.records.text import read, read_file
from deepblue.review.replay import Replay
from deepblue.shell.start import resume

SPENT = """
@option skip-curtains on; @option hints on; boats: P1 A/gold harbor; boats: P2 B/red P
P1 hire navigator with deckhand; P2 rest; P1 hire medic with purser; P2 rest
P1 sail 2>C with navigator skipper; P2 rest
"""
MARKET = "navigator medic banker harpooner"


@cache
def finished():
    game = Game.start(["Ada", "Ben", "Cy"], seed=3)
    while seat := game.to_move:
        game.play(game.suggest(seat, "casual"))
    return game.record()


@pytest.fixture
def path(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (path := folder / "game.txt").write_text(finished())
    return path


def board(path, at):
    return Laptop("analysis", Analysis.of(Replay.of(path), at, seed=1))


def settled(laptop):
    while "Working out" in laptop.text:
        laptop.counted()
    return laptop.text


def before(words):
    """Return the number of moves before the first whose line matches."""
    history = read(finished()).whole()
    return next(n for n, step in enumerate(history.steps) if re.search(words, history.line(step)))


def test_it_shows_the_figures_of_advise(path):
    advice = Game.load(path, at=9).advice()
    text = settled(board(path, 9))
    assert "Move 9 of" in text
    assert f"{advice[0]['chance']:.0%}" in text
    assert "played" in text


def test_a_tried_move_is_judged_and_escape_returns_to_the_game_with_nothing_saved(path, home):
    laptop = board(path, 0)
    assert re.search("> rest.*◄.*Mistake .size.*: Better to", settled(laptop.press("! r enter")))
    assert "> rest" not in settled(laptop.press("left"))
    assert "> rest" in settled(laptop.press("right"))
    assert "Move 1 of" in settled(laptop.press("escape right"))
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], finished())
    assert not list(home.rglob("*.txt"))


def test_the_adviser_plays_on_and_the_line_is_saved_on_request(path, home):
    game, laptop = Game.load(path, at=0), board(path, 0)
    settled(laptop)
    assert "Saved." in laptop.press("space w").text
    [saved] = home.rglob("*.txt")
    assert game.advice()[0]["move"] in saved.read_text()
    assert len(read_file(saved).whole().steps) == 1


def test_the_next_gem_and_the_last_tile_can_be_chosen(path):
    laptop = board(path, before("draw"))
    assert "> red" in settled(laptop.press("g").click("red"))
    laptop = board(path, before("sail.*->") + 1)
    assert "What if the face-down tile is" in laptop.press("g").text
    name = re.search(r"is….*? 2 ([A-Z]\w+)", laptop.text)[1]
    assert name in laptop.press("2 l").text


def test_luck_is_fresh_and_not_the_games(path):
    at, gems = before("draw"), set()
    for _ in range(20):
        analysis = Analysis.of(Replay.of(path), at)
        analysis.play_best()
        gems.add(analysis.history.steps[-1].luck)
    assert len(gems) > 1


def test_an_unfinished_games_secrets_make_no_difference(tmp_path):
    shown, path = set(), tmp_path / "game.txt"
    for drawn in ("deckhand navigator purser", "deckhand purser skipper"):
        path.write_text(record(SPENT, f"P1 rest -> {drawn}", rules="boxed", market=MARKET))
        shown.add(run("analyze", path, "--seed", "7", typed="hand P1\nback\nforward\n").out)
    [out] = shown
    assert "dealt afresh" in out


def test_an_unfinished_games_chests_stay_shut(tmp_path):
    (path := tmp_path / "game.txt").write_text(record("chest: P1 737; chest: P2 919"))
    laptop = board(path, 0)
    shown = settled(laptop) + laptop.press("!").text + run("analyze", path, typed="hand P2\nboard\n").out
    assert "Purser" in shown
    assert not re.search("737|919", shown)


def test_an_unfinished_challenge_is_refused(tmp_path):
    (path := tmp_path / "game.txt").write_text(record("@challenge leg-1 abcd"))
    status, _, error = run("analyze", path)
    assert (status, "keeps its secrets" in error) == (1, True)


def test_one_person_plays_on_against_bots_in_a_new_file(path):
    laptop = board(path, 3).press("t")
    [new] = set(path.parent.glob("*.txt")) - {path}
    assert new.read_text().count("bot skilled") == 2
    assert "@branch" in laptop.saved
    assert Game.load(new).view()["market"] == Game.load(path, at=3).view()["market"]
    assert path.read_text() == finished()


def test_one_key_opens_it_from_the_viewer_and_the_final_scores(path):
    laptop = Laptop("viewer", path).press("right right a")
    assert "Move 1 of" in settled(laptop)
    assert "2/" in laptop.press("escape").text
    moves = len(read(finished()).whole().steps)
    assert f"Move {moves - 1} of {moves}" in settled(Laptop("play", resume(path)).press("a"))


def test_a_game_in_progress_opens_it_only_if_it_allows_hints(tmp_path):
    assert "waits until the game is over" in sit_down(tmp_path).press("1 a").text
    laptop = sit_down(tmp_path, "@option hints on").press("1 a")
    assert "dealt afresh" in laptop.text
    assert not laptop.press("x space escape escape").moves


def test_the_viewer_says_whose_move_it_judges(path):
    mover = read(finished()).whole().steps[0].by.name
    assert f"{mover}'s move" in Laptop("viewer", path).press("right").text


def test_it_works_in_lines_on_a_new_deal(home):
    status, out, error = run("analyze", "--seed", "2", typed="rest\nback\n1\nbest\nsave\n")
    assert (status, error) == (0, "")
    assert re.search(r"1\) Sail .*% to win.*A new deal > rest.*A new deal > sail", out, re.DOTALL)
    assert re.search("Mistake .size.*: Better to sail", out)
    assert len(read_file(next(home.rglob("*.txt"))).whole().steps) == 2
