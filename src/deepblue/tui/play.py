"""A real game on screen: its saves, bots, undo, hints, coach, menu and rematch."""

from collections.abc import Sequence
from functools import partial

from deepblue.core import commands
from deepblue.core.rules import SomeMove
from deepblue.judging.replay import Replay
from deepblue.judging.series import Series, rematch_of
from deepblue.learning.coach import Opinion
from deepblue.table.start import NewGame
from deepblue.table.table import Table
from deepblue.table.thinking import ThinkAhead
from deepblue.tui.app import App
from deepblue.tui.bot_turn import BotTurnScene, ThinkingScene
from deepblue.tui.coach import CoachQuestion, CoachThinking, callout_for
from deepblue.tui.game_menu import GameMenu
from deepblue.tui.kit.callout import Callout
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal, width
from deepblue.tui.kit.menu import MenuItem, Popup
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import INFORMATION, REFUSAL
from deepblue.tui.scene import GameUI, Scene, SceneHost
from deepblue.tui.table_talk import TalkOverlay

QUICK_OPINION = 0.04  # seconds; a coach that takes longer says that it is thinking
PRAISE_PAUSE = 5  # seconds for which praise keeps a bot waiting


class PlayScreen(SceneHost):
    """Shows a game's own scenes, and adds what every game has."""

    def __init__(self, app: App, table: Table, game_ui: GameUI) -> None:
        super().__init__(app, table, game_ui)
        table.can_skip_curtains = True
        self.coach = game_ui.coach(self)
        self._tip: tuple[Scene, Callout] | None = None  # with the scene that it speaks of
        self._praise: tuple[Scene | None, str] = None, ""  # with the scene that shows it, once one has
        self.think_ahead, self.talk = ThinkAhead(table), TalkOverlay(self)
        self._has_goals = bool(game_ui.goals(self))
        self._owes_goals = self._has_goals and not (
            table.history.has_stakes and table.history.to_move is None
        )
        if table.save:
            app.table, table.makes_automatic_moves = table, True
        if table.save and table.catch_up():
            self.after_move()
        else:
            self.show_next_scene()

    def play(self, *moves: SomeMove) -> None:
        """Make the moves, but ask first if the coach or the game has a warning about them."""
        judge = self.coach.consider(moves[0], in_private=moves[0].seat in self.table.viewers)
        if opinion := self.app.worker.result(judge, wait=QUICK_OPINION) if judge else Opinion():
            self._play_unless_warned(moves, opinion)
        elif judge:
            self.app.moves_made += 1  # so that a held key counts once
            self.show(CoachThinking(self, judge, partial(self._play_unless_warned, moves)))

    def _play_unless_warned(self, moves: Sequence[SomeMove], opinion: Opinion) -> None:
        make_moves = partial(self._make_moves, moves, opinion.praise)
        caution = self.table.rules.hot_seat.caution(self.table.history.state, moves[0])
        self.coach.note_said(moves[0], opinion)
        if objection := opinion.objection:
            self.app.push(CoachQuestion(self, [caution, *objection] if caution else objection, make_moves))
        elif caution:
            answers = [MenuItem("n", "No, think again", lambda: None), MenuItem("y", "Yes", make_moves)]
            self.app.push(Popup(self.app, self.scene, "Do it anyway?", answers, caution))
        else:
            make_moves()

    def _make_moves(self, moves: Sequence[SomeMove], praise: str) -> None:
        super().play(*moves)
        self._praise = None, praise

    def after_move(self) -> None:
        self.app.moves_made += 1
        is_settled = self.table.seating.thinking is None
        self.show((is_settled and self.game_ui.scene_after_move(self)) or self.next_scene())

    def next_scene(self) -> Scene:
        self.table.end_peek()  # the scene after a peek at a hand may be public, however the peek ended
        if self.table.seating.thinking is not None:
            return ThinkingScene(self)
        if self.table.bot_to_move and not self.table.bot_waits:
            return BotTurnScene(self)
        scene = super().next_scene()
        if self._owes_goals:  # any sooner, a bot's move would clear them away
            self._tell_goals()
        if self.table.curtain is None and (tip := self.coach.tip()):
            self._tip = scene, callout_for(self, tip)
        return scene

    def draw(self, page: Page) -> None:
        self.app.worker.run_when_idle(None)
        page.on_idle = lambda: self.app.worker.run_when_idle(self.think_ahead.steps())
        self.scene.draw(page)
        self._draw_praise(page)
        if self._tip and self._tip[0] is self.scene and self.table.options.coach and not page.on_any_key:
            self._tip[1].draw(page)
            if self._tip[1].is_shown:
                page.timer = None  # a bot that leads waits while the tip is read
        if not page.on_any_key:
            self.offer_commands(page)
            page.offer("escape", GameMenu(self).open, "Menu")
        self.talk.draw(page)
        if (save := self.table.save) and (problem := save.warning or save.notice):
            page.fill(page.area.row(0), REFUSAL)
            page.write(page.area.row(0).inset(1), f"[b]{literal(problem)}")

    def _draw_praise(self, page: Page) -> None:
        """Show the coach's praise on the first scene after the move that stands still."""
        scene, praise = self._praise
        if praise and scene in (None, self.scene) and not page.on_any_key:
            self._praise = self.scene, praise
            page.notice(f"[title]Coach[/]  {self.markup_for(praise)}", INFORMATION)
            page.timer = page.timer and (PRAISE_PAUSE, page.timer[1])

    def commands(self) -> list[MenuItem]:
        no_undo, no_hint = self.table.undo_limit.refusal, self.table.hint_refusal
        return [
            MenuItem.of(commands.UNDO, self._undo, no_undo, on_bar=not no_undo),
            MenuItem.of(commands.HINT, self._hint, no_hint, on_bar=not no_hint),
            *[MenuItem.of(commands.GOALS, self._tell_goals)] * self._has_goals,
            *super().commands(),
        ]

    def _tell_goals(self) -> None:
        self._owes_goals = False
        self.app.inform(" ".join(self.game_ui.goals(self)))

    def _undo(self) -> None:
        self.app.inform(self.table.undo())
        self.show_next_scene()

    def _hint(self) -> None:
        self.game_ui.show_hint(self, self.table.take_hint())

    def offer_ending(self, page: Page, sequel: MenuItem | None = None) -> None:
        app, row = self.app, page.body.row(-1).inset(2)
        self.talk.has_shown_winner = True
        self.table.undo_limit.close("the final scores have been shown")
        if sequel:
            page.write(row, f"[key]{literal(sequel.detail)}")
            page.offer(sequel.key, sequel.action, sequel.label, primary=True)
        else:
            self._offer_rematch(page, row)
        if self.table.rules.words.review:
            page.offer("w", lambda: app.push(app.router.review(self._replay())), "Review", primary=True)
        page.offer("n", lambda: app.replace(app.router.setup(NewGame.like(self.table))), "New")
        page.offer("v", lambda: app.push(app.router.viewer(self._replay())), "Replay")
        page.offer("q", app.quit, "Quit")
        if not (sequel or self.table.rules.COOPERATIVE):
            self._offer_best_of_three(page, row)

    def _offer_rematch(self, page: Page, row: Rect) -> None:
        series = Series.of(self.table.history)
        page.write(row, f"[b]{self.markup_for(series.standing())}")
        rematch = f"Play game {len(series.winners) + 1}" if series.goes_on else "Rematch"
        page.offer("r", self._start_rematch, rematch, primary=True)

    def _offer_best_of_three(self, page: Page, row: Rect) -> None:
        if (series := Series.of(self.table.history)).goes_on:
            return
        label = f"[key]b[/] {'Another' if series.is_decided else 'Make it a'} best of three"
        page.write(button := row.columns(row.width - width(label)), label)
        page.glow_if_pointed_at(button)
        about = "The first to win two games takes it. Each has a new first player and scenario."
        page.offer("b", partial(self._start_rematch, as_best_of_three=True), "Best of 3", button, about=about)

    def _start_rematch(self, as_best_of_three: bool = False) -> None:
        table = rematch_of(self.table, as_best_of_three).begin()
        self.app.replace(self.app.router.play(table))
        self.app.inform(Series.of(table.history).standing())

    def close(self) -> None:
        self.app.worker.run_when_idle(None)
        self.table.close()

    def _replay(self) -> Replay:
        assert self.table.save
        self.app.worker.run_when_idle(None)  # the next screen works out for itself what is left
        return Replay(self.table.history, self.table.save.path)
