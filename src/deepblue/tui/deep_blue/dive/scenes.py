"""A dive's scenes, which are all public: the leader's choice, defending a hazard, and the payout."""

from functools import partial
from typing import NamedTuple

from deepblue.core.english import ordinal, titled, with_article
from deepblue.games.deep_blue.engine.dive import can_draw, defending_cards, defending_spots
from deepblue.games.deep_blue.engine.events import DiveEnded
from deepblue.games.deep_blue.engine.moves import Defend, Draw, Move, Score, Stop, Surface
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END, EITHER
from deepblue.games.deep_blue.engine.scoring import card_value, payout
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import hazard_chance
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.chart.scenes.cards import offer_peek
from deepblue.tui.deep_blue.chart.scenes.inspect import InspectScene
from deepblue.tui.deep_blue.dive.dive_page import draw_dive
from deepblue.tui.deep_blue.dive.odds_panel import OddsPanel
from deepblue.tui.deep_blue.glyphs import vp
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Action, Page

SUSPENSE_SECONDS = 0.35
BAR_LABELS = {"c": "Card", "b": "Boat on a spot", "e": "Either spot"}
CRIES = {"black": "faces a sea creature!", "blue": "is running out of air!"}


class Button(NamedTuple):
    """One answer to the prompt."""

    key: str
    label: str
    outcome: str
    move: Move | None  # None lets the bot move


def draw_prompt(page: Page, room: Rect, inputs: RenderInput, seat: int, question: str) -> None:
    """Write a question for one seat, on that seat's color."""
    page.fill(room.columns(0, 1), inputs.styles.colors[seat])
    page.write(room.columns(2), f"{inputs.styles.tag(seat)} [b]{question}")


class DiveScene(Scene):
    """Asks the leader to draw or stop, or a diver to defend or surface."""

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.topic = "hazards" if self.table.view.phase is Phase.HAZARD else "diving"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        assert view.dive
        seat = view.waiting[0] if view.waiting else view.dive.leader
        question, buttons = (_hazard_choices if view.phase is Phase.HAZARD else _leader_choices)(
            view, view.dive
        )
        if self.table.bot_to_move:
            question, buttons = (
                "leads, and waits for you.",
                [Button("space", "Go on", _risk(view, view.dive), None)],
            )
        buttons += self._scoring_buttons(view, view.dive)
        room = draw_dive(page, inputs, max(3, 1 + len(buttons)))
        draw_prompt(page, room, inputs, seat, question)
        widest = max(len(button.label) for button in buttons)
        for line, (key, label, outcome, move) in enumerate(buttons, 1):
            row = room.row(line).columns(3)
            page.write(
                row, f"[key]{key.title() if key[1:] else key:>5}[/] {label:<{widest}}   [quiet]{outcome}"
            )
            action = partial(self.host.play, move) if move else self.host.let_bot_move
            page.offer(
                key,
                action,
                "" if key.isdigit() else BAR_LABELS.get(key, label),
                at=row.columns(0, 7 + widest),
            )
        for key, move in (("space", Draw(seat)), ("s", Stop(seat))):
            if refusal := self.table.history.refusal(move):
                page.offer(key, self.host.show_next_scene, why_not=refusal)
        if self.table.options.odds and view.phase is Phase.DRAW and can_draw(view.dive, view.bag):
            OddsPanel(self, self.table.public_view, view.dive).draw_brief(page, room)
        if not inputs.caption:
            offer_peek(page, self)
            page.offer("m", lambda: self.host.show(InspectScene(self.host, self)), "Map")

    def _scoring_buttons(self, view: View, dive: Dive) -> list[Button]:
        """List the scoring cards in open hands that have not played themselves."""
        seats = [seat for seat in self.table.open_seats if seat in self.table.people]
        moves = [move for move in self.table.history.legal(seats) if isinstance(move, Score)][:3]
        buttons = []
        for number, move in enumerate(moves, 1):
            points = card_value(view.components.cards[move.card], dive.scenario)
            outcome = f"{self.host.styles.tag(move.seat)} scores {vp(points)}"
            buttons.append(Button(str(number), titled(move.card), outcome, move))
        return buttons


