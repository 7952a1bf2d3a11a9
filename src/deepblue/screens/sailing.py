"""Setting a course for one boat or both, and choosing the spots that they anchor on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from deepblue.adviser.outlook import likely_boat, likely_spots
from deepblue.core.english import titled, upper_first, who
from deepblue.core.piles import replaced
from deepblue.engine.gems import DANGERS, EITHER, HAZARDS
from deepblue.engine.moves import Anchor, Sail
from deepblue.engine.pieces import CENTER, FACE_DOWN, Scenario
from deepblue.engine.rush import scenario_at
from deepblue.engine.sail import sail_cost
from deepblue.engine.scoring import gem_value
from deepblue.engine.state import Boat
from deepblue.engine.view import View
from deepblue.engine.words import place_name
from deepblue.game.notation import spot_kinds
from deepblue.screens import glyphs
from deepblue.screens.chart_page import HARBOR_KEY, ChartPage, key_of
from deepblue.screens.glyphs import HEADING, defenses_brought, letter_of
from deepblue.screens.inspecting import CardsScene, offer_inspect
from deepblue.screens.layout import SMALL
from deepblue.screens.panels import draw_close_up, spot_left
from deepblue.screens.payment import PaymentPicker
from deepblue.screens.place_words import about_place, about_spot, draw_legend
from deepblue.screens.scene import Scene, SceneHost
from deepblue.screens.sea_chart import course
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import BAR, BUTTON, DARK, GOLD, ROW, width
from deepblue.terminal.menu import highlight_row
from deepblue.terminal.page import Page

SPOT_KEYS = {"black": "k", "green": "n"}  # the others go by their initials
BUTTON_WIDTH = 30

BOAT_NAMES = ("first", "second")  # not numbers, which are the keys of the cards that pay


class SpotPicker:
    """Proposes a spot for each boat that reaches a tile. The player may change it before confirming.

    It proposes none by the book, or if a tile is still to be turned up, since that may bear on the choice.
    Nor does it with the coach, who judges one move at a time.
    """

    def __init__(self, host: SceneHost) -> None:
        self.view, options = host.table.view, host.table.options
        self.is_on = options.skip_curtains and not options.coach and not host.is_scripted
        self.changes = Counter[tuple[int, str]]()  # how often a boat's spot at a site has been changed

    def boats(self, to: Sequence[str | None]) -> dict[int, Boat]:
        """Return where each boat would anchor, by its number, if the boats went `to` these places."""
        view, anchored = self.view, dict[int, Boat]()
        if not self.is_on or any(view.tiles.get(place or "") == FACE_DOWN for place in to):
            return anchored
        for number, site in enumerate(to):
            if site and (spots := likely_spots(view, site, anchored.values())):
                anchored[number] = Boat(site, spots[self.changes[number, site] % len(spots)])
        return anchored

    def moves(self, to: Sequence[str | None]) -> list[Anchor]:
        return [Anchor(self.view.turn, boat.spot) for boat in self.boats(to).values()]

    def draw(self, page: Page, row: Rect, to: Sequence[str | None], current: int, heading: str) -> None:
        """Name the proposed spots across a row. A click changes one, and Space that of the `current` boat."""
        if not (boats := self.boats(to)):
            return
        page.fill(row, BAR)
        page.write(row.inset(1), heading)
        x = width(heading) + 2
        for number, boat in boats.items():
            label = f" {boat.place}: [b]{boat.spot}[/] {spot_left(self.view, boat)}".rstrip() + " "
            page.fill(button := row.columns(x, width(label)), BUTTON)
            page.write(button, label)
            page.glow_if_pointed_at(button)
            x += button.width + 1
            change = partial(self.changes.update, [(number, boat.place)])
            about = f"Anchor on another spot at {boat.place}, or in its center."
            page.offer_click(button, change, about)
            if number == current or len(boats) == 1:
                page.offer("space", change, f"Other spot at {boat.place}", about=about)
        if len(boats) == 1:
            page.write(row.columns(x), "[key]Space[/] [quiet]changes it")


class AnchorScene(Scene):
    """Offers each free spot of the tile, and its center, as a button.

    If the second boat has reached another tile, the button also anchors that one where proposed.
    """

    topic = "spots"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        view = self.table.view
        first, second = view.players[view.turn].boats
        self.spots = SpotPicker(host)
        self.later = None, second.place if len(view.anchoring) > 1 and second.place != first.place else None

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        seat = view.turn
        site = view.players[seat].boats[view.anchoring[0]].place
        tile = view.components.tiles[view.tiles[site]]
        chart_page = ChartPage(page, inputs, f"{who(seat)} anchors", seat)
        chart_page.draw_chart(dive_site=site)
        chart_page.draw_side()
        chart_page.announce_city(keep_clear=site)
        room = chart_page.layout.hand.inset(1)
        question = f"[b]Take a spot on the {titled(view.tiles[site])} at {site}.[/]"
        defenses = " ".join(signs for _, signs in defenses_brought(inputs, seat, ())) or "none"
        page.write_ends(room, question, f"[quiet]Defenses in your hand:[/] {defenses}")
        moves = [move for move in self.table.history.legal([seat]) if isinstance(move, Anchor)]
        pitch = min((room.width + 1) // len(moves), BUTTON_WIDTH)
        buttons = room.row(1, 3) if room.height < 6 else room.row(2, 4)
        for number, move in enumerate(moves):
            spot, button = move.spot, buttons.columns(number * pitch, pitch - 1)
            _draw_button(page, button, view, spot, scenario_at(tile, view.scenario))
            page.mark("buttons", button)
            anchor = partial(self.host.play, move, *self.spots.moves(self.later))
            about = "The center gives no bonus." if spot == CENTER else about_spot(view, site, spot)
            page.offer(
                _key_of(spot), anchor, spot.title(), at=button.row(0), area=button, about=about, primary=True
            )
            if spot != CENTER:
                page.offer_click(chart_page.area_of_spot(site, tile, tile.spots.index(spot)), anchor, about)
        for spot in spot_kinds(view.components):  # so that the rules say why not
            page.offer(_key_of(spot), partial(self.host.play, Anchor(seat, spot)))
        self.spots.draw(page, chart_page.layout.status, self.later, 1, "Your other boat takes")
        offer_inspect(page, self)
        page.offer("tab", lambda: self.host.show(CardsScene(self.host, seat)), "Cards")
        chart_page.say("[quiet]Your spot counts in the dive here, whoever leads it.")


def _key_of(spot: str) -> str:
    return SPOT_KEYS.get(spot, spot[0])


def _draw_button(page: Page, rect: Rect, view: View, spot: str, scenario: Scenario) -> None:
    page.fill(rect, BAR)
    page.fill(rect.row(0), ROW)
    sign = "" if spot == CENTER else glyphs.spot(view.components, spot, scenario)
    page.write_ends(rect, f"[key]{_key_of(spot)}[/] [b]{upper_first(spot)}", f"{sign} ")
    page.paragraphs(rect.below(1), [_use(view, spot, scenario)])
    page.glow_if_pointed_at(rect)


def _use(view: View, spot: str, scenario: Scenario) -> str:
    if spot == CENTER:
        return "No bonus, but you still dive"
    if spot == EITHER:
        return "Blocks either hazard once"
    if spot in DANGERS:
        return f"Blocks {HAZARDS[spot]} once"
    better, plain = (gem_value(view.components, scenario, spot, held) for held in ((spot,), ()))
    return f"Each {spot} pays\n[key]{better} VP[/], not {plain}"


class SailScene(Scene):
    """Choosing where each boat goes, and how to pay for it."""

    topic = "sailing"

    def __init__(self, host: SceneHost, place: str = "") -> None:
        """Start with a boat heading for `place`, if one is given."""
        super().__init__(host)
        self.view = self.table.view
        self.chart, self.boats = self.view.components.chart, self.view.players[self.view.turn].boats
        self.picker, self.spots = PaymentPicker(self.view, "propellers"), SpotPicker(host)
        self.to: tuple[str | None, ...] = (None, None)
        self.boat = 0
        self.is_steered = False  # whether the player has chosen a boat; until then, each place chooses one
        if place:
            self._choose_place(place)

    def _boat_for(self, place: str) -> int:
        likely = None if self.is_steered else likely_boat(self.view, place)
        return self.boat if likely is None else likely

    def _choose_place(self, place: str) -> None:
        if not self.is_steered:
            self.boat, self.to = self._boat_for(place), (None, None)
        self._head_for(place)

    def _head_for(self, place: str | None) -> None:
        """Send the current boat to a place, or keep it where it is, and price the trip again."""
        self.to = replaced(self.to, self.boat, None if place == self.boats[self.boat].place else place)
        self.picker.charge(sail_cost(self.chart, self.boats, self.to))

    def _steer(self, boat: int) -> None:
        self.boat, self.is_steered = boat, True

    def _confirm(self) -> None:
        self.host.play(Sail(self.view.turn, self.to, self.picker.ticked), *self.spots.moves(self.to))

    def draw(self, page: Page) -> None:
        inputs, seat = self.host.render_input(), self.view.turn
        chart_page = ChartPage(page, inputs, f"{who(seat)} sails", seat)
        other_course = replaced(self.to, self.boat, None)
        budget = self.picker.funds - sail_cost(self.chart, self.boats, other_course)
        away = {
            place: self.chart.distance[self.boats[self._boat_for(place)].place][place]
            for place in self.chart.distance
        }
        costs = {place: self._cost_label(place, away[place]) for place in away if away[place] <= budget}
        courses = [
            course(self.chart, b.place, end) for b, end in zip(self.boats, self.to, strict=True) if end
        ]
        in_play = {boat.place: "" for boat in self.boats} | {
            end: self._cost_label(end, 0) for end in self.to if end
        }
        in_sight = chart_page.focused_place(), self.to[self.boat] or "", self.boats[self.boat].place
        chart_page.draw_chart(in_play | costs, courses, in_sight=in_sight)
        unchosen = None if any(self.to) else "First type the letter of a place to sail to."
        page.offer("enter", self._confirm, "Sail", why_not=unchosen, primary=True)
        page.offer(
            "tab",
            partial(self._steer, 1 - self.boat),
            "Other boat" if self.is_steered or any(self.to) else "Second boat",
            about="Both boats can move in one Sail.",
        )
        self.spots.draw(page, chart_page.layout.status, self.to, self.boat, "You will anchor at")
        offer_inspect(page, self, has_place_keys=True)
        self._offer_places(chart_page, away, budget)
        self._draw_boats(page, chart_page.layout.side)
        below_boats = 5 if chart_page.layout.scale is SMALL else 6
        if end := self.to[self.boat]:
            draw_close_up(page, chart_page.layout.side.below(below_boats), inputs, end, with_spots=True)
        else:
            draw_legend(page, chart_page.layout.side.below(below_boats), self.view)
        self.picker.draw(page, chart_page.layout.hand)
        page.label_keys(HARBOR_KEY, "Harbor")
        page.offer("backspace", partial(self._head_for, None), "Stay put" if end else "")
        page.offer("escape", self.host.show_next_scene, "Back")
        where = f"[b]Where to?[/] Type a place's letter, or click it. You can sail {budget}."
        chart_page.say(self.picker.summary(chart_page.layout.explanation.width) if end else where)

    def _offer_places(self, chart_page: ChartPage, away: Mapping[str, int], budget: int) -> None:
        page, sailor = chart_page.page, "This boat" if self.is_steered else "You"
        for place in sorted(chart_page.places, key=away.__getitem__):
            area = chart_page.area_of(place)
            far = f"{sailor} can sail {budget}, and {place_name(place)} is {away[place]} away."
            page.offer(
                key_of(place),
                partial(self._choose_place, place),
                at=chart_page.places[place],
                area=area,
                why_not=far if away[place] > budget else None,
                about=about_place(self.view, place),
            )
            if place == self.to[self.boat]:
                page.offer_click(area, self._confirm, f"Click again to sail. {self.picker.summary(50)}")
        page.label_keys(f"{self.chart.places[0]}-{self.chart.places[-2]}", "Place")

    def _cost_label(self, place: str, routes: int) -> str:
        if place in self.to:
            return f"[b {DARK} on {GOLD}] ✓ [/]"
        return f"[b {GOLD} on {DARK}]sail {routes}[/]" if routes else ""

    def _draw_boats(self, page: Page, side: Rect) -> None:
        page.write(side, f"{HEADING}YOUR BOATS")
        for number, (boat, end) in enumerate(zip(self.boats, self.to, strict=True)):
            row, name = side.row(1 + 2 * number), BOAT_NAMES[number]
            where = f"{letter_of(boat.place)}→{letter_of(end)}" if end else f"at {letter_of(boat.place)}"
            page.write(row, f"  {name:<6} {where}")
            if spot := spot_left(self.view, boat):
                page.write(row.row(1).columns(2), f"[quiet]{'leaves' if end else 'holds'}[/] {spot}")
            if number == self.boat and (self.is_steered or end):
                highlight_row(page, row)
            page.offer_click(
                row.row(0, 2), partial(self._steer, number), f"Set a course for your {name} boat."
            )
