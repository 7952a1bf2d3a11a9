"""A few seconds of training, and the arithmetic that it rests on."""

import json

import numpy as np
import pytest
from moments import run

from deepblue.adviser.evaluator import INPUT_SCALE, WEIGHT_SCALE, WEIGHTS, Network
from deepblue.core.files import built_in_set
from deepblue.game.components import load_components
from deepblue.lab import training
from deepblue.lab import training as self_play
from deepblue.lab.learner import TRACE, Examples, Layers, rivals_of


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    short = load_components(built_in_set("pearl-bay").replace("refresh = 4", "refresh = 4, cities = 1"))
    monkeypatch.setattr(self_play, "_set", lambda name: short)
    monkeypatch.setattr(self_play, "PLAYERS", (2,))  # the quickest games
    monkeypatch.setattr(training, "GAMES_PER_ROUND", 2)


def test_it_learns_to_predict_the_games_that_it_plays():
    learner = training.untrained_learner(5)
    games = self_play.play_games(learner.averaged(), 99, None, range(2))
    games = Examples(*[column.astype(np.float32) for column in games])
    truth = np.zeros((len(games.seated) + 1, 5))
    for n in reversed(range(len(games.seated))):
        truth[n] = games.gained[n] + games.goes_on[n] * truth[n + 1]
    for _ in range(150):
        learner.step(games, learner.targets(games), 2e-3)
    said = learner.main.forward(games.inputs, rivals_of(games.seated))[-1][:, 0].reshape(games.seated.shape)
    lead, true_lead = said[:, 0] - said[:, 1], truth[:-1, 0] - truth[:-1, 1]
    assert np.mean((lead - true_lead) ** 2) < np.mean(true_lead**2) / 3  # untrained, it predicts no lead
    assert learner.targets(games)[:, 1].sum(1) == pytest.approx(1, abs=0.01)  # the chances of all seats


def test_a_gain_fades_back_through_its_own_game_and_no_other():
    learner = training.untrained_learner(5)  # which expects no VP, so that every gain is a surprise
    played = self_play.play_games(learner.averaged(), 99, None, range(1))
    games = Examples(*[column[[0] * 5] for column in played])._replace(
        gained=np.outer([0, 2, 0, 0, 8], [1, -1, 0, 0, 0]), goes_on=np.outer([1, 0, 1, 1, 0], np.ones(5))
    )
    assert learner.targets(games)[:, 0, 0] == pytest.approx([2 * TRACE, 2, 8 * TRACE**2, 8 * TRACE, 8])


def test_what_exploring_gives_up_is_not_held_against_the_position_before(monkeypatch):
    explore, given_up = self_play._explore, []

    def badly_at_first(options, rng):
        if len(given_up) == 2:
            return explore(options, rng)
        best, worst = options[0], options[-1]
        given_up.append((best.move.seat, best.chance - worst.chance))
        return worst

    monkeypatch.setattr(self_play, "_explore", badly_at_first)
    main, stage = training.untrained_learner(5).averaged()
    main.weights[-1] += 0.05  # or most moves would look alike
    game = self_play.play_games((main, stage), 99, None, range(1))
    seat, chance = given_up[1]
    assert chance > 0
    assert game.won[0, seat] == pytest.approx(chance, rel=0.01)


def test_a_run_can_begin_with_earlier_weights_that_fit(tmp_path):
    trainer = training.TrainingRun(1, 2, tmp_path / "new.json", start=WEIGHTS)
    assert trainer.learner.main.as_whole_numbers() == json.loads(WEIGHTS.read_text())["main"]
    (other := tmp_path / "other.json").write_text(WEIGHTS.read_text().replace("crew.cash", "crew.coins"))
    status, _, complaint = run("train", "--games", 2, "--from", other, "--out", tmp_path / "new.json")
    assert (status, complaint) == (
        1,
        f"{other}: These are not weights that this version of the expert can use.\n",
    )


