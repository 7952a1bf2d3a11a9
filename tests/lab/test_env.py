import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from moments import NAMES, draws, history_of, random_game, record

import deepblue
from deepblue import Game, IllegalMove, SetupError
from deepblue.records.sets import edition_of

pettingzoo_test = pytest.importorskip("pettingzoo.test", reason="PettingZoo does not install on this Python")
environment = pytest.importorskip("deepblue.lab.environment")

pytestmark = pytest.mark.filterwarnings("ignore:We recommend agents|Observation space for|Action mask numpy")

TWO_SILVER = "boats: P1 A D; boats: P2 A D; P1 dive A", draws("silver silver")


def at(*parts, render_mode=None, **header):
    """Return an environment for two, after these header lines and moves."""
    env = deepblue.env(2, "coral-sea", render_mode=render_mode)
    env.reset(options={"record": record(*parts, **header)})
    return env


def options(env):
    return {env.actions[number] for number in np.flatnonzero(env.last()[0]["action_mask"])}


def take(env, *names):
    for name in names:
        env.step(env.actions.index(name))
    return env


def part(env, agent, name):
    return env.observe(agent)["observation"][env.parts[name]].tolist()


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_passes_pettingzoos_own_tests(players):
    pettingzoo_test.api_test(deepblue.env(players), num_cycles=20)
    pettingzoo_test.seed_test(lambda: deepblue.env(players, scenario="random"), num_cycles=10)


def test_it_passes_them_to_the_end_of_a_game_with_a_custom_set(tmp_path):
    changes = ["rules.standard.cities=1", "crew.default={copies=9, cash=1, defends=either}"]
    (tmp_path / "mine.toml").write_text(edition_of(None, "pearl-bay").with_changes(changes).text)
    env = deepblue.env(2, tmp_path / "mine.toml")
    assert {"hire default", "defend default", "pay default"} <= set(env.actions)
    pettingzoo_test.api_test(env, num_cycles=5000)


@pytest.mark.parametrize(("players", "components"), [(2, "coral-sea"), (5, "pearl-bay")])
def test_any_game_can_be_played_through_it_and_the_winners_share_the_reward(players, components):
    game = random_game(players, players, components=components, scenario="scattered-wealth")
    env = deepblue.env(players, components, scenario="scattered-wealth")
    env.reset(seed=players)
    history = history_of(game)
    for step in history.steps:
        line = history.line(step, luck=False)
        while env.agent_selection != line[:2] and "decline" in options(env):
            take(env, "decline")
        for action in env.actions_for(line):
            env.step(action)
    assert env.record().partition("first:")[2] == game.record().partition("first:")[2]
    winners = game.view()["winners"]
    for agent in env.agent_iter():
        assert env.last()[1:3] == ((agent in winners) / len(winners), True)
        env.step(None)


def test_the_masks_lead_to_exactly_the_legal_moves():
    opening = ("boats: P1 A harbor", "hand: P1 skipper deckhand purser")
    start = at(*opening)

    def moves(*names):
        env = take(start, *names)
        history, onward = history_of(env.game), options(env)
        env.reset(options={"record": record(*opening)})
        if history.steps:
            return {history.write(history.steps[0].move)}
        return set().union(*(moves(*names, name) for name in onward & {"pay-default"} or onward))

    assert moves() == set(start.game.legal_moves())


def test_a_sailing_goes_one_boat_at_a_time_and_is_paid_item_by_item():
    env = take(at("tokens: P1 1"), "sail 1>stay")
    assert "sail 2>stay" not in options(env)
    take(env, "sail 2>E")
    assert options(env) == {"pay-default", "pay token", "pay skipper", "pay deckhand"}
    assert (sum(part(env, "P1", "chosen")), sum(part(env, "P2", "chosen"))) == (2, 0)
    assert take(env, "pay token", "pay deckhand").record().endswith("P1 sail 2>E with deckhand token\n")


def test_a_follower_may_score_or_decline():
    env = at(*TWO_SILVER)
    assert (env.agent_selection, options(env)) == ("P2", {"score swimmer", "decline"})
    assert (take(env, "decline").agent_selection, options(env)) == ("P1", {"score swimmer", "draw", "stop"})
    assert take(env, "score swimmer", "score swimmer").record().endswith("P2 score swimmer\n")


def test_twin_games_give_a_seat_the_same_observation():
    """In only one of them does Ben hold a card that he can score, and their luck to come differs."""
    twins = [
        at(f"hand: P2 {hand}; resting: P2 {resting}", *TWO_SILVER, seed=seed)
        for seed, (hand, resting) in enumerate([("swimmer", "veteran"), ("curator", "purser")])
    ]
    adas, bens = ([env.observe(agent) for env in twins] for agent in ("P1", "P2"))
    for key in ("observation", "action_mask"):
        assert np.array_equal(adas[0][key], adas[1][key])
        assert not np.array_equal(bens[0][key], bens[1][key])


