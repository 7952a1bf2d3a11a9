"""The rush: one screen on which everyone in reach answers, in turn or all together."""

from collections.abc import Mapping
from functools import partial
from itertools import takewhile

from deepblue.core.english import listed, titled, who
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.moves import Move, Stay
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.state import Boats, Dive
from deepblue.games.deep_blue.hot_seat import safe_to_draw
from deepblue.games.deep_blue.outlook import distinct_rushes, likely_answer
from deepblue.games.deep_blue.words.descriptions import place_name, spot_name
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.plates import about_cards
from deepblue.tui.deep_blue.chart.scenes.cards import offer_peek
from deepblue.tui.deep_blue.chart.scenes.inspect import offer_inspect
from deepblue.tui.deep_blue.chart.sea_chart import course
from deepblue.tui.deep_blue.dive.dive_page import LAST_DIVE
from deepblue.tui.deep_blue.dive.rush_rows import draw_rows
from deepblue.tui.deep_blue.dive.scenes import DiveScene
from deepblue.tui.deep_blue.glyphs import letter_of
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page

# Letters, since digits lift curtains.
ONE_BOAT_KEYS, BOTH_KEY, STAY_KEY = ("r", "o"), "b", "n"
TERMS = "It is free, but you get no spot and cannot leave at will."


def rush_scene(host: SceneHost, dive: Dive) -> Scene:
    """Return the rush as this table answers it."""
    table = host.table
    is_together = table.options.skip_curtains and len(table.people) > 1 and not host.is_scripted
    return RushTogetherScene(host, dive) if is_together else RushInTurnScene(host, dive)


class RushScene(Scene):
    """The chart, with a row for each player under it."""

    topic = "rushing"

    def __init__(self, host: SceneHost, dive: Dive) -> None:
        super().__init__(host)
        self.dive, self.view = dive, self.table.view

    def draw_rush(self, page: Page, answers: Mapping[int, Move | None]) -> tuple[ChartPage, dict[int, Rect]]:
        """Draw the chart and the rows. The ways of the boats that rush, or yet may, are lit."""
        inputs, view, dive = self.host.render_input(), self.view, self.dive
        chart_page = ChartPage(page, inputs, f"{who(dive.leader)} dives at the {titled(dive.tile)}")
        origins = dict.fromkeys(
            boat.place
            for seat, answer in answers.items()
            for boats, move in distinct_rushes(view, dive, seat).items()
            if answer in (None, move)
            for boat in boats
        )
        chart_page.draw_chart(courses=[course(view.components.chart, place, dive.site) for place in origins])
        chart_page.draw_side()
        rows = draw_rows(page, chart_page.layout.hand, inputs, dive, answers)
        for seat, row in rows.items():
            page.explain(row, about_cards(inputs, seat))
        return chart_page, rows

    def ask(self, chart_page: ChartPage, question: str, terms: str) -> None:
        """Offer the ways to look around, and put the question."""
        offer_peek(chart_page.page, self)
        offer_inspect(chart_page.page, self)
        is_last = ends_the_game(self.view, self.dive.tile)
        chart_page.say(
            f"{LAST_DIVE} [b]This dive ends the game! {question}" if is_last else f"[b]{question}[/] {terms}"
        )


class RushInTurnScene(RushScene):
    """Asks the next player in reach. Enter is no answer, so the leader's cannot answer for anyone."""

    def draw(self, page: Page) -> None:
        seat, site, play = self.view.waiting[0], self.dive.site, self.host.play
        chart_page, _ = self.draw_rush(page, {seat: None})
        keys = []
        for number, (boats, move) in enumerate(distinct_rushes(self.view, self.dive, seat).items()):
            keys.append(BOTH_KEY if boats[1:] else ONE_BOAT_KEYS[number])
            label = "Rush both" if boats[1:] else f"Rush from {letter_of(boats[0].place)}"
            page.offer(keys[-1], partial(play, move), label, about=_about_rush(boats), primary=True)
        about = "Leave your boats where they are."
        page.offer(STAY_KEY, partial(play, Stay(seat)), "No, stay", about=about, primary=True)
        why_not = f"{who(seat)} answers now, with {listed([*keys, STAY_KEY], 'or')}."
        page.offer("enter", self.host.show_next_scene, why_not=why_not)
        if seat in self.dive.divers:
            self.ask(
                chart_page, f"Rush your other boat to {site} too?", "It is free, but no gem scores twice."
            )
        else:
            self.ask(chart_page, f"Rush to {site}?", TERMS)


class RushTogetherScene(RushScene):
    """Lets people change their answers in any order, and then makes those moves clockwise.

    Those who sit after a bot are asked once it has answered, as the rules have it.
    """

    def __init__(self, host: SceneHost, dive: Dive) -> None:
        super().__init__(host, dive)
        self.answers = host.drafts
        for seat in takewhile(self.table.people.__contains__, self.view.waiting):
            self.answers.setdefault(seat, likely_answer(self.view, dive, seat))

    def draw(self, page: Page) -> None:
        chart_page, rows = self.draw_rush(page, self.answers)
        page.audience = "the rush"
        is_everyone = len(self.answers) == len(self.view.waiting)
        about = "Does everyone agree? This makes the answers that are shown."
        page.offer("enter", self._confirm, "Dive" if is_everyone else "Go on", about=about, primary=True)
        if is_everyone and self.dive.leader in self.table.people:
            about = "Dive with these answers, and draw until there is a risk. That cannot be undone."
            page.offer("space", self._confirm_and_draw, "Dive and draw", about=about)
        for seat in self.answers:
            about = about_cards(self.host.render_input(), seat)
            change = partial(self._change, seat)
            page.offer(str(seat + 1), change, at=rows[seat].columns(1, 1), area=rows[seat], about=about)
            page.glow_if_pointed_at(rows[seat])
        page.label_keys(" ".join(sorted(str(seat + 1) for seat in self.answers)), "Change answer")
        self.ask(chart_page, "Who rushes in?", "Press your number, or click your row, to change your answer.")

    def _change(self, seat: int) -> None:
        answers: list[Move] = [Stay(seat), *distinct_rushes(self.view, self.dive, seat).values()]
        self.answers[seat] = answers[(answers.index(self.answers[seat]) + 1) % len(answers)]

    def _confirm(self) -> None:
        self.host.play(*self.answers.values())

    def _confirm_and_draw(self) -> None:
        self._confirm()
        if isinstance(scene := self.host.scene, DiveScene) and safe_to_draw(self.table.view):
            scene.draw_while_safe(self.dive.leader)


def _about_rush(boats: Boats) -> str:
    moves = [
        f"from {place_name(boat.place)}"
        + ("" if boat.spot == CENTER else f", giving up {spot_name(boat.spot)}")
        for boat in boats
    ]
    return f"Move a boat {', and one '.join(moves)}. Every diver scores every gem."
