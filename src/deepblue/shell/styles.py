"""The players on screen: their names, tags and colors as markup, and a captain's portrait."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from rich.cells import cell_len, set_cell_size

from deepblue.core.english import SEAT, distinct_names, visible, with_labels
from deepblue.core.games import Captain
from deepblue.core.rules import Seat
from deepblue.records.seats import BOT_SUFFIX, shown_name
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import BAR, DARK, PLAYERS, ROW, literal, simplified
from deepblue.terminal.sprites import sprite

PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 14, 6


class PlayerStyles:
    """Makes markup that names the players, each in their own color."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.colors = [PLAYERS[seat.color] for seat in seats]
        names = tuple(simplified(shown_name(seat)) for seat in seats)
        self._names = distinct_names(names)
        self._given_names = tuple(_without_suffix(name, names) for name in names)
        self._short_names = distinct_names(tuple(map(_shortened, names, self._given_names)))
        self._markup = tuple(self.name(seat) for seat in range(len(seats)))

    def name(self, seat: int) -> str:
        """Return a player's whole name."""
        return f"[b {self.colors[seat]}]{literal(self._names[seat])}[/]"

    def fitted(self, seat: int, room: int) -> str:
        """Return a player's name in at most `room` cells: whole, or without "(bot)", or else as a tag."""
        for name in (self._names[seat], distinct_names(self._given_names)[seat]):
            if cell_len(name) <= room:
                return f"[b {self.colors[seat]}]{literal(name)}[/]"
        return self.tag(seat, room)

    def tag(self, seat: int, size: int = 3) -> str:
        """Return a name in exactly `size` cells, on the player's color. No two players' tags are the same."""
        return self.badge(seat, literal(_distinct_tags(self._given_names, size)[seat]))

    def tag_size(self, room: int) -> int:
        """Return the size of tag that shows every name whole, or the usual size if `room` is too small."""
        longest = max(3, *map(cell_len, self._given_names))
        return longest if longest <= room else 3

    def badge(self, seat: int, markup: str) -> str:
        """Return any markup on a player's color."""
        return f"[b {DARK} on {self.colors[seat]}]{markup}[/]"

    def banner(self, sentence: str, whole: bool = False) -> str:
        """Return a sentence such as "P1's turn" on the color of its first player.

        Long names are shortened, unless `whole`.
        """
        seats = [int(number) - 1 for number in SEAT.findall(sentence)]
        text = with_labels(
            sentence, [literal(name) for name in (self._names if whole else self._short_names)]
        )
        return self.badge(seats[0], f" {text} ") if seats else f"[b] {text} [/]"

    def named(self, markup: str) -> str:
        """Put the players' names in for P1 to P5."""
        return with_labels(markup, self._markup)

    def prose(self, sentence: str) -> str:
        """Return markup for a plain sentence, with the names and the scores picked out."""
        return _prose(sentence, self._markup)


@lru_cache(maxsize=1024)
def _prose(sentence: str, names: tuple[str, ...]) -> str:
    return with_labels(re.sub(r"\b[\d.]+ VP\b", r"[gold]\g<0>[/]", literal(sentence)), names)


def _without_suffix(name: str, names: Sequence[str]) -> str:
    """Drop "(bot)" from a name, unless it is all that tells the name from another."""
    bare = name.removesuffix(BOT_SUFFIX)
    return name if bare in names else bare


def _shortened(name: str, bare: str, size: int = 14) -> str:
    fitting = (each for each in (name, bare) if cell_len(each) <= size)
    return next(fitting, set_cell_size(bare, size - 1) + "…")


@lru_cache(maxsize=64)
def _distinct_tags(names: tuple[str, ...], size: int) -> list[str]:
    """Return a few letters of each name that no other has. Failing that, they end in the seat's number."""
    plain = [visible(name).replace(" ", "") for name in names]
    tags = [set_cell_size(_abbreviated(name, plain, size), size) for name in plain]
    numbered = [set_cell_size(name, size - 1) + str(seat) for seat, name in enumerate(plain, 1)]
    chosen = [numbered[seat] if tags.count(tag) > 1 else tag for seat, tag in enumerate(tags)]
    return chosen if len(set(chosen)) == len(chosen) else numbered


def _letters_in_common(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _abbreviated(name: str, names: Sequence[str], size: int) -> str:
    """Return a name's start, ending in the letter where it parts from the others: Mark by Maria is Mrk."""
    shared = max((_letters_in_common(name, other) for other in names if other != name), default=0)
    parting = min(shared, len(name) - 1)
    if parting < size:
        return name
    ending = name[parting - 1 : parting + 1] if size == 3 and name[parting].islower() else name[parting]
    return name[: size - len(ending)] + ending


def draw_captain(
    canvas: Canvas, box: Rect, captain: Captain, paragraphs: Sequence[str], only_ascii: bool, color: str = BAR
) -> None:
    """Draw a portrait with markup beside it. ASCII would blur a face, so there the words stand alone."""
    canvas.fill(box, color)
    if not only_ascii:
        canvas.fill(frame := box.columns(0, PORTRAIT_WIDTH), ROW)
        sprite("captains", captain.id).draw(canvas, frame)
        box = box.columns(PORTRAIT_WIDTH)
    canvas.paragraphs(box.inset(2).below(1), paragraphs)
