"""How often `compare`'s 95% intervals contain zero between equal bots: `intervals.py [PAIRS]`.

The pairs are played once, and cut into separate runs of each size.
"""

import sys
from statistics import mean
from unittest.mock import patch

from deepblue.core.bots import random_bot
from deepblue.core.rules import HeaderField
from deepblue.game import bots
from deepblue.lab.comparison import Comparison, PairedResults, differences
from deepblue.lab.simulation import Simulation

SIZES = (6, 20, 100)


def twin(view, seat, legal, rng):
    """Play as well as the random bot, but with other dice."""
    rng.random()
    return random_bot(view, seat, legal, rng)


def measure(old, new, of_bots, pairs):
    fields = (HeaderField("components", ("pearl-bay",)),)
    comparison = Comparison(
        Simulation("deep-blue", old, fields), Simulation("deep-blue", new, fields), of_bots
    )
    seeds = []
    for seed in range(pairs // comparison.rotations):
        results = PairedResults()
        results.add(comparison.run(comparison.numbers(seed, comparison.rotations)))
        seeds += results.groups.values()
    for games in SIZES:
        step = games // comparison.rotations
        starts = range(0, len(seeds) - step + 1, step)
        runs = [differences(seeds[start : start + step], comparison.figures, False) for start in starts]
        held = [mean(not each.is_clear() for each in figure) for figure in zip(*runs, strict=True)]
        alarms = mean(
            run[0].is_clear() if of_bots else any(f.is_clear(len(run)) for f in run) for run in runs
        )
        print(
            f"{len(runs)} runs of {games} games: zero is inside {mean(held):.1%} of the intervals "
            f"({held[0]:.1%} for {runs[0][0].name}), and {alarms:.1%} of the verdicts see a difference"
        )


if __name__ == "__main__":
    pairs = int(sys.argv[1]) if sys.argv[1:] else 2400
    with patch.object(bots, "bot", {"random": random_bot, "twin": twin}.get):
        print("The figures of two bots")
        measure(("random", "random"), ("twin", "random"), True, pairs)
        print("The figures of two sets")
        measure(("random", "random"), ("twin", "twin"), False, pairs // 4)
