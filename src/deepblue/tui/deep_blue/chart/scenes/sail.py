"""Setting a course for one boat or both, and anchoring on arrival."""

from functools import partial

from deepblue.core.english import who
from deepblue.core.piles import replaced
from deepblue.games.deep_blue.engine.moves import Anchor, Sail
from deepblue.games.deep_blue.engine.pay import amount
from deepblue.games.deep_blue.engine.pieces import CENTER, HARBOR
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.sail import sail_cost
from deepblue.games.deep_blue.notation import spot_kinds
from deepblue.games.deep_blue.words.descriptions import place_name, spot_use
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import HARBOR_KEY, ChartPage, key_of
from deepblue.tui.deep_blue.chart.scenes.payment import PaymentPicker
from deepblue.tui.deep_blue.chart.sea_chart import course
from deepblue.tui.deep_blue.chart.side_panels import draw_close_up, spot_left
from deepblue.tui.deep_blue.summaries import known_defenses
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Column
from deepblue.tui.kit.menu import highlight_row
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD

ANCHOR_KEYS = {"black": "k", "green": "n"}  # the others go by their initials
ANCHOR_COLUMNS = (Column(2), Column(4), Column(8), Column())


class SailScene(Scene):
    """Choosing where each boat goes, and how to pay for it."""

    topic = "sailing"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.view = self.table.view
        self.chart, self.boats = self.view.components.chart, self.view.players[self.view.turn].boats
        self.picker = PaymentPicker(self.view, "propellers")
        self.to: tuple[str | None, ...] = (None, None)
        self.boat = 0

    def _head_for(self, place: str | None) -> None:
        """Send the current boat to a place, or keep it where it is, and price the trip again."""
        self.to = replaced(self.to, self.boat, None if place == self.boats[self.boat].place else place)
        self.picker.charge(sail_cost(self.chart, self.boats, self.to))

    def _switch_boat(self) -> None:
        self.boat = 1 - self.boat

    def draw(self, page: Page) -> None:
        inputs, seat = self.host.render_input(), self.view.turn
        chart_page = ChartPage(page, inputs, f"{who(seat)} sails")
        here = self.boats[self.boat].place
        budget = self.picker.funds - sail_cost(self.chart, self.boats, replaced(self.to, self.boat, None))
        away = self.chart.distance[here]
        costs = {place: self._cost_label(place, away[place]) for place in away if away[place] <= budget}
        courses = [
            course(self.chart, b.place, end) for b, end in zip(self.boats, self.to, strict=True) if end
        ]
        in_play = {boat.place: "" for boat in self.boats} | {
            end: self._cost_label(end, 0) for end in self.to if end
        }
        places = chart_page.draw_chart(in_play | costs, courses)
        unchosen = None if any(self.to) else "First type the letter of a place to sail to."
        page.offer(
            "enter",
            partial(self.host.play, Sail(seat, self.to, self.picker.ticked)),
            "Sail",
            why_not=unchosen,
        )
        for place in sorted(places, key=away.__getitem__):
            need = f"{amount(away[place], 'propellers')} to reach {place_name(place)}"
            far = f"Boat {self.boat + 1} would need {need}, and has {budget}."
            page.offer(
                key_of(place),
                partial(self._head_for, place),
                at=places[place],
                why_not=None if place in costs else far,
            )
        page.label_keys(f"{self.chart.places[0]}-{self.chart.places[-2]}", "Place")
        page.label_keys(HARBOR_KEY, "Harbor")
        page.offer("tab", self._switch_boat, "Other boat")
        page.offer("backspace", partial(self._head_for, None))
        self._draw_boats(page, chart_page.layout.side)
        if end := self.to[self.boat]:
            draw_close_up(page, chart_page.layout.side.below(6), inputs, end, with_spots=True)
        chart_page.say(self._prompt(budget))
        self.picker.draw(page, chart_page.layout)
        page.offer("escape", self.host.show_next_scene, "Back")

    def _cost_label(self, place: str, routes: int) -> str:
        cost = f"{routes}»" if routes else ""
        if place in self.to:
            return f"[b {DARK} on {GOLD}]✓{cost}[/]"
        return f"[b {GOLD} on {DARK}]{cost}[/]" if cost else ""

    def _prompt(self, budget: int) -> str:
        if not self.to[self.boat]:
            return (
                f"[b]Boat {self.boat + 1}: where to?[/] Type a letter. It has {budget}» (propellers) to use."
            )
        if not all(self.to) and self.picker.funds > self.picker.price:
            return "[b]Enter sails.[/] Or press Tab to move your other boat as well."
        return "[b]Enter sails.[/] Backspace keeps this boat where it is."

    def _draw_boats(self, page: Page, side: Rect) -> None:
        page.write(side, "[b]Your boats")
        for number, (boat, end) in enumerate(zip(self.boats, self.to, strict=True)):
            row, start = side.row(1 + 2 * number), _letter(boat.place)
            if end:
                page.write_ends(
                    row,
                    f"✓ {number + 1} {start} to {_letter(end)}",
                    f"{self.chart.distance[boat.place][end]}»",
                )
            else:
                page.write(row, f"  {number + 1} at {boat.place}")
            if spot := spot_left(self.view, boat):
                page.write(row.row(1).columns(4), f"[quiet]{'leaves' if end else 'holds'}[/] {spot}")
            if number == self.boat:
                highlight_row(page, row)


def _letter(place: str) -> str:
    return "⌂" if place == HARBOR else place


class AnchorScene(Scene):
    """Choosing a spot for a boat that has reached a tile."""

    topic = "spots"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        seat, number = view.turn, view.anchoring[0]
        site = view.players[seat].boats[number].place
        tile = view.components.tiles[view.tiles[site]]
        scenario = scenario_at(tile, view.scenario)
        chart_page = ChartPage(page, inputs, f"{who(seat)} anchors")
        chart_page.draw_chart({site: ""})
        chart_page.draw_side()
        tray = chart_page.layout.tray
        page.last_paragraphs(
            tray.row(0),
            [f"[b]Anchor boat {number + 1} at {site}[/], {'a Sunken City!' if tile.city else 'where?'}"],
        )
        page.write(tray, f"[quiet]Defenses in your hand:[/] {known_defenses(view, seat)}", "right")
        for line, move in enumerate(self.table.history.legal([seat]), 1):
            assert isinstance(move, Anchor)
            spot, row = move.spot, tray.row(line).inset(1)
            key = ANCHOR_KEYS.get(spot, spot[0])
            sign = "" if spot == CENTER else glyphs.spot(view.components, spot, scenario)
            use = (
                "no bonus, but you still dive"
                if spot == CENTER
                else spot_use(view.components, spot, scenario)
            )
            page.table_row(
                row,
                ANCHOR_COLUMNS,
                [f"[key]{key}", sign, f"[b]{spot}", f"[quiet]{use}"],
            )
            page.offer(key, partial(self.host.play, move), spot.title(), at=row)
        for spot in spot_kinds(view.components):  # so that the rules say why not
            page.offer(ANCHOR_KEYS.get(spot, spot[0]), partial(self.host.play, Anchor(seat, spot)))
