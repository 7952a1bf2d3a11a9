"""The missed gem, the last dive, a lane's cards, the awards and a best of three."""

import random
import re
from fractions import Fraction
from pathlib import Path

import pytest
from laptop import Laptop, sit_down
from moments import after, draws, history_of, luck_of, play, random_game, record, run

from deepblue.adviser import outlook
from deepblue.adviser.outlook import goal_of
from deepblue.engine.view import view
from deepblue.game.highlights import boldest_gamble, missed_draw, worst_bust
from deepblue.review.replay import Replay
from deepblue.review.review import Review
from deepblue.screens.series import Series
from deepblue.shell.start import resume

TOGETHER = "boats: P1 A/gold D; boats: P2 A/blue D"
LAST_CITY = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G/gold harbor; boats: P2 G harbor"
NEW_STYLE = "@option skip-curtains on"
ONE_GEM_A_DRAW = {"scenario": "best-of-the-best"}
FINISHED = (Path(__file__).parents[2] / "data" / "games" / "all-hands.txt").read_text()


def test_a_stop_shows_the_gem_that_a_draw_would_have_brought_and_is_then_final(tmp_path):
    dive, seen = (TOGETHER, "P1 dive A", draws("gold black")), set()
    meanings = {
        "gold": "That is 5 VP that Ada left behind.",
        "black": "A sea creature! Ada stopped just in time.",
        "blue": "Only a warning.",
    }
    for seed in range(8):
        (gem,) = luck_of(after(*dive, "P1 draw", seed=seed).record().splitlines()[-1])
        laptop = sit_down(tmp_path, *dive, seed=seed).press("s")
        assert f"The next gem would have been {gem}." in laptop.text
        assert meanings.get(gem, "") in laptop.text
        assert "the next gem has been shown" in laptop.press("z").text
        assert laptop.moves[-1] == "P1 stop"
        seen.add(gem)
    assert seen >= set(meanings)


def test_the_missed_gem_tells_nothing_of_the_next_dive():
    alike = 0
    for seed in range(150):
        game = after(
            "boats: P1 A O; boats: P2 D N; face-up: N temple; face-up: O palace; P1 dive A",
            draws("red"),
            seed=seed,
        )
        history = history_of(play(game, "P1 stop"))
        missed = missed_draw(history.steps[-1], seed)
        play(game, "P2 dive D; P2 draw -> red; P2 draw")  # from the very same bag, and as the second gem too
        alike += history.steps[-1].luck == (missed.gems[0].gem,)
    assert alike < 50  # about 31 by chance, and 150 if the luck were the same


def test_twins_show_the_same_payout_until_the_missed_gem_lands(tmp_path):
    dive = (TOGETHER, "P1 dive A", draws("gold black"))
    twins = [sit_down(tmp_path, *dive, seed=seed, motion="normal").press("s") for seed in range(4)]
    for _ in range(3):
        first, *others = (twin.tick(0.45).app.page.rows for twin in twins)
        assert all(rows == first for rows in others)
    assert len({twin.tick(0.45).text for twin in twins}) > 1


def test_line_mode_tells_the_missed_gem_which_makes_the_stop_final(tmp_path):
    (path := tmp_path / "game.txt").write_text(
        record(TOGETHER, "P1 dive A", draws("red gold gold black blue"))
    )
    _, out, error = run("resume", path, typed="stop\nundo\n")
    assert "The next gem would have been" in out
    assert "the next gem has been shown" in error


@pytest.mark.parametrize(
    ("parts", "sentences"),
    [
        ((draws("gold black black"), "P1 surface"), ["Everyone was forced up", "Only the safe VP are paid."]),
        (("P1 draw -> blue",), ["The dive ends with no treasure.", "The VP go into Ada's chest."]),
        ((draws("gold"),), ["The gems come aboard!", "The VP go into your chests."]),
    ],
)
def test_the_payout_says_only_what_is_true(tmp_path, parts, sentences):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", *parts)
    text = laptop.text if laptop.moves[-1] == "P1 stop" else laptop.press("s").text
    assert all(sentence in text for sentence in sentences)
    assert ("would have been" in text) == ("forced up" not in text)


def test_a_diver_defends_with_a_card(tmp_path):
    dive = (TOGETHER, "hand: P1 medic", "P1 dive A", draws("gold blue blue"), "P1 defend medic")
    assert "with the Medic" in sit_down(tmp_path, *dive).text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_lane_shows_every_scoring_card_and_keeps_those_that_scored(tmp_path, size):
    dive = "@option open-hands on; boats: P1 D harbor; hand: P1 assayer silversmith veteran; P1 dive D"
    text = sit_down(tmp_path, dive, draws("gold"), "P1 score assayer", draws("silver"), size=size).text
    assert all(re.search(card, text) for card in (r"Assayer \+5 VP", "1 of 3 silver", "2 of 8 gems"))


