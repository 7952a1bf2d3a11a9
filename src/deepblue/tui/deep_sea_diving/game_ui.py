"""Deep Sea Diving as `tui.scene.GameUI`."""

from collections.abc import Callable, Sequence

from deepblue.games.deep_sea_diving.engine.moves import Ended, Event
from deepblue.games.deep_sea_diving.words.log import outcome
from deepblue.tui.deep_sea_diving.aliases import RenderInput, Scene, SceneHost
from deepblue.tui.deep_sea_diving.reef_page import draw_card, draw_prompt, draw_reef_page
from deepblue.tui.deep_sea_diving.scenes import FindScene, SwimScene, WaitScene
from deepblue.tui.kit.art import CHEST
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import draw_dialog
from deepblue.tui.kit.page import Page


def scene(host: SceneHost) -> Scene:
    """Return the scene that the position calls for."""
    state = host.table.view
    if state.ending:
        return EndingScene(host)
    if host.table.bot_to_move:
        return WaitScene(host)
    return FindScene(host) if state.swam or state.is_caught(state.turn) else SwimScene(host)


def scene_after_move(host: SceneHost) -> Scene | None:
    """Return None: this game never pauses between moves."""
    return None


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    """Draw any position as a still picture."""
    inputs = inputs_at(0)
    layout = draw_reef_page(page, inputs)
    if inputs.view.swam:
        draw_card(page, layout, inputs, inputs.view.diver.at)
    draw_prompt(page, layout.prompt, inputs)


class EndingScene(Scene):
    """Says whether the divers came home, and with what."""

    topic = "end"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        state = inputs.view
        assert state.ending
        prompt = draw_reef_page(page, inputs).prompt
        page.last_paragraphs(
            prompt.row(0, prompt.height - 1),
            [f"[quiet]{inputs.styles.prose(text)}" for text in inputs.latest],
        )
        haul = [state.components.treasures[card] for space, card in state.treasures if space in state.raised]
        room = draw_dialog(page, 64, 8, "LOST AT SEA" if state.ending.lost else "WELCOME HOME").inset(2)
        (CHEST if state.score else CHEST.shadow("#16263a")).draw(page, room.columns(0, 20).row(1, 5))
        lines = [f"[b]{inputs.styles.prose(outcome(Ended(state.score, *state.ending)))}"]
        if state.ending.lost:
            lines += ["", "Next time, keep a line each, and stay close enough to help."]
        else:
            lines += [
                "",
                ", ".join(f"{literal(treasure.name)} [gold]{treasure.value}[/]" for treasure in haul),
            ]
        page.paragraphs(room.columns(23), lines)
        self.host.offer_ending(page)
