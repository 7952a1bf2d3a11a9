"""The puzzles: their answers, their screens and their lines."""

from collections import Counter
from itertools import combinations

import pytest
from laptop import Laptop, keys_for
from maintenance.mine_puzzles import Question, check_puzzles, choice_in, fault_in, has_a_fact, holds
from moments import run

from deepblue import Game
from deepblue.adviser.ranking import rank
from deepblue.app.title import TitleScreen
from deepblue.learning import puzzles as collection
from deepblue.learning.puzzles import LEVELS, THEMES, list_puzzles, of_theme, open_view
from deepblue.shell.progress import Progress

PUZZLES = list_puzzles()
RELEASED = """rich-haul nothing-to-lose call-the-doctor six-behind one-is-enough covered count-the-bag
    keep-pace close-it-out not-yet two-at-a-time second-boat dead-level which-defense hope-for-a-hazard"""


def answer_of(puzzle_file):
    return puzzle_file.path.read_text(encoding="utf-8").splitlines()[-1]


def verb_of(puzzle_file):
    return answer_of(puzzle_file).split()[1]


ONE_OF_EACH_KIND = {verb_of(puzzle): puzzle for puzzle in reversed(PUZZLES)}


def test_the_released_puzzles_keep_their_numbers_and_keys():
    assert [puzzle.key for puzzle in PUZZLES[:15]] == RELEASED.split()
    assert [puzzle.number for puzzle in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert len({puzzle.key for puzzle in PUZZLES}) == len(PUZZLES) >= 70
    assert len({puzzle.title for puzzle in PUZZLES}) == len(PUZZLES)


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_every_level_and_does_not_give_its_answers_away(theme):
    puzzles = of_theme(PUZZLES, theme)
    assert list(dict.fromkeys(puzzle.level for puzzle in puzzles)) == list(LEVELS)
    assert max(Counter(map(verb_of, puzzles)).values()) <= 0.7 * len(puzzles)


def test_the_adviser_takes_each_answer_and_no_really_different_move():
    sample = [*PUZZLES[:15], *PUZZLES[15::6]]  # the mining script checks them all
    faults = {one.key: fault_in(*one.position(), deeply=False) for one in sample}
    assert not any(faults.values()), faults


def test_the_reason_for_a_mined_puzzle_names_a_fact():
    assert all(has_a_fact(one.position()[0]) for one in PUZZLES[15::6])


def test_the_deeper_search_bears_out_an_answer_and_not_its_rival():
    game, answer = PUZZLES[0].position()
    choice = choice_in(game.state, rank(open_view(game.state), answer.seat))
    assert holds(game, choice)
    assert not holds(game, Question(choice.answer._replace(move=choice.rival.move), choice.rival, None))


def test_a_mined_puzzle_that_no_longer_holds_is_dropped(tmp_path, monkeypatch):
    (folder := tmp_path / "puzzles").mkdir()
    monkeypatch.setattr(collection, "FOLDER", folder)
    right = PUZZLES[4].path.read_text(encoding="utf-8")
    wrong = right.replace("P1 stop", "P1 draw")
    for name, text in {"01-released": wrong, "02-game-1-move-1": wrong, "03-game-1-move-2": right}.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    assert not check_puzzles(deeply=False, drop=True)
    assert sorted(path.stem for path in folder.iterdir()) == ["01-released", "02-game-1-move-2"]


@pytest.mark.parametrize("verb", ONE_OF_EACH_KIND)
def test_each_kind_of_answer_is_made_by_the_usual_keys(verb):
    puzzle_file, laptop = ONE_OF_EACH_KIND[verb], Laptop(TitleScreen)
    laptop.app.open("puzzles", [puzzle_file])
    assert f"Puzzle {puzzle_file.number}" in laptop.text
    view = Game.load(puzzle_file.path, len(puzzle_file.position()[0].steps)).view()
    answer = answer_of(puzzle_file)
    for key in ["r"] if verb == "rush" else keys_for(answer, view):
        if "✓ Right" not in laptop.text:
            laptop.press(key)
    assert "✓ Right" in laptop.text
    assert Progress().done["puzzles"] == {puzzle_file.key}


def test_no_payment_makes_a_right_move_wrong():
    puzzle = ONE_OF_EACH_KIND["hire"].open()
    game, player = puzzle.table.history, puzzle.table.history.state.players[0]
    means = [*player.hand, *["token"] * player.tokens]
    ways = (" ".join(way) for size in range(1, 5) for way in combinations(means, size))
    moves = {game.parse(f"{answer_of(ONE_OF_EACH_KIND['hire'])} with {way}")[0] for way in ways}
    payable = [move for move in moves if not game.refusal(move)]
    assert payable
    for move in payable:
        puzzle.play(move)
        assert puzzle.feedback.is_right


def test_a_wrong_answer_is_explained_and_can_be_tried_again():
    laptop = Laptop(TitleScreen).click("Ways to learn").click("Puzzles").click("Six behind").press("s")
    assert "Not quite. It is better to draw." in laptop.text
    assert "Stop ◄ you 0%" in laptop.text
    assert Progress().done["puzzles"] == set()
    assert "Puzzle 5" in laptop.press("escape space enter").text
    assert "Six behind ✓" in laptop.press("escape").text
    assert f"1 of {len(PUZZLES)} solved" in laptop.text


def test_any_kind_of_move_is_judged():
    laptop = Laptop(TitleScreen).press("u 9 enter r enter")
    assert "Not quite. It is better to dive at G." in laptop.text
    assert "Rest ◄ you" in laptop.text


def test_the_list_goes_by_theme_and_by_typed_number():
    laptop = Laptop(TitleScreen).press("u right right")
    assert "Six behind" in laptop.text
    assert "A rich haul" not in laptop.text
    assert f"Puzzle {of_theme(PUZZLES, 'hire')[0].number} " in laptop.click("Hiring").press("enter").text
    assert "Puzzle 70 " in laptop.press("escape 7 0 enter").text


def test_line_mode_takes_a_move_and_explains_it():
    status, out, error = run(typed="6\n1\nsurface\nstop\nno\n")
    assert (status, error.count("\n")) == (0, 1)
    assert "Right: stop." in out
    assert "%, best (your answer)\n  Draw: " in out
    assert "1) A rich haul (easy, solved)" in run(typed="6\n").out


def test_a_theme_narrows_the_list():
    out = run("puzzles", "--theme", "rush").out
    assert out.count(") ") == len(of_theme(PUZZLES, "rush"))
    assert "8) Keep pace" in out
    assert out.replace("Number> \n", "") in run("puzzles", typed="rush\n").out


@pytest.mark.parametrize("arguments", ["--theme swim", "999", "1 --theme hire", "1 --mine"])
def test_a_bad_request_is_refused(arguments):
    status, out, error = run("puzzles", *arguments.split())
    assert (status, out) == (2, "")
    assert arguments.split()[-1] in error
