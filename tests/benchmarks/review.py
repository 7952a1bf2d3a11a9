"""How long the review takes, how many mistakes it finds, and how noisy its estimate is.

Usage: review.py [GAMES [WEIGHTS...]], where WEIGHTS come from other or unfinished runs of `deepblue train`.
docs/review.md describes the method.
"""

import gc
import json
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean, quantiles

from deepblue import Game
from deepblue.games.deep_blue.bots import review as judging
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.network import Network
from deepblue.games.deep_blue.bots.expert.search import Search
from deepblue.judging.replay import Replay
from deepblue.judging.review import Review
from deepblue.records.reader import read

CLOSE = 0.1  # only the noise in a small cost can change a verdict
KINDS = {judging.NOISE_ABOVE_WATER: "above water", judging.NOISE_IN_A_DIVE: "in a dive"}


def reviewed(level, seed):
    """Return the review of a game between four bots of a level, and the processor time that it took."""
    game = Game.start(["A", "B", "C", "D"], seed=seed, components="pearl-bay")
    while not game.over:
        game.play(game.suggest(game.to_ask, level))
    review = Review(Replay(read(game.record()).whole(), Path()))
    start = time.process_time()
    review.extend(review.replay.last)
    return review, time.process_time() - start


def evaluator_from(path):
    weights = json.loads(Path(path).read_text(encoding="utf-8"))
    networks = {name: Network(weights[name]) for name in ("future_vp", "stage")}
    return replace(judging.thorough(), **networks)


def second_opinions(review, evaluator):
    """Yield each judgment that rests on the weights, and the gap that others see between its two moves."""
    for moment, step in zip(review.moments[1:], review.history.steps, strict=True):
        if (judgment := moment.judgment) and judgment.cost and judgment.noise in KINDS:
            state = likely_state(review.rules.view(step.before, [step.move.seat]))
            search = Search(evaluator, state)
            yield judgment, search.weigh(judgment.best).value - search.weigh(step.move).value


def report_noise(path, reviews):
    evaluator, by_kind = evaluator_from(path), defaultdict(list)
    for review in reviews:
        for judgment, cost in second_opinions(review, evaluator):
            by_kind[KINDS[judgment.noise]].append((judgment, cost))
    for kind, pairs in by_kind.items():
        close = [(judgment, cost) for judgment, cost in pairs if judgment.cost < CLOSE]
        gaps = quantiles([abs(judgment.cost - cost) for judgment, cost in close], n=20)
        confirmed = [cost > 0 for judgment, cost in pairs if judgment.is_mistake]
        print(
            f"{Path(path).name}, {kind}: {len(close)} small costs differ by {gaps[9]:.3f} at the median and "
            f"{gaps[18]:.3f} at the 95th percentile; "
            f"it agrees that {sum(confirmed)} of {len(confirmed)} mistakes were worse than the best move"
        )


def main(games="10", *other_weights):
    gc.set_threshold(200_000)  # as the program does
    reviews = []
    for level in ("expert", "casual", "random"):
        found, times = zip(*(reviewed(level, seed) for seed in range(int(games))), strict=True)
        players = [review.player(seat) for review in found for seat in review.history.seats]
        print(
            f"{level}: {fmean(player.mistakes for player in players):.1f} mistakes a player in "
            f"{fmean(player.decisions for player in players):.0f} decisions, "
            f"loss {fmean(player.loss for player in players):.2f}; "
            f"{fmean(review.replay.last for review in found):.0f} moves take {fmean(times):.1f} s "
            f"on average, and {max(times):.1f} s at worst",
            flush=True,
        )
        reviews += found
    for path in other_weights:
        report_noise(path, reviews)


if __name__ == "__main__":
    main(*sys.argv[1:])
