"""Lessons and the practice dive."""

import random
import re
from dataclasses import replace

import pytest
from laptop import Laptop, keys_for
from moments import run
from real_terminal import Terminal

from deepblue import Game
from deepblue.adviser.ranking import rank
from deepblue.app.title import TitleScreen
from deepblue.core.files import built_in_set
from deepblue.engine.moves import unpaid
from deepblue.learning.lesson_screens import LessonScreen
from deepblue.learning.lessons import Ask, Lesson, Task, find_lesson, lesson_steps, list_lessons
from deepblue.learning.practice import DiverSetup, PracticeSetup
from deepblue.learning.practice_form import PracticeScreen, PracticeSetupScreen
from deepblue.records.sets import Edition
from deepblue.records.text import read_file

DETOUR_KEYS = [*"hsrdiabcgkpnuo1234/?l", "enter", "enter", "enter", "tab", "space", "left", "down"]
every_lesson = pytest.mark.parametrize("lesson_file", list_lessons(), ids=lambda lesson_file: lesson_file.key)


def follow(laptop, lesson):
    """Do what the lesson says, by the keys that it names."""
    step = lesson.current_step
    if isinstance(step, Ask):
        laptop.press(str(1 + [answer.right for answer in step.answers].index(True)))
    elif isinstance(step, Task):
        named = re.findall("`(.+?)`", step.keys.lower())
        laptop.press(" ".join(named or keys_for(lesson.history.write(step.step.move), {})))
    else:
        laptop.press("enter")
    assert lesson.current_step is not step, "\n".join(laptop.lines)


@every_lesson
def test_every_lesson_is_played_to_its_end_with_all_that_it_names_in_sight(lesson_file):
    laptop = Laptop(LessonScreen, lesson_file)
    lesson = laptop.app.screens[0].lesson
    while step := lesson.current_step:
        last = step.answers[-1].text if isinstance(step, Ask) else step.text
        assert last.split()[-1].replace("P1", "Ada").replace("P2", "Ben") in laptop.text
        assert set(step.parts) <= set(laptop.app.page.parts), step.text
        follow(laptop, lesson)
    assert "Lesson done" in laptop.text
    assert len(lesson.history.steps) == Game.load(lesson_file.path).view()["moves"]


@every_lesson
def test_no_detour_leaves_an_instruction_dead(lesson_file, seed=0):
    laptop, rng = Laptop(LessonScreen, lesson_file), random.Random(f"{lesson_file.key} {seed}")
    [screen] = laptop.app.screens
    while step := screen.lesson.current_step:
        for key in rng.choices(DETOUR_KEYS, k=3 if isinstance(step, Task) else 0):
            if screen.lesson.current_step is step and not screen.focus:
                laptop.press(key)
        while laptop.app.screens[1:]:  # the log or the rules, which show no instruction
            laptop.press("escape")
        if "Esc starts over" in laptop.text:
            laptop.press("escape")
        if screen.lesson.current_step is step:
            follow(laptop, screen.lesson)
    assert "Lesson done" in laptop.text


@pytest.mark.parametrize("key", ["worth-a-turn", "sharing-a-dive", "the-last-city"])
def test_a_lesson_on_playing_well_asks_only_for_the_advisers_first_move(key):
    script = read_file(path := find_lesson(key).path).whole()
    steps = [each.step for each in lesson_steps(script) if isinstance(each, Task)]
    assert len(steps) > 1
    for step in steps:
        assert unpaid(rank(script.rules.view(step.before, [0]), 0)[0].move) == unpaid(step.move)
    assert run("check", path).status == 0  # its figures


def test_each_game_has_its_own_course():
    assert find_lesson("9").key == "deep-sea-diving"
    assert Lesson(find_lesson("8")).next_lesson == find_lesson("10")
    assert Lesson(find_lesson("9")).next_lesson is None


