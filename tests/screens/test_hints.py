"""Hints, on the full screen and in line mode, and the thinking that is done ahead for them."""

import re

import pytest
from laptop import sit_down
from moments import draws, record, run

from deepblue.adviser.ranking import judge, rank
from deepblue.adviser.search import Search
from deepblue.game import bots
from deepblue.screens.thinking import ThinkAhead

HINTS, ALONE = "@option hints on", "bot: P2 casual"
DIVE = "hand: P1 medic skipper; boats: P1 A/gold D; P1 dive A; P2 stay"
MOMENTS = {
    "sail": "",
    "anchor": "P1 sail 1>A",
    "take": "tokens: P1 4; P1 refresh",
    "rush": "boats: P1 B harbor; boats: P2 A D; P1 rest; P2 dive A",
    "draw": f"{DIVE}; {draws('gold')}",
    "defend": f"{DIVE}; {draws('gold gold red blue blue')}",
}


def hinted(folder, *parts, **header):
    return sit_down(folder, HINTS, ALONE, *parts, **header).press("!").counted()


def rows(laptop):
    """Each listed move, and its chance."""
    return re.findall(r"(?m)^. \d  (.+?) [ ▆]+(\d+)% to win", "\n".join(laptop.lines))


@pytest.mark.parametrize("verb", MOMENTS)
def test_enter_plays_the_first_move_of_the_ranking(tmp_path, verb):
    laptop = hinted(tmp_path, MOMENTS[verb])
    table, made = laptop.app.table, len(laptop.moves)
    best = rank(table.view, 0)[0]
    assert abs(int(rows(laptop)[0][1]) - 100 * best.chance) <= 1
    laptop.press("enter")
    assert table.history.steps[made].move == best.move


def test_the_three_moves_share_no_destination(tmp_path):
    moves = [move for move, _ in rows(hinted(tmp_path, "hand: P1 navigator"))]
    ends = [end for move in moves for end in set(re.findall(r" to (\w+)", move))]
    assert len(moves) == 3
    assert len(ends) == len(set(ends)) > 1


def test_the_focus_changes_the_chart_and_a_second_click_plays_it(tmp_path):
    laptop = hinted(tmp_path, "hand: P1 navigator")
    chart, (second, _) = laptop.app.page.rows[2:14], rows(laptop)[1]
    assert laptop.click(f"2  {second}").moves == []
    assert laptop.app.page.rows[2:14] != chart
    places = laptop.click(f"2  {second}").moves[0].partition(" with ")[0]
    assert re.findall(r">(\w+)", places) == re.findall(r" to (?:the )?(\w+)", second)


def test_no_row_moves_when_the_focus_does(tmp_path):
    laptop = hinted(tmp_path, "hand: P1 navigator")
    assert len({laptop.press("down").find("% to win") for _ in range(3)}) == 1


def test_the_record_notes_each_seats_first_hint_only(tmp_path):
    laptop = sit_down(tmp_path, HINTS)
    assert "@hinted" not in laptop.press("! 1").saved  # refused behind the curtain
    assert re.findall("@hinted.*", laptop.press("! escape ! escape r enter 2 !").saved) == [
        "@hinted P1",
        "@hinted P2",
    ]


def test_a_hint_in_a_dive_needs_a_peek_and_leaves_no_trace(tmp_path):
    laptop = sit_down(tmp_path, HINTS, MOMENTS["draw"])
    public = laptop.lines
    assert not rows(laptop.press("!").counted())
    assert rows(laptop.press("h 1 !").counted())
    assert laptop.press("escape").lines == public


def test_line_mode_numbers_the_moves_and_plays_one(tmp_path):
    (path := tmp_path / "game.txt").write_text(record(HINTS, ALONE, MOMENTS["draw"]))
    out = run("resume", path, typed="hint\nhint 7\nhint 2\n")
    assert re.search(r"(?m)^Hint: draw\. .*\n  1\) draw: \d+% to win\.\n  2\) stop: \d+% to win\. ", out.out)
    assert "no move with that number" in out.err
    assert "@hinted P1\nP1 stop" in path.read_text()


def think_ahead(table):
    thinking = ThinkAhead(table)
    list(thinking.steps())
    return thinking


def test_thinking_ahead_leaves_nothing_to_weigh_for_a_hint_or_the_review(tmp_path, monkeypatch):
    laptop = sit_down(tmp_path, HINTS, ALONE, "chest: P1 17", MOMENTS["draw"], "P1 stop; P2 rest")
    table = laptop.app.table
    thinking = think_ahead(table)
    for work in ("_outlook", "_in_a_dive"):
        monkeypatch.setattr(Search, work, lambda *_: pytest.fail("This was not worked out ahead."))
    assert rank(table.view, 0)
    for step in table.history.steps:
        if table.rules.legal(step.before, step.move.seat)[1:]:
            assert judge(table.rules.view(step.before, [step.move.seat]), step.move)
        assert bots.win_chances(table.rules.view(step.state, ()))
    assert len(list(thinking.steps())) == 1  # the review is not gone through again


def test_no_hidden_hand_is_thought_about_while_the_coach_is_timed_in_public(tmp_path, monkeypatch):
    seen = []
    for name in ("game.bots.advice", "adviser.ranking.judge"):
        monkeypatch.setattr(f"deepblue.{name}", lambda view, *_: seen.append(dict(view.secrets)))
    think_ahead(sit_down(tmp_path, "@option coach on", MOMENTS["draw"]).app.table)
    assert seen == [{}]


def test_a_table_without_hints_or_the_coach_thinks_about_nothing(tmp_path):
    assert ThinkAhead(sit_down(tmp_path, MOMENTS["draw"]).app.table).steps() is None
