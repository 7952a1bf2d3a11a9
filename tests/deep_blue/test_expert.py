"""The expert bot: moments where the right move is plain, and whole games."""

import re
from random import Random

import pytest
from moments import RULE_SETS, SCENARIOS, after, draws, history_of

from deepblue.core.fields import Field
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue.bots import expert
from deepblue.simulation.trial import Trial

ALONE = "boats: P1 A/gold O; boats: P2 O O; cleared: O; P1 dive A"
LAST_CITY = (
    "cleared: B D E G H I J K; cities: 3; face-up: O lighthouse; boats: P1 O/silver A/silver; boats: P2 C C"
)


def hint(game, seat=0):
    history = history_of(game)
    view = history.rules.view(history.state, (seat,))
    move, reason = expert.suggest(view, seat, history.legal([seat]))
    return history.write(move), reason


def test_it_draws_while_nothing_can_go_wrong():
    move, reason = hint(after(ALONE, draws("gold")))
    assert move == "P1 draw"
    assert reason.startswith("The risk is 0%, and drawing on gains 1.2 VP or more")


def test_it_stops_with_a_rich_board_and_no_defense():
    move, reason = hint(after(ALONE, draws("gold gold gold red black blue")))
    assert move == "P1 stop"
    assert reason.startswith("The risk is 46%, and drawing on loses about")


def test_it_scores_a_card_at_once():
    move, reason = hint(after(ALONE, draws("silver silver")))
    assert (move, reason) == ("P1 score swimmer", "The Swimmer scores 3 VP, which are safe whatever follows.")


def test_it_defends_with_a_spot_before_a_card():
    game = after("hand: P1 medic", ALONE.replace("gold", "blue"), draws("gold blue blue"))
    assert hint(game) == (
        "P1 defend spot blue",
        "Defending keeps you in the dive, with 2 VP of gems at stake.",
    )


def test_it_saves_its_defense_when_there_is_nothing_to_lose():
    game = after("hand: P2 medic; boats: P1 A A; boats: P2 A A; P1 dive A", draws("blue blue"), "P1 surface")
    assert hint(game, 1)[0] == "P2 surface"


def test_it_rushes_from_the_harbor_into_a_dive():
    move, reason = hint(after("boats: P1 A/gold A; P1 dive A"), 1)
    assert move.startswith("P2 rush")
    assert reason.startswith("Rushing is free, and should pay about")


def test_it_rests_before_diving_when_its_scoring_cards_are_spent():
    game = after("resting: P1 swimmer reporter assayer jeweler; hand: P1 skipper; boats: P1 A/gold B/red")
    assert hint(game) == ("P1 rest", "Resting brings back 4 cards to play again.")


def test_it_hires_a_scoring_card_that_the_bag_can_pay():
    move, reason = hint(after(market="curator reporter navigator banker"))
    assert move.startswith("P1 hire reporter")
    assert reason.startswith("The Reporter should add about")


def test_it_ends_the_game_only_when_ahead():
    move, reason = hint(after(LAST_CITY, "chest: P1 200"))
    assert move == "P1 dive O"
    assert reason.endswith("it ends the game.")
    assert hint(after(LAST_CITY))[0] != "P1 dive O"


def test_it_takes_a_card_after_a_refresh():
    assert hint(after("tokens: P1 4; P1 refresh"))[0].startswith("P1 take")


def test_it_declines_when_it_has_no_move():
    history = history_of(after())
    assert expert.choose(history.rules.view(history.state, (1,)), 1, [], Random(0)) is None


def table(seats, seed=0, custom_set=None, **chosen):
    fields = tuple(Field(key, (word,)) for key, word in chosen.items())
    results = Trial("deep-blue", ("expert",) * seats, fields, custom_set).run(range(seed, seed + 1))
    assert not results.failures
    return results.counts


def test_games_repeat():
    assert table(2) == table(2)


@pytest.mark.parametrize("number", range(len(SCENARIOS)), ids=SCENARIOS)
def test_tables_of_experts_finish_and_give_short_reasons(number, monkeypatch):
    def checked(*moment, suggest=expert.suggest):
        move, reason = suggest(*moment)
        assert re.fullmatch(r"[A-Z][ -~]{10,97}\.", reason)
        return move, reason

    monkeypatch.setattr(expert, "suggest", checked)
    table(2 + number % 4, number, rules=RULE_SETS[number % 2], scenario=SCENARIOS[number])


def test_it_plays_a_set_with_no_spots_no_market_and_a_full_bag():
    text = re.sub(r"spots = \[.*?\]", "spots = []", built_in_set("coral-sea"))
    text = re.sub(r"copies = \d", "copies = 0", text).replace(
        "silver = 7, gold = 3", "silver = 20, gold = 19"
    )
    table(2, custom_set=text)
