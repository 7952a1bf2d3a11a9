"""Whatever the players are called, the screen tells them apart."""

from dataclasses import replace

import pytest
from laptop import Laptop
from moments import record, run

from deepblue.core.english import visible, with_names
from deepblue.records.seats import seats_for
from deepblue.shell.start import resume
from deepblue.shell.styles import PlayerStyles
from deepblue.terminal.caps import TerminalCaps
from deepblue.terminal.markup import PLAYERS, SEA, cells


def game_of(folder, first, second):
    text = record().replace("player: Ada\nplayer: Ben", f"player: {first}\nplayer: {second}")
    (path := folder / "game.txt").write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("twin", ["A\u200bda", "Ada\u200d", "Ada\ufe0f", "Ad\xada", "Ada\u3164"])
def test_names_that_look_alike_get_their_seats(tmp_path, twin):
    path = game_of(tmp_path, "Ada", twin)
    assert "Ada (seat 2)'s turn" in visible(run("resume", path, typed="rest\n").out)
    shown = visible(Laptop("play", resume(path)).text)
    assert all(words in shown for words in ("Ada (seat 2), press 2.", "Ada (seat 1) rested", "Ad1", "Ad2"))


@pytest.mark.parametrize(
    ("names", "tags"),
    [("Mark Maria Marcus Ben", "Mrk Mri Mrc Ben"), ("Ann Anna", "Ann Ana"), ("Player1 Player2", "Pl1 Pl2")],
)
def test_shortened_names_keep_the_letter_that_tells_them_apart(names, tags):
    styles = PlayerStyles(seats_for(names.split()))
    shown = ["".join(cell[0] for cell in cells(styles.tag(seat))) for seat in range(len(names.split()))]
    assert shown == tags.split()


@pytest.mark.parametrize(
    ("other", "room", "shown"),
    [("Ada", 11, "Bruno (bot)"), ("Ada", 10, "Bruno"), ("Ada", 4, "Brun"), ("Bruno", 8, "Bruno(bo")],
)
def test_a_name_loses_its_bot_suffix_before_any_letter(other, room, shown):
    first, second = seats_for([other, "Ben"])
    styles = PlayerStyles([first, replace(second, name="Bruno (bot)")])
    assert "".join(cell[0] for cell in cells(styles.fitted(1, room))) == shown


def test_names_that_look_like_another_seat_get_their_own(tmp_path):
    errors = run("resume", game_of(tmp_path, "P2", "P1"), typed="P2 rest\n").err
    assert "P2 (seat 1)" in errors


def test_an_error_quotes_what_was_typed_as_it_was_typed():
    assert (
        with_names("P1's move 'P2 swim' is not P2's.", ["Ada", "Ben"]) == "Ada's move 'P2 swim' is not Ben's."
    )


@pytest.mark.parametrize("color", PLAYERS.values())
def test_in_16_colors_no_name_has_the_color_of_the_sea_behind_it(monkeypatch, color):
    for name in ("NO_COLOR", "COLORTERM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "linux")
    for char in TerminalCaps(only_ascii=False).row([("A", color, water, False) for water in SEA]):
        ink, paper = (side[3:].replace("bright", "") for side in char.style.split())
        assert ink != paper
