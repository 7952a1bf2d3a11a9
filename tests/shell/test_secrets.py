"""Twin games differ only in their secrets. Given the same keys and clicks, they show the same public screens.

Nothing here knows what a screen looks like, or trusts the table's own idea of who is looking. Twins are
compared for as long as they make the same public moves.
"""

import random
import sys
from types import SimpleNamespace

import pytest
from laptop import Laptop, sit_down
from moments import draws, record

from deepblue.shell.play_lines import GameDialogue
from deepblue.shell.start import resume
from deepblue.terminal.console import Console
from deepblue.terminal.menu import Popup

SEATS = ("P1", "P2")
RESTING = ["medic", "harpooner", "purser", "curator", "deckhand", "navigator"]
TABLE = "@option hints on; boats: P1 A/gold D; boats: P2 A/blue D; hand: P1 skipper swimmer; hand: P2 skipper"
MOMENTS = {
    "a turn": "",
    "a card about to play itself": f"P1 dive A; {draws('silver silver')}",
    "a sea creature": f"P1 dive A; {draws('gold black black')}",
    "low oxygen": f"P1 dive A; {draws('blue red blue')}",
}
SUSPEND = "c-z"
PRIVATE_LINES = ["hand", "hand P2", "moves", "moves P2", "hint"]
PUBLIC_LINES = ["board", "log", "undo", "rest", "dive A", "draw", "draw", "stop", "surface", "1", "2"]


@pytest.mark.parametrize("moment", ["", "P2 dive B"])
def test_twins_open_the_same_analysis_board(tmp_path, monkeypatch, moment):
    monkeypatch.setattr("deepblue.analysis.analysis._fresh_seed", lambda: 1)
    one, other = (
        sit_down(tmp_path, SPENT, f"P1 rest -> {drawn}", moment, rules="boxed", market=MARKET)
        for drawn in ("deckhand navigator purser", "deckhand purser skipper")
    )
    for key in ("a", "left", "!", "right", "l"):
        assert one.press(key).counted().lines == other.press(key).counted().lines
    assert "rested" in one.text


def twins(folder, moment, rng):
    """Two tables, where each player's Rest has drawn opposite halves of the same pile."""
    piles = {seat: rng.sample(RESTING, len(RESTING)) for seat in SEATS}
    resting = [f"resting: {seat} {' '.join(RESTING)}" for seat in SEATS]
    for half in (slice(3), slice(3, None)):
        rests = [f"{seat} rest -> {' '.join(piles[seat][half])}" for seat in SEATS]
        parts = (TABLE, *resting, *rests, MOMENTS[moment])
        path = folder / f"{len(list(folder.glob('*.txt')))}.txt"
        path.write_text(record(*parts, rules="boxed", market="banker engineer veteran assayer"))
        yield resume(path)


def public_moves(table):
    history = table.history
    return [history.line(step, luck=history.rules.write(step.move) != "rest") for step in history.steps]


def suspend(laptop):
    for screen in laptop.app.screens:
        screen.hide_secrets()
    laptop.app.redraw()
    return laptop


class Onlooker:
    """Looks away when a seat's number lifts a curtain, and back when the laptop is everyone's again."""

    def __init__(self, table):
        self.table, self.laptop, self.watching = table, Laptop("play", table), True
        self.app = self.laptop.app

    def keys(self):
        if isinstance(self.app.screens[-1], Popup):  # its other keys would leave the game
            return ["escape", SUSPEND]
        offered = [key for key, choice in self.app.page.choices.items() if not choice.why_not]
        keys = [key for key in offered if key not in ("q", "?", "a")]  # the analysis board deals at random
        if not self.watching:
            return [*keys, *[SUSPEND, "l", "!", "z", "z"] * 3]
        toward_a_hand = "12" if self.app.page.is_curtain else "h"
        return [*keys, *[key for key in keys if key in toward_a_hand] * 6, SUSPEND, "z"]

    def point(self, rng):
        """Somewhere to point: often at something that can be clicked, and otherwise anywhere."""
        anywhere = rng.randrange(80), rng.randrange(24)
        return rng.choice([anywhere, rng.choice(self.app.page.targets).area[:2]])

    def press(self, key, by_mouse=False):
        """Press a key, or with `by_mouse` click where it is offered, if that is anywhere."""
        page = self.app.page
        places = [target.area[:2] for target in page.targets if target.key == key]
        places = [place for place in places if (target := page.target_at(place)) and target.key == key]
        if key == SUSPEND:
            suspend(self.laptop)
            self.watching = True
        else:
            lifts = self.app.page.is_curtain and key.isdigit() and key in self.app.page.choices
            self.laptop.click(places[0]) if by_mouse and places else self.laptop.press(key)
            self.laptop.counted()  # so that both twins have their hints
            self.watching = (self.watching and not lifts) or self._is_for_everyone()

    def _is_for_everyone(self):
        game, history = self.app.screens[0], self.table.history
        in_the_middle = not history.rules.hot_seat.needs_curtain(history.state)
        usual_scene = type(game.scene) is type(game.game_ui.scene(game))
        return self.app.page.is_curtain or (in_the_middle and usual_scene)


