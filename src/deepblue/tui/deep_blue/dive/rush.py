"""The rush: each player in reach answers in turn, with one key or click."""

from functools import partial

from deepblue.core.english import listed, who
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.moves import Rush, Stay
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.state import Boats, Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.outlook import distinct_rushes
from deepblue.games.deep_blue.words.descriptions import place_name, spot_name
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.scenes.cards import offer_peek
from deepblue.tui.deep_blue.chart.sea_chart import course
from deepblue.tui.deep_blue.chart.side_panels import draw_close_up, spot_left
from deepblue.tui.deep_blue.dive.buttons import NEUTRAL, SURE, DiveButton, draw_buttons
from deepblue.tui.deep_blue.dive.dive_page import LAST_DIVE
from deepblue.tui.deep_blue.dive.diver_facts import DiverFacts
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.page import Page

# Letters, since digits lift curtains.
ONE_BOAT_KEYS, BOTH_KEY = ("r", "o"), "b"


class RushScene(Scene):
    """Asks the next player in reach. Enter is no answer, so the leader's cannot answer for anyone."""

    topic = "rushing"

    def __init__(self, host: SceneHost, dive: Dive) -> None:
        super().__init__(host)
        self.dive, self.seat = dive, self.table.view.waiting[0]

    def draw(self, page: Page) -> None:
        inputs, dive, seat = self.host.render_input(), self.dive, self.seat
        view, rushes = inputs.view, distinct_rushes(inputs.view, dive, seat)
        chart_page = ChartPage(page, inputs, f"{who(dive.leader)} calls a dive")
        origins = dict.fromkeys(boat.place for boats in rushes for boat in boats)
        chart_page.draw_chart(courses=[course(view.components.chart, place, dive.site) for place in origins])
        draw_close_up(page, chart_page.layout.side, inputs, dive.site, with_spots=False)
        room = chart_page.layout.hand
        room = room.centered(room.width, 4 if room.height < 6 else 6)
        page.write(room.inset(1), self._question(inputs, room.width - 2))
        buttons = [
            self._rush_button(view, BOTH_KEY if boats[1:] else ONE_BOAT_KEYS[number], boats, move)
            for number, (boats, move) in enumerate(rushes.items())
        ]
        rows = 3 if room.height == 4 else 4
        buttons.append(self._stay_button())
        draw_buttons(page, room.row(-rows, rows), inputs.styles, seat, "decides", buttons, most_big=4)
        keys = listed([button.key for button in buttons], "or")
        page.offer("enter", self.host.show_next_scene, why_not=f"{who(seat)} answers now, with {keys}.")
        offer_peek(page, self)
        chart_page.say(self._who_is_in(inputs))

    def _question(self, inputs: RenderInput, room: int) -> str:
        site, facts = self.dive.site, DiverFacts(inputs, self.dive, self.seat)
        is_diving = self.seat in self.dive.divers
        question = f"Rush your other boat to {site} too?" if is_diving else f"Rush to {site}?"
        if ends_the_game(inputs.view, self.dive.tile):
            return f"{LAST_DIVE} [b]This dive ends the game! {question}"
        if is_diving:
            return f"[b]{question}[/] It is free, but no gem scores twice."
        defenses = facts.defense_lines(20)[0]
        basis = "The table's memory" if facts.source else "Your cards"
        terms = "It is free, but you get no spot and cannot leave at will."
        return first_that_fits(
            [
                f"[b]{question}[/] {terms}   [quiet]{basis}:[/] {defenses}",
                f"[b]{question}[/] {terms}",
            ],
            room,
        )

    def _who_is_in(self, inputs: RenderInput) -> str:
        diving = f"Diving: {listed(map(who, self.dive.divers))}."
        later = inputs.view.waiting[1:]
        return inputs.styles.prose(
            f"{diving} Still to answer: {listed(map(who, later))}." if later else diving
        )

    def _rush_button(self, view: View, key: str, boats: Boats, move: Rush) -> DiveButton:
        origins = ", ".join(dict.fromkeys(boat.place for boat in boats))
        spots = [sign for boat in boats if (sign := spot_left(view, boat))]
        given_up = "both spots" if spots[1:] else f"spot {spots[0]}" if spots else ""
        lines = f"from {origins}", f"loses {given_up}" if given_up else ""
        moves = [
            f"from {place_name(boat.place)}"
            + ("" if boat.spot == CENTER else f", giving up {spot_name(boat.spot)}")
            for boat in boats
        ]
        about = f"Move a boat {', and one '.join(moves)}. Every diver scores every gem."
        name = "Rush both" if boats[1:] else "Rush" if key == ONE_BOAT_KEYS[0] else "Rush other"
        return DiveButton(key, name, "", lines, SURE, partial(self.host.play, move), about)

    def _stay_button(self) -> DiveButton:
        lines = "no boat moves", "you dive anyway" if self.seat in self.dive.divers else "no share of gems"
        action = partial(self.host.play, Stay(self.seat))
        return DiveButton("n", "No, stay", "", lines, NEUTRAL, action, "Leave your boats where they are.")
