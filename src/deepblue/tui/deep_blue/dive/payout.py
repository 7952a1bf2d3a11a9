"""The end of a dive: what everyone earned, and the draw that the leader passed up."""

from collections.abc import Sequence
from functools import partial

from deepblue.core.english import ordinal, who
from deepblue.games.deep_blue.engine.collect import cities_left, ends_the_game
from deepblue.games.deep_blue.engine.events import DiveEnded, Surfaced
from deepblue.games.deep_blue.engine.gems import TREASURES
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.hindsight import missed_draw
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.scenes.curtain import lift_curtain
from deepblue.tui.deep_blue.dive.buttons import NEUTRAL, SURE, DiveButton, draw_buttons
from deepblue.tui.deep_blue.dive.dive_page import draw_dive, draw_explanation
from deepblue.tui.deep_blue.dive.layout import DiveLayout
from deepblue.tui.deep_blue.dive.missed_draw import draw_missed
from deepblue.tui.deep_blue.dive.playback import Playback
from deepblue.tui.deep_blue.dive.scenes import REACTION
from deepblue.tui.deep_blue.dive.seabed import draw_falling
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.page import Page

COUNT_UP, MISSED_FALL = 0.8, 1.5  # seconds
READING_PAUSE = 5  # seconds from when all has landed until the next turn starts by itself


class PayoutScene(Scene):
    """Shows what everyone earned from the dive that has just ended, after any diver who was forced up."""

    topic = "scoring"

    def __init__(self, host: SceneHost, ended: DiveEnded) -> None:
        super().__init__(host)
        self.ended, self.count_up = ended, Animation(COUNT_UP)
        self.yanked = [
            step.move.seat for step in self.table.latest_steps if isinstance(step.events[0], Surfaced)
        ]
        self.yank = Animation(2 * REACTION)  # the second half leaves time to read the loss
        self.missed = missed_draw(self.table.history.steps[-1], self.table.history.header.seed)
        self.fall = Animation(
            MISSED_FALL, can_skip=False
        )  # or the key that undoes a stop would make it final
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
        lines = f"[b]{named(_outcome(dive, inputs.view.bag))}", named(_afterword(inputs.view, self.ended))
        color = NEUTRAL if dive.leader in dive.surfaced else SURE
        about = "See the final scores." if ends_the_game(inputs.view, dive.tile) else "Go back to the chart."
        button = DiveButton("enter", "Go on", "", lines, color, self.host.show_next_scene, about)
        verb = "surfaced" if dive.leader in dive.surfaced else "stops"
        draw_buttons(page, layout.buttons, inputs.styles, dive.leader, verb, [button])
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


def _outcome(dive: Dive, bag: Sequence[str]) -> str:
    has_treasure = any(gem in TREASURES for gem in dive.gems)
    if not dive.divers:
        forced = f"{'Everyone' if dive.surfaced[1:] else who(dive.leader)} was forced up"
        return f"{forced}, and the gems are lost." if has_treasure else f"{forced}."
    if not has_treasure:
        return "The dive ends with no treasure."
    if dive.leader in dive.surfaced:
        return "The leader was forced up. Those still down keep the gems."
    return "The gems come aboard!" if bag else "The bag is empty, and the gems come aboard!"


def _afterword(view: View, ended: DiveEnded) -> str:
    dive, paid = ended.dive, [pay.seat for pay in ended.payouts if pay.total]
    if view.components.tiles[dive.tile].city:
        left = "The game is over!" if ends_the_game(view, dive.tile) else f"{cities_left(view) - 1} to go."
        return f"That was the {ordinal(len(view.cities) + 1)} Sunken City. [gold]{left}"
    if not paid:
        return "Nobody earns any VP."
    if not dive.divers:
        return "Only the safe VP are paid."
    return "The VP go into your chests." if paid[1:] else f"The VP go into {who(paid[0])}'s chest."
