"""The hall of fame."""

from collections.abc import Iterator

from deepblue.core.english import counted
from deepblue.judging.hall_of_fame import NOBODY_YET, Achievements, ranked, saved_results
from deepblue.tui.app import App
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal, simplified
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, PANEL
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.sprites import sprite
from deepblue.tui.kit.worker import PROGRESS_SECONDS

COLUMNS = {"games": "Games", "wins": "Wins", "best_score": "Best score", "best_dive": "Best dive"}
CARD_WIDTH, COLUMN_WIDTH = 78, 12


class HallOfFameScreen(Screen):
    """Lists each name's wins, best score and best dive. It fills in as the saved games are read."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.standings: list[Achievements] = []
        self.games, self.is_reading = 0, True
        self.first_shown = 0
        self._reading = self._read()

    def _read(self) -> Iterator[None]:
        for game in saved_results():
            self.standings = ranked([*self.standings, *game])
            self.games += bool(game)
            yield
        self.is_reading = False

    def close(self) -> None:
        self.app.worker.run_when_idle(None)

    def draw(self, page: Page) -> None:
        if self.is_reading:
            self.app.worker.run_when_idle(self._reading)
            page.timer = PROGRESS_SECONDS, lambda: None
        self.app.allow_names(standing.name for standing in self.standings)
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        progress = "Reading: " if self.is_reading else ""
        page.title_bar("[title]HALL OF FAME", f"{progress}{counted(self.games, 'finished game')} ")
        scale = 2 if page.area.height >= 36 else 1
        trophy_height = 5 * scale
        shown = max(min(len(self.standings), page.body.height - trophy_height - 5), 1)
        room = page.body.centered(CARD_WIDTH, trophy_height + shown + 3)
        sprite("evening", "trophy").draw(page, room.row(0, trophy_height), scale)
        page.fill(card := room.below(trophy_height), PANEL)
        if self.standings:
            self._draw_table(page, card, shown)
        elif not self.is_reading:
            page.write(card.row(1), NOBODY_YET, "center")
        page.offer("escape", self.app.pop, "Back")

    def _draw_table(self, page: Page, card: Rect, shown: int) -> None:
        last_top = len(self.standings) - shown
        top = self.first_shown = min(max(self.first_shown, 0), last_top)
        page.fill(card.row(0), BAR)
        page.write(
            card.row(0).inset(1),
            "[title]" + "".join(f"{label:>{COLUMN_WIDTH}}" for label in COLUMNS.values()),
            "right",
        )
        records = {field: max(getattr(each, field) for each in self.standings) for field in COLUMNS}
        for number, standing in enumerate(self.standings[top : top + shown]):
            figures = ""
            for field in COLUMNS:
                value = getattr(standing, field)
                is_record = field != "games" and value == records[field] > 0
                figures += (
                    f"[key]{f'► {value}':>{COLUMN_WIDTH}}[/]" if is_record else f"{value:>{COLUMN_WIDTH}}"
                )
            name = f"[quiet]{top + number + 1:>2}[/]  [b]{literal(simplified(standing.name))}"
            page.write_ends(card.row(number + 2).inset(1), name, figures)
        if last_top:
            page.offer("up", lambda: setattr(self, "first_shown", top - 1))
            page.offer("down", lambda: setattr(self, "first_shown", top + 1))
            page.label_keys("↑↓", "Scroll")
