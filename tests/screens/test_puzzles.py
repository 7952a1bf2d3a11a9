"""The puzzles: their answers, their screens and their lines."""

import pytest
from deepblue.learning.deep_blue.puzzle import Puzzle, list_puzzles
from laptop import Laptop, keys_for
from moments import run

from deepblue import Game
from deepblue.settings import Settings
from deepblue.tui.title import TitleScreen

PUZZLES = list_puzzles()
each_puzzle = pytest.mark.parametrize("puzzle_file", PUZZLES, ids=lambda puzzle: puzzle.key)


def test_there_are_at_least_twelve_from_easy_to_hard():
    levels = [("easy", "medium", "hard").index(puzzle.level) for puzzle in PUZZLES]
    assert len(levels) >= 12
    assert levels == sorted(levels)


@each_puzzle
def test_the_answer_beats_every_other_choice_clearly(puzzle_file):
    puzzle = Puzzle(puzzle_file)
    _, (best, second, *_) = puzzle.worths()
    assert best.move == puzzle.answer
    assert best.value - second.value >= (1 if best.figure.endswith("VP") else 0.1)


@each_puzzle
def test_it_is_solved_by_keys(puzzle_file):
    puzzle, laptop = Puzzle(puzzle_file), Laptop(TitleScreen)
    laptop.app.push(laptop.app.router.puzzle(puzzle_file))
    assert f"Puzzle {puzzle_file.number}" in laptop.text
    assert "Draw on" not in laptop.text  # that button makes several moves, and a puzzle takes one
    answer, view = (
        puzzle.history.write(puzzle.answer),
        Game.load(puzzle_file.path, len(puzzle.history.steps)).view(),
    )
    laptop.press("r" if "rush" in answer else " ".join(keys_for(answer, view)))
    assert "✓ Right" in laptop.text
    assert Settings.load().puzzles == [puzzle_file.key]


def test_a_wrong_answer_is_explained_and_can_be_tried_again():
    laptop = Laptop(TitleScreen).click("Ways to learn").click("Puzzles").click("Six behind").press("s")
    assert "Not quite. It is better to draw." in laptop.text
    assert "Stop 0%" in laptop.text
    assert Settings.load().puzzles == []
    assert "Puzzle 5" in laptop.press("escape space enter").text
    assert "Six behind ✓ solved" in laptop.press("escape").text


def test_a_turn_that_is_no_dive_is_refused():
    laptop = Laptop(TitleScreen).press("u 9 r enter")
    assert "In this puzzle, you dive at G or dive at A." in laptop.text


def test_line_mode_takes_a_move_and_explains_it():
    status, out, error = run(typed="11\n1\nsurface\nstop\nno\n")
    assert (status, error.count("\n")) == (0, 1)
    assert "Right: stop." in out
    assert "  Stop: 22.0 VP\n  Draw: 13.8 VP\n" in out
    assert "1) A rich haul (easy, solved)" in run(typed="11\n").out
