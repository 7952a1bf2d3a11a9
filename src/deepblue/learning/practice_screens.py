"""A practice dive on screen, step by step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from deepblue.core.commands import SAVE, STEP_BACK, STEP_FORWARD, WHAT_IF
from deepblue.core.files import command
from deepblue.core.piles import minus
from deepblue.engine.dive import draw_size
from deepblue.engine.gems import GEMS
from deepblue.engine.moves import Draw
from deepblue.learning.practice import Practice, PracticeSetup
from deepblue.screens.diving import FallingScene
from deepblue.screens.glyphs import GEM
from deepblue.screens.scene import RenderInput, Scene, SceneHost
from deepblue.shell.app import App
from deepblue.terminal.menu import MenuItem, draw_dialog, draw_menu, offer_on_key_bar
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen


class PracticeScreen(SceneHost):
    """A practice dive, explained step by step, with keys to go back and forward."""

    def __init__(self, app: App, setup: PracticeSetup) -> None:
        self.practice = Practice(setup)
        super().__init__(app, self.practice)
        self.show_next_scene()

    def render_input(self, moves_back: int = 0) -> RenderInput:
        return (
            super()
            .render_input(moves_back)
            ._replace(caption=list(map(self.styles.prose, self.practice.explanation())))
        )

    def run_step(self, action: Callable[[], None]) -> None:
        """Step the dive back or forward with `action`, and show where that leads."""
        action()
        self.show_next_scene()

    def after_move(self) -> None:
        super().after_move()
        if isinstance(self.table.latest_steps[0].move, Draw):
            self.show(FallingScene(self, len(self.table.history.steps) - 1, self.next_scene))

    def next_scene(self) -> Scene:
        return FinishedScene(self) if self.practice.finished else super().next_scene()

    def draw(self, page: Page) -> None:
        practice, app = self.practice, self.app
        self.scene.draw(page)
        if page.on_any_key:
            return
        cannot_draw = "The dive is over." if practice.finished else practice.history.refusal(Draw(0))
        items = [
            MenuItem.of(STEP_BACK, partial(self.run_step, practice.back)),
            MenuItem.of(STEP_FORWARD, partial(self.run_step, practice.forward)),
            MenuItem.of(WHAT_IF, lambda: app.push(WhatIfScreen(self)), cannot_draw),
            MenuItem.of(SAVE, self._save),
        ]
        offer_on_key_bar(page, items)
        page.offer("escape", app.pop, "Setup")
        self.offer_commands(page)

    def _save(self) -> None:
        self.app.inform(f"Saved. To see it again: {command('replay', self.practice.save_record())}")


class FinishedScene(Scene):
    """The payout of a practice dive."""

    topic = "scoring"

    def __init__(self, screen: PracticeScreen) -> None:
        super().__init__(screen)
        self.screen = screen

    def draw(self, page: Page) -> None:
        screen = self.screen
        screen.game_ui.draw_position(page, screen.render_input, self.table.history.steps[-1].events, 0)
        again = replace(screen.practice.setup, seed=None, gems=())
        page.offer("n", lambda: screen.app.replace(PracticeScreen(screen.app, again)), "Dive again")


class WhatIfScreen(Screen):
    """A menu that chooses the next gem, instead of leaving it to luck."""

    is_menu = True

    def __init__(self, screen: PracticeScreen) -> None:
        self.screen, self.focus = screen, "1"
        self.picked: list[str] = []

    def draw(self, page: Page) -> None:
        self.screen.scene.draw(page)
        page.clear_choices()
        bag = minus(self.screen.table.view.bag, self.picked)
        items = [
            MenuItem(
                str(number), f"{GEM[gem]} {gem}", partial(self._pick, gem), f"{bag.count(gem)} in the bag"
            )
            for number, gem in enumerate((gem for gem in GEMS if gem in bag), 1)
        ]
        draw_menu(
            page,
            draw_dialog(page, 36, len(items), "And then?" if self.picked else "What if the next gem is…"),
            items,
        )
        page.offer("escape", self.screen.app.pop, "Back")

    def _pick(self, gem: str) -> None:
        view = self.screen.table.view
        assert view.dive
        self.picked.append(gem)
        if len(self.picked) == draw_size(view.dive, view.bag):
            self.screen.app.pop()
            self.screen.run_step(partial(self.screen.practice.play_with, Draw(0), self.picked))
