"""Record format 1 fixes every value here. If one of them changes, saved games change too."""

import pytest
from moments import NAMES, after, history_of, luck_of, play, random_game, refused

from deepblue import Game, ImpossibleLuck, RecordError
from deepblue.core.luck import Luck, pick, roll, shuffled
from deepblue.engine.events import CardTurnedUp, TileTurnedUp

# What seed 42 deals.
ADVANCED = "palace clipper liner galleon temple frigate lighthouse forum submarine"
DECK = """
    historian harpooner engineer banker silversmith goldsmith veteran historian assayer engineer
    curator curator veteran navigator reporter harpooner medic reporter medic harpooner
    antiquarian jeweler collector medic collector navigator antiquarian jeweler banker silversmith
"""
TILES = dict(zip("GHIJKLMNO", ADVANCED.split(), strict=True))


def seeded(*parts, **header):
    return after(*parts, **{"seed": 42, "market": None} | header)


def events(game, kind):
    return [event for step in history_of(game).steps for event in step.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("seed", "stream", "number"),
    [  # printf 42/gem/0/0 | sha256sum | cut -c1-16
        (0, "first", 0x537C14353DC2B675),
        (42, "gem/0/0", 0xEED0CC85D250A405),
        (2**53 - 1, "deck/29", 0x6E9E5102BF417E6A),
    ],
)
def test_a_roll_is_the_start_of_a_sha_256(seed, stream, number):
    assert roll(seed, stream) == number


def test_picks_and_shuffles_are_pinned():
    assert [pick("abcdefg", 42, f"x/{n}") for n in range(5)] == list("cdabd")
    assert shuffled("abcdefg", 42, "x") == list("fdgbeac")


def test_a_seed_deals_the_opening():
    assert [Game.start(NAMES[:n], seed=42).to_move for n in (2, 3, 4, 5)] == ["P2", "P2", "P2", "P5"]
    assert Game.start(NAMES, seed=42, scenario="random", components="coral-sea").record().splitlines()[
        -2:
    ] == [
        "tiles: sloop empty ferry tug trawler schooner",
        "market: historian harpooner engineer banker",
    ]
    assert seeded(scenario="random").view()["scenario"] == "lost-library"


def test_a_seed_deals_the_gems_of_each_dive():
    game = seeded("boats: P1 D D; boats: P2 E E; P1 dive D", market="medic medic banker banker")
    assert [game.play("draw") for _ in range(2)] == ["P1 draw -> silver", "P1 draw -> black"]
    play(game, "P1 stop; P2 dive E")
    assert [game.play("draw") for _ in range(2)] == ["P2 draw -> silver", "P2 draw -> black"]


def test_a_seed_deals_the_scattered_gems():
    game = seeded("boats: P1 C C", scenario="scattered-wealth", market="medic medic banker banker")
    assert luck_of(game.play("sail 1>G")) == ["palace", "black", "silver", "blue"]


def test_a_seed_deals_what_a_rest_draws():
    game = seeded("resting: P1 banker deckhand medic purser skipper swimmer", rules="boxed")
    assert game.play("rest") == "P1 rest -> purser skipper swimmer"


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "boxed"), (5, "boxed")])
def test_a_seed_fixes_the_tiles_and_the_deck_whatever_is_played(players, rules):
    game = random_game(42, players, rules=rules, components="coral-sea")
    cards = [event.card for event in events(game, CardTurnedUp)]
    tiles = {event.site: event.tile for event in events(game, TileTurnedUp)}
    assert cards == DECK.split()[4:]
    assert len(tiles) >= 4
    assert tiles.items() <= TILES.items()


def test_a_written_card_takes_its_earliest_copy_out_of_the_deck():
    game = seeded("tokens: P1 9", market="veteran goldsmith historian banker")
    assert luck_of(game.play("refresh")) == ["harpooner", "engineer", "silversmith", "historian"]
    assert luck_of(game.play("take engineer")) == ["assayer"]


def test_a_written_tile_swaps_places_with_the_seeded_one():
    game = seeded("tokens: P1 9; boats: P1 C C; P1 sail 1>G -> temple; P1 anchor center; P2 rest")
    assert luck_of(game.play("sail 1>K 2>L")) == ["palace", "frigate"]


def test_a_written_gem_uses_up_its_draw():
    game = seeded("boats: P1 D D; P1 dive D; P1 draw -> red", market="medic medic banker banker")
    assert game.play("draw") == "P1 draw -> black"  # the seed's second gem; its first was silver


def test_taking_a_move_back_never_rolls_again():
    history = history_of(random_game(42, moves=120))
    for number, step in enumerate(history.steps):
        assert history.first_moves(number).play(step.move) == step


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("P1 dive D", "draw -> purple", "not a gem in the bag"),
        ("P1 dive D; P1 draw -> red", "draw -> red", "not a gem in the bag"),
        ("P1 dive D", "draw -> gold gold", "more than this turns up"),
        ("", "rest -> purser", "more than this turns up"),
        ("", "hire medic -> purser", "not a card in the deck"),
        ("", "sail 1>H -> sloop", "not a face-down tile"),
        ("tokens: P1 1", "sail 1>H 2>I -> liner", "incomplete"),
        ("tokens: P1 1", "sail 1>H 2>I -> liner liner", "not a face-down tile"),
        ("tokens: P1 1", "refresh -> veteran veteran veteran medic", "not a card in the deck"),
    ],
)
def test_written_luck_must_be_complete_and_possible(before, move, reason):
    refused(after("boats: P1 D D", before), move, reason, ImpossibleLuck)


@pytest.mark.parametrize(
    "header",
    [
        {"tiles": "sloop tug"},
        {"tiles": "sloop sloop empty ferry trawler schooner"},
        {"market": "medic"},
        {"market": "assayer assayer medic medic"},
        {"market": "medic medic medic banker banker"},
    ],
)
def test_so_must_the_luck_in_the_header(header):
    with pytest.raises(RecordError, match="luck"):
        after(**header)


@pytest.mark.parametrize("named", "abcde")
def test_the_seed_finishes_a_short_arrow_without_dealing_a_card_twice(named):
    for seed in range(10):
        dealt = Luck(seed, [named], allow_partial=True).deal("card", tuple("abcde"), 3, "rest")
        assert named in dealt
        assert len(set(dealt)) == 3
