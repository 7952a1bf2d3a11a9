"""How often teams get home in Deep Sea Diving, and the hauls that the starfish are set by.

Usage: diving_teams.py [GAMES]. docs/performance.md describes the method.
"""

import sys
from itertools import product
from statistics import fmean, quantiles

from deepblue.core.bots import bot_rng, first_move
from deepblue.core.luck import Luck
from deepblue.core.rules import HeaderField
from deepblue.deep_sea import rules
from deepblue.deep_sea.state import SHIP, Diver
from deepblue.records.sets import Edition

COMPONENTS = Edition(rules.ID).components
careful = rules.bots.bot("casual")


def careless(state, seat, legal, rng):
    """Play as a careful diver would who was alone: never give, and never go to a rescue."""
    divers = tuple(diver if n == seat else Diver(SHIP, ()) for n, diver in enumerate(state.divers))
    everyone = range(len(divers))
    alone = state._replace(divers=divers, gifts=frozenset(product(everyone, everyone)))
    return careful(alone, seat, legal, rng) if legal else None


TEAMS = {"careful": careful, "careless": careless}


def play(bot, divers, rule_set, seed):
    """Return the last position of a game in which one bot plays every seat."""
    state = rules.start(COMPONENTS, divers, seed, [HeaderField("rules", (rule_set,))]).state
    team, luck, rng = dict.fromkeys(range(divers), bot), Luck(seed), bot_rng(seed, 0)
    while not state.ending:
        gift = first_move(rules, state, rules.out_of_turn_seats(state), team, lambda _: rng)
        state, _ = rules.play(
            state, gift or bot(state, state.turn, rules.legal(state, state.turn), rng), luck
        )
    return state


def report(team, divers, rule_set, games):
    endings = [play(TEAMS[team], divers, rule_set, seed) for seed in range(games)]
    hauls = [state.score for state in endings if not state.ending.lost]
    lower, median, upper = quantiles(hauls, n=4) if len(hauls) > 1 else (0, 0, 0)
    print(
        f"{rule_set}, {divers} {team}: home {len(hauls) / games:.1%}; "
        f"mean score {fmean(state.score for state in endings):.0f}; "
        f"quartiles of the hauls brought home {lower:.0f}, {median:.0f} and {upper:.0f}",
        flush=True,
    )


if __name__ == "__main__":
    for rule_set in ("sheet", "gentle"):
        for team in TEAMS:
            for divers in rules.SEATS:
                report(team, divers, rule_set, int(sys.argv[1]) if sys.argv[1:] else 1000)
