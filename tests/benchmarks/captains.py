"""The manual's table of captains: each one's habit beside the expert's, its strength and its longest game.

Usage: captains.py [GAMES [ID...]]. Each bot plays the same seeds among three casual bots.
"""

import gc
import sys
import time
from statistics import fmean, stdev

from deepblue.core.games import captains
from deepblue.core.rules import HeaderField
from deepblue.lab.report import summary
from deepblue.lab.simulation import Results, Simulation

FIELDS = (HeaderField("components", ("pearl-bay",)), HeaderField("scenario", ("random",)))
FIGURES = {
    "bruno": "share_of_leads_bust",
    "tilly": "gems_per_lead",
    "finn": "share_of_rushes_taken",
    "odile": "hires_per_game",
    "idris": "share_of_leads_at_cities",
    "maren": "share_of_leads_alone",
    "zora": "share_of_tiles_poached",
}


def measure(bot, games):
    """Return the bot's habits, and the cells that tell its strength, its longest game and its cost."""
    simulation = Simulation("deep-blue", (bot, "casual", "casual", "casual"), FIELDS)
    results, leads, rounds, start = Results(), [], [], time.process_time()
    for seed in range(games):
        results.add(game := simulation.run(range(seed, seed + 1)))
        assert not game.failures, game.failures
        figures = summary(simulation, game, seed)
        own, *others = [seat["mean_vp"] for seat in figures["seats"]]
        leads.append(own - fmean(others))
        rounds.append(figures["turns_per_player"])
    figures = summary(simulation, results, 0)
    return figures["habits"][0], [
        f"{figures['seats'][0]['share_won']:.0%}",
        f"{fmean(leads):+.0f} ± {1.96 * stdev(leads) / games**0.5:.0f}",
        f"{max(rounds):.0f}",
        f"{(time.process_time() - start) / games:.2f} s",
    ]


def shown(habits, key):
    return f"{habits[key]:.0%}" if key.startswith("share") else f"{habits[key]:.1f}"


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main(games=200, *ids):
    gc.set_threshold(200_000)  # as the program does
    experts_habits, experts_cells = measure("expert", int(games))
    print_row("Bot", "Habit", "Its own", "The expert's", "Won", "Lead in VP", "Most rounds", "A game takes")
    print("|---" * 8 + "|")
    print_row("`casual`", "", "", "", *measure("casual", int(games))[1])
    for bot in ids or captains():
        habits, cells = measure(bot, int(games))
        key = FIGURES[bot]
        print_row(f"`{bot}`", f"`{key}`", shown(habits, key), shown(experts_habits, key), *cells)
    print_row("`expert`", "", "", "", *experts_cells)


if __name__ == "__main__":
    main(*sys.argv[1:])
