"""What holds in every game, checked on seeded random ones."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from moments import RULE_SETS, SCENARIOS, after, history_of, random_game, random_move

from deepblue import Game
from deepblue.engine import moves as m
from deepblue.engine.events import DiveEnded, Refreshed, Rested
from deepblue.engine.pay import default_payment
from deepblue.engine.state import UNSEEN
from deepblue.review.replay import Replay

COMPONENTS = history_of(after()).components
GEMS = Counter(black=4, blue=4, silver=9, gold=5, red=3, green=2, purple=4)
SPOTS = ("silver", "gold", "red", "black", "blue", "either")

# Every scenario meets both rule sets, and so does every player count.
TABLES = [
    (2 + n // 2 % 4, rules, scenario) for n, (scenario, rules) in enumerate(product(SCENARIOS, RULE_SETS))
]


@cache
def finished(players, rules, scenario):
    return random_game(
        TABLES.index((players, rules, scenario)),
        players,
        rules=rules,
        scenario=scenario,
        components="coral-sea",
    )


@pytest.fixture(params=TABLES, ids=lambda table: "-".join(map(str, table)))
def game(request):
    return finished(*request.param)


def moments(game, every):
    history = history_of(game)
    return [history.first_moves(moves) for moves in range(0, len(history.steps), every)]


def conceivable(seat):
    """Every move of the notation, but for sailing both boats."""
    places = COMPONENTS.chart.places
    return [
        *(kind(seat) for kind in (m.Refresh, m.Rest, m.Stay, m.Draw, m.Surface, m.Stop)),
        *(kind(seat, card) for kind in (m.Hire, m.Take, m.Defend, m.Score) for card in COMPONENTS.cards),
        *(m.Sail(seat, to) for place in places for to in [(place, None), (None, place)]),
        *(m.Lead(seat, place) for place in places),
        *(m.Anchor(seat, spot) for spot in (*SPOTS, "center")),
        *(m.Defend(seat, spot, by_spot=True) for spot in SPOTS),
        *(m.Rush(seat, boats) for boats in [(0,), (1,), (0, 1)]),
    ]


def test_a_game_ends_with_the_fourth_city_and_the_richest_wins(game):
    view = game.view()
    chests = {f"P{n}": player["vp"] for n, player in enumerate(view["players"], 1)}
    assert (game.over, view["cities"]) == (True, 4)
    assert {chests[seat] for seat in view["winners"]} == {max(chests.values())}


def test_every_gem_card_and_tile_is_always_somewhere(game):
    history = history_of(game)
    crew = Counter(COMPONENTS.deck + COMPONENTS.starting_crew * len(history.seats))
    discarded, cleared = [], []
    for step in history.steps:
        state = step.state
        discarded += [card for e in step.events if isinstance(e, Refreshed) for card in e.discarded]
        cleared += [e.dive.tile for e in step.events if isinstance(e, DiveEnded)]

        board = state.dive.gems if state.dive else ()
        assert Counter([*state.bag, *state.supply, *state.scattered.values(), *board]) == GEMS

        owned = [card for p in state.players for card in p.hand + p.played + p.resting]
        assert Counter([*state.deck, *state.market, *discarded, *owned]) == crew

        tiles = [*state.tiles.values(), *cleared]
        shown = [tile for tile in tiles if tile != "?"]
        assert (len(tiles), len(set(shown))) == (14, len(shown))
        assert list(state.cities) == [tile for tile in cleared if COMPONENTS.tiles[tile].city]


def test_a_spot_holds_one_boat_and_is_on_its_tile(game):
    for step in history_of(game).steps:
        held = [boat for player in step.state.players for boat in player.boats if boat.spot != "center"]
        assert len(held) == len(set(held))
        assert all(boat.spot in COMPONENTS.tiles[step.state.tiles[boat.place]].spots for boat in held)


def test_the_seat_that_is_asked_always_has_a_move(game):
    assert all(history.legal([history.to_move]) for history in moments(game, every=1))


def test_the_listed_moves_can_be_played_and_no_others(game):
    rng = random.Random(0)
    for history in moments(game, every=23):
        listed = history.legal(history.seats)
        both = [m.Sail(history.to_move, tuple(rng.choices(COMPONENTS.chart.places, k=2))) for _ in range(20)]
        tried = {*listed, *both, *(move for seat in history.seats for move in conceivable(seat))}
        assert len(listed) == len(set(listed))
        assert {move for move in tried if not history.refusal(move)} == set(listed)


@pytest.mark.parametrize("luck", [True, False])
def test_a_record_reads_back_to_the_same_game_with_or_without_its_luck(game, luck):
    again = Game.from_record(game.record(luck=luck))
    assert history_of(again).state == history_of(game).state
    assert again.record() == game.record()


def all_that_is_shown(history, seat):
    return (
        history.as_json(seat),
        history.rules.view(history.state, [seat]),
        list(Replay(history, Path(), at=len(history.steps), viewers=(seat,)).story(False, False)),
        [history.refusal(move) for move in conceivable(seat)],
    )


def test_nobody_can_tell_the_seed_before_the_end(game):
    seed = history_of(game).header.seed
    twin = Game.from_record(game.record().replace(f"seed: {seed}\n", "seed: 999\n"))
    assert history_of(twin).header.seed == 999
    for one, other in zip(moments(game, every=97), moments(twin, every=97), strict=True):
        assert all_that_is_shown(one, one.to_move) == all_that_is_shown(other, one.to_move)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_only_its_owner_can_tell_what_a_rest_drew(rules):
    game = after("hand: P1; resting: P1 banker deckhand medic purser skipper swimmer veteran", rules=rules)
    history, twins = history_of(game), []
    for cards in combinations(history.state.players[0].resting, history.state.rules.rest):
        twins.append(history.first_moves(0))
        twins[-1].play(m.Rest(0), cards)
    for twin in twins[1:]:
        assert all_that_is_shown(twin, 1) == all_that_is_shown(twins[0], 1)
        assert twin.as_json(0) != twins[0].as_json(0)


def test_nobody_can_tell_another_seats_rest_draw_in_the_thick_of_a_game():
    compared = 0
    for table in TABLES[1::2]:
        history = history_of(finished(*table))
        for number, step in enumerate(history.steps):
            if isinstance(step.events[0], Rested) and step.luck and compared < 30:
                twin, seat = history.first_moves(number), step.move.seat
                twin.play(step.move, twin.state.players[seat].resting[: len(step.luck)])
                compared += twin.state != step.state
                assert all_that_is_shown(twin, twin.to_move) == all_that_is_shown(
                    history.first_moves(number + 1), twin.to_move
                )
    assert compared == 30


@pytest.mark.parametrize("seed", range(4))
def test_nobody_can_tell_another_seats_hand(seed):
    """Ada makes only moves that both of her hands allow, and nobody turns up a card."""
    rng = random.Random(seed)
    start = "tokens: P1 9; boats: P1 A B; market: banker banker navigator navigator"
    one, other = (
        after(start, secrets, seed=seed, market=None)
        for secrets in ("hand: P1 medic medic swimmer", "hand: P1 harpooner medic swimmer")
    )
    for _ in range(40):
        assert all_that_is_shown(history_of(one), 1) == all_that_is_shown(history_of(other), 1)
        moves = [move for move in one.legal_moves() if move in other.legal_moves()]
        moves = [move for move in moves if move.split()[1] not in ("hire", "refresh")]
        verb = rng.choice(sorted({move.split()[1] for move in moves}))
        other.play(one.play(rng.choice([move for move in moves if move.split()[1] == verb])))


def assert_memory_is_true(state):
    for player in state.players:
        crew, sure, maybe = map(Counter, player.memory)
        hand, owned = Counter(player.hand), Counter(player.hand + player.played + player.resting)
        assert sure.total() <= hand.total()
        assert set(sure - hand) <= {UNSEEN}
        assert (hand - sure - maybe).total() <= sure[UNSEEN] + maybe[UNSEEN]
        assert (crew.total(), (owned - crew).total()) == (owned.total(), crew[UNSEEN])


def test_the_tables_memory_is_true_of_the_real_hands(game):
    for step in history_of(game).steps:
        assert_memory_is_true(step.state)


@pytest.mark.parametrize("seed", range(12))
def test_the_tables_memory_is_true_of_hands_that_it_never_saw_dealt(seed):
    hands = "hand: P1 engineer engineer collector collector skipper; resting: P2 veteran veteran reporter"
    game, rng = after(hands, rules="boxed", seed=seed), random.Random(seed)
    while not game.over:
        game.play(random_move(game, rng))
        assert_memory_is_true(history_of(game).state)


@settings(max_examples=300)
@given(
    hand=st.lists(st.sampled_from(sorted(COMPONENTS.cards)), max_size=8).map(sorted),
    tokens=st.integers(0, 3),
    price=st.integers(1, 9),
    currency=st.sampled_from(["cash", "propellers"]),
)
def test_the_default_payment_is_the_best_of_all_payments(hand, tokens, price, currency):
    gives = {card: COMPONENTS.cards[card].gives(currency) for card in hand}
    useful = [card for card in hand if gives[card]]
    ways = [
        (
            sum(COMPONENTS.cards[card].least_vp for card in cards),
            spent,
            paid - price,
            size,
            cards + ("token",) * spent,
        )
        for size in range(len(useful) + 1)
        for cards in combinations(useful, size)
        for spent in range(tokens + 1)
        if (paid := spent + sum(map(gives.get, cards))) >= price
    ]
    assert default_payment(COMPONENTS, tuple(hand), tokens, price, currency) == (
        min(ways)[-1] if ways else None
    )
