"""The real program in terminals of every kind, and how it leaves them."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from laptop import Laptop, sit_down
from moments import record, run
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.utils import get_cwidth
from real_terminal import (
    AS_MODULE,
    FRAME_END,
    FRAME_START,
    LEAVE_SCREEN,
    MOUSE_OFF,
    MOUSE_ON,
    PROGRAM,
    SIGHUP,
    SIGTSTP,
    SIGUSR1,
    Terminal,
    needs_sh,
)

import deepblue
from deepblue import Game
from deepblue.terminal import caps
from deepblue.terminal.caps import BLOCKS, TerminalCaps
from deepblue.terminal.console import ASCII, Console
from deepblue.terminal.markup import FOREST, MAROON, PLUM, ROW, SEA, SLATE, TEXT

NAMES = ["[/bold]", "<b>", ":smile:", "日本語", "Zoë", "A #1 -> B", "🐙", "tail\\", "P2", "[red]x\\"]
TOGETHER = "boats: P1 A/gold D; boats: P2 B/red D"


@pytest.fixture
def game(tmp_path):
    def resume(*parts):
        (path := tmp_path / "game.txt").write_text(record(*parts))
        return "resume", path

    return resume


def moves_in(path):
    return re.findall(r"(?m)^P\d .*", path.read_text())


def is_restored(terminal):
    echoes = terminal.echoes
    return LEAVE_SCREEN in terminal.output and echoes and has_its_mouse_back(terminal)


def has_its_mouse_back(terminal):
    return terminal.output.rindex(MOUSE_OFF) > terminal.output.rindex(MOUSE_ON)


def test_a_setting_leaves_the_mouse_to_the_terminal(home):
    home.mkdir()
    (home / "settings.json").write_text('{"mouse": false}')
    with Terminal() as terminal:
        assert MOUSE_ON not in terminal.sees("New game").output


def test_resizing_down_to_one_cell_and_back_redraws_cleanly():
    with Terminal("play", "A", "B", "C") as terminal:
        before = terminal.until(
            lambda: terminal.screen.display[-1].strip() and not terminal.read()
        ).screen.display
        terminal.resize(40, 5).sees("Too small: Deep Blue needs 80x24")
        terminal.resize(1, 1).until(lambda: terminal.text == "T").send("enter")
        terminal.until(lambda: terminal.read(0.1) == b"").resize(80, 24).until(
            lambda: terminal.screen.display == before
        )


@pytest.mark.parametrize("screen", ["title", "setup", "rules", "lesson"])
def test_a_window_that_is_too_small_takes_no_key(screen):
    laptop = Laptop(screen)
    before = laptop.lines
    laptop.app.resize(40, 5)
    assert "Too small: Deep Blue needs 80x24" in laptop.text
    laptop.app.resize(1, 1)
    assert laptop.press("enter").text == "T"
    laptop.app.resize(80, 24)
    assert laptop.lines == before


@pytest.mark.parametrize("number", [SIGHUP, None])
def test_ctrl_c_and_signals_restore_the_terminal(game, number):
    with Terminal(*game()) as terminal:
        terminal.sees("press 1").press("1")
        terminal.child.kill(number) if number else terminal.send("\x03")
        assert terminal.ends() == 128 + (number or signal.SIGINT)
        assert is_restored(terminal)
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGALRM"])
def test_a_signal_saves_the_game_and_gives_its_number(game, monkeypatch, name):
    number = getattr(signal, name, None) or pytest.skip(f"Windows has no {name}")
    monkeypatch.setattr(Console, "ask", lambda *_: signal.raise_signal(number))
    status, out, _ = run(*game())
    assert (status, "Saved." in out) == (128 + number, True)


def test_leaving_erases_the_hand_and_swallows_late_mouse_reports(game):
    with Terminal(*game(), SSH_CONNECTION="slow") as terminal:  # pyte has no alternate screen
        terminal.sees("press 1").press("1").sees("h Hire").send("\x03")
        terminal.until(lambda: MOUSE_OFF in terminal.output)
        for _ in range(10):
            terminal.hover((39, 11)).read(0.005)
        assert terminal.ends() == 130
        assert terminal.text.startswith("Saved.")
        assert b"\x1b[J" not in terminal.output.replace(b"\x1b[C\x1b[J", b"")  # GNU screen would keep a copy
        assert b"35;40" not in terminal.output
        modes = re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output)
        assert {mode for mode, state in dict(modes).items() if state == b"h"} == {b"7", b"25"}  # wrap, cursor
        assert (b"1015", b"h") not in modes
        assert terminal.output.count(FRAME_START) == terminal.output.count(FRAME_END) > 1


@pytest.mark.parametrize(
    ("arguments", "words", "number"),
    [
        (["play", "Ada", "Ben", "--plain", "--seed", 1], ">", SIGUSR1),
        (["train", "--games", 99999, "--jobs", 2], "/99999", signal.SIGTERM),
    ],
)
def test_any_signal_restores_the_terminal_in_any_command(tmp_path, monkeypatch, arguments, words, number):
    monkeypatch.chdir(tmp_path)
    with Terminal(*arguments) as terminal:
        terminal.until(lambda: words in terminal.text and not terminal.screen.cursor.hidden)
        terminal.child.kill(number)
        assert terminal.ends() == 128 + number
        assert terminal.echoes
        assert not terminal.screen.cursor.hidden
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("number", [None, SIGTSTP])
def test_suspending_restores_the_terminal_and_drops_the_curtain(game, number):
    with Terminal("--norc", program=["bash"], PS1="ready$ ") as shell:
        shell.child.sendline(" ".join([PROGRAM, *map(str, game())]))
        shell.sees("press 1").press("1").sees("h Hire")
        job = os.tcgetpgrp(shell.child.child_fd)
        os.kill(job, number) if number else shell.send("\x1a")
        assert "h Hire" not in shell.sees("Stopped").text
        assert LEAVE_SCREEN in shell.output
        assert has_its_mouse_back(shell)
        start = len(shell.output)
        shell.child.sendline("fg")
        shell.until(lambda: b"press 1" in shell.output[start:])
        assert MOUSE_ON in shell.output[start:]
        assert b"Purser" not in shell.output[start:]
        shell.settle().send("\x1a").sees("Stopped").child.sendline("kill %1")
        shell.sees("Saved.")


def test_a_game_that_was_stopped_unawares_takes_keys_again(game):
    with Terminal("--norc", program=["bash"], PS1="ready$ ") as shell:
        shell.child.sendline(" ".join([PROGRAM, *map(str, game())]))
        shell.sees("press 1")
        os.kill(os.tcgetpgrp(shell.child.child_fd), signal.SIGSTOP)
        shell.sees("Stopped").child.sendline("bg; wait; fg")
        shell.until(lambda: "Stopped" not in shell.text).sees("press 1").send("1").sees("h Hire")


def test_only_a_press_and_release_on_one_button_of_a_focused_window_draws(game):
    _, path = game("boats: P1 D harbor; P1 dive D")
    with Terminal("resume", path) as terminal:
        press, release = (terminal.report(0, "Space Draw", ending) for ending in "Mm")
        press_away, release_away = (terminal.report(0, (39, 2), ending) for ending in "Mm")
        for unmeant in (
            f"\x1b[O \x1b[I {press} {release}",
            f"\x1b[O {press} \x1b[I {release}",
            f"{press} {release_away}",
            f"{press_away} {release}",
            release,
            press,
        ):
            terminal.send(unmeant + " ~")
        assert terminal.send("q").ends() == 0
    assert len(moves_in(path)) == 1


@needs_sh
@pytest.mark.parametrize("redirection", ["2>&-", "2</dev/null", "<&-"])
def test_a_command_does_without_a_stream_that_it_does_not_need(redirection):
    command = f"{PROGRAM} simulate --games 1 --jobs 1 --json {redirection}"
    assert json.loads(subprocess.check_output(command, shell=True))["games"] == 1


def test_a_crash_restores_the_terminal_and_names_the_record(game):
    code = "from deepblue.app import main as cli; from deepblue.screens import turn; "
    code += "turn.RestScene.draw = None; cli.main()"
    _, path = game()
    with Terminal("resume", path, program=[sys.executable, "-c", code]) as terminal:
        assert terminal.sees("press 1").press("1").send("r").ends() == 1
        assert is_restored(terminal)
        assert f"Please send {path.resolve()}".encode() in terminal.output
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("command", [["rules"], ["play", "Ada", "Ben"]])
def test_a_closed_pipe_ends_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*AS_MODULE, *command], stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.stderr == b""


def test_a_dumb_terminal_gets_line_mode(game):
    with Terminal(*game(), TERM="dumb") as terminal:
        assert terminal.sees("Ada>").send("\x04").ends() == 0
        assert b"\x1b" not in terminal.output


def test_a_console_where_the_screen_cannot_start_gets_line_mode(game):
    code = """
