"""What a real game of Deep Blue adds on screen: its coach, captains, challenge, series and review."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deepblue.core import commands
from deepblue.engine.events import Rested
from deepblue.engine.moves import Move
from deepblue.engine.view import View
from deepblue.screens.diving import scene_after_dive_move
from deepblue.screens.ending import LastDiveScene
from deepblue.screens.hooks import Coach, Hooks, Opinion
from deepblue.screens.overlays import CoachQuestion, CoachThinking, TalkOverlay
from deepblue.screens.scene import Scene
from deepblue.screens.series import Series, rematch_of
from deepblue.screens.thinking import ThinkAhead
from deepblue.screens.turn import RestedScene
from deepblue.shell.app import App
from deepblue.shell.play import PlayScreen
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table
from deepblue.terminal.captions import Callout
from deepblue.terminal.markup import literal, width
from deepblue.terminal.menu import MenuItem
from deepblue.terminal.page import Page
from deepblue.terminal.screen import INFORMATION

QUICK_OPINION = 0.04  # seconds; a coach that takes longer says that it is thinking
PRAISE_PAUSE = 5  # seconds for which praise keeps a bot waiting


class DeepBlueScreen(PlayScreen[View]):
    """A real game of Deep Blue."""

    def __init__(self, app: App, table: Table[View]) -> None:
        self.hooks, self.think_ahead = Hooks(table), ThinkAhead(table)
        self._tip: tuple[Scene, Callout] | None = None  # with the scene that it speaks of
        self._praise: tuple[Scene | None, str] = None, ""  # with the scene that shows it, once one has
        self._sequel: MenuItem | None = None  # the way on from a finished challenge
        self._owes_goals = bool(self.hooks.challenge)
        super().__init__(app, table)
        self.talk = TalkOverlay(self)

    def play(self, *moves: Move) -> None:
        """Make the moves, but have any coach consider them first."""
        coach = self.hooks.coach
        if not (coach and (judge := coach.consider(moves[0], moves[0].seat in self.table.viewers))):
            super().play(*moves)
        elif opinion := self.app.worker.result(judge, wait=QUICK_OPINION):
            self._heed(coach, moves, opinion)
        else:
            self.app.moves_made += 1  # so that a held key counts once
            self.show(CoachThinking(self, judge, partial(self._heed, coach, moves)))

    def _heed(self, coach: Coach, moves: Sequence[Move], opinion: Opinion) -> None:
        coach.note_said(moves[0], opinion)
        if opinion.objection:
            caution = self.table.rules.hot_seat.caution(self.table.history.state, moves[0])
            sentences = [*filter(None, [caution]), *opinion.objection]
            self.app.push(CoachQuestion(self, sentences, partial(self.make_moves, moves)))
        else:
            super().play(*moves)
            self._praise = None, opinion.praise

    def scene_after_move(self) -> Scene | None:
        """Return the scene that shows what a dive or a Rest has just brought, if one is due."""
        table = self.table
        # Before anything is shown, so that leaving cannot lose a result.
        if self.hooks.challenge and (news := self.hooks.challenge.news()):
            self.app.inform(news)
        match table.latest_steps[-1].events[0]:
            case Rested(seat, _, left, cards) if left and cards and seat == table.visible_hand:
                return RestedScene(self, seat, cards)
        if table.people and any(map(table.opens_scores, table.latest_steps)):
            return LastDiveScene(self)
        return scene_after_dive_move(self)

    def scene_for_people(self) -> Scene:
        scene, coach, challenge = super().scene_for_people(), self.hooks.coach, self.hooks.challenge
        if challenge and self.table.history.to_move is None:
            self._sequel = challenge.sequel(self.app)
        if self._owes_goals and not self._sequel:  # any sooner, a bot's move would clear them away
            self._tell_goals()
        if coach and self.table.curtain is None and (tip := coach.tip()):
            self._tip = scene, Callout([f"[title]Coach[/]  {self.markup_for(tip.text)}"], tip.parts)
        return scene

    def show_hint(self, seat: int) -> None:
        from deepblue.screens.hint import HintScene  # the adviser is slow to import

        self.show(HintScene(self, seat))

    def draw_scene(self, page: Page) -> None:
        self.app.worker.run_when_idle(None)
        page.on_idle = lambda: self.app.worker.run_when_idle(self.think_ahead.steps())
        self.scene.draw(page)
        self._draw_praise(page)
        if self._tip and self._tip[0] is self.scene and self.table.options.coach and not page.on_any_key:
            self._tip[1].draw(page)
            if self._tip[1].is_shown:
                page.timer = None  # a bot that leads waits while the tip is read
        self.talk.draw(page)

    def _draw_praise(self, page: Page) -> None:
        """Show the coach's praise on the first scene after the move that stands still."""
        scene, praise = self._praise
        if praise and scene in (None, self.scene) and not page.on_any_key:
            self._praise = self.scene, praise
            page.notice(f"[title]Coach[/]  {self.markup_for(praise)}", INFORMATION)
            page.timer = page.timer and (PRAISE_PAUSE, page.timer[1])

    def commands(self) -> list[MenuItem]:
        items, is_over = super().commands(), self.table.history.to_move is None
        too_soon = (
            None
            if is_over or self.table.options.hints
            else "Without hints, that waits until the game is over."
        )
        analyze = partial(self.app.open, "analysis", self.table)
        items.insert(
            2, MenuItem.of(commands.ANALYZE._replace(title="What if?"), analyze, too_soon, on_bar=is_over)
        )
        if self.hooks.challenge:
            items.insert(2, MenuItem.of(commands.GOALS, self._tell_goals))
        return items

    def _tell_goals(self) -> None:
        assert self.hooks.challenge
        self._owes_goals = False
        self.app.inform(" ".join(self.hooks.challenge.goals()))

    def offer_ending(self, page: Page) -> None:
        self.talk.has_shown_winner = True
        super().offer_ending(page)
        if not (self._sequel or (series := Series.of(self.table.history)).goes_on):
            label = f"[key]b[/] {'Another' if series.is_decided else 'Make it a'} best of three"
            row = page.body.row(-1).inset(2)
            page.write(button := row.columns(row.width - width(label)), label)
            page.glow_if_pointed_at(button)
            about = "The first to win two games takes it. Each has a new first player and scenario."
            page.offer("b", partial(self._start_rematch, True), "Best of 3", button, about=about)

    def game_to_set_up(self) -> NewGame:
        series = Series() if self._sequel else Series.of(self.table.history).carried_on()
        return replace(super().game_to_set_up(), notes=series.as_notes())

    def offer_next_game(self, page: Page) -> None:
        row, series = page.body.row(-1).inset(2), Series.of(self.table.history)
        if sequel := self._sequel:
            page.write(row, f"[key]{literal(sequel.detail)}")
            page.offer(sequel.key, sequel.action, sequel.label, primary=True)
        else:
            page.write(row, f"[b]{self.markup_for(series.standing())}")
            rematch = f"Play game {len(series.winners) + 1}" if series.goes_on else "Rematch"
            page.offer("r", self._start_rematch, rematch, primary=True)
        page.offer("w", partial(self.app.open, "review", self.table), "Review", primary=True)

    def _start_rematch(self, as_best_of_three: bool = False) -> None:
        table = rematch_of(self.table, as_best_of_three).begin()
        self.app.switch("play", table)
        self.app.inform(Series.of(table.history).standing())