def test_a_wrong_move_or_answer_gets_the_reason_and_another_try():
    laptop = Laptop(LessonScreen, find_lesson("first-dive")).press("enter r enter")
    assert "you are at a wreck, so dive. Try again." in laptop.text
    assert "The leader must draw at least once." in laptop.press("d enter s").text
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
    assert "4 VP for 1 red and 6 VP for the Jeweler, 11 VP in all." in caption(laptop.press("u b enter"))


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


def test_the_practice_form_describes_a_tile_to_the_end():
    setup = PracticeSetup.usual(edition=Edition().with_defaults(components="pearl-bay"))
    assert "black or a blue gem." in Laptop(PracticeSetupScreen, replace(setup, tile="shrine")).text


def test_the_setting_of_a_practice_dive_can_be_changed():
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual())
    laptop.press("right down down g down down right down down backspace space enter")
    setup = laptop.app.screens[-1].analysis.setup
    assert (setup.tile, setup.added) == ("corsair", ("gold",))
    assert setup.divers == (
        DiverSetup(("gold",), ("spearfisher", "doctor")),
        DiverSetup(("either",), ("appraiser",)),
        DiverSetup(),
    )


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("--gems red,red", "the bag holds 1 red gem"),
        ("--gems glod", "Did you mean gold"),
        ("--diver black", "free spot"),
        ("--diver gold+gold", "free spot"),
        ("--diver gold+red+either", "two spots at most"),
        ("--drawn red --gems red", "the bag holds 1 red gem"),
        ("--drawn blue,blue,gold", "Ada had to surface before the gold gem"),
        ("--scenario troubled-waters --drawn gold", "2 gems at a time"),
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
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual()).press("down " * 6 + "space " * 5)
    assert "no more of these: Doctor" in laptop.text
    assert "Ada leads" in laptop.press("enter").text


ARGUMENT = "10 VP for 2 gold, 10 VP for 1 red"


def test_two_boats_and_the_gems_already_drawn_are_typed_into_the_form():
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual())
    laptop.press("w h down down down g k k g r down down g r enter s")
    assert ARGUMENT in laptop.app.screens[-1].analysis.log()[-1]


def test_two_boats_and_the_gems_already_drawn_are_given_on_the_command_line():
    words = "--tile whaler --diver gold+red,spearfisher --diver center --drawn gold,black,black,gold,red"
    out = " ".join(run("dive", *words.split(), typed="stop\n").out.split())
    assert "Ada played the Spearfisher" in out
    assert ARGUMENT in out
    assert "Ben surfaced, so no gems" in out


def test_the_form_changes_to_another_set_or_a_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(built_in_set("pearl-bay").replace("seaplane", "zeppelin"))
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual())
    assert "with Coral Sea" in laptop.press("up right").text
    assert "nowhere.toml:" in laptop.press("f").type("nowhere.toml").press("enter").text
    laptop.press("c-u").app.paste(str(path))
    assert "Zeppelin" in laptop.press("enter").text
    assert "Ada leads" in laptop.press("enter").text


@pytest.mark.parametrize(
    "words", ["", "--gems red", "--seed 1 --components coral-sea", "--drawn red", "--seed 1"]
)
def test_scattered_wealth_starts_with_its_gem(tmp_path, words):
    run("dive", "--scenario", "scattered-wealth", *words.split(), typed=f"save {tmp_path / 'dive.txt'}\n")
    assert len(Game.load(tmp_path / "dive.txt").view()["dive"]["gems"]) == 1


def test_a_scenario_chosen_for_a_wreck_says_that_it_does_not_apply():
    assert "Feeding Time does not apply" in run("dive", "--tile", "yacht", "--scenario", "feeding-time").out
    assert "does not apply" not in run("dive", "--tile", "yacht").out
    laptop = Laptop(PracticeSetupScreen, PracticeSetup.usual())
    assert "Feeding Time does not apply" in laptop.press("down f").text
    assert "Feeding Time does not apply" in laptop.press("enter").text
