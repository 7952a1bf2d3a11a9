"""Finds puzzles in seeded self-play, and checks their answers under a much deeper search."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from math import log
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import click

from deepblue.adviser.evaluator import Evaluator, trained
from deepblue.adviser.guess import hashable
from deepblue.adviser.odds import hazard_chance
from deepblue.adviser.ranking import RankedMove, judge, rank
from deepblue.adviser.reasons import names_a_fact, reason
from deepblue.adviser.search import QUICK, Effort, Search, best_first, candidates
from deepblue.adviser.tree import Limit
from deepblue.core.english import counted, titled, upper_first, who, with_labels
from deepblue.core.errors import RecordError
from deepblue.core.luck import Luck
from deepblue.core.piles import plus
from deepblue.core.rules import Grade
from deepblue.engine import moves as m
from deepblue.engine import turn
from deepblue.engine.cards import Currency
from deepblue.engine.collect import ends_the_game
from deepblue.engine.moves import unpaid
from deepblue.engine.pay import funds
from deepblue.engine.pieces import HARBOR, TOKEN
from deepblue.engine.state import Phase, State
from deepblue.game import bots
from deepblue.learning import puzzles
from deepblue.learning.puzzles import (
    LEVELS,
    RIGHT,
    THEMES,
    game_of,
    graded,
    list_puzzles,
    open_view,
    standing,
)
from deepblue.records.history import History
from deepblue.records.seats import seats_for
from deepblue.records.text import write
from deepblue.review.position import shortened

NAMES = ("Ada", "Ben", "Cy", "Di", "Eve")
EXHAUSTIVE = Effort(pairs=sys.maxsize, repaid=sys.maxsize, solves_calls=True)
RIVALS, PLAYOUTS = 3, 8  # the other moves that are played out, and how many times each
NEVER = 1e-9  # a chance that counts as none
WIDE_GAP = 0.2  # in the log of the odds of winning

LEAST_VP, LEAST_POINTS = 2, 10  # the margin of a puzzle, and of one in the last dive
OPEN_GAME = 0.08  # the least chance of winning for the answer, and of losing for its rival
AMPLE = 3  # a clearness beyond which a puzzle is no better
GAMES, EACH = 30, 13
MINED = "game-"  # how the key of a mined puzzle starts
MOST_OF_A_GAME, SPACING = 2, 8  # the puzzles of one theme from a game, and the least moves between any two
CURRENCIES: tuple[Currency, ...] = ("cash", "propellers")
OWN_MOVES = {
    "dive": ("Draw", "Stop"),
    "last-dive": ("Draw", "Stop"),
    "rush": ("Rush",),
    "sail": ("Sail", "Anchor"),
    "hire": ("Hire", "Refresh"),
    "rest": ("Rest",),
}


class Question(NamedTuple):
    """The first move of a ranking, and the best of those that really differ from it."""

    answer: RankedMove
    rival: RankedMove
    goal: str | None  # of a sailing: the place that matters

    @property
    def margin(self) -> float:
        """What the rival gives up: VP, or in the last dive, percentage points of the chance of winning."""
        return 100 * (self.answer.chance - self.rival.chance) if self.rival.loss is None else self.rival.loss


def choice_in(state: State, ranking: Sequence[RankedMove]) -> Question | None:
    """Return the choice that a position poses, or None if all its moves are alike."""
    first, choices = ranking[0], []
    for goal in filter(None, first.move.to) if isinstance(first.move, m.Sail) else [None]:
        if others := [each for each in ranking if not _is_alike(state, first.move, each.move, goal)]:
            choices.append(Question(first, max(others, key=lambda each: each.chance), goal))
    return max(choices, key=lambda choice: choice.margin, default=None)


def _is_alike(state: State, answer: m.Move, other: m.Move, goal: str | None) -> bool:
    """Return whether two moves are one idea: they sail to the same goal, or differ in a payment or twin."""
    if isinstance(other, m.Sail):
        return goal is not None and goal in other.to
    if isinstance(answer, m.Rush) and isinstance(other, m.Rush):
        boats = state.players[answer.seat].boats
        return [boats[n] for n in answer.boats] == [boats[n] for n in other.boats]
    return unpaid(answer) == unpaid(other)


def fault_in(game: History, answer: m.Move, deeply: bool) -> str:
    """Say what is wrong with the answer to a position, if anything is."""
    view = open_view(game.state)
    choice = choice_in(game.state, rank(view, answer.seat))
    if not choice or graded(view, answer).grade not in RIGHT:
        return "the adviser prefers another move"
    if graded(view, choice.rival.move).grade in RIGHT:
        return f"the adviser also takes {game.write(choice.rival.move)}"
    return "the deeper search does not bear it out" if deeply and not holds(game, choice) else ""


def has_a_fact(game: History) -> bool:
    """Return whether the reason for a position's answer, against its rival, names a fact."""
    view, choice = open_view(game.state), choice_in(game.state, rank(open_view(game.state), 0))
    return bool(choice and names_a_fact(reason(view, choice.answer.move, choice.rival.move)))