def test_a_surfaced_diver_keeps_the_cards_that_scored_in_sight(tmp_path):
    hands = "@option open-hands on; hand: P1 medic; hand: P2 assayer veteran"
    dive = draws("gold"), "P2 score assayer", draws("blue blue"), "P1 defend medic; P2 surface", draws("red")
    text = sit_down(tmp_path, TOGETHER, hands, "P1 dive A", *dive).text
    assert "Assayer +5 VP" in text
    assert "Veteran" not in text


def test_a_lone_gem_in_the_bag_cannot_be_both_the_warning_and_the_hazard():
    state = history_of(after(LAST_CITY, "P1 dive G")).state  # two gems a draw
    known = view(state, ())._replace(bag=("black", "blue", "blue"))
    assert outlook.threatening_dangers(known, state.dive) == ["blue"]


def test_the_chests_open_as_the_last_dive_begins_and_that_is_final(tmp_path):
    laptop = sit_down(tmp_path, NEW_STYLE, LAST_CITY, "chest: P1 20; chest: P2 31", **ONE_GEM_A_DRAW)
    assert "31" not in laptop.text
    assert "Ben leads Ada by 11 VP." in laptop.press("1 d enter y").text
    assert "the scores have been shown" in laptop.press("z").text
    assert "needs 7 to pass Ben" in laptop.click("Go on").text  # 20 and 5 for leading; a tie is not enough
    assert "Ben has 31 VP with this dive, and wins if this stops now." in laptop.hover("wins if").text