def test_the_observation_agrees_with_the_seats_view():
    game = random_game(4, players=3, moves=40, components="pearl-bay", rules="boxed")
    while not game.view()["dive"] or not game.view()["dive"]["gems"]:
        game.play(game.suggest(level="casual"))
    env = deepblue.env(3)
    env.reset(options={"record": game.record()})
    view, cards = game.view("P2"), [*game.components["starting_crew"], *game.components["crew"]]
    players = view["players"][1:] + view["players"][:1]
    gems = ("silver", "gold", "red", "green", "purple", "black", "blue")
    sites = [site for key in ("starting_sites", "advanced_sites") for site in game.components["map"][key]]
    expected = {
        "hand": [players[0]["hand"].count(card) for card in cards],
        "market": [card == offered for offered in view["market"] for card in cards],
        "bag": [view["bag"].get(gem, 0) for gem in gems],
        "gems": [view["dive"]["gems"].count(gem) for gem in gems],
        "vp": [player["public_vp"] / 100 for player in players],
        "resting": [players[0]["resting"].count(card) for card in cards],
        **{key: [player[key] for player in players] for key in ("tokens", "hand_size", "resting_size")},
        "supply": [view["supply"].get(gem, 0) for gem in gems],
        "divers": [seat in view["dive"]["divers"] for seat in ("P2", "P3", "P1")],
        "bonus": [view["sites"].get(site, {}).get("bonus", 0) for site in sites],
        "dive_site": [site == view["dive"]["site"] for site in sites],
    } | {
        key: [player[key].count(card) for player in players for card in cards]
        for key in ("crew", "known_hand", "maybe_in_hand", "played")
    }
    for name, numbers in expected.items():
        assert part(env, "P2", name) == pytest.approx(list(map(float, numbers))), name


def test_the_manual_describes_every_part():
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    names = re.findall(r"(?m)^\| (.*?) \|", manual.partition("| Parts |")[2])
    assert sorted(re.findall(r"\w+", " ".join(names))) == sorted(deepblue.env().parts)


def test_a_seed_fixes_its_game_and_the_ones_that_follow():
    def three_deals(env):
        return [env.reset(seed) or env.game.view()["market"] for seed in (np.int64(7), None, None)]

    deals = three_deals(deepblue.env(2))
    assert deals[0] == Game.start(NAMES[:2], seed=7, components="pearl-bay").view()["market"]
    assert deals[0] != deals[1] != deals[2]
    assert deals == three_deals(deepblue.env(2))


def test_a_game_that_goes_on_too_long_is_truncated(monkeypatch):
    monkeypatch.setattr(environment, "MOVE_LIMIT", 2)
    assert take(at(), "rest", "rest").last()[1:4] == (0, False, True)


def test_it_renders_what_the_selected_agent_knows(capsys):
    text = at("hand: P2 veteran", render_mode="ansi").render()
    assert ("P1 can pay" in text, "Harpooner" in text, "Veteran" in text) == (True, True, False)
    take(at("hand: P2 veteran", render_mode="human"), "rest")
    first, second, _ = capsys.readouterr().out.split("\n\n")
    assert (first, "Veteran" in second) == (text, True)


@pytest.mark.parametrize("action", [-1, 10**6, None, 6])
def test_a_masked_action_changes_nothing(action):
    env = take(at(), "sail 1>A")
    before = options(env)
    with pytest.raises(IllegalMove, match="action"):
        env.step(action)
    assert options(env) == before


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": 6},
        {"players": "4"},
        {"components": "lantern-reef"},
        {"rules": "x"},
        {"render_mode": "rgb"},
    ],
    ids=str,
)
def test_an_impossible_environment_is_refused(wrong):
    with pytest.raises(SetupError):
        deepblue.env(**wrong)


def test_a_record_must_fit_the_environment():
    with pytest.raises(SetupError, match="with this set"):
        deepblue.env(2, "pearl-bay").reset(options={"record": record()})


def test_without_the_extra_the_package_imports_and_env_says_what_is_missing():
    code = (
        "import sys; sys.modules['pettingzoo'] = sys.modules['numpy'] = None; import deepblue; deepblue.env()"
    )
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "deepblue.env needs the extra rl" in error.splitlines()[-1]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(("resets", "deals"), [([], 4), ([None], 4), ([5], 1)])
def test_copies_deal_different_games_unless_seeded(clone, resets, deals):
    env = deepblue.env(2, "pearl-bay")
    for seed in resets:
        env.reset(seed=seed)
    copies = [clone(env) for _ in range(4)]
    for each in copies:
        each.reset()
    assert len({each.record() for each in copies}) == deals


@pytest.mark.parametrize("seed", [2**53, 2**64 - 1, np.uint64(2**63), -1, -(2**63)])
def test_any_64_bit_seed_fixes_a_game_whose_record_opens(seed):
    env = deepblue.env(2)
    first, again, other = (env.reset(each) or env.record() for each in (seed, seed, int(seed) ^ 2**60))
    assert first == again != other
    assert Game.from_record(first).record() == first


@pytest.mark.parametrize("seed", [0, 2**53 - 1])
def test_a_seed_that_a_record_can_hold_is_kept(seed):
    env = deepblue.env(2)
    env.reset(seed)
    assert f"seed: {seed}\n" in env.record()


def test_the_state_holds_every_seats_observation():
    env = at("hand: P2 swimmer")
    assert env.state() in env.state_space
    assert env.state().reshape(2, -1)[1, env.parts["hand"]].tolist() == part(env, "P2", "hand")
    assert part(env, "P1", "hand") != part(env, "P2", "hand")