from deepblue.app import main as cli
from deepblue.core.errors import NoConsole
from deepblue.terminal import devices
def no_console():
    raise NoConsole
devices.open_output = no_console
cli.main()
"""
    with Terminal(*game(), program=[sys.executable, "-c", code]) as terminal:
        assert terminal.sees("Ada>").send("\x04").ends() == 0


def tour(terminal):
    terminal.sees("press 1").press("1 s p escape ? right escape d a enter n space ~").sees("s Stop")
    assert terminal.send("q").ends() == 0
    return terminal.output


def test_no_color_sends_no_colors_and_sixteen_colors_no_more(game):
    with Terminal(*game(TOGETHER), NO_COLOR="1", COLORTERM="truecolor") as terminal:
        assert not re.search(rb"\x1b\[(\d+;)*(3\d|4\d|9\d|10\d)[;m]", tour(terminal))
    with Terminal(*game(TOGETHER), TERM="xterm-16color") as terminal:
        assert not re.search(rb"[34]8;[25];", tour(terminal))


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "screen"}, 4),
        ({"TERM": "xterm-256color", "STY": "1.pts-0"}, 8),
        ({"TERM": "screen", "TMUX": "/tmp/tmux"}, 24),
    ],
)
def test_gnu_screen_gets_no_true_color(monkeypatch, environment, depth):
    monkeypatch.setattr(os, "environ", environment | {"COLORTERM": "truecolor"})
    assert TerminalCaps(only_ascii=False).depth == f"DEPTH_{depth}_BIT"


def test_an_ascii_locale_gets_ascii_even_in_pythons_utf_8_mode(game):
    with Terminal(*game(), LC_ALL="C", PYTHONUTF8="1") as terminal:
        assert terminal.sees(", press ").output.isascii()


def test_every_cell_has_a_background_of_its_own(game):
    with Terminal(*game()) as terminal:
        rows = terminal.sees(", press ").screen.buffer
        assert all(rows[y][x].bg != "default" for y in range(24) for x in range(80))


def test_ascii_has_nothing_else_and_no_unknown_glyphs(game):
    with Terminal(*game(TOGETHER), "--ascii") as terminal:
        assert "# Harbor" in terminal.sees(", press ").text
        assert tour(terminal).isascii()


@pytest.mark.parametrize(("encoding", "only_ascii"), [("utf-8", False), ("ascii", True), ("cp1252", True)])
def test_a_narrow_encoding_gets_ascii(request, monkeypatch, encoding, only_ascii):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding=encoding))
    caps._can_encode.cache_clear()
    request.addfinalizer(caps._can_encode.cache_clear)
    assert TerminalCaps(only_ascii=False).only_ascii == only_ascii


def test_every_glyph_of_the_screens_has_an_ascii_stand_in():
    # These read what people type, in any alphabet, and draw none of it.
    readers = ("screen.py", "files.py", "parts.py", "toml.py", "components.py")
    sources = [path for path in Path(deepblue.__file__).parent.rglob("*.py") if path.name not in readers]
    glyphs = {letter for path in sources for letter in path.read_text("utf-8") if not letter.isascii()}
    assert {"⚑", "●"} <= glyphs <= {*ASCII, *BLOCKS}


def test_ascii_lets_names_through_and_a_narrow_encoding_replaces_them():
    with Terminal("play", "Zoë", "日本語", "--ascii") as terminal:
        terminal.sees("h Hire")
        assert set(re.findall(r"[^\x00-\x7f]", terminal.output.decode())) <= set("Zoë日本語")
        assert "Zoë" in terminal.text
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*AS_MODULE, "play", "Zoë", "日本語"], input=b"", capture_output=True, env=environment, check=True
    )
    assert b"Zo? is P1 and ??? is P2" in done.stdout


@pytest.mark.parametrize("manner", ["held", "typed ahead", "pasted"])
def test_twenty_enters_make_no_move_for_the_next_player(game, manner):
    _, path = game(TOGETHER)
    with Terminal("resume", path) as terminal:
        terminal.sees("press 1").press("1 d a")
        if manner == "held":
            for pause in (0.45, *[0.02] * 19):
                terminal.send("enter")
                time.sleep(pause)
        else:
            terminal.send(
                "enter "
                + ("enter " * 19 if manner == "typed ahead" else f"\x1b[200~ {'enter ' * 19} \x1b[201~")
            )
        assert terminal.sees("Rush to A").send("q").ends() == 0
    assert moves_in(path) == ["P1 dive A"]


def test_twenty_spaces_draw_one_gem(game):
    _, path = game("boats: P1 D harbor; P1 dive D")
    with Terminal("resume", path) as terminal:
        assert terminal.sees("0 gems drawn").send("space " * 20).sees("s Stop").send("q").ends() == 0
    assert len(moves_in(path)) == 2


@pytest.mark.parametrize("name", [*NAMES, "👨‍👩‍👧", "🇯🇵"])
def test_any_name_shows_literally_keeps_the_columns_and_survives_a_save(tmp_path, name):
    path = tmp_path / "named.txt"
    seating = "P2 has seat 1" if name == "P2" else f"{name} is P1"
    assert seating in run("play", name, "Ben", "--save", path).out
    assert Game.load(path).view()["players"][0]["name"] == name
    laptop = sit_down(tmp_path, f"player: {name}; boats: P3 D/gold D", first="P3")
    for keys in ("3", "d enter", "space", "l"):
        rows = [laptop.app.caps.row(row) for row in laptop.press(keys).app.page.rows]
        assert {get_cwidth("".join(char.char for char in row)) for row in rows} == {80}
        assert name in laptop.text or name not in NAMES


@pytest.mark.parametrize(
    "names", [["", "Ben"], ["Ben", "BEN"], ["x" * 25, "Ben"], ["A\nP1 rest", "Ben"], ["A\x1b", "Ben"]]
)
def test_bad_names_are_refused(home, names):
    status, _, error = run("play", *names)
    assert (status, error.count("\n")) == (2, 1)
    assert not home.exists()


def test_in_256_colors_the_sea_and_each_kind_of_button_and_card_differ():
    caps = TerminalCaps(only_ascii=False)
    caps.depth = ColorDepth.DEPTH_8_BIT
    chars = caps.row([(" ", TEXT, color, False) for color in (SEA[0], MAROON, FOREST, SLATE, PLUM, ROW)])
    assert len({char.style for char in chars}) == len(chars)
