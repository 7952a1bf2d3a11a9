"""How well the bots play, how long the expert thinks, and whether its chances come true.

Usage: bots.py [GAMES]. docs/performance.md describes the method.
"""

import gc
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from deepblue import Game
from deepblue.core.files import built_in_set

SCENARIOS = list(Game.start(["A", "B"], seed=0).components["scenarios"])
NAMES = ["A", "B", "C", "D"]


def renamed_set(folder):
    """Pearl Bay with other names for its cards and tiles, dearer gems, richer cards and another bag."""
    text = built_in_set("pearl-bay")
    for name in re.findall(r"(?m)^(\w+) = \{ (?:copies|bonus|propellers|cash|needs)", text):
        text = re.sub(rf"(?m)^{name} =", f"x{name[::-1]} =", text)
    text = re.sub(r", vp = (\d+)", lambda match: f", vp = {int(match[1]) + 5}", text)
    text = text.replace("silver = 1, gold = 2, red = 4", "silver = 2, gold = 3, red = 7")
    text = text.replace("silver = 3, gold = 5, red = 10", "silver = 4, gold = 9, red = 12")
    text = text.replace(
        "black = 4, blue = 4, silver = 7, gold = 3", "black = 5, blue = 3, silver = 6, gold = 5"
    )
    (path := Path(folder) / "renamed.toml").write_text(text)
    return path


def play(levels, seed, components, watch=None):
    """Return the finished game, and the processor time of each of the first seat's decisions."""
    scenario = SCENARIOS[seed % len(SCENARIOS)]
    game, times = Game.start(NAMES, seed=seed, components=components, scenario=scenario), []
    while seat := game.to_ask:
        if watch:
            watch(game)
        start = time.process_time()
        move = game.suggest(seat, levels[int(seat[1]) - 1])
        if seat == "P1":
            times.append(1000 * (time.process_time() - start))
        game.play(move)
    return game, times


def match(level, rivals, components, games):
    shares, times = [], []
    for seed in range(games):  # no game is kept, or the garbage collector's walk over them would be timed too
        game, decisions = play([level, *[rivals] * 3], seed, components)
        shares.append(game.win_chances()[0])
        times += decisions
    won = fmean(shares)
    print(
        f"{level} among three {rivals}, {Path(components).stem}: won {won:.1%}; "
        f"a decision takes {fmean(times):.1f} ms on average, and {max(times):.0f} ms at worst",
        flush=True,
    )


def calibration(games):
    """Compare the chances at the start of each turn with the wins that followed."""
    pairs, turns = [], 0
    for seed in range(games):
        said = []

        def note(game, said=said):
            if f"{game.to_move} rest" in game.legal_moves():
                said.append(game.win_chances())

        won = play(["expert"] * 4, seed, "pearl-bay", watch=note)[0].win_chances()
        turns += len(said)
        pairs += [pair for chances in said for pair in zip(chances, won, strict=True)]
    print(f"four experts take {turns / games:.1f} turns")
    for fifth in range(5):
        if band := [pair for pair in pairs if min(int(pair[0] * 5), 4) == fifth]:
            said, won = map(fmean, zip(*band, strict=True))
            print(f"said {said:4.0%}, won {won:4.0%} ({len(band)} estimates)")
    brier, guess = (
        fmean((said - won) ** 2 for said, won in pairs),
        fmean((0.25 - won) ** 2 for _, won in pairs),
    )
    print(f"Brier score {brier:.3f}, against {guess:.3f} for always saying 25%")


def main(games=400):
    gc.set_threshold(200_000)  # as the program does
    for level, rivals in (("casual", "random"), ("skilled", "casual"), ("expert", "skilled")):
        match(level, rivals, "pearl-bay", games)
    with tempfile.TemporaryDirectory() as folder:
        match("expert", "casual", renamed_set(folder), games)
    calibration(games // 4 + 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
