"""A command is declared once, so its word and its key can each be checked against all the others."""

from pathlib import Path

import pytest
from laptop import Laptop
from moments import record

from deepblue.learning.lines import PracticeDialogue
from deepblue.learning.practice import Practice, PracticeSetup
from deepblue.records.text import read
from deepblue.review.lines import ReplayDialogue
from deepblue.review.replay import Replay
from deepblue.review.viewer import ViewerScreen
from deepblue.screens.lines import DeepBlueDialogue
from deepblue.shell.table import Table
from deepblue.terminal.console import Console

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
            ReplayDialogue,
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
    keys = [command.key for command in ReplayDialogue(Console(), replay).commands() if command.key]
    assert len(keys) == len(set(keys))
    assert set(keys) <= set(Laptop(ViewerScreen, replay).app.page.choices)
