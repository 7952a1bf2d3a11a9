"""The analysis board on screen: the real chart or dive, with the ranked moves and their figures."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from deepblue.adviser.gap import GivesUp
from deepblue.analysis.analysis import (
    BRANCH_NOTICE,
    Analysis,
    Candidate,
    LuckChoice,
    analysis_of,
    candidates,
    gained,
    verdict_on,
)
from deepblue.core import commands
from deepblue.core.english import percent, titled, who
from deepblue.core.files import command
from deepblue.core.rules import Advice
from deepblue.engine.gems import GEMS
from deepblue.engine.moves import Move
from deepblue.review.replay import Replay
from deepblue.screens.diving import scene_after_dive_move
from deepblue.screens.glyphs import GEM, first_that_fits
from deepblue.screens.hint import HintScene
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.shell.app import App
from deepblue.shell.table import Table
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import width
from deepblue.terminal.menu import MenuItem, Popup, offer_on_key_bar
from deepblue.terminal.page import Page

ABOUT_PARTS = (
    "The VP that a move gains or loses beside the first: in this dive, on the chart, and in the crews."
)
FIGURE_WIDTH = 7


class AnalysisScreen(SceneHost):
    """An `Analysis`, which shows either the ranking or the game's own scenes, for trying any move."""

    opens_on_ranking = True

    def __init__(self, app: App, analysis: Analysis) -> None:
        super().__init__(app, analysis)
        self.analysis, self.shows_ranking = analysis, self.opens_on_ranking
        self.has_just_moved = False
        self.show_next_scene()
        app.inform(analysis.note)

    def render_input(self, moves_back: int = 0) -> RenderInput:
        inputs = super().render_input(moves_back)
        is_explained = self.analysis.finished or (self.table.view.dive and not self.shows_ranking)
        explanation = self.analysis.explanation() if is_explained else ()
        shut_chests = self.table.history.seats if self.analysis.hides_scores else ()
        return inputs._replace(caption=[*map(self.styles.prose, explanation)], shut_chests=shut_chests)

    def next_scene(self) -> Scene:
        self.name_players()
        if self.analysis.finished:
            return FinishedScene(self)
        return RankingScene(self) if self.shows_ranking else super().next_scene()

    def after_move(self) -> None:
        self.has_just_moved = True
        self.shows_ranking |= self.opens_on_ranking and not self.table.view.dive
        super().after_move()
        if not self.analysis.finished or self.table.latest_steps[-1].luck:
            self.show(scene_after_dive_move(self) or self.scene)

    def step(self, action: Callable[[], None]) -> None:
        """Step back or forward with `action`, and show where that leads."""
        action()
        self.has_just_moved = False
        self.show_next_scene()

    def draw(self, page: Page) -> None:
        analysis = self.analysis
        if isinstance(self.scene, RankingScene | FinishedScene):  # in other scenes, these keys are the game's
            page.offer("escape", self._leave, "To game" if self._has_left_game else "Close")
        self.scene.draw(page)
        if page.on_any_key:
            return
        luck = analysis.luck_to_choose()
        no_luck = (
            None
            if luck
            else "Choose a gem before it is drawn, or a tile or a card just after it is turned up."
        )
        what_if = commands.WHAT_IF._replace(label=f"Pick {_noun(luck)}" if luck else "")
        switch = commands.RANKING._replace(label="Own move" if self.shows_ranking else "Ranking")
        items = [
            MenuItem.of(what_if, partial(self._choose_luck, ()), no_luck),
            MenuItem.of(commands.STEP_BACK, partial(self.step, analysis.back)),
            MenuItem.of(switch, self._switch_scene),
            MenuItem.of(
                commands.STEP_FORWARD, partial(self.step, analysis.forward), on_bar=bool(analysis.ahead)
            ),
            MenuItem.of(commands.SAVE, self._save),
            MenuItem.of(commands.PLAY_ON, self._play_on)._replace(about=commands.PLAY_ON.help),
        ]
        offer_on_key_bar(page, items)
        page.offer("escape", self._leave, "To game" if self._has_left_game else "Close")
        self.offer_commands(page)

    @property
    def _has_left_game(self) -> bool:
        return bool(self.analysis.own_steps and self.analysis.path and self.analysis.game.steps)

    def _leave(self) -> None:
        if self._has_left_game:
            self.step(self.analysis.return_to_game)
        else:
            self.app.pop()

    def _switch_scene(self) -> None:
        self.shows_ranking = not self.shows_ranking
        self.show_next_scene()

    def _choose_luck(self, chosen: Sequence[str], is_done: bool = False) -> None:
        """Ask for each thing that a move turns up, and then make it."""
        if is_done or not (luck := self.analysis.luck_to_choose(chosen)):
            self.step(partial(self.analysis.choose_luck, chosen))
            return
        counts = Counter(luck.among)
        items = [
            MenuItem(
                str(number),
                f"{GEM[name]} {name}" if name in GEMS else titled(name),
                partial(self._choose_luck, [*chosen, name]),
                f"{counts[name]} left",
            )
            for number, name in enumerate(sorted(counts, key=(*GEMS, *sorted(counts)).index), 1)
        ]
        items.append(MenuItem("f", "Leave it to fresh luck", partial(self._choose_luck, chosen, True)))
        title = "And then?" if chosen else f"What if the {luck.what} is…"
        self.app.push(Popup(self.app, self.scene, title, items))

    def _save(self) -> None:
        self.app.inform(f"Saved. To see it again: {command('replay', self.analysis.save_record())}")

    def _play_on(self) -> None:
        self.app.switch("play", self.analysis.play_on())
        self.app.inform(BRANCH_NOTICE)


