"""A game told in sentences."""

from collections.abc import Callable, Iterable, Iterator

from deepblue.core.english import listed, who, with_names
from deepblue.records.history import History


def story(
    history: History, seat: int | None = None, asides: Callable[[int], Iterable[str]] = lambda move: ()
) -> Iterator[str]:
    """Yield a game's story, a line at a time.

    With a seat, tell only what that seat knew: no seed before the end, and nobody's comments.
    `asides` gives the lines to put under a move, by its number.
    """
    names, to_move = history.header.names, history.to_move
    players = listed(f"{name} ({who(number)})" for number, name in enumerate(names))
    seed = f" Seed {history.header.seed}." if seat is None or to_move is None else ""
    yield f"{history.rules.TITLE}, played by {players}.{seed} It uses {history.header.edition.set_name}."
    yield with_names(history.introduction(), names)
    viewers = history.seats if seat is None else [seat]
    for number, step in enumerate(history.steps, 1):
        if seat is None:
            yield from (f"     {note}" for note in step.notes if note.startswith("#"))
        yield f"{number:>3}. {with_names(history.narrate(step, viewers), names)}"
        yield from (f"     {with_names(aside, names)}" for aside in asides(number))
    if to_move is not None:
        yield f"The game is not over: {names[to_move]} is to move."
