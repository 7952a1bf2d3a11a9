"""A dive's scenes, which are all public: a decision with its odds, the fall of a gem, and the payout."""

from collections.abc import Callable, Sequence
from functools import partial

from deepblue.adviser.odds import DrawOutlook, Odds, can_count, draw_outlooks, hazard_chance, odds
from deepblue.adviser.stakes import Stakes, leader_stakes
from deepblue.core.english import ordinal, who
from deepblue.engine.collect import cities_left, ends_the_game
from deepblue.engine.dive import can_draw
from deepblue.engine.events import DiveEnded, Surfaced
from deepblue.engine.gems import TREASURES
from deepblue.engine.moves import Defend, Draw, Move, Score, Stop
from deepblue.engine.scoring import is_met
from deepblue.engine.state import Dive, Phase
from deepblue.engine.view import View
from deepblue.game.advice import advise
from deepblue.game.highlights import MissedDraw, missed_draw, tell_missed_draw
from deepblue.game.hot_seat import could_score, safe_to_draw
from deepblue.screens import dive_buttons
from deepblue.screens.dive_buttons import NEUTRAL, RISKY, SURE, DiveButton, draw_buttons
from deepblue.screens.dive_page import draw_dive, draw_explanation
from deepblue.screens.diver_facts import Playback
from deepblue.screens.inspecting import InspectScene, offer_peek
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.screens.seabed import SHEET, DiveLayout, draw_falling, fill_rounded, place
from deepblue.screens.turn import lift_curtain
from deepblue.shell.play import bot_pause
from deepblue.shell.styles import PlayerStyles
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import ROW, Column, width
from deepblue.terminal.menu import draw_dialog
from deepblue.terminal.page import Animation, Page
from deepblue.terminal.sprites import sprite

BAR_LENGTH = 18
COLUMNS = (Column(5, "right"), Column(BAR_LENGTH + 9), Column())

# In seconds.
SHORTEST_FALL, LONGEST_FALL, PAUSE_BETWEEN_GEMS = 0.3, 1.0, 0.35
REACTION = 0.9
HIGH_RISK = 0.5  # the chance of a hazard at which a gem falls for longest
MOST_SCORING_BUTTONS = 4

HEIGHT, MOST_PICTURES = 4, 2

COUNT_UP, MISSED_FALL = 0.8, 1.5  # seconds
READING_PAUSE = 5  # seconds from when all has landed until the next turn starts by itself


def _work_out(stakes: Stakes) -> tuple[Odds, tuple[DrawOutlook, ...]] | str:
    return (odds(stakes), draw_outlooks(stakes)) if can_count(stakes) else "This dive is too big to count."


class OddsPanel(Scene):
    """The leader's odds: one row with `draw_brief`, or the whole chart as a scene."""

    topic = "hazards"

    def __init__(self, behind: Scene, view: View, dive: Dive) -> None:
        super().__init__(behind.host)
        self.behind, self.stakes = behind, leader_stakes(view, dive)
        self.may_stop = bool(dive.drawn)
        self.unplayed = any(
            is_met(view.components.cards[card], dive.gems) for card in view.known_cards(dive.leader)[0]
        )
        self.basis = "open hands" if dive.leader in view.secrets else "public facts only"

    def _answer(self) -> tuple[Odds, tuple[DrawOutlook, ...]] | str:
        """Return the odds, or a sentence that says why there are none yet."""
        return self.host.app.worker.result(_work_out, self.stakes) or "Counting…"

    def draw_brief(self, page: Page, row: Rect) -> None:
        """Write the verdict on one row, and offer the whole chart."""
        if isinstance(answer := self._answer(), str):
            verdict = answer
        else:
            danger, stop, draw = answer[0]
            on = f"[gold]{float(draw or 0):.1f} VP[/]"
            now = f"[gold]{stop} VP[/] {'with cards' if self.unplayed else 'now'}"
            verdict = (
                f"[b]{answer[0].advice.title()}:[/] {on} vs {now}" if self.may_stop else f"{on} on average"
            )
            verdict += f"; {float(danger):.0%} forced up"
        page.fill(row, ROW)
        page.write_ends(row.inset(1), f"[key]o[/] {verdict}", f"[quiet]Odds, from {self.basis}")
        about = "The leader's average VP if the dive goes on, against stopping. The risk allows for defenses."
        page.offer("o", lambda: self.host.show(self), "Odds", about=about, area=row)

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        room = draw_dialog(page, 66, 15, f"The leader's odds, from {self.basis}").inset(3)
        if isinstance(answer := self._answer(), str):
            page.write(room, answer)
        else:
            page.paragraphs(room, [advise(answer[0])])
            page.write(room.row(4), "[b]If the leader draws exactly this many more times")
            _draw_outlooks(page, room.below(5), answer[1])
        go_back = partial(self.host.show, self.behind)
        page.offer("o", go_back)
        page.offer("enter", go_back)
        page.offer("escape", go_back, "Back")