def _noun(luck: LuckChoice) -> str:
    return next(noun for noun in ("gem", "tile", "card") if noun in luck.what)


class RankingScene(HintScene):
    """The best moves with their figures, under the line that led here."""

    heading_rows, play_label = 1, "Try it"

    def __init__(self, screen: AnalysisScreen) -> None:
        analysis = self.analysis = screen.analysis
        super().__init__(screen, analysis.history.to_move or 0)
        self._candidates: Sequence[Candidate] = ()
        self._work_out_all = partial(self._weigh, analysis.next_move, screen.has_just_moved)
        self._line = analysis.history.copy()
        self._verdict = ""  # on the move that was just tried, until another is chosen

    def _weigh(self, ahead: Move | None, with_verdict: bool) -> tuple[list[Candidate], str]:
        ranked = candidates(self.view, self.seat, ahead, self.analysis.hides_scores)
        return ranked, verdict_on(self._line) if with_verdict else ""

    def ranked_moves(self) -> Sequence[Advice]:
        if not self._candidates and (found := self.host.app.worker.result(self._work_out_all, wait=0.04)):
            self._candidates, self._verdict = found
        return [each.advice for each in self._candidates]

    def choose(self, number: int) -> None:
        self.chosen, self._verdict = number, ""

    def about(self, advice: Advice) -> str:
        return f"[key]◄[/] {self.markup_for(self._verdict)}" if self._verdict else super().about(advice)

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.buttons.pop("group ↑↓", None)  # the board's own keys need the room
        if self._candidates:
            best = partial(self.host.play, self._candidates[0].advice.move)
            page.offer("space", best, "Play on", primary=True, about="The adviser makes the next move.")

    def draw_heading(self, page: Page, row: Rect) -> None:
        has_parts = any(each.gives_up for each in self._candidates)
        columns = "".join(
            f"{label:>{FIGURE_WIDTH}}" for label in ("to win", *(GivesUp._fields if has_parts else ()))
        )
        banner, (place, *moves) = self.host.styles.banner(who(self.seat)), self.analysis.trail()
        trails = [" > ".join([place, *["…"] * (cut > 0), *moves[cut:]]) for cut in range(len(moves) + 1)]
        trail = first_that_fits([*map(self.markup_for, trails)], row.width - width(banner + columns) - 4)
        page.write_ends(row.columns(0, row.width - 2), f"{banner} [quiet]{trail}", f"[quiet]{columns}")
        page.explain(row.columns(row.width - len(columns)), ABOUT_PARTS if has_parts else "")

    def figures(self, moves: Sequence[Advice], number: int) -> str:
        advice, gives_up, is_ahead = self._candidates[number]
        # Far from an even chance, a fault can be too small to show in the percentage.
        fault = f"[quiet]{advice.grade}[/] " if advice.grade.is_fault else ""
        mark = "" if not is_ahead else "your line " if self.analysis.own_steps else "played "
        has_parts = any(each.gives_up for each in self._candidates)
        parts = [gained(part) for part in gives_up] if gives_up else [""] * len(GivesUp._fields) * has_parts
        figures = "".join(f"{text:>{FIGURE_WIDTH}}" for text in (percent(moves[number].chance or 0), *parts))
        return f" [key]{mark}[/]{fault}[b]{figures}"


class FinishedScene(Scene):
    """The last position, with the last dive's payout."""

    topic = "scoring"

    def draw(self, page: Page) -> None:
        steps = self.table.history.steps
        self.host.game_ui.draw_position(page, self.host.render_input, steps[-1].events if steps else (), 0)


def open_board(app: App, source: Analysis | Replay | Table, at: int | None = None) -> AnalysisScreen:
    """Return the board for an analysis, a replay, a finished game or a puzzle."""
    return AnalysisScreen(app, analysis_of(source, at))
