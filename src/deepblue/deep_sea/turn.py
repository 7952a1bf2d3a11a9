"""A diver's turn: choosing a swim, and facing the danger or the treasure that it lands on."""

from collections.abc import Iterator, Sequence
from functools import partial

from deepblue.core.english import counted, listed, who
from deepblue.core.piles import distinct
from deepblue.deep_sea.engine import why_no_swim
from deepblue.deep_sea.giving import offer_common_keys
from deepblue.deep_sea.outlook import (
    could_rescue,
    has_what_it_takes,
    in_trouble,
    nearest_helper,
    swim_route,
    tokens_after,
)
from deepblue.deep_sea.panels import token_name
from deepblue.deep_sea.pictures import HOME, picture_at
from deepblue.deep_sea.reef_page import ReefPage, about_space
from deepblue.deep_sea.scene import Scene, SceneHost
from deepblue.deep_sea.sea import GLOW, SMALL, WATER, draw_route
from deepblue.deep_sea.state import SHIP, Collect, Line, Move, Pass, Solve, State, Swim, air, air_in, is_air
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import BAR, DARK, FAINT, QUIET, SKY, literal, width
from deepblue.terminal.menu import MenuItem
from deepblue.terminal.page import Page, key_name

CHOSEN = f"b {DARK} on #ffffff"

LETTERS = "abcdefhjkmnorsvxyABCDEFHJKMNORSVXY"  # without the keys that mean something else here


