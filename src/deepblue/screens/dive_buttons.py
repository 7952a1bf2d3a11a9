"""The big buttons of each decision in a dive, worded from only what the whole table knows."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from deepblue.adviser.odds import hazard_chance
from deepblue.adviser.outlook import is_last_hazard, threatening_dangers
from deepblue.core.commands import DRAW_WHILE_SAFE
from deepblue.core.english import titled, with_article
from deepblue.engine.collect import ends_the_game
from deepblue.engine.dive import can_draw, defending_cards, defending_spots
from deepblue.engine.gems import EITHER, HAZARDS
from deepblue.engine.moves import Defend, Draw, Move, Score, Stop, Surface
from deepblue.engine.scoring import card_value, payout
from deepblue.engine.state import Dive
from deepblue.engine.view import View
from deepblue.engine.words import spot_name
from deepblue.game.hot_seat import could_defend_against
from deepblue.screens.glyphs import SCORING_CARD, first_that_fits, write_lines
from deepblue.screens.scene import RenderInput
from deepblue.screens.seabed import big_number, fill_rounded, place, shade
from deepblue.shell.styles import PlayerStyles
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import DARK, FOREST, MAROON, SLATE, TEXT, width, wrapped
from deepblue.terminal.page import Action, Page, key_name

RISKY, SURE, NEUTRAL = MAROON, FOREST, SLATE
NAME_WIDTH = 8
MOST_BIG = 3  # of more buttons than this, each gets a single row

Play = Callable[[Move], None]
CARD_KEYS = ("c", "v", "x", "y")  # any further cards are reached by the arrows or the mouse
SPOT_KEYS = {"black": "k", "blue": "b", EITHER: "e"}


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
    page: Page, room: Rect, inputs: RenderInput, seat: int, verb: str, buttons: Sequence[DiveButton]
) -> None:
    """Draw a seat's name over a verb such as "decides", and draw and offer the buttons beside it."""
    styles = inputs.styles
    name_width = max(NAME_WIDTH, styles.tag_size(room.width // 8)) if room.width < 150 else 16
    label = room.columns(1, name_width).below(room.height - 3)
    page.write(label, styles.fitted(seat, label.width), "center")
    page.recolor(label.row(0), lambda cell: (cell[0], DARK, styles.colors[seat], True))
    page.write(label.row(1), verb, "center")
    room = room.columns(label.right + 1)
    rows = 1 if len(buttons) <= MOST_BIG else room.height
    pitch = room.width // max(1, ceil(len(buttons) / rows))
    for number, button in enumerate(buttons):
        rect = room.columns(number // rows * pitch, pitch - 1)
        if rows > 1:
            rect = rect.row(number % rows)
        heading = _draw_button(page, rect, button, inputs.only_ascii)
        page.glow_if_pointed_at(rect)
        page.mark("buttons", rect)
        page.mark(button.name.lower(), rect)
        page.offer(button.key, button.action, button.name, at=heading, about=button.about, area=rect)


def _draw_button(page: Page, rect: Rect, button: DiveButton, only_ascii: bool) -> Rect:
    """Draw a button as fully as its size allows, and return where its name is."""
    color, heading = button.color, f"[key]{key_name(button.key)}[/]  [b]{button.name.upper()}[/]"
    number = f"[b]{button.number}[/] " if button.number else ""
    lines = number + button.lines[0], button.lines[1]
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
        write_lines(page, rect.below(1), lines, "center")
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
    write_lines(page, inner.below(1).columns(name_width + 2 + digits_width), button.lines)
    return name


def draw_button(view: View, dive: Dive, play: Play) -> DiveButton:
    """Return the leader's button for one more draw, with its risk."""
    leader, chance = dive.leader, hazard_chance(view, dive)
    action = partial(play, Draw(leader))
    if not chance:
        about = "Draw once. The first gem of a danger is only a warning."
        return DiveButton("space", "Draw", "", ("no risk:", "nothing can hit yet"), NEUTRAL, action, about)
    at_risk = payout(view.components, dive, leader, view.players[leader].boats).at_risk
    if any(could_defend_against(view, dive, leader, danger) for danger in threatening_dangers(view, dive)):
        lines = "chance of a hazard", f"with [b]{at_risk} VP[/] at risk"
    else:
        lines = "chance you are forced up", f"and [b]lose {at_risk} VP" if at_risk else "with no VP to lose"
    about = "Draw once. At a hazard, each diver must defend, or surface and lose the gems."
    return DiveButton("space", "Draw", f"{float(chance):.0%}", lines, RISKY, action, about)


def draw_while_safe_button(action: Action) -> DiveButton:
    about = "Draw gem after gem, and stop as soon as the next draw could be a hazard."
    key, label = DRAW_WHILE_SAFE.key, DRAW_WHILE_SAFE.label
    return DiveButton(key, label, "", ("gem after gem,", "until there is a risk"), NEUTRAL, action, about)


def stop_button(view: View, dive: Dive, play: Play) -> DiveButton:
    """Return the button that ends the dive, by choice or because there can be no more draws."""
    action, is_last = partial(play, Stop(dive.leader)), ends_the_game(view, dive.tile)
    about = f"End the dive{' and the game' if is_last else ''}. All who are still down score every gem."
    if not can_draw(dive, view.bag):
        cause = "The leader surfaced" if view.bag else "The bag is empty"
        result = "All still down score the gems." if dive.divers else "Nobody is left below."
        return DiveButton(
            "enter", "Collect", "", (f"{cause}, so the dive ends.", result), SURE, action, about
        )
    pay = payout(view.components, dive, dive.leader, view.players[dive.leader].boats)
    shares = f"{pay.at_risk} {'at risk' if pay.bonus_at_risk else 'in gems'} + {pay.safe} safe"
    lines = "VP to take", "and the game ends" if is_last else shares
    return DiveButton("s", "Stop", str(pay.total), lines, SURE, action, about)


def hazard_buttons(view: View, dive: Dive, play: Play) -> list[DiveButton]:
    """List the answers that the next diver might have to a hazard."""
    seat, danger = view.waiting[0], dive.hazards[0]
    boats = view.players[seat].boats
    pay = payout(view.components, dive, seat, boats)
    stake = f"{pay.at_risk} VP[/] {'with bonus' if pay.bonus_at_risk else 'of gems'}"
    outcome = f"{'bank' if is_last_hazard(view, dive) else 'keep'} [b]{stake}"

    def defense(key: str, name: str, means: str, cost: str, move: Defend) -> DiveButton:
        about = f"Stay down in spite of {HAZARDS[danger]}. {cost}"
        return DiveButton(key, name, "", (means, outcome), SURE, partial(play, move), about)

    cards = sorted(set(defending_cards(view.components, view.could_hold(seat), danger)))
    sure, _ = view.known_cards(seat)
    buttons = []
    for key, card in zip((*CARD_KEYS, *cards[len(CARD_KEYS) :]), cards, strict=False):
        cost = "The card then rests." if card in sure else "Without the card, nothing happens."
        buttons.append(defense(key, "Defend", f"play {with_article(titled(card))}", cost, Defend(seat, card)))
    for spot in dict.fromkeys(defending_spots(boats, dive.site, danger)):
        means, move = f"leave {spot_name(spot)}", Defend(seat, spot, True)
        buttons.append(defense(SPOT_KEYS[spot], "Use spot", means, "A spot works once.", move))
    lines = f"[b]lose {stake}", f"and keep {pay.safe} safe"
    about = "Leave the dive without the gems. Safe VP are still paid."
    return [*buttons, DiveButton("u", "Surface", "", lines, RISKY, partial(play, Surface(seat)), about)]


def scoring_button(
    view: View, dive: Dive, styles: PlayerStyles, key: str, move: Score, play: Play
) -> DiveButton:
    """Return the button for a scoring card in an open hand."""
    points = card_value(view.components.cards[move.card], dive.scenario, dive.gems)
    lines = f"VP for {styles.tag(move.seat)}", "safe at once"
    about = f"{styles.name(move.seat)} plays the {titled(move.card)}. Its VP are safe from hazards."
    return DiveButton(key, titled(move.card), f"+{points}", lines, SCORING_CARD, partial(play, move), about)
