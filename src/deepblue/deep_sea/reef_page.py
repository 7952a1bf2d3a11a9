"""The whole picture: the sea on the left, a panel on the right, and the latest move playing out."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.deep_sea import panels, sea
from deepblue.deep_sea.engine import needs_named, solutions, together
from deepblue.deep_sea.haul import short_goal
from deepblue.deep_sea.outlook import swim_route
from deepblue.deep_sea.panels import TANK_ROWS, draw_buddies, draw_table, draw_tank, draw_tools, tools_of
from deepblue.deep_sea.pictures import HOME, RESCUE, Picture, picture_at
from deepblue.deep_sea.scene import RenderInput
from deepblue.deep_sea.sea import SMALL, backdrop, layout_for
from deepblue.deep_sea.state import SHIP, Collect, Line, Route, Solve, State, Swim
from deepblue.terminal.canvas import Rect
from deepblue.terminal.captions import caption_height, draw_caption
from deepblue.terminal.markup import BAR, DEEP, PANEL, literal, wrapped
from deepblue.terminal.page import Page


class Trip(NamedTuple):
    """The current diver of `before`, on the way somewhere."""

    before: State
    route: Route


class Cheer(NamedTuple):
    """Something to cheer."""

    title: str
    picture: Picture
    sentence: str


def _latest(inputs: RenderInput) -> list[tuple[State, object]]:
    """List the latest moves, oldest first, each with the position before it."""
    past = islice(inputs.past(), len(inputs.latest)) if inputs.past else ()
    return [(before, events[0]) for before, events in past][::-1]


def latest_trips(inputs: RenderInput) -> Sequence[Trip]:
    trips = []
    for before, move in _latest(inputs):
        at = before.diver.at
        match move:
            case Swim(_, number, to):
                trips.append(Trip(before, swim_route(before.components.board, at, number, to)))
            case Line():
                trips.append(Trip(before, (at, SHIP)))
    return trips


def latest_cheer(inputs: RenderInput) -> Cheer | None:
    moments = [_moment(before, move) for before, move in _latest(inputs)]
    return next(filter(None, reversed(moments)), None)


def _moment(before: State, move: object) -> Cheer | None:
    diver, at = who(before.turn), before.diver.at
    match move:
        case Collect() if (treasure := before.treasure(at)) and (picture := picture_at(before, at)):
            return Cheer(f"+${treasure.value}!", picture, f"{diver} raised the {treasure.name}!")
        case Solve() | Line() if buddies := together(before)[1:]:
            return Cheer("RESCUE!", RESCUE, f"{diver} set {listed(map(who, buddies))} free!")
        case Line() | Swim(_, _, 0):
            return Cheer("HOME!", HOME, f"{diver} is safe on the ship!")
    return None


def about_space(state: State, space: int) -> str:
    """Return markup that says in a few words what is on a space."""
    if danger := state.danger(space):
        return f"[b]{literal(danger.name)}[/] needs {solutions(danger)}."
    if treasure := state.treasure(space):
        return f"[b]{literal(treasure.name)}[/] needs {needs_named(treasure.needs)}."
    if space == SHIP:
        return f"[b]The ship[/] has {counted(len(state.spare), 'spare air token')}."
    if not state.is_face_down(space):
        return "[b]Safe water.[/]"
    if space in state.components.board.spots:
        return "[b]A surprise![/] A danger hides here."
    return "[b]A starfish![/] A treasure hides here."


class ReefPage:
    """Draws the sea at once. A scene then fills the panel, and calls `finish`."""

    def __init__(self, page: Page, inputs: RenderInput) -> None:
        self.page, self.inputs, self.state, self.styles = page, inputs, inputs.view, inputs.styles
        self.layout = layout_for(self.state.components.board, page.area)
        self.panel, page.notice_room = self.layout.panel, self.layout.sea
        progress = inputs.motion.progress(page) if inputs.motion else 1.0
        trips = latest_trips(inputs) if progress < 1 else ()
        self.trip = trips[int(progress * len(trips))] if trips else None
        page.paste(backdrop(self.state.components.board, self.layout), 0, 0)
        self._draw_sea(self.trip.before if self.trip else self.state)
        if self.trip:
            self._draw_trip(self.trip, progress * len(trips) % 1)

    def _draw_sea(self, state: State) -> None:
        page, layout = self.page, self.layout
        traveler = state.turn if self.trip else None
        seats_at: dict[int, list[int]] = {}
        for seat, diver in enumerate(state.divers):
            if seat != traveler:
                seats_at.setdefault(diver.at, []).append(seat)
        sea.draw_signs(page, layout, state, covered=seats_at)
        for space, seats in seats_at.items():
            if space == SHIP and layout.hull:
                sea.draw_aboard(page, layout.ship, state, self.styles, seats)
            else:
                sea.draw_divers(page, layout.spaces[space], state, self.styles, seats)
        for space, rect in layout.spaces.items():
            page.mark(f"space:{space}", rect := layout.ship if space == SHIP else rect)
            if page.is_pointed_at(rect):
                far = f" [quiet]Home is {state.components.board.to_finish[space]} away."
                page.explain(rect, about_space(state, space) + ("" if space == SHIP else far))
        page.mark("ship", layout.ship)
        goal = f"[b {DEEP}]{short_goal(state.score, len(state.divers))}"
        score = f"[b {DEEP}]Treasure ${state.score}"
        ends = (score, f"[on {DEEP}]{page.title_override}") if page.title_override else (goal, score)
        page.write_ends(layout.sea.inset(1), *ends)

    def _draw_trip(self, trip: Trip, progress: float) -> None:
        leg, part = divmod(progress * (len(trip.route) - 1), 1)
        start, end = (self.layout.spaces[space] for space in trip.route[int(leg) : int(leg) + 2])
        x, y = round(start.x + (end.x - start.x) * part), round(start.y + (end.y - start.y) * part)
        sea.draw_divers(self.page, start._replace(x=x, y=y), trip.before, self.styles, [trip.before.turn])

    def banner(self, sentence: str, seat: int) -> Rect:
        """Clear the panel, head it with a sentence on a diver's color, and return the room below."""
        self.page.fill(self.panel, PANEL)
        self.page.fill(self.panel.row(0), self.styles.colors[seat])
        self.page.write(self.panel, self.styles.banner(sentence))
        return self.panel.below(1).inset(1)

    def draw_note(self, room: Rect, texts: Sequence[str], picture: Picture | None = None) -> None:
        """Draw a box of text, with a picture beside it if that leaves room for every word."""
        self.page.fill(room.inset(-1), BAR)
        beside = room.columns(12 if room.width > 28 and room.height > 3 else 8)
        if picture and sum(len(wrapped(text, beside.width)) for text in texts) <= room.height:
            picture.draw(self.page, room.columns(0, beside.x - room.x - 1))
            room = beside
        self.page.paragraphs(room, texts)

    def draw_news(self, room: Rect) -> None:
        """Draw a box with the latest moves."""
        self.page.fill(room.inset(-1), BAR)
        self.page.last_paragraphs(room, [f"[quiet]{self.styles.prose(n)}" for n in self.inputs.latest])

    def draw_supplies(self, room: Rect, swim: Swim | None = None) -> Rect:
        """Draw the air and the tools at the bottom of `room`, and return the room for a note above them."""
        page, state = self.page, self.state
        tools, buddies = tools_of(state.components), len(state.divers) - 1
        is_tall = room.height >= TANK_ROWS + buddies + len(tools) + 9
        gap = 1 if is_tall or room.height >= TANK_ROWS + buddies + 13 else 0
        tool_rows = len(tools) + 1 if is_tall else 5
        spare = room.height - TANK_ROWS - buddies - tool_rows - 3 * gap
        note = room.row(gap, min(spare - gap, 6 if is_tall else 5))
        draw_tank(page, tank := room.below(min(spare, note.height + 1 + gap)), state, swim)
        draw_buddies(page, tank.below(TANK_ROWS + gap), state, self.styles)
        rest = tank.below(TANK_ROWS + buddies + 2 * gap)
        if is_tall:
            draw_table(page, rest, state, self.styles, tools)
        else:
            draw_tools(page, rest, state)
        return note

    def draw_turn(self) -> None:
        """Fill the panel for a turn in which nobody at the laptop has a choice."""
        if self.state.faces_a_card:
            self.draw_find(self.panel)
        else:
            self.draw_news(self.draw_supplies(self.banner(f"{who(self.state.turn)}'s turn", self.state.turn)))

    def draw_swimmer(self, trip: Trip) -> None:
        """Fill the panel while a diver swims, so that it does not give away what they will find."""
        before = trip.before
        draw_tank(self.page, self.banner(f"{who(before.turn)} swims…", before.turn).below(1), before, None)

    def draw_find(self, room: Rect) -> None:
        """Draw the card that the current diver faces."""
        verdict = panels.situation(self.state, self.styles)
        panels.draw_find(self.page, room, self.state, self.styles, self.state.diver.at, verdict)

    def finish(self, caption: Sequence[str] = ()) -> None:
        """Draw any caption and the explaining line. Call this after all offers."""
        page, water = self.page, self.layout.sea
        room = water.below(self.layout.surface + (1 if self.layout.size is SMALL else 0))
        is_deep = self.layout.spaces[self.state.diver.at].y > water.height // 2
        caption = self.inputs.caption or caption
        if rows := min(caption_height(caption, room.width), room.height):
            draw_caption(page, box := room.row(0 if is_deep else -rows, rows), caption)
            page.offer_click(box, lambda: None)  # so that no notice covers it
        page.fill(strip := water.row(water.height), PANEL)
        page.write(strip.columns(1), sea.LEGEND)
        if page.explanation:
            page.notice(page.explanation, PANEL)
        page.mark("buttons", page.area.row(-1))