def test_a_run_can_be_kept_to_one_number_of_players(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "REUSE", 2)
    trainer = training.TrainingRun(1, 3, out := tmp_path / "w.json", players=3)
    next(trainer.rounds())
    assert set(trainer.memory[0].seated.sum(1)) == {3}
    command = ("train", "--seed", 1, "--games", 3, "--jobs", 1, "--out", out)
    assert "a run with --seed 1 --games 3 --players 3" in run(*command).err
    assert run(*command, "--players", 3).status == 0
    assert json.loads(out.read_text())["command"] == "deepblue train --seed 1 --games 3 --players 3"


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    def interrupted(play, tasks):
        raise KeyboardInterrupt
        yield  # so that it strikes while the games are awaited, after the round's learning

    monkeypatch.setattr(training, "REUSE", 2)
    whole, stopped = tmp_path / "whole.json", tmp_path / "stopped.json"
    command = ("train", "--seed", 2, "--games", 3, "--jobs", 1, "--out")
    next(training.TrainingRun(2, 3, stopped).rounds())
    with pytest.raises(KeyboardInterrupt):
        next(training.TrainingRun(2, 3, stopped).rounds(interrupted))
    assert json.loads(stopped.read_text())["games"] == 2
    assert "a run with --seed 2 --games 3" in run("train", "--games", 3, "--out", stopped).err
    assert run(*command, stopped).status == run(*command, whole).status == 0
    assert stopped.read_text() == whole.read_text()
    assert not list(tmp_path.glob("*.checkpoint"))


def test_another_file_is_replaced_only_by_force_and_only_at_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "REUSE", 2)
    out = tmp_path / "w.json"
    command = ("train", "--games", 3, "--jobs", 1, "--out", out)
    for content in ("My diary", "[]", '{"command": "deepblue train --seed 9", "games": 9}'):
        out.write_text(content)
        assert run(*command) == (
            1,
            "",
            f"{out}: This exists already. Choose another --out, or add --force.\n",
        )
    next(training.TrainingRun(0, 3, out, force=True).rounds())
    assert out.read_text() == content
    assert run(*command, "--force").status == 0
    next(training.TrainingRun(0, 3, out).rounds())  # the same command again
    assert json.loads(out.read_text())["games"] == 3


def test_a_damaged_checkpoint_is_one_line(tmp_path):
    (tmp_path / "w.json.checkpoint").write_text("half a file")
    status, _, complaint = run("train", "--games", 3, "--out", tmp_path / "w.json")
    assert (status, complaint.count("\n")) == (1, 1)
    assert "This checkpoint is damaged" in complaint


def random_layers(rng):
    return Layers([rng.integers(-2000, 2000, shape) / WEIGHT_SCALE for shape in ((7, 5), (11, 4), (5, 2))])


@pytest.mark.parametrize("seats", [2, 5])
def test_the_network_that_plays_agrees_with_the_one_that_was_trained(seats):
    rng = np.random.default_rng(seats)
    layers, inputs = random_layers(rng), (rng.integers(-3, 4, (seats, 6)) * 99 / INPUT_SCALE).tolist()
    assert Network(layers.as_whole_numbers())(inputs) == pytest.approx(np.array(layers(inputs)), abs=0.03)


def test_each_gradient_is_the_slope_of_the_outputs():
    rng = np.random.default_rng(0)
    layers, inputs, errors = random_layers(rng), rng.normal(size=(2, 3, 6)), rng.normal(size=(6, 2))
    rivals = rivals_of(np.array([[1.0, 1, 1], [1, 1, 0]]))
    values = layers.forward(inputs, rivals)
    for layer, gradient in zip(layers.weights, layers.gradients(values, rivals, errors), strict=True):
        nudge = rng.normal(size=layer.shape) * 1e-7
        layer += nudge
        change = ((layers.forward(inputs, rivals)[-1] - values[-1]) * errors).sum()
        layer -= nudge
        assert change == pytest.approx((gradient * nudge).sum(), rel=1e-3)
