"""The practice dive on screen: choosing its setting, and stepping through it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from deepblue.core.english import upper_first
from deepblue.core.piles import distinct, minus
from deepblue.files.data import command
from deepblue.games.deep_blue.engine.moves import Draw
from deepblue.games.deep_blue.engine.pieces import CENTER, GEMS, Components
from deepblue.games.deep_blue.words import descriptions
from deepblue.learning.practice import Practice
from deepblue.learning.practice_setup import NAMES, Diver, PracticeSetup
from deepblue.tui.app import App
from deepblue.tui.deep_blue import game_ui
from deepblue.tui.deep_blue.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_blue.dive.scenes import FallingScene
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.kit.form import Form, FormRow, MultiSelector, Selector
from deepblue.tui.kit.menu import MenuItem, draw_dialog, draw_menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.screen import Screen


class PracticeSetupScreen(Form):
    """The form for a practice dive: its tile, its bag, and each diver's spot and hand."""

    def __init__(self, app: App, setup: PracticeSetup) -> None:
        super().__init__(app)
        self.app, self.setup = app, setup
        self.title = f"[title]PRACTICE DIVE[/]  with {setup.edition.set_name}. Press Enter to dive"
        self.components = components = cast(Components, setup.edition.components)
        self.tile = Selector(
            "Tile",
            {name: descriptions.describe_tile(components, name) for name in components.tiles},
            setup.tile,
        )
        logs = {
            name: f"{descriptions.describe_scenario(scenario)} For this, pick a city tile."
            for name, scenario in components.scenarios.items()
        }
        self.scenario = Selector("Captain's Log", logs, setup.scenario)
        gems = dict.fromkeys(distinct(components.supply), "Gems that crew cards have added to the bag.")
        self.added = MultiSelector("Gems added", gems, next(iter(gems), ""), items=list(setup.added))
        counts = {str(n): f"{NAMES[0]} leads, and any others follow." for n in range(1, len(NAMES) + 1)}
        self.count = Selector("Divers", counts, str(len(setup.divers)))
        cards = {
            name: descriptions.describe_card(components, name)
            for name, c in components.cards.items()
            if c.needs or c.defends
        }
        self.divers = [
            (
                Selector(f"{name}'s spot", {}, diver.spot),
                MultiSelector(
                    f"{name}'s hand",
                    cards,
                    next((name for name in cards if name in components.deck), next(iter(cards), "")),
                    items=list(diver.hand),
                ),
            )
            for name, diver in zip(NAMES, (*setup.divers, *[Diver()] * len(NAMES)), strict=False)
        ]
        self.divers[0][0].gap = True
        self.added.in_stock = lambda gem: gem in minus(components.supply, self.added.items)
        for _, hand in self.divers:
            hand.in_stock = partial(self._has_card, hand)

    def _has_card(self, hand: MultiSelector, card: str) -> bool:
        dealt = [name for _, other in self.divers[: int(self.count.value)] for name in other.items]
        return card in minus(self.components.deck, dealt) + minus(self.components.starting_crew, hand.items)

    def rows(self) -> Sequence[FormRow]:
        divers, free = self.divers[: int(self.count.value)], self.components.tiles[self.tile.value].spots
        for spot, _ in divers:  # the tile or an earlier diver may have changed what is free
            spot.choices = {
                kind: upper_first(f"this spot {descriptions.spot_use(self.components, kind)}.")
                for kind in free
            }
            spot.choices |= {CENTER: "No spot: gems pay their plain value."}
            spot.value = spot.value if spot.value in spot.choices else CENTER
            free = minus(free, [spot.value])
        rows = [self.tile, self.scenario, self.added, self.count, *(row for diver in divers for row in diver)]
        return [row for row in rows if row.choices]  # a custom set may have no gems or cards to add

    def start(self) -> None:
        divers = [Diver(spot.value, tuple(hand.items)) for spot, hand in self.divers[: int(self.count.value)]]
        setup = replace(
            self.setup,
            tile=self.tile.value,
            scenario=self.scenario.value,
            divers=tuple(divers),
            added=tuple(self.added.items),
        )
        self.app.push(PracticeScreen(self.app, setup))


class PracticeScreen(SceneHost):
    """A practice dive, explained step by step, with keys to go back and forward."""

    def __init__(self, app: App, setup: PracticeSetup) -> None:
        self.practice = Practice(setup)
        super().__init__(app, self.practice, game_ui)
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
        page.offer("left", partial(self.run_step, practice.back), "Back")
        page.offer("right", partial(self.run_step, practice.forward), "Forward")
        cannot_draw = "The dive is over." if practice.finished else practice.history.refusal(Draw(0))
        page.offer("g", lambda: app.push(WhatIfScreen(self)), "What if", why_not=cannot_draw)
        page.offer("w", self._save, "Save")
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
        if len(self.picked) == min(view.dive.scenario.gems_per_draw, len(view.bag)):
            self.screen.app.pop()
            self.screen.run_step(partial(self.screen.practice.play_with, Draw(0), self.picked))
