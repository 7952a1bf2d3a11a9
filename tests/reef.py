"""Helpers that let a test read like a moment in a game of Deep Sea Diving.

A line such as "P1 at 4 with knife air2" stands for a seat's `at:` and `holds:` lines. A seat without one
is aboard with an ordinary deal. Most moments are on this part of the board:

    3                            31 - 32 - 33 - ship
    |                            |
    4 - 34 - 35 - 36 - 37 - 38 - 30      4 is Thick Seaweed (knife), and 39 a Rising Swell (belt).
    |             |              |       37 is a starfish, six steps from the ship.
    5             39             29      The other spaces hide danger cards.
"""

import random
import re
from pathlib import Path

from laptop import Laptop
from moments import NAMES, each, lines, random_move

from deepblue import Game
from deepblue.shell.start import resume

ROOT = Path(__file__).parents[1]
STORED = ROOT / "data" / "games" / "deep-sea-diving"
LANTERN_REEF = (ROOT / "data" / "components" / "lantern-reef.toml").read_text(encoding="utf-8")
GAME = "deep-sea-diving"
BORROW = "borrow-a-line"
SHEET = "rules: sheet"
# Ada is caught by an upwelling. Ben has the belt but has stayed aboard, so one more wait ends the game.
RESCUE_REFUSED = """face-up: 36 octopus; P1 at 36 with line air1 air1; P2 at 52 with belt line air1
    P1 solve with air1; P2 line; P1 swim 1 to 39; P1 pass; P2 pass"""
COINS = "face-up: 37 coins"  # worth 500, for a basket and a line; and a safe place to be


def record(*parts, players=2, seed=1):
    """Header lines and moves, in any order."""
    given = []
    for line in lines(*parts):
        if diver := re.fullmatch(r"(P\d) at (\w+) with (.*)", line):
            given += [f"at: {diver[1]} {diver[2]}", f"holds: {diver[1]} {diver[3].replace('nothing', '')}"]
        else:
            given.append(line)
    given.sort(key=lambda line: ":" not in line or line.startswith("result:"))
    seats = [f"player: {name}" for name in NAMES[:players]]
    return "\n".join(["deepblue record 1", f"game: {GAME}", f"seed: {seed}", *seats, *given, ""])


def after(*parts, **header):
    return Game.from_record(record(*parts, **header))


def start(players=2, seed=1, variant=None, rules=None):
    return Game.start(NAMES[:players], seed=seed, game=GAME, variant=variant, rules=rules)


def held(game, seat):
    return " ".join(each(game, "tokens")[int(seat[1]) - 1])


def air_of(game, seat):
    return [int(token[3:]) for token in held(game, seat).split() if token.startswith("air")]


def outcome(game):
    return game.view()["result"], game.view()["score"]


def maybe_give(game, rng):
    """Now and then, two divers on the current diver's space try a gift."""
    places, tokens = each(game, "at"), each(game, "tokens")
    here = [seat for seat, at in enumerate(places) if at == places[int(game.to_move[1]) - 1]]
    if len(here) > 1 and rng.random() < 0.4:
        giver, taker = rng.sample(here, 2)
        if gift := rng.sample(tokens[giver], min(len(tokens[giver]), rng.randint(1, 3))):
            game.play(f"P{giver + 1} give P{taker + 1} {' '.join(gift)}")


def positions(game, seed):
    """Play at random, gifts included, and stop at each position on the way to the end."""
    rng = random.Random(seed)
    for _ in range(1000):
        yield game
        if game.over:
            return
        maybe_give(game, rng)
        game.play(random_move(game, rng))
    raise AssertionError("The game does not end.")


def sit_down(folder, *parts, size=(80, 24), **header):
    path = folder / f"game-{len(list(folder.glob('*.txt')))}.txt"
    path.write_text(record(*parts, **header), encoding="utf-8")
    return Laptop("play", resume(path), size=size)


def keys_for(move, game):
    """The keys that make a listed move. A number is pressed again for each further place that it reaches."""
    _, verb, *words = move.split()
    legal = game.legal_moves()
    if verb == "swim":
        swims = [other for other in legal if f"swim {words[0]} " in other]
        swims.sort(key=lambda swim: swim.split()[-1] not in each(game, "at"))
        accept_the_deal = [] if " swim " in game.record() else ["enter"]
        return [*accept_the_deal, *words[0] * (swims.index(move) + 1), "enter"]
    if verb == "solve" and len(legal) > 1:
        tool_ways = [way for way in legal if " air" not in way]
        return ["abcd"[tool_ways.index(move)] if move in tool_ways else re.search(r"air(\d)", move)[1]]
    return [{"pass": "p", "line": "u"}.get(verb, "enter")]