def holds(game: History, choice: Question) -> bool:
    """Return whether a far deeper search than the adviser's also puts the answer well ahead.

    It must find half of the gap that the adviser does, or else a wide one.
    """
    least = min(_gap([choice.answer.chance, choice.rival.chance]) / 2, WIDE_GAP)
    state, answer = game.state, choice.answer.move
    search = Search(_unlimited(trained(state)), state, EXHAUSTIVE)
    options = [option.move for option in search.options(turn.legal(state, answer.seat))]
    rivals = [move for move in options if not _is_alike(state, answer, move, choice.goal)]
    # The best of each kind comes first, or the many sailings would crowd the others out.
    best_of_kind = {type(move): move for move in reversed(rivals)}.values()
    rivals = sorted(rivals, key=lambda move: move not in best_of_kind)[:RIVALS]
    paid = [best_first(map(search.weigh, _every_payment(game, move)))[0] for move in (answer, *rivals)]
    if _gap([option.chance for option in paid]) < least:
        return False
    playouts = (fmean(_played_out(state, move, seed) for seed in range(PLAYOUTS)) for move, _ in paid)
    return bool(state.dive) or _gap(playouts) >= least


def _gap(chances: Iterable[float]) -> float:
    """Return how far the first chance is above the best of the others, in the log of the odds."""
    first, *others = (log((chance + NEVER) / (1 - min(chance, 1) + NEVER)) for chance in chances)
    return first - max(others)


@cache
def _unlimited(evaluator: Evaluator) -> Evaluator:
    return replace(evaluator, limit=Limit(sys.maxsize), last_dive_limit=Limit(sys.maxsize))


def _every_payment(game: History, move: m.Move) -> Iterator[m.Move]:
    if not isinstance(move, m.PaidMove):
        yield move
        return
    player = game.state.players[move.seat]
    means = plus(player.hand, [TOKEN] * player.tokens)
    for size in range(1, len(means) + 1):
        ways = (replace(move, payment=payment) for payment in dict.fromkeys(combinations(means, size)))
        yield from (way for way in ways if not game.refusal(way))


def _played_out(state: State, move: m.Move, seed: int) -> float:
    """Return the mover's chance of winning after the rivals' replies and the mover's own next move.

    A seed gives every move the same luck. The first dive that is called ends the playout and is solved,
    since its gems would drown the difference between the moves.
    """
    seat = move.seat
    while True:
        state, _ = turn.play(state, move, Luck(seed))
        if state.dive:
            return _solved(hashable(state))[seat]
        best = _playout_search(hashable(state)).options(candidates(state, turn.legal(state, state.turn)))[0]
        if state.turn == seat and state.phase is Phase.ACTION:
            return best.chance
        move = best.move


@lru_cache(maxsize=200)
def _solved(state: State) -> Sequence[float]:
    return Search(trained(state), state).chances()


@lru_cache(maxsize=200)  # playouts share their positions until their luck differs
def _playout_search(state: State) -> Search:
    return Search(trained(state), state, QUICK._replace(solves_calls=True))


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


def short_record(game, seat):
    """Return the short record of a position, with `seat` as P1."""
    labels = [who((other - seat) % len(game.seats)) for other in game.seats]
    short = shortened(game)
    short.header = replace(short.header, seed=1, seats=seats_for(NAMES[: len(labels)]))
    return with_labels(write(short), labels)


def _is_routine(game: History) -> bool:
    """Return whether the move is too plain for a puzzle, like scoring a card or drawing at no risk."""
    state, legal = game.state, game.legal(game.seats)
    if len(legal) < 2 or state.phase is Phase.TAKE or any(isinstance(move, m.Score) for move in legal):
        return True
    if state.phase is Phase.HAZARD:
        return len(legal) < 3
    return bool(state.dive and state.phase is Phase.DRAW and not hazard_chance(open_view(state), state.dive))


