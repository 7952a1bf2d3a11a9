"""How fast games are simulated and replayed. Needs python-chess. docs/performance.md describes the method."""

import gc
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import chess

sys.path.insert(0, str(Path(__file__).parents[1]))

from laptop import Laptop

from deepblue import Game
from deepblue.adviser.odds import draw_outlooks, odds
from deepblue.game.advice import stakes_from_words
from deepblue.records.sets import Edition
from deepblue.records.text import read
from deepblue.review.replay import Replay
from deepblue.review.viewer import ViewerScreen

ROUNDS = 5
GAMES = Path(__file__).parents[2] / "data" / "games"


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def chess_rate(duration=4):
    """At each decision, list every legal move and play one at random."""
    rng, moves, start = random.Random(1), 0, time.perf_counter()
    while time.perf_counter() - start < duration:
        board = chess.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        moves += len(board.move_stack)
    return moves / (time.perf_counter() - start)


def our_rate(jobs, games):
    command = [sys.executable, "-m", "deepblue", "simulate", "--json", f"--jobs={jobs}", f"--games={games}"]
    report = json.loads(subprocess.check_output([*command, "--components=coral-sea", *["--bot=random"] * 4]))
    return report["moves"] / report["seconds"]


def simulating():
    rounds = [(our_rate(1, 500), chess_rate(), our_rate(2, 1000)) for _ in range(ROUNDS)]
    ours, theirs, _ = map(statistics.median, zip(*rounds, strict=True))
    print(f"one job: {ours:,.0f} moves/s; python-chess {chess.__version__}: {theirs:,.0f} moves/s")
    print(f"ratio: {statistics.median(one / peer for one, peer, _ in rounds):.2f}")
    print(f"two jobs against one: {statistics.median(two / one for one, _, two in rounds):.2f}")


def long_record(moves):
    turns = ["P1 sail 1>P with deckhand skipper", "P2 rest", "P1 rest", "P2 rest"]
    turns += ["P1 sail 1>harbor with deckhand skipper", *turns[1:]]
    return "\n".join(["deepblue record 1\nseed: 1\nplayer: A\nplayer: B\nfirst: P1", *turns * (moves // 8)])


def replaying():
    short, long = (
        min(seconds(Game.from_record, long_record(n)) for _ in range(ROUNDS)) for n in (4800, 48000)
    )
    print(f"replaying 4,800 moves: {short:.2f} s; 48,000: {long:.2f} s, {long / short:.1f} times as long")
    for name, text in (
        ("a game", (GAMES / "all-hands.txt").read_text()),
        ("48,000 moves", long_record(48000)),
    ):
        replay = Replay(read(text).history, Path("game.txt"))
        laptop, rng = Laptop(ViewerScreen, replay), random.Random(1)
        jumps = [" ".join([*str(rng.randrange(replay.last)), "enter"]) for _ in range(100)]
        times = [seconds(lambda keys: laptop.press(keys).lines, keys) / len(keys.split()) for keys in jumps]  # noqa: B023
        print(f"a key of a jump in the viewer, {name}: {max(times) * 1000:.0f} ms at most")


def counting():
    components = Edition().with_defaults(components="coral-sea").components
    cards = ["collector", "curator", "historian", "veteran"]
    usual = stakes_from_words(
        components, ["black", "gold"], ["gold"], ["blue"], ["swimmer"], ["red", "green"], None
    )
    hardest = stakes_from_words(
        components, [], ["gold", "either"], ["black", "blue"] * 2, cards, components.supply, None
    )
    for name, position in (("a usual question", usual), ("31 gems, five defenses, four cards", hardest)):
        print(f"odds and chart, {name}: {seconds(odds, position) + seconds(draw_outlooks, position):.3f} s")


if __name__ == "__main__":
    gc.set_threshold(200_000)  # as the program does
    simulating()
    replaying()
    counting()
