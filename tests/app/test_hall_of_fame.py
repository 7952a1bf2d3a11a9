"""The figures of the hall of fame and of a series, checked against the results that the records state."""

import re
from pathlib import Path

from moments import NAMES, history_of, run

from deepblue import Game
from deepblue.app.hall_of_fame import Achievements, ranked
from deepblue.screens.series import Series

FINISHED = (Path(__file__).parents[2] / "data" / "games" / "all-hands.txt").read_text()


def test_only_the_winner_gets_the_win_and_the_rest_follow_by_score(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "game.txt").write_text(FINISHED)
    scores = dict(zip(NAMES, map(int, FINISHED.rpartition("result:")[2].split()), strict=True))
    listed = re.findall(r"(\w+): (\d) wins? in 1 game, best score (\d+) VP", run(typed="12\n").out)
    assert [(name, int(wins), int(score)) for name, wins, score in listed] == [
        (name, scores[name] == max(scores.values()), scores[name])
        for name in sorted(scores, key=scores.get, reverse=True)
    ]


def test_a_series_adds_a_win_for_the_winner_alone():
    wins = [2, 1, 0, 0]
    scores = [*map(int, FINISHED.rpartition("result:")[2].split())]
    wins[scores.index(max(scores))] += 1
    series = Series.of(history_of(Game.from_record(FINISHED.replace("\nP", "\n@series P1 P1+P2\nP", 1))))
    assert [series.wins(seat) for seat in range(4)] == wins


def test_games_add_up_and_wins_count_before_scores_and_scores_before_dives():
    games = [("Ada", 0, 90, 9), ("Ben", 1, 40, 20), ("Cy", 0, 50, 45), ("ben", 1, 30, 25), ("Di", 1, 35, 5)]
    assert ranked(Achievements(name, 1, *numbers) for name, *numbers in games) == [
        ("Ben", 2, 2, 40, 25),
        ("Di", 1, 1, 35, 5),
        ("Ada", 1, 0, 90, 9),
        ("Cy", 1, 0, 50, 45),
    ]
