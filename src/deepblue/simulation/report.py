"""A simulation's results, as data and as text."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any

from deepblue.core.english import upper_first, who
from deepblue.core.rules import Tally
from deepblue.core.shares import SHARE, interval
from deepblue.games import rules_of
from deepblue.simulation.simulation import Results, Simulation

WIDTH = 80
GAP = "  "


def summary(simulation: Simulation, results: Results, seed: int) -> dict[str, Any]:
    counts, games = results.counts, results.counts["games",]
    return {
        **_edition(simulation, seed),
        "games": games,
        "seed": seed,
        "moves": counts["moves",],
        "seconds": results.seconds,
        "moves_per_game": counts["moves",] / max(games, 1),
        "seats": [
            {"seat": who(n), "bot": bot, **_standing(counts, "seat", n)}
            for n, bot in enumerate(simulation.bots)
        ],
        "turn_order": [{"goes": n + 1, **_standing(counts, "order", n)} for n in range(len(simulation.bots))],
        **(rules_of(simulation.game).bots.figures(counts, games) if games else {}),
        "failed": counts["failed",],
        "failures": [failure._asdict() for failure in results.failures],
    }


def _edition(simulation: Simulation, seed: int) -> dict[str, str]:
    """The set and the options, as they were asked for: a random scenario stays "random"."""
    history = simulation.set_up(seed)
    chosen = history.header.edition.chosen
    return {
        "components": f"{history.components.id} (custom)" if simulation.custom_set else history.components.id,
        **{field.key: chosen.get(field.key, " ".join(field.words)) for field in history.opening.options},
    }


def _standing(counts: Tally, *key: object) -> dict[str, Any]:
    games = max(counts["games",], 1)
    wins, mean = counts[(*key, "wins")] / SHARE, counts[(*key, "vp")] / games
    return {
        "wins": wins,
        "share_won": wins / games,
        "interval": interval(wins / games, games),
        "mean_vp": mean,
        "sd_vp": sqrt(max(0.0, counts[(*key, "vp2")] / games - mean**2)),
    }


def as_text(report: dict[str, Any]) -> Iterator[str]:
    """Single figures first, then a table for each list."""
    for key, value in report.items():
        if not isinstance(value, list):
            yield f"{_label(key)}: {_figure(key, value)}"
    for key, rows in report.items():
        if isinstance(rows, list) and rows and key != "failures":
            yield from _tables(rows)


def _tables(rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    """Columns that do not fit go into another table, which repeats the first column."""
    names, *columns = ([_label(key), *(_figure(key, row[key]) for row in rows)] for key in rows[0])
    names = [name.ljust(max(map(len, names))) for name in names]
    tables = [names]
    for column in columns:
        width = max(map(len, column))
        if tables[-1] is not names and len(tables[-1][0] + GAP) + width > WIDTH:
            tables.append(names)
        tables[-1] = [line + GAP + cell.rjust(width) for line, cell in zip(tables[-1], column, strict=True)]
    for table in tables:
        yield from ("", *table)


def _label(key: str) -> str:
    words = {"vp": "VP", "sd": "SD", "interval": "95% interval"}
    return upper_first(" ".join(words.get(word, word) for word in key.split("_"))).replace(" per ", "/")


def _figure(key: str, value: Any) -> str:
    if value is None:
        return "-"
    if key == "interval":
        return f"{value[0]:.1%} to {value[1]:.1%}"
    if isinstance(value, float):
        return f"{value:.1%}" if key.startswith("share") else f"{value:.2f}"
    return str(value)
