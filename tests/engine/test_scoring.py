import pytest
from moments import ada, after, ben, chests, draws, each, legal, play, refused

TWO_AT_THE_SLOOP = "boats: P1 A D; boats: P2 A D; P1 dive A"
RICH_BAG = "added: green purple purple"


@pytest.mark.parametrize(
    ("gems", "vp"),
    [("silver", 1), ("gold", 2), ("red", 4), ("green purple", 0), ("black blue", 0), ("gold silver gold", 5)],
)
def test_every_diver_scores_every_gem_and_the_leader_adds_the_bonus(gems, vp):
    assert chests(after(TWO_AT_THE_SLOOP, RICH_BAG, draws(gems), "P1 stop")) == [vp + 2, vp]


@pytest.mark.parametrize(
    ("boats", "vp"),
    [
        ("G/silver G", 2 * 3 + 2 + 4),
        ("G/gold G", 2 * 1 + 5 + 4),
        ("G/red G", 2 * 1 + 2 + 10),
        ("G/silver G/red", 2 * 3 + 2 + 10),
        pytest.param("G G", 2 * 1 + 2 + 4, id="two boats score once"),
        pytest.param("G A/gold", 2 * 1 + 2 + 4, id="a spot elsewhere is no help"),
    ],
)
def test_a_spot_raises_every_gem_of_its_color_for_its_holder(boats, vp):
    game = after(f"face-up: G palace; boats: P1 G G; boats: P2 {boats}; P1 dive G", scenario="slack-tide")
    assert chests(play(game, draws("silver silver gold red"), "P1 stop")) == [8 + 5, vp]


@pytest.mark.parametrize(
    ("card", "gems", "vp"),
    [
        ("swimmer", "silver gold silver", 3),
        ("silversmith", "silver silver silver", 7),
        ("assayer", "silver gold", 5),
        ("goldsmith", "gold gold", 8),
        ("jeweler", "gold red", 6),
        ("historian", "purple green", 8),
        ("antiquarian", "green purple", 6),
        ("curator", "purple purple", 12),
        ("reporter", "black blue gold green silver", 5),
        ("veteran", "black blue gold green silver silver red purple", 7),
        ("collector", "gold silver gold silver gold", 6),
    ],
)
def test_a_card_scores_as_soon_as_the_board_meets_its_need(card, gems, vp):
    early, last = gems.rsplit(" ", 1)
    game = after(TWO_AT_THE_SLOOP, RICH_BAG, f"hand: P1; hand: P2 {card}", draws(early))
    refused(game, f"P2 score {card}", "needs")
    first, second = chests(play(game, draws(last), f"P2 score {card}; P1 stop"))
    assert second - (first - 2) == vp


def test_hazards_count_as_gems_of_one_color():
    game = after("hand: P1 collector medic medic; boats: P1 D D; P1 dive D", draws("blue blue"))
    play(game, "P1 defend medic", draws("blue"), "P1 defend medic; P1 score collector; P1 stop")
    assert chests(game) == [6 + 4, 0]


def test_a_gem_serves_any_number_of_cards_in_any_order():
    game = after(TWO_AT_THE_SLOOP, "hand: P1 assayer; hand: P2 jeweler jeweler", draws("red gold"))
    play(game, "P2 score jeweler; P1 score assayer; P2 score jeweler; P1 stop")
    assert chests(game) == [6 + 5 + 2, 6 + 12]


def test_a_card_may_wait_for_a_later_draw_or_not_be_played_at_all():
    game = after(TWO_AT_THE_SLOOP, draws("silver silver gold"), "P2 score swimmer; P1 stop")
    assert chests(game) == [4 + 2, 4 + 3]
    assert "swimmer" in ada(game)["hand"]


def test_no_card_is_played_before_the_first_draw():
    game = after(TWO_AT_THE_SLOOP, "hand: P1 jeweler; scattered: A red", scenario="scattered-wealth")
    assert legal(game) == {"P1 draw"}
    refused(game, "P1 score jeweler", "before the first draw")


def test_a_hazard_is_settled_before_any_card_scores():
    game = after(TWO_AT_THE_SLOOP, draws("silver silver blue blue"))
    refused(game, "P1 score swimmer", "defend or surface")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("P1 score swimmer", "no Swimmer in hand"),
        ("P1 score purser", "not a scoring card"),
        ("P3 score swimmer", "not in this dive"),
    ],
)
def test_only_a_diver_with_the_card_in_hand_can_score_it(move, reason):
    game = after(TWO_AT_THE_SLOOP, "P3 stay", draws("silver silver"), "P1 score swimmer", players=3)
    refused(game, move, reason)


def test_cards_and_the_bonus_are_safe_after_surfacing():
    game = after(TWO_AT_THE_SLOOP, draws("silver silver"), "P1 score swimmer; P2 score swimmer")
    play(game, draws("red black black"), "P1 surface; P2 surface; P1 stop")
    assert chests(game) == [3 + 2, 3]


def test_a_follower_who_outlasts_the_leader_may_still_play_cards_and_keeps_the_gems():
    game = after(TWO_AT_THE_SLOOP, "hand: P2 medic swimmer", draws("silver silver blue blue"))
    play(game, "P1 surface; P2 defend medic")
    refused(game, "P1 score swimmer", "P1 has surfaced")
    assert chests(play(game, "P2 score swimmer; P1 stop")) == [2, 2 + 3]


def test_cards_stay_face_up_and_chests_stay_shut_until_the_dive_stops():
    game = after(TWO_AT_THE_SLOOP, draws("silver silver"), "P2 score swimmer", draws("gold"))
    assert (ben(game)["played"], chests(game)) == (["swimmer"], [0, 0])
    play(game, "P1 stop")
    assert (ben(game)["played"], ben(game)["resting"]) == ([], ["swimmer"])


def test_a_dive_returns_its_gems_discards_its_tile_and_leaves_the_boats():
    game = after("boats: P1 A/gold D/gold; boats: P2 A/blue D; P1 dive A", draws("gold black"), "P1 stop")
    view = game.view()
    assert (view["bag"], view["dive"], view["cities"]) == (after().view()["bag"], None, 0)
    assert "A" not in view["tiles"]
    assert each(game, "boats") == [["A", "D/gold"], ["A", "D"]]


def test_the_turn_passes_to_the_player_after_the_leader():
    game = after("boats: P1 A A; P1 dive A; P2 stay; P3 rush 1", draws("blue blue"), players=3)
    assert play(game, "P1 surface; P3 surface; P1 stop").to_move == "P2"