def _clear_choice(game: History) -> Question | None:
    """Return the choice at hand, if it would make a puzzle."""
    assert game.to_move is not None
    choice = choice_in(game.state, rank(open_view(game.state), game.to_move))
    if not choice or choice.rival.grade is not Grade.MISTAKE or _clearness(choice) < 1:
        return None
    return choice if choice.answer.chance > OPEN_GAME and choice.rival.chance < 1 - OPEN_GAME else None


def _clearness(choice: Question) -> float:
    return choice.margin / (LEAST_POINTS if choice.rival.loss is None else LEAST_VP)


def _as_candidate(record: str, seed: int, number: int) -> Iterator[Candidate]:
    game = game_of(record)
    if choice := _clear_choice(game):
        view, answer = open_view(game.state), choice.answer.move
        casual = bots.bot("casual")(view, 0, game.legal([0]), Random(seed))
        assert casual
        judgment = judge(view, casual)
        assert judgment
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


def selected(found: Iterable[Candidate], each: int) -> Iterator[tuple[str, Candidate]]:
    """Yield so many puzzles of each theme, with answers that vary and that hold under the deeper search."""
    pool = sorted(found, key=lambda one: (not one.fools_casual, -min(one.clearness, AMPLE), one.seed))
    for theme in reversed(THEMES):  # the scarcest first
        answers, games = Counter[str](), Counter[int]()
        while answers.total() < each:
            fitting = [one for one in pool if theme in one.themes and games[one.seed] < MOST_OF_A_GAME]
            if not fitting:
                break
            # Half of the answers are the theme's own move, so that its name neither tells nor misleads.
            wants_own = 2 * sum(answers[kind] for kind in OWN_MOVES[theme]) <= answers.total()
            pick = min(
                fitting, key=lambda one: ((one.answer in OWN_MOVES[theme]) != wants_own, answers[one.answer])
            )
            pool = [one for one in pool if one.seed != pick.seed or abs(one.move - pick.move) > SPACING]
            game = game_of(pick.record)
            if (choice := _clear_choice(game)) and holds(game, choice):
                answers[pick.answer] += 1
                games[pick.seed] += 1
                yield theme, pick


