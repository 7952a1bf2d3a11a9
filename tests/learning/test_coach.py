"""The coach: its tips, its question before a mistake, and its praise."""

import threading
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from laptop import Laptop, sit_down
from moments import draws, record, run

from deepblue.adviser.reasons import hint
from deepblue.app.title import TitleScreen
from deepblue.engine.moves import Stop, unpaid
from deepblue.engine.words import phrase
from deepblue.game import bots
from deepblue.learning import coach
from deepblue.learning.lessons import first_game
from deepblue.screens import play
from deepblue.screens.hooks import Opinion
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table

COACH = "@option coach on"
LAST_CITY = "face-up: G temple; cleared: K M O; cities: 3; boats: P1 G harbor; chest: P2 20"
# Stopping loses for certain.
LOSING_STOP = f"{LAST_CITY}; chest: P1 8; P1 dive G; P1 draw -> gold silver"


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(play, "QUICK_OPINION", 60)


def test_the_title_starts_the_first_game_with_a_tip():
    laptop = Laptop(TitleScreen).click("Ways to learn").click("A first game, with a coach")
    assert "Coach Your crew cards pay" in laptop.text
    assert "short game" in laptop.text
    assert "0 of 2" in laptop.text
    assert NewGame.like(laptop.app.table).history().state.rules.cities == 4


def test_a_whole_game_brings_each_tip_once():
    table = Table(replace(first_game(), seed=3).history())
    its_coach, casual, tips = coach.DeepBlueCoach(table), table.rules.bots.bot("casual"), []
    while (seat := table.history.to_move) is not None:
        if tip := its_coach.tip():
            tips.append(tip.key)
        view = table.rules.view(table.history.state, [seat])
        table.play(casual(view, seat, table.history.legal([seat]), Random(0)))
    assert len(tips) == len(set(tips))
    assert {"hand", "spots", "dive", "market", "bag", "warning", "city", "last-city"} <= set(tips)


def test_a_tip_hides_nothing_that_it_points_at_and_is_not_repeated(tmp_path):
    laptop = sit_down(tmp_path, COACH, "bot: P2 casual; P1 rest; P2 rest")
    assert "Your crew cards pay" in laptop.text
    assert "Skipper" in laptop.text
    assert "Your crew cards pay" not in laptop.press("backspace").text
    resumed = sit_down(tmp_path, COACH, "bot: P2 casual; @tip hand; P1 rest; P2 rest")
    assert "The market has crew for hire" in resumed.text


def coached_moves(level, moves, seed=1):
    """Yield the number of each of the first game's moves that its person makes, and the coach's opinion."""
    table = Table(replace(first_game(), seed=seed).history())
    its_coach, history, rng = coach.DeepBlueCoach(table), table.history, Random(seed)
    while (seat := history.to_move) is not None and len(history.steps) < moves:
        if table.bot_to_move:
            table.let_bot_move()
            continue
        move = bots.bot(level)(table.view, seat, history.legal([seat]), rng)
        its_coach.note_said(move, opinion := its_coach.consider(move, in_private=True)())
        yield len(history.steps), opinion
        table.play(move)


def test_the_coach_questions_some_random_moves_but_not_all():
    questioned = [bool(opinion.objection) for _, opinion in coached_moves("random", 50)]
    assert 0.1 < sum(questioned) / len(questioned) < 0.8


def test_the_expert_is_never_questioned_and_is_praised_now_and_then():
    opinions = [list(coached_moves("expert", 70, seed)) for seed in (1, 2)]
    assert not any(opinion.objection for game in opinions for _, opinion in game)
    praised = [[number for number, opinion in game if opinion.praise] for game in opinions]
    assert any(praised)
    assert all(later - earlier >= 20 for game in praised for earlier, later in pairwise(game))


@pytest.mark.parametrize("chests", ["P1 60", "P1 0", "P2 60"])
def test_a_stop_at_no_risk_is_questioned_whoever_leads(tmp_path, chests):
    dive = f"chest: {chests}; boats: P1 A/gold D; P1 dive A; P2 stay", draws("gold")
    assert "Better: draw." in sit_down(tmp_path, COACH, "bot: P2 casual", *dive).press("s").text


def test_praise_stays_up_while_a_bot_waits_and_then_leaves(tmp_path, monkeypatch):
    monkeypatch.setattr(coach.DeepBlueCoach, "consider", lambda *_, **__: lambda: Opinion(praise="Bravo."))
    laptop = sit_down(tmp_path, COACH, "bot: P2 casual").press("r enter")
    assert "Coach Bravo." in laptop.text
    assert laptop.app.page.timer[0] >= 3
    assert "Bravo." not in laptop.wait().text


def test_a_mistake_is_questioned_once_with_the_reason_that_a_hint_gives(tmp_path):
    laptop = sit_down(tmp_path, COACH, "bot: P2 casual", LOSING_STOP).press("s")
    assert "against 0% if you stop" in laptop.text
    reason = hint(laptop.app.table.view, 0)[0].reason
    [sentence, _] = coach.DeepBlueCoach(laptop.app.table).consider(Stop(0), in_private=True)().objection
    assert sentence == f"Better: draw. {reason}"
    assert "Better: draw." in laptop.text
    assert laptop.press("enter").moves[-1] != "P1 stop"
    assert laptop.press("s").moves[-1] == "P1 stop"


