"""The curtain between two players' turns."""

from functools import partial

from deepblue.core.english import who
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.announcements import draw_opening
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.legend import legend
from deepblue.tui.deep_blue.chart.scenes.inspect import offer_inspect
from deepblue.tui.kit.page import Page

MOST_MOVES_TOLD = 24
FIRST_TURN = "Hands are secret, so take the laptop before you lift the curtain."


def is_opening(scene: Scene) -> bool:
    """Return whether this is a real game in which no person has moved yet."""
    table = scene.table
    people = table.people
    return table.save is not None and all(step.move.seat not in people for step in table.history.steps)


def lift_curtain(host: SceneHost, seat: int) -> None:
    """Show a seat its hand, and start its turn."""
    host.table.show_hand(seat)
    host.show_next_scene()


class CurtainScene(Scene):
    """Shows only what is public, until the next player presses their seat's number or clicks their button."""

    topic = "keys"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat = seat

    def draw(self, page: Page) -> None:
        inputs, table, key = self.host.render_input(), self.table, str(self.seat + 1)
        chart_page = ChartPage(page, inputs, f"{who(self.seat)}'s turn")
        chart_page.draw_chart()
        chart_page.draw_side()
        if is_opening(self):
            draw_opening(page, chart_page.layout.sea, inputs)
        else:
            chart_page.announce_city()
        tray = chart_page.layout.tray
        button = tray.row(0, 1 if tray.height < 8 else 3)
        page.fill(button, inputs.styles.colors[self.seat])
        words = inputs.styles.banner(f"{who(self.seat)}, press {key}.", whole=True)
        page.write(button.row(button.height // 2), words, "center")
        page.glow_if_pointed_at(button)
        missed = table.log(
            max(table.first_unseen_move(self.seat), len(table.history.steps) - MOST_MOVES_TOLD, 1),
            as_recap=True,
        )
        room, told = tray.below(button.height), chart_page.quiet_prose(missed or [FIRST_TURN])
        if table.save and all(step.move.seat != self.seat for step in table.history.steps):
            lines = legend(inputs.view)
            page.paragraphs(room, lines)
            room = room.below(len(lines))
        page.last_paragraphs(room, told)
        page.is_curtain = True
        page.offer(key, partial(lift_curtain, self.host, self.seat), area=button)
        page.label_keys(key, "Lift the curtain")
        offer_inspect(page, self)
        chart_page.say()