def _draw_outlooks(page: Page, room: Rect, outlooks: Sequence[DrawOutlook]) -> None:
    """Draw a bar chart of the value and the risk of each number of further draws."""
    best = max(outlook.value for outlook in outlooks) or 1
    page.table_row(room, COLUMNS, ["[quiet]Draws", "[quiet] Average VP", "[quiet]Risk of surfacing"])
    for line, (draws, value, risk) in enumerate(outlooks, 1):
        value_bar, risk_bar = ("▆" * round(share * BAR_LENGTH) for share in (value / best, risk))
        texts = [str(draws or "none"), f"[gold] {value:5.1f} {value_bar}", f"[alarm]{risk:4.0%} {risk_bar}"]
        page.table_row(room.row(line), COLUMNS, texts)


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
            step.seat
            for step in self.table.latest_steps
            if isinstance(step.move, Score) or isinstance(step.events[0], Surfaced)
        ]
        people = self.table.people
        made_themselves = [step.move for step in self.table.latest_steps[1:] if step.seat in people]
        self.spot_was_used = any(isinstance(move, Defend) for move in made_themselves)

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        motion = inputs.motion if self.host.is_scripted else None
        if motion and draw_fall_in_passing(page, self.host.render_input, has_buttons=True):
            page.on_any_key = motion.finish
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
        draw_buttons(page, layout.buttons, inputs, seat, verb, buttons)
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
            return dive_buttons.hazard_buttons(view, dive, self._answer_hazard)
        buttons = [dive_buttons.draw_button(view, dive, play)] if can_draw(dive, view.bag) else []
        if safe_to_draw(view) and not self.host.is_scripted:  # a lesson goes gem by gem
            buttons.append(dive_buttons.draw_while_safe_button(partial(self.draw_while_safe, dive.leader)))
        if dive.drawn or not buttons:
            buttons.append(dive_buttons.stop_button(view, dive, play))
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
            risk = f"{float(hazard_chance(view, dive)):.0%} chance of a hazard"
            lines = "The dive goes on by itself.", risk if can_draw(dive, view.bag) else ""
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
            dive_buttons.scoring_button(view, dive, self.host.styles, str(number), move, self.host.play)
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
            self.moves_back, self.pause, self.fall = self.moves_back[1:], PAUSE_BETWEEN_GEMS, None
            if not self.moves_back:
                self._finish()
            self.host.scene.draw(page)
            return
        fallen = (progress * (self.pause + seconds) - self.pause) / seconds
        playback = Playback.of(inputs)._replace(falling=fallen if fallen >= 0 else None)
        layout = draw_dive(page, inputs, playback, has_odds=self.table.options.odds)
        button = dive_buttons.draw_button(view, dive, self.host.play)
        waiting = button._replace(name="Drawing…", action=self._finish, about="")
        draw_buttons(page, layout.buttons, inputs, dive.leader, "draws", [waiting])
        page.on_any_key = self._finish

    def _finish(self) -> None:
        if motion := self.host.render_input().motion:
            motion.finish()  # or a still picture that follows would drop the gem again
        self.host.show(self.then())


