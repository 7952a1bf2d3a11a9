"""How often the expert wins, and how long it thinks. Usage: bots.py [GAMES [FIRST_SEED]]"""

import sys
import time
from statistics import fmean
from unittest.mock import patch

from deepblue.core.fields import HeaderField
from deepblue.games.deep_blue.bots import expert
from deepblue.simulation.simulation import SHARE, Simulation


def measure(rivals, rules, seeds):
    """Offers to move out of turn are timed only if there is a move to make."""
    choose, times = expert.choose, []

    def timed(view, seat, legal, rng):
        start = time.process_time()
        move = choose(view, seat, legal, rng)
        if legal:
            times.append(1000 * (time.process_time() - start))
        return move

    with patch.object(expert, "choose", timed):
        counts = (
            Simulation("deep-blue", ("expert", *[rivals] * 3), (HeaderField("rules", (rules,)),))
            .run(seeds)
            .counts
        )
    return (
        f"{rules:8} against three {rivals}: won {counts['seat', 0, 'wins'] / SHARE / len(seeds):6.1%}, "
        f"mean {counts['seat', 0, 'vp'] / len(seeds):.0f} VP, {counts['failed',]} failed; "
        f"CPU time a decision: mean {fmean(times):.2f} ms, worst {max(times):.0f} ms"
    )


def main(games=400, first=0):
    for rivals in ("casual", "random"):
        for rules in ("standard", "boxed"):
            print(measure(rivals, rules, range(first, first + games)), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
