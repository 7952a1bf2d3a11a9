"""Helpers that let a test read like a moment in a game.

Unless a test says otherwise, Ada (P1) is to move against Ben (P2), who has the one token, at this corner
of the chart. The sites from G on are face down.

    A  sloop     bonus 2  silver gold blue    next to the harbor, B, C, E and the buoy P
    B  tug       bonus 3  silver red black    next to the harbor, A, D, F and P
    C  (empty)                                next to A, E and G
    D  ferry     bonus 4  silver gold black   next to B, F and H
    E  trawler   bonus 3  silver blue black   next to A, C, F, G, I, L, P and Q
    F  schooner  bonus 4  gold red blue       next to B, D, E, H, I, J and P
"""

import io
import random
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from deepblue import Game, IllegalMove
from deepblue.api import history_of as history_of  # for tests of states, events and typed views
from deepblue.app.main import main

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")
RULE_SETS = ("standard", "boxed")
SCENARIOS = (
    "troubled-waters",
    "best-of-the-best",
    "scattered-wealth",
    "feeding-time",
    "slack-tide",
    "lost-library",
    "all-hands",
)
STARTING_CREW = ["deckhand", "purser", "skipper", "swimmer"]
USUAL = {
    "seed": "1",
    "first": "P1",
    "tiles": "sloop tug empty ferry trawler schooner",
    "market": "medic harpooner banker navigator",
}


def lines(*parts):
    """Return the lines of these texts. A semicolon ends a line too, which keeps tables of cases short."""
    return [line.strip() for part in parts for line in re.split("[;\n]", part) if line.strip()]


def record(*parts, players=2, custom_set="", **header):
    """Return a record of these header lines and moves, in any order.

    A keyword replaces a usual header line, and None leaves it out.
    """
    given = lines(*parts)
    position = [line for line in given if re.match("[a-z-]+:", line)]
    return "\n".join(
        [
            "deepblue record 1",
            *(f"player: {name}" for name in NAMES[:players]),
            *(f"{key}: {value}" for key, value in (USUAL | header).items() if value is not None),
            *(["components: coral-sea"] if custom_set else []),
            *(f"| {line}" for line in custom_set.splitlines()),
            *position,
            *(line for line in given if line not in position),
            "",
        ]
    )


def after(*parts, **header):
    """Return the game after these header lines and moves."""
    return Game.from_record(record(*parts, **header))


def play(game, *parts):
    for move in lines(*parts):
        game.play(move)
    return game


def draws(gems):
    """Return the moves in which Ada draws these gems, one at a time."""
    return "\n".join(f"P1 draw -> {gem}" for gem in gems.split())


def refused(game, move, reason, error=IllegalMove):
    before = game.view(), game.record()
    with pytest.raises(error, match=re.escape(reason)):
        game.play(move)
    assert (game.view(), game.record()) == before


def each(game, key):
    return [player[key] for player in game.view()["players"]]


def ada(game):
    return game.view()["players"][0]


def ben(game):
    return game.view()["players"][1]


def chests(game):
    return each(game, "vp")


def legal(game, verb=None):
    return {move for move in game.legal_moves() if verb in (None, move.split()[1])}


def luck_of(line):
    return line.partition("->")[2].split()


def random_move(game, rng):
    """Return a random legal move. Its kind is chosen first, or sailing would crowd out the others."""
    by_verb = {}
    for move in game.legal_moves():
        by_verb.setdefault(move.split()[1], []).append(move)
    weights = [{"dive": 4, "draw": 4, "sail": 3, "hire": 3}.get(verb, 1) for verb in by_verb]
    return rng.choice(rng.choices(list(by_verb.values()), weights)[0])


def random_game(seed, players=2, moves=5000, **options):
    """Return a game of random moves, played to the end or for so many moves."""
    game, rng = Game.start(NAMES[:players], seed=seed, **options), random.Random(seed)
    for _ in range(moves):
        if game.over:
            break
        game.play(random_move(game, rng))
    return game


class Run(NamedTuple):
    """A command's exit status and output."""

    status: int
    out: str
    err: str


def run(*arguments, typed=""):
    """Run the `deepblue` command in this process, without a terminal."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2))
    with (
        patch.object(sys, "argv", ["deepblue", *map(str, arguments)]),
        patch.object(sys, "stdin", io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Run(ended.value.code or 0, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


# In standard form. Ada and Ben dive together, and both surface.
FIRST_DIVE = """\
deepblue record 1
game: deep-blue
rules: standard
scenario: troubled-waters
components: coral-sea
seed: 7
player: Ada
player: Ben
first: P1
tiles: sloop tug empty ferry trawler schooner
market: harpooner assayer navigator banker

P1 sail 2>B with skipper
P1 anchor silver
P2 sail 1>A with token
P2 anchor gold
P1 hire assayer with purser -> curator
# Ben has seen her hire it.
P2 dive A
P2 stay
P1 rush 2
P2 draw -> gold
P2 draw -> blue
P1 score assayer
P2 draw -> blue
P2 surface
P1 surface
P2 stop
"""
