from collections import Counter

import pytest
from moments import each, history_of, legal
from reef import BORROW, after, air_of, held, start

from deepblue import SetupError

DEALS = {
    2: [
        "line line line basket basket basket speargun chemical knife knife pry pry belt vest vest regulator",
        "line line basket basket basket speargun chemical chemical knife knife pry belt belt vest vest"
        " regulator",
    ],
    3: [
        "line line basket basket speargun chemical knife pry belt vest regulator",
        "line line basket basket chemical knife knife pry belt vest regulator",
        "line basket basket speargun chemical knife pry belt vest vest",
    ],
    4: [
        "line line basket speargun knife pry belt vest",
        "line basket basket chemical knife pry belt vest",
        "line basket basket chemical knife pry vest regulator",
        "line basket speargun chemical knife belt vest regulator",
    ],
}
SPACES_BY_DISTANCE = (
    "33; 32; 31; 30; 29 38; 28 37; 27 36; 26 35 39; 25 34 44 48; 4 24 43 45 47; 3 5 23 42 46 52;"
    "2 6 20 22 41 50 51; 1 7 19 21 40 49; 8 18; 9 17; 10 16; 11 15; 12 14; 13"
)


@pytest.mark.parametrize("players", DEALS)
def test_everyone_starts_aboard_with_15_air_and_the_equipment_dealt_in_order(players):
    game = start(players)
    assert (game.to_move, each(game, "at")) == ("P1", ["ship"] * players)
    for tokens, deal in zip(each(game, "tokens"), DEALS[players], strict=True):
        assert [token[:3] for token in tokens[:15]] == ["air"] * 15
        assert tokens[15:] == sorted(deal.split())
    assert len(history_of(game).state.spare) == 60 - 15 * players


def test_four_divers_share_out_all_the_air():
    game = start(4)
    numbers = Counter(number for seat in ("P1", "P2", "P3", "P4") for number in air_of(game, seat))
    assert numbers == {1: 14, 2: 22, 3: 18, 4: 6}


@pytest.mark.parametrize("players", [1, 5])
def test_it_takes_two_to_four_divers(players):
    with pytest.raises(SetupError, match="4"):
        start(players)


def test_every_space_knows_its_fewest_steps_to_the_ship():
    rings = enumerate(SPACES_BY_DISTANCE.split(";"), 1)
    expected = {int(space): steps for steps, ring in rings for space in ring.split()}
    assert history_of(start()).components.board.to_finish == {0: 0} | expected


def test_equipment_can_be_rearranged_before_the_first_dive():
    game = after("P2 give P1 speargun; P1 give P2 pry pry")
    assert (held(game, "P1").count("speargun"), held(game, "P2").count("pry")) == (2, 3)
    assert legal(game) == legal(start())


def test_the_variant_is_off_unless_asked_for():
    assert "variant" not in start().record()
    assert f"\nvariant: {BORROW}\n" in start(variant=BORROW).record()
    with pytest.raises(SetupError, match=BORROW):
        start(variant="borrow-a-lime")