@pytest.mark.parametrize(("option", "key", "move"), [(COACH, "space", "P1 draw"), ("", "s", "P1 stop")])
def test_a_good_move_or_a_table_with_no_coach_gets_no_question(tmp_path, option, key, move):
    laptop = sit_down(tmp_path, option, "bot: P2 casual", LOSING_STOP)
    made = len(laptop.moves)
    assert laptop.press(key).moves[made].startswith(move)


@pytest.mark.parametrize("hands", ["on", "off"])
def test_a_public_question_keeps_the_chests_secret(tmp_path, hands):
    text = sit_down(tmp_path, COACH, f"@option open-hands {hands}", LOSING_STOP).press("s").text
    assert "Better: draw." in text
    assert "behind" not in text
    assert "chance of winning" not in text


def hidden_hand(folder, drawn, *parts):
    """A dive led by Ada, whose Rest has drawn these of her cards in secret."""
    rest = f"resting: P1 medic harpooner purser curator deckhand navigator; P1 rest -> {drawn}; P2 rest"
    return sit_down(
        folder,
        COACH,
        "boats: P1 A/gold D; hand: P1 skipper",
        rest,
        "P1 dive A; P2 stay",
        *parts,
        rules="boxed",
    )


@pytest.mark.parametrize(
    "gems", ["gold", "gold blue", "gold red blue black", "gold gold gold red blue black"]
)
@pytest.mark.parametrize("key", ["s", "space"])
def test_twins_hear_the_same_from_the_coach_in_a_dive(tmp_path, gems, key):
    hands = "medic harpooner purser", "curator deckhand navigator"
    one, other = (hidden_hand(tmp_path, hand, draws(gems)).press(key) for hand in hands)
    assert one.lines == other.lines


@pytest.mark.parametrize(("hands", "is_asked"), [("on", True), ("off", False)])
def test_a_public_question_does_not_give_a_hidden_card_away(tmp_path, hands, is_asked):
    dive = "hand: P1 medic; boats: P1 A/gold D; P1 dive A; P2 stay", draws("gold gold gold red blue blue")
    laptop = sit_down(tmp_path, COACH, f"@option open-hands {hands}", *dive).press("u")
    assert ("are you sure?" in laptop.text) == is_asked


@pytest.mark.parametrize("keys", ["! 2 enter", "! escape s"])
def test_a_move_from_a_hint_is_not_questioned(tmp_path, keys):
    laptop = sit_down(tmp_path, COACH, "@option hints on; bot: P2 casual", LOSING_STOP)
    for key in keys.split():
        laptop.press(key).counted()
    assert laptop.moves[-1] == "P1 stop"


@pytest.mark.parametrize(("key", "question"), [("s", "are you sure?"), ("space", None)])
def test_a_slow_coach_says_so_and_lets_no_mistake_through(tmp_path, monkeypatch, key, question):
    finished, judge = threading.Event(), coach.judge
    monkeypatch.setattr(play, "QUICK_OPINION", 0)
    monkeypatch.setattr(coach, "judge", lambda *arguments: finished.wait() and judge(*arguments))
    laptop = sit_down(tmp_path, COACH, "bot: P2 casual", LOSING_STOP)
    moves = laptop.moves
    assert "The coach is thinking" in laptop.press(key).text
    assert "thinking" not in laptop.press("escape").text
    assert laptop.press(f"{key} {key}").moves == moves
    finished.set()
    laptop.counted().wait()
    assert question in laptop.text if question else laptop.moves[len(moves)].startswith("P1 draw")


def test_a_script_hears_the_coach_and_is_never_asked(tmp_path):
    (path := tmp_path / "game.txt").write_text(record(COACH, "bot: P2 casual", LOSING_STOP))
    out = run("resume", path, typed="stop\n").out
    assert "Coach: This is the last dive" in out
    assert "Better: draw." in out
    assert "yes or no" not in out
    assert "P1 stop" in path.read_text()


def test_line_mode_offers_the_first_game():
    assert "Coach: Your crew cards pay" in run(typed="5\n").out


@pytest.mark.parametrize("position", ["", "chest: P1 60", "chest: P2 60", f"{LAST_CITY}; hand: P1 swimmer"])
def test_a_turn_thrown_away_is_always_questioned(tmp_path, position):
    assert "are you sure?" in sit_down(tmp_path, COACH, "bot: P2 casual", position).press("r enter").text


@pytest.mark.parametrize("seed", range(6))
def test_the_first_tip_names_the_advisers_first_move(seed):
    table = Table(replace(first_game(), seed=seed).history())
    best = phrase(table.view, unpaid(hint(table.view, 0)[0].move))
    assert f"Best now: {best}." in coach.DeepBlueCoach(table).tip().text


def test_the_first_turn_offers_hiring_before_sailing(tmp_path):
    assert "Hire crew, or sail to a wreck" in sit_down(tmp_path, "bot: P2 casual").text


@pytest.mark.parametrize(
    ("dive", "tip"),
    [
        ("boats: P1 A B; P1 dive A", "A second boat earns you no more"),
        ("boats: P1 A B; boats: P2 A D; P1 rest; P2 dive A", "A second boat earns you no more"),
        ("boats: P2 A D; P1 rest; P2 dive A", "pays to join"),
    ],
)
def test_only_a_player_outside_a_dive_is_told_to_join_it(tmp_path, dive, tip):
    (path := tmp_path / "game.txt").write_text(record(COACH, "bot: P2 casual", dive))
    assert tip in " ".join(run("resume", path).out.split())
