"""A dive's scenes, which are all public: a decision, and the fall of a gem."""

from collections.abc import Callable
from functools import partial

from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.events import Surfaced
from deepblue.games.deep_blue.engine.moves import Defend, Draw, Move, Score, Stop
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.hot_seat import could_score, safe_to_draw
from deepblue.games.deep_blue.odds import hazard_chance
from deepblue.tui.bot_turn import bot_pause
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.chart.scenes.cards import offer_peek
from deepblue.tui.deep_blue.chart.scenes.inspect import InspectScene
from deepblue.tui.deep_blue.dive import choices
from deepblue.tui.deep_blue.dive.buttons import NEUTRAL, DiveButton, draw_buttons
from deepblue.tui.deep_blue.dive.dive_page import draw_dive, draw_explanation
from deepblue.tui.deep_blue.dive.odds_panel import OddsPanel
from deepblue.tui.deep_blue.dive.playback import Playback
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.page import Page

# In seconds.
SHORTEST_FALL, LONGEST_FALL, PAUSE_BETWEEN_GEMS = 0.3, 1.0, 0.35
REACTION = 0.9
HIGH_RISK = 0.5  # the chance of a hazard at which a gem falls for longest
MOST_SCORING_BUTTONS = 4


def draw_fall_in_passing(page: Page, inputs_at: Callable[[int], RenderInput], has_buttons: bool) -> bool:
    """Draw the latest move's gem on its way down, if it still is, and return whether it was.

    This is for screens that have no `FallingScene`: lessons, replays and the bots' own dives.
    """
    inputs = inputs_at(0)
    if not inputs.motion or not 0 < (moves := Playback.of(inputs).moves) <= len(inputs.latest):
        return False
    if (fallen := 2 * inputs.motion.progress(page)) >= 1:
        return False
    before = _without_caption(inputs_at(moves))
    draw_dive(page, before, Playback.of(before)._replace(falling=fallen), has_buttons)
    return True


def _without_caption(inputs: RenderInput) -> RenderInput:
    """Return the inputs for a falling gem. A caption would already tell of its color."""
    return inputs._replace(caption=["Drawing…"] if inputs.caption else ())