def _leader_choices(view: View, dive: Dive) -> tuple[str, list[Button]]:
    """Return the question for the leader, and its answers."""
    leader = dive.leader
    if not can_draw(dive, view.bag):
        if not dive.divers:
            return "is up, and nobody is left below.", [Button("enter", "End the dive", "", Stop(leader))]
        cause = "is up" if view.bag else "has emptied the bag"
        return f"{cause}, so the dive ends.", [
            Button("enter", "Collect", "all still down score the gems", Stop(leader))
        ]
    draw = Button("space", "Draw", _risk(view, dive), Draw(leader))
    if not dive.drawn:
        return "must reach into the bag.", [draw]
    takings = payout(view.components, dive, leader, view.players[leader].boats).total
    return "decides: deeper, or back to the boat?", [
        draw,
        Button("s", "Stop", f"and take {vp(takings)}", Stop(leader)),
    ]


def _risk(view: View, dive: Dive) -> str:
    if not can_draw(dive, view.bag):
        return "there are no more draws"
    chance = hazard_chance(view, dive)
    risk = f"[b][{'alarm' if chance >= 0.4 else 'text'}]{float(chance):.0%}[/][/] chance of a hazard"
    return risk if chance else "no hazard is possible"


def _hazard_choices(view: View, dive: Dive) -> tuple[str, list[Button]]:
    """Return the question for the next diver, and its answers, from only what the whole table knows."""
    seat, danger = view.waiting[0], dive.hazards[0]
    boats = view.players[seat].boats
    pay = payout(view.components, dive, seat, boats)
    banks = dive.leader not in dive.divers and not dive.hazards[1:]
    gems, safe = vp(pay.from_gems), pay.safe
    stay = f"bank {gems} of gems: the leader is up" if banks else f"stay down, with {gems} of gems at risk"
    cards = sorted(set(defending_cards(view.components, view.could_hold(seat), danger)))
    keys = ["c", "v", "w", "x", *cards[4:]]
    buttons = [
        Button(k, f"Play {with_article(titled(c))}", stay, Defend(seat, c))
        for k, c in zip(keys, cards, strict=False)
    ]
    for spot in dict.fromkeys(defending_spots(boats, dive.site, danger)):
        buttons.append(
            Button("e" if spot == EITHER else "b", f"Use the {spot} spot", stay, Defend(seat, spot, True))
        )
    loss = f"lose {gems} of gems" + (f", keep {vp(safe)}" if safe else "")
    return f"{CRIES[danger]} {'Defend, or surface?' if buttons else 'There is no defense.'}", [
        *buttons,
        Button("u", "Surface", loss, Surface(seat)),
    ]


class SuspenseScene(Scene):
    """The board as it was before a draw, for a moment. The draw is already saved."""

    def __init__(self, host: SceneHost, reveal: Action) -> None:
        super().__init__(host)
        self.reveal = reveal

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input(moves_back=len(self.table.latest_steps))
        draw_prompt(
            page, draw_dive(page, inputs, 3, drawing=True), inputs, inputs.view.turn, "reaches into the bag…"
        )
        page.timer = SUSPENSE_SECONDS, self.reveal
        page.on_any_key = self.reveal


class PayoutScene(Scene):
    """Shows what everyone earned from the dive that has just ended."""

    topic = "scoring"

    def __init__(self, host: SceneHost, ended: DiveEnded) -> None:
        super().__init__(host)
        self.ended = ended

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input(moves_back=1)
        view = inputs.view
        dive = self.ended.dive
        room = draw_dive(page, inputs, 3, self.ended.payouts)
        draw_prompt(
            page,
            room,
            inputs,
            dive.leader,
            "ends the dive." if dive.divers else "is up, and nobody is left below.",
        )
        page.write(room.row(1).columns(6), f"[quiet]{_afterword(view, dive)}")
        page.offer("enter", self.host.show_next_scene, "Go on")


def _afterword(view: View, dive: Dive) -> str:
    if not view.components.tiles[dive.tile].city:
        return "The VP go into your chests, and the gems back into the bag."
    done = len(view.cities) + 1
    left = f"{CITIES_TO_END - done} to go." if done < CITIES_TO_END else "The game is over!"
    return f"That was the {ordinal(done)} Sunken City. [gold]{left}"
