"""What a search bot needs: copies, undo, and samples of what a seat cannot know."""

import copy
import pickle
from collections import Counter

import pytest
from moments import after, each, history_of, luck_of, random_game

from deepblue import Game, IllegalMove

COPIES = (Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game)))


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_is_independent_and_meets_the_same_luck(duplicate):
    game = random_game(1, moves=40).sample("P1", 3)
    other, before = duplicate(game), game.record()
    lines = [other.play(other.suggest(level="casual")) for _ in range(60)]
    assert game.record() == before
    assert [game.play(line.partition(" ->")[0]) for line in lines] == lines


def test_undo_takes_back_even_luck():
    game = after()
    line = game.play("hire medic")
    assert (game.undo(), game.record()) == (line, after().record())
    with pytest.raises(IllegalMove, match="no move to take back"):
        game.undo()


@pytest.mark.parametrize("seed", range(8))
def test_a_sample_looks_the_same_to_its_seat_and_has_a_true_record(seed):
    game = random_game(seed, players=2 + seed % 3, moves=60 + 15 * seed, rules="boxed")
    for number in range(4):
        sample = game.sample("P1", number)
        assert sample.view("P1") == game.view("P1")
        assert Game.from_record(sample.record()).view() == sample.view()
        assert f"seed: {seed}\n" not in sample.record()


def test_a_sample_redraws_a_partial_rest_within_what_was_played_since():
    sail = "P2 sail 1>P with deckhand skipper"
    game = after(
        "resting: P2 skipper purser deckhand swimmer; P1 rest; P2 rest -> skipper deckhand purser; P1 rest",
        sail,
        rules="boxed",
    )
    hands = {tuple(each(game.sample("P1", seed), "hand")[1]) for seed in range(20)}
    assert hands == {("purser",), ("swimmer",)}


def test_games_that_differ_only_in_secrets_have_the_same_samples():
    one, other = (
        after(f"hand: P2 {hand}", seed=seed)
        for seed, hand in enumerate(("skipper curator", "purser veteran"))
    )
    samples = [one.sample("P1", seed) for seed in range(20)]
    assert [sample.record() for sample in samples] == [
        other.sample("P1", seed).record() for seed in range(20)
    ]
    assert all(sample.view("P1") == one.view("P1") for sample in samples)
    assert len({tuple(each(sample, "hand")[1]) for sample in samples}) > 10


def test_a_samples_deck_is_fair_to_cards_whose_copies_are_out():
    game = after(market="medic medic banker navigator")
    turned_up = Counter(luck_of(game.sample("P1", seed).play("hire medic"))[0] for seed in range(1040))
    assert 25 <= turned_up["medic"] <= 58  # one card of 26


def test_a_view_remembers_cleared_tiles_and_discarded_cards():
    game = after("tokens: P1 4; P1 refresh -> veteran reporter curator jeweler", "face-up: G liner")
    view = history_of(game).rules.view(history_of(game).state, ())
    assert view.discarded == ("banker", "harpooner", "medic", "navigator")
    assert view.turned_up == (("G", "liner"),)
    assert view.unseen_cards() == history_of(game).state.deck


def test_the_cooperative_game_can_be_searched_too():
    game = Game.start(["Ada", "Ben"], seed=1, game="deep-sea-diving")
    game.play(game.suggest())
    assert game.sample("P2", 5).view() == game.view()
    assert game.win_chances() == [0.5, 0.5]
