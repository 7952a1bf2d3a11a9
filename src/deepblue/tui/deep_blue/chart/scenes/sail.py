"""Setting a course for one boat or both."""

from collections.abc import Mapping
from functools import partial

from deepblue.core.english import who
from deepblue.core.piles import replaced
from deepblue.games.deep_blue.engine.moves import Sail
from deepblue.games.deep_blue.engine.sail import sail_cost
from deepblue.games.deep_blue.outlook import likely_boat
from deepblue.games.deep_blue.words.descriptions import place_name
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import HARBOR_KEY, ChartPage, key_of
from deepblue.tui.deep_blue.chart.layout import SMALL
from deepblue.tui.deep_blue.chart.legend import draw_legend
from deepblue.tui.deep_blue.chart.place_words import about_place
from deepblue.tui.deep_blue.chart.scenes.inspect import offer_inspect
from deepblue.tui.deep_blue.chart.scenes.payment import PaymentPicker
from deepblue.tui.deep_blue.chart.scenes.spots import SpotPicker
from deepblue.tui.deep_blue.chart.sea_chart import course
from deepblue.tui.deep_blue.chart.side_panels import HEADING, draw_close_up, spot_left
from deepblue.tui.deep_blue.glyphs import letter_of
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.menu import highlight_row
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD

BOAT_NAMES = ("first", "second")  # not numbers, which are the keys of the cards that pay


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
            is_chosen = place == self.to[self.boat]
            page.offer(
                key_of(place),
                partial(self._choose_place, place),
                at=chart_page.places[place],
                area=area,
                why_not=far if away[place] > budget else None,
                about=about_place(self.view, place),
            )
            if is_chosen:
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
