"""The rush, on one screen: everyone in reach chooses, and Enter records the choices clockwise."""

from functools import partial
from itertools import takewhile

from deepblue.core.english import listed, who
from deepblue.games.deep_blue.engine.moves import Move, Rush
from deepblue.games.deep_blue.engine.rush import rush_moves
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.scenes.cards import offer_peek
from deepblue.tui.deep_blue.chart.sea_chart import course
from deepblue.tui.deep_blue.chart.side_panels import draw_close_up, spot_left
from deepblue.tui.deep_blue.summaries import known_defenses, known_scorers
from deepblue.tui.kit.markup import Column
from deepblue.tui.kit.page import Page

HEADINGS = (Column(5), Column(43), Column())
COLUMNS = (Column(5), Column(11), Column(31), Column(7), Column())
SCORERS_START = 58  # the column where the last of those begins


class RushScene(Scene):
    """Lets each person in reach cycle through their choices. The first in each list is the chosen one."""

    topic = "rushing"

    def __init__(self, host: SceneHost, dive: Dive) -> None:
        super().__init__(host)
        view = self.table.view
        self.dive = dive
        self.choices = {
            seat: rush_moves(view.components.chart, dive, seat, view.players[seat].boats)
            for seat in takewhile(self.table.people.__contains__, view.waiting)
        }

    def _cycle(self, seat: int) -> None:
        self.choices[seat].append(self.choices[seat].pop(0))

    def draw(self, page: Page) -> None:
        inputs, dive = self.host.render_input(), self.dive
        view = inputs.view
        chart_page = ChartPage(page, inputs, f"{who(dive.leader)} calls a dive")
        chosen = [moves[0] for moves in self.choices.values()]
        coming = [view.players[m.seat].boats[n].place for m in chosen if isinstance(m, Rush) for n in m.boats]
        chart_page.draw_chart(courses=[course(view.components.chart, place, dive.site) for place in coming])
        draw_close_up(page, chart_page.layout.side, inputs, dive.site, with_spots=False)
        tray = chart_page.layout.tray
        page.write(
            tray, f"[b]Rush to {dive.site}?[/] It is free, but you get no spot and cannot leave at will."
        )
        page.offer("enter", partial(self.host.play, *chosen), "Dive")
        if has_headings := len(chosen) < tray.height - 1:
            known = "[quiet]In hand (? may be resting)" if inputs.memory or view.secrets else ""
            page.table_row(tray.row(1).columns(1), HEADINGS, ["", "[quiet]Choice", known])
        for line, move in enumerate(chosen, 2 if has_headings else 1):
            seat, row = move.seat, tray.row(line).columns(1)
            hand = [known_defenses(view, seat), known_scorers(view, dive, seat, row.width - SCORERS_START)]
            cards = hand if inputs.memory or seat in view.secrets else []
            player = f"[key]{seat + 1}[/] {inputs.styles.tag(seat)}"
            page.table_row(row, COLUMNS, [player, *self._choice(view, move), *cards])
            page.offer(str(seat + 1), partial(self._cycle, seat), at=row.columns(0, 17))
        page.label_keys(" ".join(str(seat + 1) for seat in sorted(self.choices)), "Next choice")
        offer_peek(page, self)

    def _choice(self, view: View, move: Move) -> tuple[str, str]:
        """Return markup for a choice and for what it gives up, or for staying, what rushing would give up."""
        options = [other.boats for other in self.choices[move.seat] if isinstance(other, Rush)]
        numbers = move.boats if isinstance(move, Rush) else max(options, key=len)
        boats = [view.players[move.seat].boats[number] for number in numbers]
        held = [f"{spot} at {boat.place}" for boat in boats if (spot := spot_left(view, boat))]
        origins = ", ".join(dict.fromkeys(boat.place for boat in boats))
        if not isinstance(move, Rush):
            note = f"would leave {listed(held)}" if held else f"could come from {origins}"
            return "[b]stay", f"[quiet]{'is diving already' if move.seat in self.dive.divers else note}"
        label = "both rush" if boats[1:] else "rush"
        return f"[chosen] {label} ", f"leaves {listed(held)}" if held else f"from {origins}"
