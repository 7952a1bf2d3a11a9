"""A command is declared once, so its word and its key can each be checked against all the others."""

from pathlib import Path

import pytest
from laptop import Laptop
from moments import record

from deepblue.console import Console
from deepblue.judging.replay import Replay
from deepblue.learning.deep_blue.practice import Practice
from deepblue.learning.deep_blue.practice_setup import PracticeSetup
from deepblue.lines.deep_blue.game import DeepBlueDialogue
from deepblue.lines.deep_blue.practice import PracticeDialogue
from deepblue.lines.replay import ReplayDialogue
from deepblue.records.reader import read
from deepblue.table.table import Table
from deepblue.tui.viewer.board import ViewerScreen

ALWAYS = "board hand moves routes rules help ? quit q exit"
REPLAY = "next back changes scores eyes find mistake review play try test"


def history():
    return read(record("P1 rest")).whole()


@pytest.mark.parametrize(
    ("dialogue", "subject", "words"),
    [
        (
            DeepBlueDialogue,
            lambda: Table(history()),
            "safe scores undo hint bot option options log",
        ),
        (
            PracticeDialogue,
            lambda: Practice(PracticeSetup.usual()),
            "back undo forward save log",
        ),
        (
            lambda console, replay: ReplayDialogue(console, replay, print),
            lambda: Replay(history(), Path()),
            REPLAY,
        ),
    ],
)
def test_each_released_word_names_one_command(dialogue, subject, words):
    commands = dialogue(Console(), subject()).commands()
    for word in f"{words} {ALWAYS}".split():
        assert sum(command.is_named(word) for command in commands) == 1, word


def test_the_viewer_offers_the_key_of_each_command_that_line_mode_has():
    replay = Replay(history(), Path())
    keys = [command.key for command in ReplayDialogue(Console(), replay, print).commands() if command.key]
    assert len(keys) == len(set(keys))
    assert set(keys) <= set(Laptop(ViewerScreen, replay).app.page.choices)
