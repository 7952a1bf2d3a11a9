"""The big buttons under a dive, and whose decision they are."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from deepblue.tui.deep_blue.dive.pictures import big_number, fill_rounded, place, shade
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.key_bar import key_name
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.palette import DARK, FOREST, MAROON, SLATE, TEXT
from deepblue.tui.kit.player_styles import PlayerStyles

RISKY, SURE, NEUTRAL = MAROON, FOREST, SLATE
NAME_WIDTH = 10


class DiveButton(NamedTuple):
    """One answer that a diver can give."""

    key: str
    name: str
    number: str  # the start of the first line, which is drawn big where there is room
    lines: tuple[str, str]
    color: str
    action: Action
    about: str


def draw_buttons(
    page: Page,
    room: Rect,
    styles: PlayerStyles,
    seat: int,
    verb: str,
    buttons: Sequence[DiveButton],
    most_big: int = 3,
    only_ascii: bool = False,
) -> None:
    """Draw a seat's name over a verb such as "decides", and draw and offer the buttons beside it.

    If there are more than `most_big`, each gets a single row.
    """
    label = room.columns(
        1, max(NAME_WIDTH - 2, styles.tag_size(room.width // 8)) if room.width < 150 else 16
    ).below(room.height - 3)
    page.write(label, styles.fitted(seat, label.width), "center")
    page.recolor(label.row(0), lambda cell: (cell[0], DARK, styles.colors[seat], True))
    page.write(label.row(1), verb, "center")
    room = room.columns(label.right + 1)
    rows = 1 if len(buttons) <= most_big else room.height
    pitch = room.width // max(1, ceil(len(buttons) / rows))
    for number, button in enumerate(buttons):
        rect = room.columns(number // rows * pitch, pitch - 1)
        if rows > 1:
            rect = rect.row(number % rows)
        heading = _draw_button(page, rect, button, only_ascii)
        page.glow_if_pointed_at(rect)
        page.mark("buttons", rect)
        page.mark(button.name.lower(), rect)
        page.offer(button.key, button.action, button.name, at=heading, about=button.about, area=rect)


def _draw_button(page: Page, rect: Rect, button: DiveButton, only_ascii: bool) -> Rect:
    """Draw a button as fully as its size allows, and return where its name is."""
    color, heading = button.color, f"[key]{key_name(button.key)}[/]  [b]{button.name.upper()}[/]"
    lines = [
        f"[b]{button.number}[/] {button.lines[0]}" if button.number else button.lines[0],
        button.lines[1],
    ]
    if rect.height == 1:
        page.fill(rect, color)
        page.write(rect.inset(1), first_that_fits([f"{heading}  {lines[0]}", heading], rect.width - 2))
        return rect.inset(1)
    if rect.height > 3 and not only_ascii and (name := _draw_with_digits(page, rect, button)):
        return name
    page.fill(rect, color)
    page.fill(rect.row(0), shade(color, 0.35))
    page.write(rect, heading, "center")
    if max(map(width, lines)) > rect.width:
        page.lines(rect.below(1), wrapped(" ".join(lines), rect.width))
    else:
        for number, line in enumerate(lines, 1):
            page.write(rect.row(number), line, "center")
    return rect.row(0).inset(1)


def _draw_with_digits(page: Page, rect: Rect, button: DiveButton) -> Rect | None:
    """Draw a button with a big number, and return where its name is. Return None if it does not fit."""
    digits = big_number(button.number, TEXT, is_raised=True) if button.number else None
    name_width = max(len(button.name), len(key_name(button.key)) + 2)
    digits_width = digits.size()[0] + 2 if digits else 0
    needed = name_width + 2 + digits_width + max(map(width, button.lines))
    if needed > rect.width - 2:
        return None
    fill_rounded(page, rect, button.color)
    inner = rect.centered(needed, rect.height)
    page.write(inner.row(1), f"[chosen] {key_name(button.key)} ")
    page.write(name := inner.row(2).columns(0, name_width), f"[b]{button.name.upper()}")
    if digits:
        place(page, digits, name.right + 2, inner.y + 1)
    for number, line in enumerate(button.lines, 1):
        page.write(inner.row(number).columns(name_width + 2 + digits_width), line)
    return name
