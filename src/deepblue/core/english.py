"""Small helpers for plain sentences.

Sentences call the players P1 to P5. `with_names` puts the real names in as the very last step, so
nothing that a player types is ever parsed again.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from deepblue.core.errors import DeepBlueError, MalformedMove

SEAT = re.compile(r"\bP([1-9][0-9]?)\b")
_QUOTATION_OR_SEAT = re.compile(rf"(?<!\w)'[^']*'(?!\w)|{SEAT.pattern}")
# Besides Unicode's format characters: fillers, variation selectors and the blank Braille pattern.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def who(seat: int) -> str:
    """Return a seat's label, from P1 to P5."""
    return f"P{seat + 1}"


def with_names(sentence: str, names: Sequence[str]) -> str:
    """Replace the seat labels in a sentence with the players' names."""
    return with_labels(sentence, distinct_names(tuple(names)))


def with_labels(sentence: str, labels: Sequence[str]) -> str:
    """Put a label in for each seat, except inside a quotation of what somebody typed."""
    known = {who(seat): label for seat, label in enumerate(labels)}
    return _QUOTATION_OR_SEAT.sub(lambda match: known.get(match[0], match[0]), sentence)


@lru_cache(maxsize=16)
def distinct_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Add the seat's number to a name that looks like another player's, or like another seat."""
    shapes = [unicodedata.normalize("NFKC", visible(name)).upper() for name in names]
    return tuple(
        f"{name} (seat {seat + 1})"
        if shapes.count(shape) > 1 or (SEAT.fullmatch(shape) and shape != who(seat))
        else name
        for seat, (name, shape) in enumerate(zip(names, shapes, strict=True))
    )


def visible(text: str) -> str:
    """Drop the characters that leave no mark."""
    marks = "".join(letter for letter in _BLANKS.sub("", text) if unicodedata.category(letter) != "Cf")
    return " ".join(marks.split())


def titled(key: str) -> str:
    """Return an id as a title: `best-of-the-best` gives "Best of the Best"."""
    return upper_first(" ".join(w if w in ("of", "the", "a") else upper_first(w) for w in key.split("-")))


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join items as "a, b and c". No items give "nothing"."""
    *most, final = list(items) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """Return a number with its noun, such as "1 card" or "2 cards"."""
    plural = "es" if noun.endswith(("s", "x", "ch", "sh")) else "s"
    return f"{count} {noun}{'' if count == 1 else plural}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def ordinal(number: int) -> str:
    """Return a number as "first", "second" and so on."""
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
    return words[number - 1] if number <= len(words) else f"number {number}"


def quoted(word: str) -> str:
    """Quote someone else's text, cut short and with control characters spelled out."""
    return repr(word if len(word) <= 40 else word[:37] + "...")


def nearest(word: str, choices: Collection[str], likeness: float = 0.6) -> str | None:
    """Return the choice that `word` is most likely a misspelling of, or None."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:40], choices, 1, likeness)), None)


def unknown(what: str, word: str, choices: Collection[str]) -> str:
    """Say that `word` is not known, and what would be."""
    if close := nearest(word, choices):
        return f"Unknown {what} {quoted(word)}. Did you mean {close}?"
    hint = f" Choose from {listed(choices, 'or')}." if 0 < len(choices) <= 14 else ""
    return f"Unknown {what} {quoted(word)}.{hint}"


def one_of(what: str, word: str, choices: Collection[str], error: type[DeepBlueError] = MalformedMove) -> str:
    """Return `word` if it is among the choices, or raise `error` with a suggestion."""
    if word not in choices:
        raise error(unknown(what, word, choices))
    return word


def seat_of(word: str, seats: int, error: type[DeepBlueError] = MalformedMove) -> int:
    """Return the seat that a label such as P2 names, or raise `error`."""
    labels = [who(seat) for seat in range(seats)]
    if word.upper() not in labels:
        raise error(f"There is no seat {quoted(word.upper())}: this game has {seats} players.")
    return labels.index(word.upper())


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only a certainty is 0% or 100%."""
    whole = round(100 * chance)
    return f"{min(max(whole, 1), 99) if 1e-9 < chance < 1 - 1e-9 else whole}%"
