"""Whether the grades catch plain errors whoever leads, and how many mistakes they find in given games.

Usage: grades.py RECORD... docs/performance.md describes the method.
"""

import gc
import sys
from collections import Counter, defaultdict
from itertools import cycle

from deepblue import Game
from deepblue.adviser.facts import board_of
from deepblue.adviser.ranking import judge
from deepblue.adviser.stakes import stakes_of
from deepblue.core.rules import Grade
from deepblue.engine import moves as m
from deepblue.engine.collect import ends_the_game
from deepblue.engine.pieces import CENTER
from deepblue.engine.turn import legal
from deepblue.engine.view import view

LEADS = cycle((-60, -40, -20, 0, 20, 40, 60))


def plain_errors(state, played):
    """Yield the kind and the move of each plain error that could have been made in place of this move."""
    seat, dive = played.seat, state.dive
    moves, player = legal(state, seat), state.players[seat]
    if isinstance(played, m.Draw) and m.Stop(seat) in moves and not ends_the_game(state, dive.tile):
        # Among rivals who gain more from a gem, even a stop at no risk can be right.
        if dive.divers == (seat,) and not stakes_of(state, dive).danger() and len(dive.gems) < 4:
            yield "a stop at no risk", m.Stop(seat)
    elif m.Rest(seat) in moves and not player.resting:
        yield "a Rest that returns nothing", m.Rest(seat)
    elif isinstance(played, m.Rush) and seat not in dive.divers and not ends_the_game(state, dive.tile):
        if all(player.boats[number].place not in state.tiles for number in played.boats):
            yield "a free rush refused", m.Stay(seat)
    elif isinstance(played, m.Anchor) and played.spot != CENTER:
        site = player.boats[state.anchoring[0]].place
        if board_of(state).spot_pay(site, played.spot) >= 2:
            yield "the center for a spot worth 2 VP or more", m.Anchor(seat, CENTER)


def with_lead(state, seat, lead):
    """Return the state with the seat so far ahead of its best rival, or behind."""
    best = max(player.chest for other, player in enumerate(state.players) if other != seat)
    players = [player._replace(chest=player.chest + 60) for player in state.players]
    players[seat] = players[seat]._replace(chest=best + 60 + lead)
    return state._replace(players=tuple(players))


def main(paths):
    gc.set_threshold(200_000)  # as the program does
    planted, found, players = defaultdict(Counter), Counter(), 0
    for path in paths:
        history = Game.load(path)._history
        players += len(history.seats)
        for step in history.steps:
            seat = step.move.seat
            if len(legal(step.before, seat)) > 1:
                found[judge(view(step.before, [seat]), step.move).played.grade] += 1
            for kind, move in plain_errors(step.before, step.move):
                state = with_lead(step.before, seat, lead := next(LEADS))
                grade = judge(view(state, [seat]), move).played.grade
                for group in (kind, f"at {lead:+} VP", "all"):
                    planted[group][grade] += 1
    for group, grades in sorted(planted.items()):
        shares = ", ".join(f"{grade} {grades[grade] / grades.total():.0%}" for grade in Grade)
        print(f"{group} ({grades.total()}): {shares}")
    print("A player's own moves:", ", ".join(f"{grade} {found[grade] / players:.1f}" for grade in Grade))


if __name__ == "__main__":
    main(sys.argv[1:])
