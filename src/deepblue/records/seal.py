"""A checksum at the end of a record, which shows that the game was played as it is written.

It tells a game that counts from a branch or an edited copy. It is no defense against a determined cheat.
"""

from hashlib import sha256

from deepblue.core.rules import C, E, M, S, V
from deepblue.records.history import History, annotated
from deepblue.records.writer import write

SEAL = "seal"  # the annotation


def with_seal(history: History[C, S, V, M, E]) -> History[C, S, V, M, E]:
    """Return a copy of a history that ends in its seal."""
    copy = history.first_moves(len(history.steps))
    copy.notes.append(f"@{SEAL} {_checksum(history)}")
    return copy


def remove_seal(history: History[C, S, V, M, E]) -> bool:
    """Take any seal off the end of a history, and return whether it was intact."""
    seals = annotated(history.notes, SEAL)
    history.notes[:] = [note for note in history.notes if not annotated([note], SEAL)]
    return bool(seals) and seals == [_checksum(history)]


def _checksum(history: History[C, S, V, M, E]) -> str:
    """Sum up the record in standard form, without its comments, so that only its meaning counts."""
    lines = [line for line in write(history).split("\n") if line and not line.startswith("#")]
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