def draw_missed(page: Page, seabed: Rect, styles: PlayerStyles, missed: MissedDraw) -> None:
    """Draw the gems beside what they would have meant."""
    colors, meaning = map(styles.prose, tell_missed_draw(missed))
    pictures = [sprite(SHEET, f"{drawn.gem}-small") for drawn in missed.gems[:MOST_PICTURES]]
    pitch = max(picture.size()[0] for picture in pictures) + 1
    indent = 3 + pitch * len(pictures)
    columns = min(indent + max(width(colors), width(meaning)) + 2, seabed.width)
    box = seabed.row(0, HEIGHT).centered(columns, HEIGHT)
    fill_rounded(page, box, RISKY if missed.hazards else ROW)
    for number, picture in enumerate(pictures):
        place(page, picture, box.x + 2 + number * pitch, box.y + (HEIGHT + 1 - picture.size()[1]) // 2)
    page.paragraphs(box.below(1).columns(indent), [f"[b]{colors}", meaning])


class PayoutScene(Scene):
    """Shows what everyone earned from the dive that has just ended, after any diver who was forced up."""

    topic = "scoring"

    def __init__(self, host: SceneHost, ended: DiveEnded) -> None:
        super().__init__(host)
        self.ended, self.count_up = ended, Animation(COUNT_UP)
        self.yanked = [step.seat for step in self.table.latest_steps if isinstance(step.events[0], Surfaced)]
        self.yank = Animation(2 * REACTION)  # the second half leaves time to read the loss
        self.missed = missed_draw(self.table.history.steps[-1], self.table.history.header.seed)
        # Not to be skipped, or the key that undoes a stop would make it final.
        self.fall = Animation(MISSED_FALL, can_skip=False)
        options = self.table.options
        self.goes_on = bool(self.table.save) and options.skip_curtains and not options.coach

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input(moves_back=1)
        playback = Playback.of(inputs)
        if self.yanked and (progress := self.yank.progress(page)) < 1:
            playback = playback._replace(moving=self.yanked, progress=min(1.0, 2 * progress))
        else:
            playback = playback._replace(ended=self.ended, progress=self.count_up.progress(page))
        layout, dive = draw_dive(page, inputs, playback, has_odds=self.table.options.odds), self.ended.dive
        if playback.ended:
            self._draw_missed(page, layout)
        named = inputs.styles.named
        lines = f"[b]{named(_outcome(dive))}", named(_afterword(inputs.view, self.ended))
        color = NEUTRAL if dive.leader in dive.surfaced else SURE
        about = "See the final scores." if ends_the_game(inputs.view, dive.tile) else "Go back to the chart."
        button = DiveButton("enter", "Go on", "", lines, color, self.host.show_next_scene, about)
        verb = "surfaced" if dive.leader in dive.surfaced else "stops"
        draw_buttons(page, layout.buttons, inputs, dive.leader, verb, [button])
        if (seat := self.table.curtain) is not None and playback.ended and playback.progress >= 1:
            # All of this page is public, so it can serve as the next player's curtain.
            page.is_curtain = True
            label = f"{inputs.styles.tag(seat)} lifts the curtain"
            about = "Take the laptop first: this lifts the curtain on your turn."
            page.offer(str(seat + 1), partial(lift_curtain, self.host, seat), label, about=about)
        if self.goes_on and seat is None and not ends_the_game(inputs.view, dive.tile):
            self._go_on_soon(page)
        draw_explanation(page, layout)

    def _go_on_soon(self, page: Page) -> None:
        """Start the next turn once there has been time to read, unless someone asks to wait."""
        label = self.host.styles.named(f"Wait, or {who(self.table.view.turn)}'s turn starts in a moment")
        page.offer("w", self._wait, label, about="Keep this on screen until someone presses Enter.")
        if not page.is_animated:
            page.timer = READING_PAUSE, self.host.show_next_scene

    def _wait(self) -> None:
        self.goes_on = False

    def _draw_missed(self, page: Page, layout: DiveLayout) -> None:
        """Drop the gems that would have come next. The stop can be undone until they land."""
        if not self.missed:
            return
        if (fallen := self.fall.progress(page)) < 1:
            draw_falling(page, layout, len(self.missed.gems), fallen)
        else:
            self.table.undo_limit.close("the next gem has been shown")
            draw_missed(page, layout.seabed, self.host.styles, self.missed)


def _outcome(dive: Dive) -> str:
    has_treasure = any(gem in TREASURES for gem in dive.gems)
    if not dive.divers:
        forced = f"{'Everyone' if len(dive.surfaced) > 1 else who(dive.leader)} was forced up"
        return f"{forced}, and the gems are lost." if has_treasure else f"{forced}."
    if not has_treasure:
        return "The dive ends with no treasure."
    if dive.leader in dive.surfaced:
        return "The leader was forced up. Those still down keep the gems."
    return "The gems come aboard!"


def _afterword(view: View, ended: DiveEnded) -> str:
    dive, paid = ended.dive, [pay.seat for pay in ended.payouts if pay.total]
    if view.components.tiles[dive.tile].city:
        left = "The game is over!" if ends_the_game(view, dive.tile) else f"{cities_left(view) - 1} to go."
        return f"That was the {ordinal(len(view.cities) + 1)} Sunken City. [gold]{left}"
    if not paid:
        return "Nobody earns any VP."
    if not dive.divers:
        return "Only the safe VP are paid."
    return "The VP go into your chests." if len(paid) > 1 else f"The VP go into {who(paid[0])}'s chest."


def scene_after_dive_move(host: SceneHost) -> Scene | None:
    """Return the fall of a gem, or a dive's payout, if one is due."""
    steps = host.table.latest_steps
    if isinstance(steps[0].move, Draw) and _has_people(host, steps[0].before.dive):
        first = len(host.table.history.steps) - len(steps)
        return FallingScene(host, first, lambda: _payout(host) or host.next_scene())
    return _payout(host)


def _payout(host: SceneHost) -> Scene | None:
    ended = host.table.latest_steps[-1].events[0]
    if isinstance(ended, DiveEnded) and (_has_people(host, ended.dive) or not host.table.bot_to_move):
        return PayoutScene(host, ended)
    return None


def _has_people(host: SceneHost, dive: Dive | None) -> bool:
    return dive is not None and any(seat in host.table.people for seat in dive.divers + dive.surfaced)
