"""Tunes the expert's weights by self-play, and prints them. Usage: tune.py [ROUNDS [FIRST_SEED]]

Each game seats pairs of experts whose weights are nudged in opposite directions. After a round of games,
the weights move toward the nudges that did better. Every other table has two casual players too.
"""

import sys
from math import exp, tanh
from multiprocessing import Pool
from random import Random

from deepblue.games.deep_blue.bots.expert.weights import Weights

from deepblue.core.bots import decision, dice, interjection
from deepblue.core.fields import Field
from deepblue.games.deep_blue.bots import casual, expert
from deepblue.simulation.trial import Trial

GAMES = 100  # a round
NUDGE = 0.4  # as the logarithm of a factor, so that no weight changes its sign
STEP = 1.2
CLOSE = 50  # VP: a margin counts for less and less beyond this, as it is winning that matters


def scaled(weights, changes, factor):
    return Weights(*(w * exp(factor * change) for w, change in zip(weights, changes, strict=True)))


def player(weights):
    return lambda view, seat, legal, rng: expert.weigh(view, seat, legal, weights)[0] if legal else None


def play(bots, seed, fields):
    history = Trial("deep-blue", ("expert",) * len(bots), fields).set_up(seed)
    rules, state, rngs = history.rules, history.state, [dice(seed, seat) for seat in history.seats]
    while (seat := rules.asked(state)) is not None:
        move = interjection(rules, state, dict(enumerate(bots)), rngs.__getitem__)
        state = history.play(move or decision(rules, state, bots[seat], seat, rngs[seat])).state
    return rules.scores(state)


def slopes(weights, seed):
    """For each pair in one game, its nudge times how much better that did than its opposite."""
    rng = Random(seed)
    nudges = [[rng.choice((-1, 1)) for _ in weights] for _ in range(1 + seed % 2)]
    bots = [player(scaled(weights, nudge, sign * NUDGE)) for nudge in nudges for sign in (1, -1)]
    bots += [casual.choose] * (4 - len(bots))
    scenario = rng.choice(("troubled-waters", "random"))
    fields = Field("rules", (rng.choice(("standard", "boxed")),)), Field("scenario", (scenario,))
    scores = play(bots, seed, fields)
    results = [tanh((vp - max(scores[:n] + scores[n + 1 :])) / CLOSE) for n, vp in enumerate(scores)]
    return [[(results[2 * n] - results[2 * n + 1]) * x for x in nudge] for n, nudge in enumerate(nudges)]


def main(rounds=20, first=1_000_000):
    weights = Weights()
    with Pool() as pool:
        for start in range(first, first + rounds * GAMES, GAMES):
            games = pool.starmap(slopes, [(weights, seed) for seed in range(start, start + GAMES)], 5)
            pairs = [pair for game in games for pair in game]
            weights = scaled(weights, map(sum, zip(*pairs, strict=True)), STEP / len(pairs))
            print(Weights(*(round(weight, 3) for weight in weights)), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