class DiveScene(Scene):
    """Asks the leader to draw or stop, or a diver to defend or surface. A bot leader goes on by itself."""

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.topic = "hazards" if self.table.view.phase is Phase.HAZARD else "diving"
        self.reaction = Animation(REACTION)
        self.moving = [
            step.move.seat
            for step in self.table.latest_steps
            if isinstance(step.move, Score) or isinstance(step.events[0], Surfaced)
        ]
        people = self.table.people
        made_themselves = [step.move for step in self.table.latest_steps[1:] if step.move.seat in people]
        self.spot_was_used = any(isinstance(move, Defend) for move in made_themselves)

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        if (
            self.host.is_scripted
            and inputs.motion
            and draw_fall_in_passing(page, self.host.render_input, has_buttons=True)
        ):
            page.on_any_key = inputs.motion.finish
            return
        playback = Playback.of(inputs)
        view, dive = inputs.view, inputs.view.dive
        assert dive
        if self.moving or self.spot_was_used:
            playback = playback._replace(moving=self.moving, progress=self.reaction.progress(page))
        if self.spot_was_used and playback.progress < 1:
            page.on_any_key = lambda: None  # or a leader in a hurry would draw straight past the hazard
        layout = draw_dive(page, inputs, playback, has_odds=self.table.options.odds)
        seat = view.waiting[0] if view.waiting else dive.leader
        if self.table.bot_to_move:
            verb, buttons = "leads", [self._let_bot_go_on(page, view, dive)]
        else:
            verb, buttons = "decides" if seat in dive.divers else "surfaced", self._buttons(view, dive)
        buttons += self._scoring_buttons(view, dive)
        draw_buttons(page, layout.buttons, inputs.styles, seat, verb, buttons, only_ascii=inputs.only_ascii)
        for key, move in (("space", Draw(seat)), ("s", Stop(seat))):
            if refusal := self.table.history.refusal(move):
                page.offer(key, self.host.show_next_scene, why_not=refusal)
        if self.table.options.odds and view.phase is Phase.DRAW and can_draw(dive, view.bag):
            OddsPanel(self, self.table.public_view, dive).draw_brief(page, layout.footer)
        if not inputs.caption:
            offer_peek(page, self)
            page.offer("m", lambda: self.host.show(InspectScene(self.host, self)), "Map")
        draw_explanation(page, layout)

    def _buttons(self, view: View, dive: Dive) -> list[DiveButton]:
        play = self.host.play
        if view.phase is Phase.HAZARD:
            return choices.hazard_buttons(view, dive, self._answer_hazard)
        buttons = [choices.draw_button(view, dive, play)] if can_draw(dive, view.bag) else []
        if safe_to_draw(view) and not self.host.is_scripted:  # a lesson goes gem by gem
            buttons.append(choices.draw_while_safe_button(partial(self.draw_while_safe, dive.leader)))
        if dive.drawn or not buttons:
            buttons.append(choices.stop_button(view, dive, play))
        return buttons

    def _answer_hazard(self, move: Move) -> None:
        """Defend or surface. A card that a hidden hand lacks does nothing: a refusal would tell the table."""
        if move.seat in self.table.viewers or not self.table.history.refusal(move):
            self.host.play(move)

    def draw_while_safe(self, leader: int) -> None:
        """Make and save every safe draw, and then show them one by one."""
        first = len(self.table.history.steps)
        while safe_to_draw(self.table.view):
            self.host.playable.play(Draw(leader))
        self.host.app.moves_made += 1
        self.host.show(FallingScene(self.host, first, self.host.next_scene))

    def _let_bot_go_on(self, page: Page, view: View, dive: Dive) -> DiveButton:
        """Start the bot's timer, unless a person might want to play a card first, and return its button."""
        if any(could_score(view, dive, seat) for seat in self.table.people):
            lines = "Someone may have a card to play,", "so the leader waits for you."
        else:
            page.timer = bot_pause(page, self.table.undo_limit.can_undo), self.host.let_bot_move
            risk = (
                f"{float(hazard_chance(view, dive)):.0%} chance of a hazard"
                if can_draw(dive, view.bag)
                else ""
            )
            lines = "The dive goes on by itself.", risk
        return DiveButton(
            "space", "Go on", "", lines, NEUTRAL, self.host.let_bot_move, "Let the leader move now."
        )

    def _scoring_buttons(self, view: View, dive: Dive) -> list[DiveButton]:
        """List the scoring cards in open or known hands that have not played themselves."""
        seats = [
            seat for seat in self.table.open_seats or self.table.known_seats if seat in self.table.people
        ]
        moves = [move for move in self.table.history.legal(seats) if isinstance(move, Score)]
        return [
            choices.scoring_button(view, dive, self.host.styles, str(number), move, self.host.play)
            for number, move in enumerate(moves[:MOST_SCORING_BUTTONS], 1)
        ]


class FallingScene(Scene):
    """Shows each draw from move `first` on as a falling gem. The draws are saved already.

    While a gem falls, the picture and its timing come from the position before it, so nothing gives it away.
    """

    def __init__(self, host: SceneHost, first: int, then: Callable[[], Scene]) -> None:
        super().__init__(host)
        steps = self.table.history.steps
        self.then = then
        self.moves_back = [
            len(steps) - n for n in range(first, len(steps)) if isinstance(steps[n].move, Draw)
        ]
        self.pause = 0.0  # before the first of `moves_back`, so that the gem before it can be seen
        self.fall: Animation | None = None

    def draw(self, page: Page) -> None:
        inputs = _without_caption(self.host.render_input(self.moves_back[0]))
        view, dive = inputs.view, inputs.view.dive
        assert dive
        risk = min(1.0, float(hazard_chance(view, dive)) / HIGH_RISK)
        seconds = SHORTEST_FALL + (LONGEST_FALL - SHORTEST_FALL) * risk
        self.fall = self.fall or Animation(self.pause + seconds)
        if (progress := self.fall.progress(page)) >= 1:
            self._land()
            self.host.scene.draw(page)
            return
        fallen = (progress * (self.pause + seconds) - self.pause) / seconds
        playback = Playback.of(inputs)._replace(falling=fallen if fallen >= 0 else None)
        layout = draw_dive(page, inputs, playback, has_odds=self.table.options.odds)
        button = choices.draw_button(view, dive, self.host.play)
        waiting = button._replace(name="Drawing…", action=self._finish, about="")
        draw_buttons(
            page, layout.buttons, inputs.styles, dive.leader, "draws", [waiting], only_ascii=inputs.only_ascii
        )
        page.on_any_key = self._finish

    def _land(self) -> None:
        self.moves_back, self.pause, self.fall = self.moves_back[1:], PAUSE_BETWEEN_GEMS, None
        if not self.moves_back:
            self._finish()

    def _finish(self) -> None:
        if motion := self.host.render_input().motion:
            motion.finish()  # or a still picture that follows would drop the gem again
        self.host.show(self.then())
