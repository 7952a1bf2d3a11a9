"""A few seconds of training."""

import json

import numpy as np
import pytest
from moments import run

from deepblue.training import run as training
from deepblue.training import self_play


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr(self_play, "SETS", ("pearl-bay",))
    monkeypatch.setattr(self_play, "PLAYERS", (2,))
    monkeypatch.setattr(training, "GAMES_PER_ROUND", 2)


def test_it_learns_to_predict_games_that_it_has_not_seen(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "REUSE", 60)
    trainer = training.TrainingRun(5, 8, tmp_path / "weights.json")
    assert len(list(trainer.rounds())) == 4
    future_vp, _ = networks = trainer.learner.averaged()
    fresh = self_play.play_games(networks, 99, range(4))
    predicted = future_vp.forward(fresh.inputs[:, :2].astype(np.float32))[-1][..., 0]
    truth = np.zeros((len(predicted) + 1, 5))
    for n in reversed(range(len(predicted))):
        truth[n] = fresh.gained[n] + fresh.goes_on[n] * truth[n + 1]
    lead, true_lead = predicted[:, 0] - predicted[:, 1], truth[:-1, 0] - truth[:-1, 1]
    assert np.mean((lead - true_lead) ** 2) < np.mean(true_lead**2)  # untrained, it predicts no lead


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    whole, stopped = tmp_path / "whole.json", tmp_path / "stopped.json"
    command = ("train", "--seed", 2, "--games", 3, "--jobs", 1, "--out")
    next(training.TrainingRun(2, 3, stopped).rounds())
    assert json.loads(stopped.read_text())["games"] == 2
    assert "a run with --seed 2 --games 3" in run("train", "--games", 3, "--out", stopped).err
    assert run(*command, stopped).status == run(*command, whole).status == 0
    assert stopped.read_text() == whole.read_text()
    assert not list(tmp_path.glob("*.checkpoint"))


def test_a_damaged_checkpoint_is_one_line(tmp_path):
    (tmp_path / "w.json.checkpoint").write_text("half a file")
    status, _, complaint = run("train", "--games", 3, "--out", tmp_path / "w.json")
    assert (status, complaint.count("\n")) == (1, 1)
    assert "This checkpoint is damaged" in complaint
