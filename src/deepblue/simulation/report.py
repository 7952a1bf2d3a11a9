"""A simulation's results, as data and as text."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any

from deepblue.core.english import upper_first, who
from deepblue.core.rules import Tally
from deepblue.games import rules_of
from deepblue.simulation.trial import SHARE, Results, Trial

Z = 1.96  # for 95% confidence


def summary(trial: Trial, results: Results, seed: int) -> dict[str, Any]:
    counts, games = results.counts, results.counts["games",]
    return {
        "games": games,
        "seed": seed,
        "moves": counts["moves",],
        "seconds": results.seconds,
        "moves_per_game": counts["moves",] / max(games, 1),
        "seats": [
            {"seat": who(n), "bot": bot, **_standing(counts, "seat", n)} for n, bot in enumerate(trial.bots)
        ],
        "turn_order": [{"goes": n + 1, **_standing(counts, "order", n)} for n in range(len(trial.bots))],
        **(rules_of(trial.game).bots.figures(counts, games) if games else {}),
        "failed": counts["failed",],
        "failures": [failure._asdict() for failure in results.failures],
    }


def _standing(counts: Tally, *key: object) -> dict[str, Any]:
    games = max(counts["games",], 1)
    wins, mean = counts[(*key, "wins")] / SHARE, counts[(*key, "vp")] / games
    return {
        "wins": wins,
        "share_won": wins / games,
        "interval": _wilson(wins / games, games),
        "mean_vp": mean,
        "sd_vp": sqrt(max(0.0, counts[(*key, "vp2")] / games - mean**2)),
    }


def _wilson(share: float, games: int) -> list[float]:
    """The Wilson score interval, which stays honest near 0% and 100%."""
    spread, middle = Z * sqrt(share * (1 - share) / games + (Z / games / 2) ** 2), share + Z**2 / games / 2
    return [max(0.0, min(1.0, (middle + sign * spread) / (1 + Z**2 / games))) for sign in (-1, 1)]


def as_text(report: dict[str, Any]) -> Iterator[str]:
    """Single figures first, then a table for each list."""
    for key, value in report.items():
        if not isinstance(value, list):
            yield f"{_label(key)}: {_figure(key, value)}"
    for key, rows in report.items():
        if isinstance(rows, list) and rows and key != "failures":
            yield ""
            yield from _table(rows)


def _table(rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    lines = [
        list(map(_label, rows[0])),
        *([_figure(key, value) for key, value in row.items()] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *rest in lines:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _label(key: str) -> str:
    words = {"vp": "VP", "sd": "SD", "interval": "95% interval"}
    return upper_first(" ".join(words.get(word, word) for word in key.split("_"))).replace(" per ", "/")


def _figure(key: str, value: Any) -> str:
    if key == "interval":
        return f"{value[0]:.1%} to {value[1]:.1%}"
    if isinstance(value, float):
        return f"{value:.1%}" if key.startswith("share") else f"{value:.2f}"
    return "-" if value is None else str(value)
