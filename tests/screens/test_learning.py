"""Lessons and the practice dive."""

from dataclasses import replace

import pytest
from laptop import Laptop, keys_for
from moments import run
from terminal import Terminal

from deepblue import Game
from deepblue.learning.practice_setup import Diver, PracticeSetup
from deepblue.learning.script import Ask, Task, find_lesson, list_lessons
from deepblue.records.sets import Edition
from deepblue.tui.deep_blue.practice import PracticeScreen, PracticeSetupScreen
from deepblue.tui.lesson import LessonScreen
from deepblue.tui.title import TitleScreen

SPECIAL_KEYS = {"rush 1": "1", "score archivist": "1", "solve": "1", "collect": "1"}
SPECIAL_KEYS |= {"swim 4 to 4": "4 enter", "swim 4 to 37": "4 b enter", "give P2 line": "g l enter"}


@pytest.mark.parametrize("lesson_file", list_lessons(), ids=lambda lesson_file: lesson_file.key)
def test_every_lesson_is_played_to_its_end_with_all_its_words_in_sight(lesson_file):
    laptop = Laptop(LessonScreen, lesson_file)
    lesson = laptop.app.screens[0].lesson
    while current_step := lesson.current_step:
        last = current_step.answers[-1].text if isinstance(current_step, Ask) else current_step.text
        assert last.split()[-1].replace("P1", "Ada").replace("P2", "Ben") in laptop.text
        if isinstance(current_step, Task):
            move = lesson.history.write(current_step.step.move)
            keys = SPECIAL_KEYS.get(move.removeprefix("P1 ").partition(" with")[0])
            laptop.press(keys or " ".join(keys_for(move, lesson.history.as_json())))
        elif isinstance(current_step, Ask):
            laptop.press(str(1 + [answer.right for answer in current_step.answers].index(True)))
        else:
            laptop.press("enter")
        assert lesson.current_step is not current_step, laptop.text
    assert "Lesson done" in laptop.text
    assert len(lesson.history.steps) == Game.load(lesson_file.path).view()["moves"]


def test_a_wrong_move_or_answer_gets_the_reason_and_another_try():
    laptop = Laptop(LessonScreen, find_lesson("first-dive")).press("enter r enter")
    assert "you are at a wreck, so dive. Try again." in laptop.text
    assert "The leader must draw at least once." in laptop.press("escape d enter s").text
    assert "The first black gem does no harm. Try again." in laptop.press("space space space 1").text
    assert "Right!" in laptop.press("2").text


def test_the_first_lesson_is_offered_until_one_is_done():
    with Terminal() as terminal:
        terminal.sees("New here?").press("enter enter d enter")
        for words in ("Draw one.", "so draw again", "Draw again."):
            terminal.sees(words).press("~ space")
        terminal.press("2 enter space 3 enter s enter").sees("Lesson done.")
    laptop = Laptop(TitleScreen)
    assert "New here?" not in laptop.text
    assert "A first dive ✓ done" in laptop.press("l").text


def test_a_practice_dive_steps_back_and_forward_in_a_terminal():
    with Terminal("dive", "--gems", "silver,black,gold") as terminal:
        terminal.sees("PRACTICE DIVE").press("enter space ~ space").sees("the next one is a hazard")
        terminal.press("left").sees("Ada drew silver")
        terminal.press("right").sees("Ada drew black").press("space").sees("Ada drew gold")
        assert terminal.send("q").ends() == 0


def practice(gems, scenario=None):
    setup = PracticeSetup.usual(scenario=scenario, edition=Edition().with_defaults(components="coral-sea"))
    return Laptop(PracticeScreen, replace(setup, gems=tuple(gems.split()), seed=1))


def caption(laptop):
    """The explanation, which is beside the two lanes if it fits there, and otherwise under them."""
    return " ".join(" ".join(line[43:] for line in laptop.lines[1:11]).split()) + laptop.text


def test_each_step_is_explained_with_the_dives_own_numbers():
    laptop = practice("silver blue red blue").press("space")
    assert "Ada's Swimmer needs 2 silver gems (1 so far)." in caption(laptop)
    assert "Ben can play the Jeweler for 6 VP" in caption(laptop.press("space space"))
    assert "Ada has no card or spot against blue, and must surface." in caption(laptop.press("1 space"))
    assert "Ben can defend with the blue spot, or surface." in caption(laptop)
    assert "Ben: 1 silver x 1 + 1 red x 4 + Jeweler 6 = 11 VP." in caption(laptop.press("u b enter"))


def test_what_if_picks_the_next_gem_and_drops_the_old_future():
    laptop = practice("silver gold").press("space space left g 3")
    assert "Ada drew red" in laptop.text
    assert "nothing ahead" in laptop.press("right").text
    assert "start of the dive" in laptop.press("left left left").text


def test_what_if_picks_both_gems_in_troubled_waters():
    laptop = practice("", "troubled-waters").press("g 4 4")
    assert "It is the second black gem" in caption(laptop)


def test_a_practice_dive_is_saved_as_a_record_that_replay_opens(home):
    assert "Saved." in practice("gold").press("space s w").text
    assert "Ada got 9 VP and Ben got 2 VP" in run("replay", home / "dives" / "dive.txt").out


def test_the_setting_of_a_practice_dive_can_be_changed():
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual())
    laptop.press("right down down space down right down down backspace space enter")
    setup = laptop.app.screens[-1].practice.setup
    assert (setup.tile, setup.added) == ("corsair", ("gold",))
    assert setup.divers == (
        Diver("gold", ("spearfisher", "doctor")),
        Diver("either", ("appraiser",)),
        Diver(),
    )


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("--gems red,red", "the bag holds 1 red gem"),
        ("--gems glod", "Did you mean gold"),
        ("--diver black", "free spot"),
    ],
)
def test_an_impossible_practice_dive_is_bad_usage(words, reason):
    status, _, error = run("dive", *words.split())
    assert status == 2
    assert reason in error


def test_a_question_does_not_show_its_own_answer():
    laptop = Laptop(LessonScreen, find_lesson("first-dive")).press("enter d enter space space space")
    assert "What happens now?" in laptop.text
    assert "Ada drew" not in laptop.text


def test_the_setup_offers_no_more_cards_than_the_game_has():
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual()).press(
        "down down down down down" + " space" * 5
    )
    assert "no more of these: Doctor" in laptop.text
    assert "Ada leads" in laptop.press("enter").text
