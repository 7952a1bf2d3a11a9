"""The expert and its hints: moments where the right move is plain, and whole games."""

import json
import re

import pytest
from moments import RULE_SETS, SCENARIOS, after, draws, history_of, random_game

from deepblue import Game, SetupError
from deepblue.adviser.ranking import rank
from deepblue.adviser.search import outcomes
from deepblue.core.files import DATA, built_in_set
from deepblue.lab.simulation import Simulation
from deepblue.shell.play_lines import GameDialogue
from deepblue.shell.table import Table
from deepblue.terminal.console import Console

ALONE = "boats: P1 A/gold O; boats: P2 O O; cleared: O; P1 dive A"
LAST_CITY = "cleared: B D E G H I J K; cities: 3; face-up: O lighthouse; boats: P2 C C"
AT_THE_LAST_CITY = f"{LAST_CITY}; boats: P1 O/silver A/silver"


def hint(game, seat=0):
    return GameDialogue(Console(), Table(history_of(game))).hint_lines(seat)[0].removeprefix("Hint: ")


def options(game):
    history = history_of(game)
    return rank(history.rules.view(history.state, history.seats), history.to_move)


def test_it_draws_while_nothing_can_go_wrong():
    assert hint(after(ALONE, draws("gold"))).startswith("draw. The next draw cannot force you up")


def test_it_stops_with_a_rich_board_and_no_defense():
    game = after(ALONE, draws("gold gold gold red black blue"))
    assert hint(game) == (
        "stop. Stopping banks 21 VP. Drawing on averages 12.8, since 6 of the 13 gems would cost you 19 VP."
    )


def test_it_scores_a_card_at_once():
    game = after(ALONE, draws("silver silver"))
    assert hint(game).startswith("score the Swimmer. Scoring the Swimmer makes 3 VP safe")


def test_it_defends_with_a_spot_before_a_card():
    game = after("hand: P1 medic", ALONE.replace("gold", "blue"), draws("gold blue blue"))
    assert hint(game).startswith("defend with the blue spot. Defending with the blue spot keeps your Medic")


def test_it_declines_to_defend_when_there_is_nothing_to_save():
    game = after(
        "hand: P2 medic; boats: P1 A B; boats: P2 A B; P1 dive A; P1 stay; P2 stay",
        draws("blue blue"),
        "P1 surface",
    )
    assert game.suggest("P2") == "P2 surface"


def test_it_rushes_from_the_harbor_into_a_dive():
    game = after("boats: P1 A/gold A; P1 dive A")
    assert re.match(r"rush .* about \d VP", hint(game, 1))


def test_it_rests_when_its_whole_crew_is_spent():
    game = after("resting: P1 skipper purser swimmer reporter jeweler; hand: P1")
    assert hint(game).startswith("rest. Resting brings back your 5 resting cards")


def test_it_rests_before_a_dive_that_its_resting_crew_would_make_rich():
    resting = "resting: P1 medic harpooner veteran reporter collector; hand: P1"
    assert after(resting, "boats: P1 A/gold B/red; boats: P2 O O; cleared: O").suggest() == "P1 rest"


def test_a_defense_is_worth_more_to_a_crew_that_scores_deep():
    def gain(crew):
        weighed = options(after(f"hand: P1 purser skipper {crew}", market="medic navigator banker engineer"))
        hires = {getattr(option.move, "card", None): option.chance for option in reversed(weighed)}
        return hires["medic"] - hires["navigator"]

    assert gain("harpooner veteran veteran curator") > gain("swimmer")


def test_a_refresh_is_worth_more_when_the_deck_is_better_than_the_market():
    def gain(market):
        weighed = options(after("hand: P1 purser banker skipper navigator engineer", market=market))
        best = {type(option.move).__name__: option.chance for option in reversed(weighed)}
        return best["Refresh"] - best["Hire"]

    assert gain("banker navigator engineer medic") > gain("veteran reporter collector assayer")


def test_it_takes_a_card_after_a_refresh():
    assert after("tokens: P1 4; P1 refresh").suggest().startswith("P1 take")


def test_it_ends_the_game_when_ahead_and_not_when_behind():
    assert after(AT_THE_LAST_CITY, "chest: P1 30").suggest() == "P1 dive O"
    assert after(AT_THE_LAST_CITY, "chest: P2 25").suggest() != "P1 dive O"


