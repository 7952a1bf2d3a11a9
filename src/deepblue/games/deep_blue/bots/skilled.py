"""A good player with a person's faults.

It shares the expert's judgment, but often takes the second- or third-best move when the call is close. In
a dive it watches only its own gems, and its nerve comes and goes.
"""

from collections.abc import Sequence
from random import Random

from deepblue.games.deep_blue.bots import casual
from deepblue.games.deep_blue.bots.expert.evaluator import trained
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.policy import candidates
from deepblue.games.deep_blue.bots.expert.search import QUICK, Search, in_contention
from deepblue.games.deep_blue.bots.expert.usual import usual_answer
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.games.deep_blue.engine.view import View

SHORTLIST = 4  # moves that it takes seriously
MISJUDGMENT = 0.08  # the most by which it overrates a move's chance of winning


def choose(view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    if len(legal) < 2 or view.phase is Phase.DRAW:
        return casual.choose(view, seat, legal, rng)
    if view.phase is Phase.HAZARD:
        return usual_answer(legal)
    state = likely_state(view)
    shortlist = Search(trained(state), state, QUICK).options(candidates(state, legal))[:SHORTLIST]
    ratings = {option.move: option.chance + MISJUDGMENT * rng.random() for option in shortlist}
    return max([option.move for option in in_contention(shortlist)], key=ratings.__getitem__)
