"""The scenes between choices: sharing out the gear, holding a bot back, and cheering."""

from deepblue.games.deep_sea_diving.words.advice import gear_advice
from deepblue.tui.deep_sea_diving.aliases import Scene, SceneHost
from deepblue.tui.deep_sea_diving.gear import draw_table, tokens_of
from deepblue.tui.deep_sea_diving.giving import offer_giving
from deepblue.tui.deep_sea_diving.looking import offer_common_keys
from deepblue.tui.deep_sea_diving.moments import Moment
from deepblue.tui.deep_sea_diving.reef_page import ReefPage
from deepblue.tui.deep_sea_diving.swimming import SwimScene
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD

CHEER_SECONDS = 1.1  # of motion, and then as long again to read


class ShareScene(Scene):
    """The team looks over the deal before the first swim, and may change it."""

    topic = "giving"

    def _accept(self) -> None:
        if self.table.bot_to_move:
            self.host.let_bot_move()
        else:
            self.host.show(SwimScene(self.host))

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        state, room = reef.state, reef.panel.below(2).inset(1)
        page.fill(reef.panel.row(0), GOLD)
        page.write(reef.panel, f"[b {DARK}]Share out the gear", "center")
        page.offer("enter", self._accept, "Dive in", primary=True)
        tokens = tokens_of(state.components)
        offer_giving(page, self, draw_table(page, room, state, reef.styles, tokens))
        keys = ["[key]Enter[/] keeps this deal.", "[key]g[/] or a click gives."]
        page.paragraphs(room.below(len(tokens) + 2), keys)
        offer_common_keys(page, self)
        reef.draw_gallery()
        advice = [reef.styles.prose(sentence) for sentence in gear_advice(state)]
        reef.finish(
            ["[b]You are one team. Find treasure, and all get home!", *advice], on_top=not reef.inputs.caption
        )


class WaitScene(Scene):
    """Holds a bot back, because a person on its space may want to give first."""

    topic = "giving"

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        if reef.state.swam or reef.state.is_caught(reef.state.turn):
            reef.draw_find(reef.panel)
        else:
            reef.draw_turn()
        page.offer("enter", self.host.let_bot_move, "Go on", primary=True)
        page.offer("space", self.host.let_bot_move)
        offer_common_keys(page, self)
        reef.finish([f"{reef.styles.name(reef.state.turn)} [b]is next.[/] Give anything first?"])


class MomentScene(Scene):
    """Cheers a treasure, a rescue or a diver who is home. It ends by itself, or at any key."""

    def __init__(self, host: SceneHost, moment: Moment) -> None:
        super().__init__(host)
        self.moment, self.motion = moment, Animation(CHEER_SECONDS)

    def _go_on(self) -> None:
        if motion := self.host.render_input().motion:
            motion.finish()  # the next scene must not play the move again
        self.host.show_next_scene()

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input()._replace(motion=self.motion))
        reef.draw_moment(self.moment)
        page.on_any_key = self._go_on
        page.label_keys("Enter", "Go on")
        if self.motion.is_done:
            page.timer = page.pace(CHEER_SECONDS), self._go_on
        reef.finish()