def write_puzzles(chosen: Iterable[tuple[str, Candidate]]) -> int:
    """Replace the mined puzzles by those of these whose reason names a fact, and return how many there are.

    Within a theme, the easy third are those that the casual bot solves or whose margin is widest.
    """
    by_theme: dict[str, list[Candidate]] = {theme: [] for theme in THEMES}
    for theme, one in chosen:
        by_theme[theme].append(one)
    leveled = [
        (LEVELS[len(LEVELS) * place // len(group)], theme, one)
        for theme, group in by_theme.items()
        for place, one in enumerate(sorted(group, key=lambda one: (one.fools_casual, -one.clearness)))
    ]
    leveled = [entry for entry in leveled if has_a_fact(game_of(entry[2].record))]
    leveled.sort(key=lambda entry: LEVELS.index(entry[0]))
    texts = {f"{MINED}{one.seed}-move-{one.move}": _text(one, level, theme) for level, theme, one in leveled}
    for puzzle_file in list_puzzles():
        if puzzle_file.key.startswith(MINED):
            puzzle_file.path.unlink()
    for number, (key, text) in enumerate(texts.items(), len(list_puzzles()) + 1):
        _path(number, key).write_text(text, encoding="utf-8")
    retitle()
    return len(texts)


def _text(one: Candidate, level: str, theme: str) -> str:
    """Return a puzzle's file, with a title that `retitle` replaces."""
    game = game_of(one.record)
    answer = game.write(unpaid(rank(open_view(game.state), 0)[0].move))
    return f"{one.record}@puzzle Untitled\n@level {level}\n@theme {theme}\n{answer}\n"


def retitle() -> None:
    """Give each mined puzzle the first of its titles that no earlier puzzle has."""
    taken = set()
    for puzzle_file in list_puzzles():
        title = puzzle_file.title
        if puzzle_file.key.startswith(MINED):
            state = puzzle_file.position()[0].state
            scenes = [upper_first(scene) for scene in _scenes(state, puzzle_file.theme)]
            titles = [*scenes, *[f"{scene}, {standing(open_view(state), 0)}" for scene in scenes]]
            title = next(each for each in titles if each not in taken)
            text = puzzle_file.path.read_text(encoding="utf-8")
            text = text.replace(f"@puzzle {puzzle_file.title}\n", f"@puzzle {title}\n")
            puzzle_file.path.write_text(text, encoding="utf-8")
        taken.add(title)


def _scenes(state: State, theme: str) -> Iterator[str]:
    """Yield short descriptions of a position, the aptest for its theme first. None depends on the answer."""
    player, dive = state.players[0], state.dive
    if dive:
        tile = titled(dive.tile)
        if state.phase is Phase.RUSH:
            yield f"{NAMES[dive.leader]}'s bell at the {tile}"
            yield f"a rush to the {tile}"
        elif state.phase is Phase.HAZARD:
            yield f"a {dive.hazards[0]} gem at the {tile}"
        else:
            yield f"{counted(len(dive.gems), 'gem')} down at the {tile}"
        yield f"{counted(len(dive.divers), 'diver')} at the {tile}"
        return
    tiles = [titled(state.tiles[boat.place]) for boat in player.boats if boat.place in state.tiles]
    where = f"at the {tiles[0]}" if tiles else "in open water"
    if all(boat.place == HARBOR for boat in player.boats):
        where = "in the harbor"
    if state.phase is Phase.ANCHOR:
        yield f"a spot at the {titled(state.tiles[player.boats[state.anchoring[0]].place])}"
    cash, propellers = (funds(state.components, player.hand, player.tokens, each) for each in CURRENCIES)
    scenes = {
        "hire": f"${cash} to spend {where}" if cash else f"an empty purse {where}",
        "rest": f"{counted(len(player.resting), 'card') if player.resting else 'nobody'} resting {where}",
        "sail": f"{counted(propellers, 'propeller')} {where}",
        "dive": f"{counted(len(player.hand), 'card')} in hand {where}",
    }
    yield scenes.pop(theme, f"the last city, {standing(open_view(state), 0)}")
    yield from scenes.values()


def check_puzzles(deeply: bool, drop: bool) -> bool:
    """Report each faulty puzzle, and return whether none is left. Only a mined one can be dropped."""
    is_sound, number = True, 0
    for puzzle_file in list_puzzles():
        game, answer = puzzle_file.position()
        fault = fault_in(game, answer, deeply)
        if not fault and puzzle_file.key.startswith(MINED) and not has_a_fact(game):
            fault = "its reason names no fact"
        if fault and drop and puzzle_file.key.startswith(MINED):
            click.echo(f"Dropped {puzzle_file.path.name}: {fault}.")
            puzzle_file.path.unlink()
            continue
        if fault:
            click.echo(f"{puzzle_file.path.name}: {fault}.")
            is_sound = False
        number += 1
        if drop:
            puzzle_file.path.rename(_path(number, puzzle_file.key))
    if drop:
        retitle()
    click.echo(f"There are {counted(number, 'puzzle')}{', and every answer holds' if is_sound else ''}.")
    return is_sound


def _path(number: int, key: str) -> Path:
    return puzzles.FOLDER / f"{number:02}-{key}.txt"


@click.group()
def main() -> None:
    """Look after the puzzles in data/puzzles."""


@main.command()
@click.option("--games", default=GAMES, show_default=True, help="Play the games of seeds 1 to this.")
@click.option("--each", default=EACH, show_default=True, help="The puzzles wanted for each theme.")
def mine(games: int, each: int) -> None:
    """Replace the mined puzzles, which takes some minutes."""
    with click.progressbar(range(1, games + 1), label="Playing") as seeds:
        found = [one for seed in seeds for one in candidates_in(seed)]
    with click.progressbar(selected(found, each), each * len(THEMES), label="Checking") as chosen:
        click.echo(f"\nWrote {counted(write_puzzles(chosen), 'puzzle')}.")


@main.command()
@click.option("--deep", is_flag=True, help="Repeat the deeper search too, which takes minutes.")
@click.option(
    "--drop", is_flag=True, help="Delete the mined puzzles that fail, and renumber and retitle the rest."
)
def check(deep: bool, drop: bool) -> None:
    """Check that the adviser still takes each answer, and no really different move."""
    raise SystemExit(not check_puzzles(deep, drop))


if __name__ == "__main__":
    main()