@pytest.mark.parametrize(("rival", "advice"), [(10, "stop"), (30, "draw")])
def test_it_plays_the_last_dive_to_win_and_not_for_points(rival, advice):
    gems = "P1 draw -> gold gold; P1 draw -> red black; P1 draw -> blue gold"
    game = after(AT_THE_LAST_CITY, f"chest: P2 {rival}; P1 dive O", gems)
    standing = "5 VP ahead" if advice == "stop" else "15 VP behind"
    assert hint(game).startswith(f"{advice}. Stopping ends the game with you {standing}")


def test_it_finishes_a_lost_game_against_someone_who_only_rests():
    game = after(LAST_CITY, "boats: P1 harbor harbor; chest: P2 500")
    for _ in range(300):
        if not game.over:
            game.play("P2 rest" if "P2 rest" in game.legal_moves() else game.suggest())
    assert game.view()["winners"] == ["P2"]


def test_it_sees_neither_a_hidden_hand_nor_the_seed():
    hands = ("medic harpooner jeweler", "navigator curator veteran")
    games = [
        after(f"hand: P2 {hand}", seed=seed, market="banker banker assayer reporter")
        for seed, hand in enumerate(hands)
    ]
    assert games[0].suggest() == games[1].suggest()
    assert games[0].win_chances() == games[1].win_chances()


def test_a_seat_with_no_move_gets_no_suggestion_and_an_unknown_level_is_an_error():
    assert after().suggest("P2") is None
    with pytest.raises(SetupError, match="Did you mean expert"):
        after().suggest(level="exprt")


def test_chances_follow_the_chests_and_end_with_the_winner():
    assert after("chest: P2 60").win_chances()[1] > 0.6
    assert after(AT_THE_LAST_CITY, "chest: P1 60").win_chances()[0] > 0.95
    game = random_game(3, players=3)
    assert game.win_chances() == [f"P{n}" in game.view()["winners"] for n in (1, 2, 3)]


@pytest.mark.parametrize("number", range(len(SCENARIOS)), ids=SCENARIOS)
def test_following_the_hints_finishes_a_game(number):
    options = {"rules": RULE_SETS[number % 2], "scenario": SCENARIOS[number], "components": "pearl-bay"}
    game = Game.start(list("ABCDE")[: 2 + number % 4], seed=number, **options)
    for move in range(600):
        if game.over:
            break
        if move % 11 == 0:
            assert re.fullmatch(r"[a-z][^>]+\. [A-Z\d][ -~]{10,200}\.", hint(game, history_of(game).to_move))
            assert sum(game.win_chances()) == pytest.approx(1)
        game.play(game.suggest(level="expert" if game.to_move == "P1" else "casual"))
    assert game.over


def test_it_plays_a_set_with_no_spots_no_market_and_a_full_bag():
    text = re.sub(r"spots = \[.*?\]", "spots = []", built_in_set("coral-sea"))
    text = re.sub(r"copies = \d", "copies = 0", text).replace(
        "silver = 7, gold = 3", "silver = 20, gold = 19"
    )
    assert not Simulation("deep-blue", ("expert", "skilled"), (), text).run(range(1)).failures


@pytest.mark.parametrize("name", ["expert.json", "expert-for-two.json"])
def test_the_weights_are_small_and_name_the_command_that_made_them(name):
    weights = json.loads(text := (DATA / name).read_text())
    assert len(text) < 1_000_000
    pattern = r"deepblue train --seed \d --games (\d+)( --players 2)?( --from \S+)?"
    command = re.fullmatch(pattern, weights["command"])
    assert 0 < weights["games"] <= int(command[1])
    assert ("--players 2" in command[0]) == ("two" in name)


@pytest.mark.parametrize("move", ["hire medic with purser", "sail 1>A with skipper"])
def test_the_search_pays_for_a_move_as_the_rules_do(move):
    history = history_of(after())
    imagined = outcomes(history.state, history.parse(move, [0])[0])[0].players[0]
    for card in move.partition(" with ")[2].split():
        assert card not in imagined.hand
        assert card in imagined.resting + imagined.played
