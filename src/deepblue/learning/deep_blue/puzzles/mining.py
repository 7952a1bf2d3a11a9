"""Finding puzzles in seeded self-play. Run `python -m deepblue.learning.deep_blue.puzzles.mining --help`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import click

from deepblue.core.english import counted, titled
from deepblue.core.errors import RecordError
from deepblue.core.judgment import Grade
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.bots.expert.outcomes import unpaid
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.odds import hazard_chance
from deepblue.learning.deep_blue.puzzles.checks import Choice, choice_in, holds
from deepblue.learning.deep_blue.puzzles.position import NAMES, Game, game_of, open_view, short_record

LEAST_VP, LEAST_POINTS = 1.5, 10  # the margin of a puzzle, and of one in the last dive
OPEN_GAME = 0.08  # the least chance of winning for the answer, and of losing for its rival


class Candidate(NamedTuple):
    """A position whose first move stands clear."""

    seed: int
    move: int
    record: str  # up to the position
    themes: frozenset[str]  # of its answer, and of the moves that tempt
    answer: str  # its kind, such as "Rest"
    clearness: float  # its margin, as a multiple of the least
    fools_casual: bool


def candidates_in(seed: int) -> Iterator[Candidate]:
    """Play one game, and yield its clear positions. Experts play, and for variety one casual bot."""
    players = "".join(f"player: {name}\n" for name in NAMES[: (2, 3, 2, 4)[seed % 4]])
    game = game_of(f"deepblue record 1\ncomponents: pearl-bay\nscenario: random\nseed: {seed}\n{players}")
    while (seat := game.to_move) is not None:
        seat = next(iter(game.rules.out_of_turn_seats(game.state)), seat)
        is_routine = _is_routine(game)
        if not is_routine and _clear_choice(game):
            with suppress(RecordError):  # not every position can be written as a starting one
                yield from _as_candidate(short_record(game, seat), seed, len(game.steps))
        bot, legal = bots.bot("casual" if is_routine or seat == 1 else "expert"), game.legal([seat])
        game.play(bot(open_view(game.state), seat, legal, Random(seed)) or legal[0])


def _is_routine(game: Game) -> bool:
    """Return whether the move is too plain for a puzzle, like scoring a card or drawing at no risk."""
    state, legal = game.state, game.legal(game.seats)
    if len(legal) < 2 or state.phase is Phase.TAKE or any(isinstance(move, m.Score) for move in legal):
        return True
    if state.phase is Phase.HAZARD:
        return len(legal) < 3
    return bool(state.dive and state.phase is Phase.DRAW and not hazard_chance(open_view(state), state.dive))


def _clear_choice(game: Game) -> Choice | None:
    """Return the choice at hand, if it would make a puzzle."""
    assert game.to_move is not None
    choice = choice_in(game.state, bots.rank(open_view(game.state), game.to_move))
    if not choice or choice.rival.grade is not Grade.MISTAKE or _clearness(choice) < 1:
        return None
    return choice if choice.answer.chance > OPEN_GAME and choice.rival.chance < 1 - OPEN_GAME else None


def _clearness(choice: Choice) -> float:
    return choice.margin / (LEAST_POINTS if choice.rival.loss is None else LEAST_VP)


def _as_candidate(record: str, seed: int, number: int) -> Iterator[Candidate]:
    game = game_of(record)
    if choice := _clear_choice(game):
        view, answer = open_view(game.state), choice.answer.move
        casual = bots.bot("casual")(view, 0, game.legal([0]), Random(seed))
        assert casual and (judgment := bots.judge(view, casual))
        is_fooled = judgment.played.chance <= choice.rival.chance and unpaid(casual) != unpaid(answer)
        themes = frozenset(_theme(game.state, move) for move in (answer, choice.rival.move, casual))
        themes = frozenset(["last-dive"]) if "last-dive" in themes else themes
        yield Candidate(seed, number, record, themes, type(answer).__name__, _clearness(choice), is_fooled)


def _theme(state: State, move: m.Move) -> str:
    match move:
        case m.Rush() | m.Stay():
            return "rush"
        case m.Sail() | m.Anchor():
            return "sail"
        case m.Hire() | m.Refresh():
            return "hire"
        case m.Rest():
            return "rest"
        case m.Lead(_, site):
            return "last-dive" if ends_the_game(state, state.tiles[site]) else "dive"
    return "last-dive" if state.dive and ends_the_game(state, state.dive.tile) else "dive"