class SwimScene(Scene):
    """Every place in reach shows the air token that swims there. A key or a click chooses one."""

    topic = "swimming"

    def __init__(self, host: SceneHost, chosen: Swim | None = None) -> None:
        super().__init__(host)
        self.chosen = chosen

    def _choose(self, swim: Swim | None) -> None:
        self.host.show(SwimScene(self.host, swim))

    def _choose_next(self, swims: Sequence[Swim]) -> None:
        """Choose the swim after the chosen one, or the first."""
        place = swims.index(self.chosen) + 1 if self.chosen and self.chosen in swims else 0
        self._choose(swims[place % len(swims)])

    def _swim(self) -> None:
        assert self.chosen
        self.table.repeating.pop(self.chosen.seat, None)
        self.host.play(self.chosen)

    def _pass(self) -> None:
        """Wait, or stay aboard from now on."""
        state = self.table.view
        if state.diver.at == SHIP:
            self.table.repeating[state.turn] = Pass(state.turn)
        self.host.play(Pass(state.turn))

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        state, seat = reef.state, reef.state.turn
        legal = self.table.history.legal([seat])
        swims = [move for move in legal if isinstance(move, Swim)]
        swims.sort(key=lambda swim: all(diver.at != swim.to for diver in state.divers))  # buddies first
        room = reef.banner(f"{who(seat)}, where to?" if swims else f"{who(seat)} cannot swim", seat)
        if swims:
            unchosen = None if self.chosen else "First pick an air token, by its number."
            page.offer("enter", self._swim, "Swim", why_not=unchosen, primary=True)
            self._offer_arrows(reef, swims)
        self._draw_tokens(page, room, state, swims)
        if not reef.trip:
            self._draw_landings(reef, swims)
        note = reef.draw_supplies(room.below(3), self.chosen)
        if self.chosen:
            picture = HOME if self.chosen.to == SHIP else picture_at(state, self.chosen.to)
            reef.draw_note(note, [reef.styles.named(text) for text in _outlook(state, self.chosen)], picture)
            page.offer("escape", partial(self._choose, None), "Back")
        elif Pass(seat) in legal and state.diver.at == SHIP:
            reef.draw_note(note, [reef.styles.named(_stay_or_dive(state))])
        elif not self.table.history.steps:
            reef.draw_note(note, ["Press a number to see where that air takes you."])
        else:
            reef.draw_news(note)
        refusal = self.table.history.refusal(Pass(seat))
        label = "Stay aboard" if state.diver.at == SHIP else "Wait"
        page.offer("p", self._pass, "" if refusal else label, why_not=refusal, primary=True)
        offer_common_keys(page, self)
        reef.finish()

    def _offer_arrows(self, reef: ReefPage, swims: Sequence[Swim]) -> None:
        """Up and down change the air token. Left and right change the place, and never the token."""
        page, spaces, numbers = reef.page, reef.layout.spaces, sorted({swim.number for swim in swims})
        number = self.chosen.number if self.chosen else numbers[0]
        across = sorted((swim for swim in swims if swim.number == number), key=lambda swim: spaces[swim.to])
        only = f"Air {number} goes to just this place. For other air, press its number or ↑↓."
        for arrow, order in (("right", across), ("left", across[::-1])):
            page.offer(
                arrow, partial(self._choose_next, order), why_not=only if order == [self.chosen] else None
            )
        for arrow, step in (("up", 1), ("down", -1)):
            other = numbers[(numbers.index(number) + step) % len(numbers)] if self.chosen else number
            page.offer(arrow, partial(self._choose, next(swim for swim in swims if swim.number == other)))
        page.label_keys(" ".join(map(str, numbers)), "Air")
        page.label_keys("←→", "Place")

    def _draw_tokens(self, page: Page, room: Rect, state: State, swims: Sequence[Swim]) -> None:
        numbers = distinct(air_in(state.components.air))
        pitch = min(8, (room.width + 1) // len(numbers))
        swimming = self.chosen and f"[b]You swim {counted(self.chosen.number, 'step')}."
        page.write(room, swimming or "[quiet]Pick one air token:")
        for place, number in enumerate(numbers):
            at, held = room.row(1, 2).columns(place * pitch, pitch - 1), state.diver.tokens.count(air(number))
            refusal = why_no_swim(state, number)
            is_chosen = self.chosen and self.chosen.number == number
            page.write(at, f"[{FAINT} on {BAR}] {number} " if refusal else _badge(number, bool(is_chosen)))
            bubbles = "○" * held if held <= at.width else "○" * (at.width - 1) + "+"
            page.write(at.row(1), f"[{SKY}]{bubbles}" if held else "[faint]none")
            action = partial(self._choose_next, [swim for swim in swims if swim.number == number])
            about = f"Swim exactly {number}. You have {held} of these."
            page.offer(str(number), action, area=at, why_not=refusal, about=about)

    def _draw_landings(self, reef: ReefPage, swims: Sequence[Swim]) -> None:
        page, layout, state, chosen = reef.page, reef.layout, reef.state, self.chosen
        # Where two tokens reach one place, it shows the chosen token, or else the smaller.
        by_rank = sorted(
            swims, key=lambda swim: (bool(chosen and swim.number == chosen.number), -swim.number)
        )
        for space, swim in {swim.to: swim for swim in by_rank}.items():
            rect = layout.spaces[space]
            page.recolor(rect, lambda cell: (cell[0], cell[1], GLOW, cell[3]) if cell[2] == WATER else cell)
            is_other_air = chosen and swim.number != chosen.number
            badge = (
                f"[{QUIET} on {BAR}] {swim.number} " if is_other_air else _badge(swim.number, swim == chosen)
            )
            area = layout.ship if space == SHIP else rect
            if space == SHIP and layout.hull:
                page.write(rect.row(1), badge, "center")
            elif any(diver.at == space for diver in state.divers):
                page.write(area := rect._replace(y=rect.y - 1, height=rect.height + 1), badge, "center")
            elif layout.size is not SMALL and (state.danger(space) or state.treasure(space)):
                page.write(rect.row(-2), badge, "right")
            else:
                page.write(rect.row(-1), badge, "center")
            page.offer_click(area, self._swim if swim == chosen else partial(self._choose, swim))
            page.glow_if_pointed_at(rect)
        if chosen:
            route = swim_route(state.components.board, state.diver.at, chosen.number, chosen.to)
            draw_route(page, layout, route)


def _badge(number: int, is_chosen: bool) -> str:
    return f"[{CHOSEN}]{literal(f'[{number}]')}" if is_chosen else f"[chosen] {number} "


def _stay_or_dive(state: State) -> str:
    if buddies := in_trouble(state):
        return f"[alarm]Help {listed(map(who, buddies))}![/] Dive again, or press [key]p[/] to stay."
    return "Dive again, or press [key]p[/] to stay. If all stay, the game ends."


def _outlook(state: State, swim: Swim) -> list[str]:
    """Return markup that says what a swim would land on, and how that would go."""
    about, danger = about_space(state, swim.to), state.danger(swim.to)
    if danger and (buddies := could_rescue(state, swim)):
        return [f"[b]{literal(danger.name)}", f"[good]✓ You can save {listed(map(who, buddies))}!"]
    if has_what_it_takes(state, swim.to, tokens_after(state, swim)):
        return [about, "[good]✓ You have it!"]
    if danger or state.treasure(swim.to):
        return [about, f"[alarm]✗ You do not have it{'!' if danger else '.'}"]
    return ["[b]Home![/] Climb up to the ship." if swim.to == SHIP else about]


class FindScene(Scene):
    """Shows the card in the panel, with a button for each thing that the diver may do."""

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.topic = "dangers" if self.table.view.is_caught(self.table.view.turn) else "treasure"

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        rows = _draw_buttons(page, reef.panel, list(self._items(reef.state)))
        reef.draw_find(reef.panel.row(0, reef.panel.height - rows))
        if reef.trip:
            reef.draw_swimmer(reef.trip)
        seat, history = reef.state.turn, self.table.history
        for key, move in (("p", Pass(seat)), ("w", Pass(seat)), ("u", Line(seat))):
            page.offer(key, partial(self.host.play, move), why_not=history.refusal(move))
        offer_common_keys(page, self)
        reef.finish()

    def _items(self, state: State) -> Iterator[MenuItem]:
        legal = self.table.history.legal([state.turn])
        is_only_way = sum(isinstance(move, Solve) for move in legal) == 1
        used: list[str] = []
        for move in sorted(legal, key=lambda move: isinstance(move, Line)):
            wanted, label, bar_label = _wording(state, move, self.host)
            if isinstance(move, Solve) and is_only_way:
                wanted, label, bar_label = "enter", f"Use {label}", "Use it"
            used.append(next(key for key in (wanted, *LETTERS) if key and key not in used))
            yield MenuItem(used[-1], label, partial(self.host.play, move), bar_label=bar_label)


def _wording(state: State, move: Move, host: SceneHost) -> tuple[str, str, str]:
    """Return a move's best key if it has one, its label on the card, and any label on the key bar."""
    match move:
        case Solve(_, tokens):
            key = "".join(map(str, air_in(tokens)))
            return key, " and ".join(map(token_name, sorted(tokens, key=is_air))), ""
        case Collect():
            return "enter", "Raise it!", "Raise it"
        case Line(_, None):
            return "u", "Up your line", "Up the line"
        case Line(_, int(starfish)):
            treasure = state.components.treasures[dict(state.treasures)[starfish]]
            return "", f"Borrow a line: -${treasure.value}", ""
    if not state.is_caught(state.turn):
        return "p", "Leave it", "Leave it"
    helper = nearest_helper(state)
    return "w", f"Wait for {host.styles.name(helper[0])}" if helper else "Wait", "Wait"


def _draw_buttons(page: Page, panel: Rect, items: list[MenuItem]) -> int:
    """Draw and offer buttons at the bottom of the panel, side by side if they fit. Return their rows."""
    rows: list[list[tuple[int, str, MenuItem]]] = []
    x = panel.width
    for item in items:
        face = f"[chosen] {literal(key_name(item.key))} [/] [b]{item.label}"
        if x + width(face) > panel.width:
            rows.append([])
            x = 1
        rows[-1].append((x, face, item))
        x += width(face) + 2
    page.fill(tray := panel.row(-len(rows), len(rows)), BAR)
    for number, row in enumerate(rows):
        for x, face, item in row:
            at = tray.row(number).columns(x, min(width(face), panel.width - x))
            page.write(at, face)
            page.offer(item.key, item.action, item.bar_label, at=at, primary=True)
            page.glow_if_pointed_at(at)
    if unlabeled := [item.key for item in items if not item.bar_label]:
        page.label_keys(" ".join(unlabeled[:6]), "Use")
    return tray.height