@pytest.mark.parametrize(("style", "is_secret"), [("", True), (NEW_STYLE, False)])
def test_twins_with_other_chests_look_alike_in_the_last_dive_only_by_the_book(tmp_path, style, is_secret):
    one, other = (
        sit_down(tmp_path, style, LAST_CITY, f"chest: P2 {vp}", "P1 dive G; P1 draw -> gold red")
        for vp in (3, 40)
    )
    assert (one.app.page.rows == other.app.page.rows) == is_secret


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_twins_with_other_hands_show_the_same_last_dive(tmp_path, size):
    resting = "hand: P2 skipper; resting: P2 curator veteran collector medic purser deckhand"
    twins = [
        sit_down(
            tmp_path,
            *(NEW_STYLE, LAST_CITY, resting, f"P2 rest -> {drawn}", "P1 dive G; P1 draw -> gold red"),
            first="P2",
            rules="boxed",
            market=None,
            size=size,
        )
        for drawn in ("curator veteran medic", "collector purser deckhand")
    ]
    assert "to pass Ada" in twins[0].text
    for key in ("x", "s", "enter"):
        points = [(x, y) for x in range(size[0] // 2, size[0] - 20, 9) for y in (1, 10, 13)]
        for point in points:
            one, other = (twin.hover(point).app.page.rows for twin in twins)
            assert one == other
        for twin in twins:
            twin.press(key)


def test_what_a_diver_needs_is_exactly_what_wins():
    rng = random.Random(0)
    for _ in range(25):
        ada, crew = rng.randrange(12), rng.choice(["medic", "medic purser", "medic purser skipper"])
        parts = (LAST_CITY, f"chest: P2 20; hand: P1 {crew}; hand: P2 deckhand purser", "P1 dive G")
        parts += (draws(rng.choice(["gold", "red gold", "silver"])),)

        def winners(chest, parts=parts):
            game = after(f"chest: P1 {chest}", *parts, "P1 stop", market=None, **ONE_GEM_A_DRAW)
            return game.view()["winners"]

        state = history_of(after(f"chest: P1 {ada}", *parts, market=None, **ONE_GEM_A_DRAW)).state
        goal = goal_of(view(state, ()), state.dive, 0)
        assert goal.wins == ("P1" in winners(ada))
        assert list(winners(ada + goal.short_by)) == ["P1"]
        assert not goal.short_by or list(winners(ada + goal.short_by - 1)) != ["P1"]


@pytest.mark.parametrize(("chest", "goal"), [(4, "can no longer win"), (6, "needs Ada forced up")])
def test_a_surfaced_diver_is_told_whether_there_is_any_hope(tmp_path, chest, goal):
    dive = "hand: P1 medic; P1 dive G", draws("gold blue blue"), "P1 defend medic; P2 surface"
    assert (
        goal in sit_down(tmp_path, NEW_STYLE, LAST_CITY, f"chest: P2 {chest}", *dive, **ONE_GEM_A_DRAW).text
    )


def test_the_awards_of_a_short_game_are_right_and_agree_with_the_review(tmp_path):
    laptop = sit_down(
        tmp_path,
        *(LAST_CITY, "hand: P1 medic; hand: P2 purser; chest: P2 20; P1 dive G"),
        *(draws("gold blue red blue"), "P1 defend medic; P2 surface", draws("gold"), "P1 stop"),
        **ONE_GEM_A_DRAW,
    )
    laptop.app.page.on_idle()
    text = laptop.counted().text
    assert "Boldest dive Ada staked 9 VP at 13% risk, and took 19 VP." in text  # 2 in 15, with no Medic
    assert "Worst bust Ben lost 6 VP at the Temple." in text
    review = Review(Replay(laptop.app.table.history, tmp_path))
    review.extend(review.replay.last)
    assert review.player(0).fortune in ("good", "great")
    assert "Luckiest Luck did more for Ada than for anyone else." in text
    assert "VP after each dive" in laptop.click("Tab The race").text
    laptop.app.table.close()
    assert "Worst bust: Ben lost 6 VP" in run("resume", laptop.app.table.save.path).out


@pytest.mark.parametrize("seed", range(3))
def test_the_awards_match_a_count_of_the_board_and_the_bag(seed):
    history = history_of(random_game(seed, players=3, moves=250, components="pearl-bay", **ONE_GEM_A_DRAW))
    gambles, pending, losses = [], [], [0]
    for step in history.steps:
        dive, verb = step.before.dive, history.rules.write(step.move)
        if verb in ("draw", "surface"):
            seat, bag = step.move.seat, step.before.bag
            spots = [boat.spot for boat in step.before.players[seat].boats if boat.place == dive.site]
            worth = history.components.gem_vp | {
                gem: vp for gem, vp in history.components.spot_vp.items() if gem in spots
            }
            stake = sum(worth.get(gem, 0) for gem in dive.gems)
            cards = [history.components.cards[name] for name in step.before.players[seat].hand]
            guards = {*spots, *(card.defense.kind for card in cards if card.defense)}
            fatal = [gem for gem in ("black", "blue") if gem in dive.gems and not guards & {gem, "either"}]
            hits = sum(map(bag.count, fatal))
            if verb == "draw":
                pending.append(stake * Fraction(hits, len(bag)))
            else:
                losses.append(stake)
        if verb == "stop":
            gambles += pending if dive.leader in dive.divers else []
            pending, ended_losses = [], list(losses)
    bold, bust = boldest_gamble(history.steps), worst_bust(history.steps)
    assert (bold.chance * bold.at_risk if bold else 0) == max(gambles)
    assert (bust.lost if bust else 0) == max(ended_losses)


def finished(tmp_path, notes=""):
    (path := tmp_path / "done.txt").write_text(FINISHED.replace("result:", f"{notes}result:"))
    return Laptop("play", resume(path))


def test_a_best_of_three_counts_the_last_game_and_turns_the_first_player_and_the_scenario(tmp_path):
    laptop = finished(tmp_path, "@series P1 P2\n")
    assert not re.search("Seed|done.txt", laptop.text)
    assert "first: P3" in FINISHED
    assert "Best of three: Di leads, and needs one more win." in laptop.press("b").text
    assert all(
        line in laptop.saved for line in ("first: P4", "troubled-waters", "@series P4\n", "@best-of-three")
    )


@pytest.mark.parametrize(
    ("earlier", "standing", "button", "notes"),
    [
        ("P1", "Ada and Di are level, with 1 win each.", "Play game 3", ["@series P1 P4", "@best-of-three"]),
        ("P1 P2", "Ada, Ben and Di are level", "Play game 4", ["@series P1 P2 P4", "@best-of-three"]),
        ("P1 P4", "Di takes the best of three, with 2 wins in 3 games!", "Rematch", []),
        ("P4", "Di takes the best of three, with 2 wins in 2 games!", "Another best", ["@best-of-three"]),
    ],
)
def test_a_best_of_three_goes_on_until_one_player_leads_with_two(tmp_path, earlier, standing, button, notes):
    laptop = finished(tmp_path, f"@series {earlier}\n@best-of-three\n")
    assert standing in laptop.text
    assert re.findall("(?m)^@(?!series-player).*", laptop.click(button).saved) == notes


def test_two_who_share_both_wins_play_on():
    assert not Series(((0, 1), (0, 1)), is_best_of_three=True, seats=2).is_decided
