"""What holds in every game, and with every component file."""

import random
import re
from collections import Counter

import pytest
from edits import accepted, edited
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from laptop import Laptop
from moments import NAMES, history_of
from reef import BORROW, GAME, LANTERN_REEF, positions, start

from deepblue import Game, IllegalMove
from deepblue.core.rules import HeaderField
from deepblue.lab.simulation import Simulation
from deepblue.records.seats import seats_for
from deepblue.shell.start import NewGame

TABLES = pytest.mark.parametrize(
    ("players", "variant", "rules"),
    [
        *((players, None, "sheet") for players in (2, 3, 4)),
        *((2, BORROW, "gentle"), (3, BORROW, "sheet"), (4, None, "gentle")),
    ],
)
OFFERS = ["knife", "belt", "line", "air1", "air2", "chemical", "speargun", "vest air2", "knife speargun"]
GUESSES = [
    *("pass", "collect", "line", "line from 37", "line from 50"),
    *(f"solve with {offer}" for offer in OFFERS),
    *(f"swim {number} to {space}" for number in range(1, 5) for space in ("ship", *range(1, 53))),
]


@TABLES
def test_games_end_keep_every_token_and_read_back_the_same(players, variant, rules):
    for seed in range(6):
        for game in positions(start(players, seed, variant, rules), seed):
            state = history_of(game).state
            piles = [state.spare, state.spent, *state.left.values(), *(d.tokens for d in state.divers)]
            assert Counter(t for pile in piles for t in pile) == Counter(
                state.components.air + state.components.equipment
            )
            assert game.over != bool(game.legal_moves())
        for luck in (True, False):
            again = Game.from_record(game.record(luck=luck))
            assert (again.view(), again.record()) == (game.view(), game.record())


@TABLES
def test_listed_moves_can_be_played_and_no_others(players, variant, rules):
    rng = random.Random(players)
    for game in positions(start(players, 10 + players, variant, rules), players):
        listed, text = game.legal_moves(), game.record()
        if rng.random() < 0.1:
            for move in listed:
                assert Game.from_record(text).play(move).startswith(move)
        for guess in (*GUESSES[:14], *rng.sample(GUESSES, 6)):
            if (move := f"{game.to_move or 'P1'} {guess}") not in listed:
                with pytest.raises(IllegalMove):
                    game.play(move)
        assert game.record() == text


TINY = """
format = 1
game = "deep-sea-diving"
id = "tiny"
air_each = 2
air = { 1 = 5, 2 = 5, 6 = 5 }
equipment = { line = 3, a = 2, a1 = 1 }
danger_cards.eel = { name = "Eel", solve = ["a air", "a1"] }
treasure_cards.cup = { name = "Cup", value = 5, needs = "line" }
[board]
grid = [["ship", "1", "2"], ["", "3", "4"]]
start = 1
finish = 3
starfish = [4]
paths = { ring = [1, 2, 4, 3] }
spots = { a = [2] }
"""
WORDS = st.sampled_from(re.findall(r'"[\w -]*"', LANTERN_REEF))


def edited_sets(values=WORDS):
    return edited([LANTERN_REEF, TINY], r'((?<== )\d+|"[\w -]*")', st.integers(1, 20), values)


@settings(max_examples=80)
@given(edited_sets(WORDS | st.integers(-1, 100).map(str) | st.text()) | st.text())
def test_any_text_gives_a_set_or_a_one_line_error(text):
    components = accepted(GAME, text)
    assert components is None or components.id in text


@settings(max_examples=15)
@given(edited_sets(), st.integers(2, 4), st.integers(0, 999))
def test_any_accepted_set_is_played_by_both_bots_and_drawn(text, players, seed):
    assume(accepted(GAME, text))
    for level in ("random", "casual"):
        rules = HeaderField("rules", ("sheet" if seed % 2 else "gentle",))
        results = Simulation(GAME, (level,) * players, (rules,), text).run(range(seed, seed + 1))
        assert (results.counts["games",], results.failures) == (1, [])
    laptop = Laptop("play", NewGame(GAME, seats_for(NAMES[:players]), seed=seed, custom_set=text).begin())
    for keys in ("g", "escape i 2", "escape 1"):
        text = laptop.press(keys).text  # on a small board, the divers or the welcome may cover the sign
        assert any(sign in text for sign in ("HOME", "SHIP", "•‿•", "one team"))