@pytest.mark.parametrize("moment", MOMENTS)
def test_twins_show_the_same_public_screens(tmp_path, moment):
    compared = 0
    for seed in range(14):
        rng, pressed = random.Random(seed), []
        one, other = map(Onlooker, twins(tmp_path, moment, rng))
        while len(pressed) < 14 and public_moves(one.table) == public_moves(other.table):
            if one.watching and other.watching:
                point = one.point(rng)
                for twin in (one, other):
                    twin.laptop.hover(point)
                assert one.laptop.lines == other.laptop.lines, (seed, pressed)
                assert one.app.page.rows == other.app.page.rows, (seed, pressed)  # the colors too
                compared += 1
            pressed.append(rng.choice(one.keys()) if one.watching == other.watching else SUSPEND)
            for twin in (one, other):
                twin.press(pressed[-1], by_mouse=seed % 2)
    assert compared > 60


@pytest.mark.parametrize("moment", MOMENTS)
def test_twins_print_the_same_public_lines(tmp_path, moment, monkeypatch, capsys):
    def transcript(table, typed):
        """The public moves and the new output at each prompt."""
        seen, lines = [], iter(typed)

        def readline():
            seen.append((public_moves(table), capsys.readouterr()))
            return next(lines, "quit") + "\n"

        monkeypatch.setattr(sys, "stdin", SimpleNamespace(readline=readline, isatty=lambda: False))
        table.makes_automatic_moves = True
        GameDialogue(Console(), table).run()
        capsys.readouterr()
        return seen

    compared = 0
    for seed in range(6):
        rng = random.Random(seed)
        typed = rng.choices(PUBLIC_LINES * 2 + PRIVATE_LINES, k=20)
        one, other = (transcript(table, typed) for table in twins(tmp_path, moment, rng))
        for line, (moves, said), (twin_moves, twin_said) in zip(["", *typed], one, other, strict=True):
            if moves != twin_moves:
                break
            if line not in PRIVATE_LINES:
                assert said == twin_said, (seed, typed)
                compared += 1
    assert compared > 30


def test_undo_during_a_peek_hides_the_hand(tmp_path):
    dive = "hand: P1 swimmer medic curator; boats: P1 A D; P1 dive A; P2 stay", draws("silver silver")
    peeked, unseen = (sit_down(tmp_path, *dive).press(keys) for keys in ("h 1 z", "z"))
    assert "That card is now held" in peeked.text
    assert peeked.lines == unseen.lines


@pytest.mark.parametrize("keys", ["1 !", "1 d", "1 l", "1 escape", "1 escape p", "1 tab ?"])
def test_suspending_leaves_only_the_curtain(tmp_path, keys):
    laptop = sit_down(tmp_path, "@option hints on")
    curtain = laptop.lines
    assert suspend(laptop.press(keys)).lines == curtain


def test_suspending_keeps_a_game_that_was_taken_over_from_the_final_scores(tmp_path):
    last_city = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G harbor; P1 dive G"
    laptop = sit_down(tmp_path, last_city, "P1 draw -> gold red").press("s enter v")
    replay = laptop.lines
    assert suspend(laptop).lines == replay
    assert "Ada's turn" in suspend(laptop.press("a t l")).text
    assert laptop.press("r enter").moves[0] == "P1 rest"


SPENT = """
@option skip-curtains on; @option hints on; boats: P1 A/gold harbor; boats: P2 B/red P
P1 hire navigator with deckhand; P2 rest; P1 hire medic with purser; P2 rest
P1 sail 2>C with navigator skipper; P2 rest
"""
MARKET = "navigator medic banker harpooner"
FEW_CURTAINS = {
    "the Rest itself": "",
    "a rush": "P2 dive B",
    "a hand that is known again": "P2 rest; P1 rest; P2 rest",
}


@pytest.mark.parametrize("moment", FEW_CURTAINS)
def test_twins_that_skip_curtains_show_nothing_that_the_table_could_not_know(tmp_path, moment):
    """Ada's Rest drew different cards. Only a lifted curtain may tell the twins apart, even long after."""
    compared = 0
    for seed in range(3):
        rng, pressed = random.Random(seed), []
        one, other = (
            sit_down(
                tmp_path, SPENT, f"P1 rest -> {drawn}", FEW_CURTAINS[moment], rules="boxed", market=MARKET
            )
            for drawn in ("deckhand navigator purser", "deckhand purser skipper")
        )
        for key in ["l", "l", *[""] * 16]:
            page = one.app.page
            offered = [key for key, choice in page.choices.items() if not choice.why_not]
            shut = ("q", "?", "!", "a", "1") if page.is_curtain else ("q", "?", "!", "a")
            keys = [key for key in offered if key not in shut]
            pressed.append(key or ("escape" if one.app.screens[1:] else rng.choice(keys or ["x"])))
            point = rng.choice(page.targets).area[:2] if page.targets else (0, 0)
            for twin in (one, other):
                twin.press(pressed[-1]).hover(point)
            if public_moves(one.app.table) != public_moves(other.app.table):
                break
            assert one.app.page.rows == other.app.page.rows, (seed, pressed)
            compared += 1
    assert compared > 35


def test_twins_that_skip_curtains_show_no_chest_unasked(tmp_path):
    start = "@option skip-curtains on; boats: P1 A/gold harbor"
    poor, rich = (sit_down(tmp_path, start, f"chest: P1 {vp}; chest: P2 {vp + 1}") for vp in (3, 50))
    for key in [
        "tab",
        "1",
        "escape",
        "h",
        "a",
        "escape",
        "s",
        "e",
        "enter",
        "r",
        "escape",
        "r",
        "enter",
        "d",
        "a",
        "2",
        "h",
        "2",
        "escape",
        "enter",
        "h",
        "1",
    ]:
        assert poor.app.page.rows == rich.app.page.rows, key
        for twin in (poor, rich):
            twin.press(key)
