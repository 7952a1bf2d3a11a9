"""The rush: a row for each player, on which everyone in reach answers, in turn or all together."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile

from deepblue.adviser.outlook import distinct_rushes, likely_answer
from deepblue.core.english import counted, listed, titled, who
from deepblue.engine.collect import ends_the_game
from deepblue.engine.moves import Move, Rush, Stay
from deepblue.engine.pieces import CENTER
from deepblue.engine.rush import in_reach
from deepblue.engine.state import Boat, Boats, Dive, spots_held
from deepblue.engine.view import View
from deepblue.engine.words import place_name, spot_name
from deepblue.game.hot_seat import safe_to_draw
from deepblue.screens.chart_page import ChartPage
from deepblue.screens.dive_buttons import NEUTRAL, SURE
from deepblue.screens.dive_page import LAST_DIVE
from deepblue.screens.diving import DiveScene
from deepblue.screens.glyphs import cards_brought, first_that_fits
from deepblue.screens.inspecting import offer_inspect, offer_peek
from deepblue.screens.panels import about_cards
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.screens.sea_chart import course
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import BAR, PANEL
from deepblue.terminal.page import Page

# Letters, since digits lift curtains.
ONE_BOAT_KEYS, BOTH_KEY, STAY_KEY = ("r", "o"), "b", "n"
TERMS = "It is free, but you get no spot and cannot leave at will."


def draw_rows(
    page: Page, room: Rect, inputs: RenderInput, dive: Dive, answers: Mapping[int, Move | None]
) -> dict[int, Rect]:
    """Draw a row for each player, the leader first, and return the rows by seat.

    `answers` has the seats that are asked now, with None for one that has yet to choose.
    """
    view, count = inputs.view, len(inputs.view.players)
    seats = [(dive.leader + step) % count for step in range(count)]
    if count > room.height:
        seats = [seat for seat in seats if _boats(view, dive, seat)]
    has_headings, is_wide = room.height > len(seats), room.width >= 110
    room = room.row(-max(room.height, len(seats)), max(room.height, len(seats)))
    page.fill(room, PANEL)
    name_width, boats_width, answer_width = (16, 18, 38) if is_wide else (10, 11, 27)

    def columns(row: Rect) -> tuple[Rect, Rect, Rect, Rect]:
        name = row.columns(3, name_width)
        boats, answer = row.columns(name_width + 4, boats_width), row.columns(row.width - answer_width)
        return name, boats, row.columns(boats.right - row.x, answer.x - boats.right - 1), answer

    room = room.below(max(room.height - len(seats) - 1, 0) // 2)
    if has_headings:
        for cell, heading in zip(columns(room)[1:], ("BOATS", "KNOWN TO BRING", " ANSWER"), strict=True):
            page.write(cell, f"[b][quiet]{heading}")
    rows = {seat: room.row(number) for number, seat in enumerate(seats, has_headings)}
    for seat, row in rows.items():
        name, boats, cards, answer = columns(row)
        if seat in answers:
            page.fill(row, BAR)
            page.fill(answer, SURE if isinstance(answers[seat], Rush) else NEUTRAL)
            page.write(row.columns(1), f"[key]{seat + 1 if answers[seat] else '►'}")
        page.write(name, inputs.styles.fitted(seat, name.width))
        if where := _boats(view, dive, seat):
            page.write(boats, first_that_fits([f"at {listed(where)}", ", ".join(where)], boats.width - 1))
            spots = spots_held(view.players[seat].boats, dive.site)
            page.write(cards, first_that_fits(cards_brought(inputs, seat, spots), cards.width))
        wordings = (
            _answer(view, dive, seat, answers[seat]) if seat in answers else [_standing(view, dive, seat)]
        )
        page.write(answer.columns(1), first_that_fits(wordings, answer.width - 1))
    return rows


def _boats(view: View, dive: Dive, seat: int) -> list[str]:
    """List where a seat has boats at the site or in reach of it."""
    boats = view.players[seat].boats
    near = in_reach(view.components.chart, boats, dive.site, dive.scenario)
    shown = [boat for boat in boats if boat.place == dive.site] + [boats[number] for number in near]
    return list(dict.fromkeys(boat.place for boat in shown))


def _giving_up(lead: str, boats: Sequence[Boat]) -> list[str]:
    """Name the spots that these boats hold after some leading words, in ever fewer words."""
    spots = [spot_name(boat.spot) for boat in boats if boat.spot != CENTER]
    return [f"{lead} {listed(spots)}", f"{lead} {counted(len(spots), 'spot')}"] if spots else []


def _standing(view: View, dive: Dive, seat: int) -> str:
    """Say where a seat stands that is not being asked."""
    if seat in view.waiting:
        return "[b]dives" if seat in dive.divers else "[quiet]answers later"
    if seat in dive.divers:
        return "[b]leads the dive" if seat == dive.leader else "[b]dives"
    return "[quiet]stays out" if _boats(view, dive, seat) else "[faint]out of reach"


def _answer(view: View, dive: Dive, seat: int, move: Move | None) -> list[str]:
    """Return markup for an answer, or for what is at stake in one, in ever fewer words."""
    boats = view.players[seat].boats
    if move is None:
        near = in_reach(view.components.chart, boats, dive.site, dive.scenario)
        return _giving_up("would give up", [boats[number] for number in near]) or ["gives up no spot"]
    if not isinstance(move, Rush):
        return ["[b]dives[/] with one boat" if seat in dive.divers else "[b]STAYS OUT"]
    rushing = [boats[number] for number in move.boats]
    rushes = f"[b]RUSHES[/] from {listed(boat.place for boat in rushing)}"
    in_full = _giving_up(f"{rushes}, gives up", rushing)[:1]
    return [*in_full, *_giving_up("[b]RUSHES[/], loses", rushing)] or [rushes, "[b]RUSHES"]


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
            keys.append(BOTH_KEY if len(boats) > 1 else ONE_BOAT_KEYS[number])
            label = "Rush both" if len(boats) > 1 else f"Rush from {boats[0].place}"
            page.offer(keys[-1], partial(play, move), label, about=_about_rush(boats), primary=True)
        about = "Leave your boats where they are."
        page.offer(STAY_KEY, partial(play, Stay(seat)), "No, stay", about=about, primary=True)
        why_not = f"{who(seat)} answers now, with {listed([*keys, STAY_KEY], 'or')}."
        page.offer("enter", self.host.show_next_scene, why_not=why_not)
        question, terms = f"Rush to {site}?", TERMS
        if seat in self.dive.divers:
            question, terms = (
                f"Rush your other boat to {site} too?",
                "It is free, but only moves that boat: you dive anyway.",
            )
        self.ask(chart_page, question, terms)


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
