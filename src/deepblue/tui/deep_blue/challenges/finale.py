"""The end of the voyage: down to the lost city, with a last word from each captain."""

from deepblue.challenges.deep_blue.legs import story
from deepblue.challenges.deep_blue.voyage import Voyage
from deepblue.core.english import listed
from deepblue.games.captains import captains
from deepblue.tui.app import App
from deepblue.tui.captains import PORTRAIT_HEIGHT, draw_captain
from deepblue.tui.deep_blue.ending.confetti import CONFETTI_SECONDS, draw_confetti
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, DEEP, GOLD, SAND, SEA, blend
from deepblue.tui.kit.screen import Screen
from deepblue.tui.kit.sprites import sprite

DESCENT_SECONDS = 3.0


class FinaleScreen(Screen):
    """Lights the city up, and turns a page at each Enter: the story, the captains and the rank."""

    def __init__(self, app: App, voyage: Voyage) -> None:
        self.app, self.voyage = app, voyage
        self.heard = 0  # how many captains have spoken
        self.descent, self.confetti = Animation(DESCENT_SECONDS), Animation(CONFETTI_SECONDS)

    def draw(self, page: Page) -> None:
        legs, only_ascii = self.voyage.legs, self.app.caps.only_ascii
        sea, is_last = page.body.row(0, page.body.height - PORTRAIT_HEIGHT), self.heard > len(legs)
        fill_gradient(page, sea, SEA[::-1])
        page.title_bar(f"[title]{story().goal.upper()}", f"[key]★[/] {self.voyage.tally} ")
        if is_last and not only_ascii:
            draw_confetti(page, sea, self.confetti.progress(page))
        with page.clipped(sea):
            self._draw_city(page, sea, self.descent.progress(page))
        page.fill(panel := page.body.below(sea.height), BAR)
        panel = panel.centered(80, panel.height)
        if is_last:
            finders = literal(listed(self.voyage.names))
            page.write(panel.row(1), f"[title]{story().goal} was found by {finders}.", "center")
            page.write(panel.row(3), f"[key]{self.voyage.rank}", "center")
            page.write(panel.row(4), f"[quiet]{self.voyage.next_rank}", "center")
        elif self.heard:
            captain = captains()[(leg := legs[self.heard - 1]).captain]
            draw_captain(
                page, panel, captain, [f"[title]{captain.name}", f'[gold]"{leg.farewell}"'], only_ascii
            )
        else:
            page.paragraphs(panel.inset(2).below(1), story().ending)
        go_on = self.app.pop if is_last else self._turn_page
        page.offer("enter", go_on, "The chart" if is_last else "Go on", primary=True)
        page.offer("escape", self.app.pop, "Back")
        page.offer("q", self.app.quit, "Quit")

    def _turn_page(self) -> None:
        self.heard += 1

    def _draw_city(self, page: Page, sea: Rect, descent: float) -> None:
        """Bring the city up into sight and out of the dark, with a diver's lamp for each captain so far."""
        city = sprite("voyage", "city")
        scale = max(1, min((sea.height - 1) // city.size()[1], sea.width // city.size()[0]))
        width, height = city.size(scale)
        floor = sea.bottom - 1 + round((1 - descent) ** 2 * height)
        lit = {letter: blend(DEEP, color, round(descent, 1)) for letter, color in city.colors.items()}
        page.fill(Rect(sea.x, floor, sea.width), SAND)
        city.recolored(**lit).put(page, left := sea.x + (sea.width - width) // 2, floor - height, scale)
        for number, leg in enumerate(self.voyage.legs[: self.heard]):
            name, y = captains()[leg.captain].short_name, floor - height + 1 + number * (height - 2) // 7
            x = left + width + 3 if number % 2 else left - len(name) - 5
            page.put(x, y, f"[{GOLD}]●[/] [b]{name}")
            page.put(x, y - 1, "[quiet]°")
