"""A simulation's results, as data and as text."""

from collections.abc import Iterator, Sequence
from io import StringIO
from math import sqrt
from textwrap import wrap
from typing import Any

from deepblue.core.english import counted, upper_first, who
from deepblue.core.games import rules_of
from deepblue.core.rules import Tally
from deepblue.core.shares import SHARE, interval
from deepblue.lab.simulation import Results, Simulation

WIDTH = 80
ABOUT_OWNERS = ("share_won_by_owner", "interval", "owners")  # only in the JSON: they are no measure of a card


def summary(simulation: Simulation, results: Results, seed: int) -> dict[str, Any]:
    """Return the results as the plain data that `--json` prints."""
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
    """Return the set and the options as they were asked for, so a random scenario stays `random`."""
    history = simulation.set_up(seed)
    chosen = history.header.edition.chosen
    return {
        "components": f"{history.components.id} (custom)" if simulation.custom_set else history.components.id,
        **{field.key: chosen.get(field.key, " ".join(field.words)) for field in history.opening.options},
    }


def _standing(counts: Tally, *key: object) -> dict[str, Any]:
    """Return the wins and points of a seat, or of a place in the turn order, failed games included."""
    tried = counts["games",] + counts["failed",]
    games = max(tried, 1)
    wins, mean = counts[(*key, "wins")] / SHARE, counts[(*key, "vp")] / games
    return {
        "wins": wins,
        "share_won": wins / games,
        "interval": interval(wins / games, games) if tried else None,
        "mean_vp": mean,
        "sd_vp": sqrt(max(0.0, counts[(*key, "vp2")] / games - mean**2)),
    }


def as_text(report: dict[str, Any]) -> Iterator[str]:
    """Yield the lines of a summary: who won, then its single figures, and then its actions and cards.

    If no game was played, there is nothing to put in a table.
    """
    if report["games"] or report["failed"]:
        yield from wrapped(_headline(report))
        yield from (*tables(report["seats"]), *tables(report["turn_order"]), "")
    for key, value in report.items():
        if not isinstance(value, list):
            yield f"{label(key)}: {formatted(key, value)}"
    if cards := report.get("cards"):
        yield from tables(report["actions"])
        yield from tables([{key: card[key] for key in card if key not in ABOUT_OWNERS} for card in cards])
        yield from ("", "To see whether the turn order and the cards are fair, run deepblue balance.")


def _headline(report: dict[str, Any]) -> str:
    """Say who won most and how long a game took, or how often a team won."""
    games = f"In {counted(report['games'] + report['failed'], 'game')} of {report['components']}"
    if "share_home" in report or not report["games"]:
        return f"{games}, {sum(seat['share_won'] for seat in report['seats']):.1%} were won."
    best = max(report["seats"], key=lambda seat: seat["share_won"])
    turns, dives = report["turns_per_player"], report["dives_per_game"]
    return (
        f"{games}, {best['seat']} ({best['bot']}) won {best['share_won']:.1%}, and no seat won more. "
        f"A game took {turns:.1f} turns a player, with {dives:.1f} dives."
    )


def wrapped(text: str) -> list[str]:
    """Return a paragraph as lines that fit the page."""
    return wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def tables(rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    """Yield the lines of a table. Columns that do not fit go into another, which repeats the first."""
    first, *others = rows[0]
    keys = [first]
    for key in others:
        if len(keys) > 1 and max(map(len, table(rows, [*keys, key]))) > WIDTH:
            yield from ("", *table(rows, keys))
            keys = [first]
        keys.append(key)
    yield from ("", *table(rows, keys))


def table(rows: Sequence[dict[str, Any]], keys: Sequence[str]) -> list[str]:
    """Return these columns as lines of plain text, with no borders or styles and nothing cut short."""
    from rich.console import Console  # `--json` need not wait for rich
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for key in keys:
        table.add_column(label(key), justify="left" if key == keys[0] else "right")
    for row in rows:
        table.add_row(*(formatted(key, row[key]) for key in keys))
    page = StringIO()
    Console(file=page, width=10_000, color_system=None, markup=False, emoji=False).print(table)
    return page.getvalue().splitlines()


def label(key: str) -> str:
    """Return the heading for a key of the summary."""
    words = {"vp": "VP", "sd": "SD", "interval": "95% interval"}
    return upper_first(" ".join(words.get(word, word) for word in key.split("_"))).replace(" per ", "/")


def formatted(key: str, value: Any) -> str:
    """Format a value of the summary. Its key says whether it is a percentage."""
    if value is None:
        return "-"
    if isinstance(value, list):  # an interval
        return f"{value[0]:.1%} to {value[1]:.1%}"
    if isinstance(value, float):
        return f"{value:.1%}" if key.startswith("share") else f"{value:.2f}"
    return str(value)
