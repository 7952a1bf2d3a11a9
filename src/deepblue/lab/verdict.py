"""A comparison's results, as data and as text that leads with a verdict."""

from collections.abc import Iterator, Sequence
from typing import Any

from deepblue.core.changes import Change
from deepblue.core.english import counted, listed, ordinal
from deepblue.lab import report
from deepblue.lab.comparison import GOING, Comparison, Difference, PairedResults, differences

# The figures that a set is judged by: who wins, and how long it takes. The rest explain them.
MAIN_FIGURES = (GOING, "turns_per_game", "share_home", "swims_per_game")
LEAST_GAP = 0.05  # of a figure's old value. A smaller change is not worth more games


def summary(
    comparison: Comparison, results: PairedResults, names: Sequence[str], seed: int, changes: Sequence[Change]
) -> dict[str, Any]:
    """Return the results as the plain data that `--json` prints. `names` are the old side's and the new."""
    groups = [results.groups[group] for group in sorted(results.groups)]
    games = sum(old["games",] for old, _ in groups)
    went_alike = all(old == new for old, new in groups)
    are_twins = went_alike and comparison.has_twin_sides
    found = differences(groups, comparison.figures, are_twins)
    # Bots are judged by their wins alone. Among a set's many figures, one often stands out by chance.
    tests = 1 if comparison.of_bots else len(found)
    if are_twins:
        verdict = "No difference: the two sides are the same."
    elif results.counts["failed",] and not found:
        verdict = "Unclear: a game failed in every pair."
    elif not found or found[0].error is None:
        verdict = "Unclear: it takes more than one seed to tell. Try --games 100."
    elif comparison.of_bots:
        verdict = _about_bots(found, names, games)
    elif went_alike:
        verdict = "No difference seen: what differs between the sets affected none of these games."
    else:
        verdict = _about_sets(found, games)
    return {
        "verdict": verdict,
        "old": names[0],
        "new": names[1],
        "changes": [change._asdict() for change in changes],
        "games": results.counts["games",],
        "seed": seed,
        "figures": [
            {
                "name": figure.name,
                "old": figure.old,
                "new": figure.new,
                "difference": figure.size,
                "interval": figure.interval(),
                "clear": figure.is_clear(tests),
                "more_games": figure.more_games(games, tests),
            }
            for figure in found
        ],
        "failed": results.counts["failed",],
        "failures": [failure._asdict() for failure in results.failures],
    }


def _about_bots(found: Sequence[Difference], names: Sequence[str], games: int) -> str:
    (old, new), (wins, vp) = names, found
    won = f"{new} won {wins.new:.1%} of its games, against {wins.old:.1%} for {old}."
    if wins.is_clear():
        return f"{'Better' if wins.size > 0 else 'Worse'}: {won}"
    scored = f" It did score {'more' if vp.size > 0 else 'fewer'} VP." if vp.is_clear() else ""
    return f"Unclear: {won} {_what_it_takes(wins, games, 1, 'that gap')}{scored}"


def _about_sets(found: Sequence[Difference], games: int) -> str:
    tests = len(found)
    ranked = sorted(found, key=lambda figure: (_matters(figure), _strength(figure)), reverse=True)
    clear = [figure for figure in ranked if figure.is_clear(tests)]
    if clear:
        told = listed(map(_how_it_moved, clear[:3]))
        return (
            f"Different in {len(clear)} of {tests} figures{', above all' if len(clear) > 3 else ''}: {told}."
        )
    unclear, closest = "Unclear: no figure differs by more than chance could explain.", ranked[0]
    if _matters(closest) and closest.is_clear():
        return f"{unclear} {_what_it_takes(closest, games, tests, f'the gap in {_in_words(closest)}')}"
    return f"{unclear} The intervals show how large a change could have been missed."


def _matters(figure: Difference) -> bool:
    """Return whether a designer would care about this gap, if it is real."""
    return figure.name.startswith(MAIN_FIGURES) and abs(figure.size) >= LEAST_GAP * figure.old


def _how_it_moved(figure: Difference) -> str:
    old, new = (report.formatted(figure.name, value) for value in (figure.old, figure.new))
    return f"{_in_words(figure)} {'rose' if figure.size > 0 else 'fell'} from {old} to {new}"


def _what_it_takes(figure: Difference, games: int, tests: int, gap: str) -> str:
    if more := figure.more_games(games, tests):
        return f"If {gap} is real, about {more:,} more games should show it."
    return f"About {3 * games:,} more games would halve the room for a difference."


def _strength(figure: Difference) -> float:
    return abs(figure.size) / figure.error if figure.error else 0.0


def _in_words(figure: Difference) -> str:
    if figure.name.startswith(GOING):
        return f"wins going {ordinal(int(figure.name.removeprefix(GOING)))}"
    return figure.name.replace("_", " ").replace("vp", "VP")


def as_text(results: dict[str, Any]) -> Iterator[str]:
    """Yield the lines of a summary: the verdict, what was played, and a table of the figures."""
    yield from report.wrapped(results["verdict"])
    yield from ("", f"Old: {results['old']}", f"New: {results['new']}")
    yield from (f"  {Change(**change)}" for change in results["changes"])
    yield f"Played: {counted(results['games'] + results['failed'], 'pair')} of games"
    if results["failed"]:
        are_bots = any(figure["name"] == "share_won" for figure in results["figures"])
        fate = "A game that a bot fails is its loss" if are_bots else "Those pairs are left out"
        yield f"Failed: a game in {results['failed']} of them. {fate}."
    if rows := [_row(figure) for figure in results["figures"]]:
        yield from report.tables(rows)
    if any(row["clear"] == "maybe" for row in rows):
        yield from ("", "Maybe: the interval leaves out zero, but one of so many often does by chance.")


def _row(figure: dict[str, Any]) -> dict[str, str]:
    name, interval = figure["name"], figure["interval"]
    leaves_out_zero = interval and interval[0] * interval[1] > 0

    def signed(value: float) -> str:
        return f"{'+' if value > 0 else ''}{report.formatted(name, value)}"

    return {
        "figure": report.label(name),
        "old": report.formatted(name, figure["old"]),
        "new": report.formatted(name, figure["new"]),
        "change": signed(figure["difference"]),
        "interval": " to ".join(map(signed, interval)) if interval else "-",
        "clear": "yes" if figure["clear"] else "maybe" if leaves_out_zero else "no",
    }
