"""The voyage's screen: the chart, and the captain who waits at the chosen port."""

from collections.abc import Sequence
from functools import partial

from deepblue.challenges.deep_blue.legs import MOST_PEOPLE, Leg, story
from deepblue.challenges.deep_blue.voyage import Voyage, last_crew
from deepblue.core.english import listed
from deepblue.games.captains import captains
from deepblue.tui.app import App
from deepblue.tui.captains import PORTRAIT_HEIGHT, draw_captain
from deepblue.tui.deep_blue.challenges.finale import FinaleScreen
from deepblue.tui.deep_blue.challenges.names import NamesForm
from deepblue.tui.deep_blue.challenges.sea_chart import SeaChart, star_markup
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, PANEL
from deepblue.tui.kit.screen import Screen

SAILING_SECONDS = 0.7
PANEL_HEIGHT = PORTRAIT_HEIGHT + 2
PANEL_WIDTH = 100


def open_voyage(app: App, names: Sequence[str]) -> Screen:
    """Return the chart of these people's voyage, by default the last ones', or else ask for names."""
    names = names or last_crew()
    return VoyageScreen(app, names) if names else _crew_form(app, names)


def _crew_form(app: App, names: Sequence[str]) -> Screen:
    return NamesForm(app, "THE VOYAGE: who sails?", names, MOST_PEOPLE, partial(VoyageScreen, app))


class VoyageScreen(Screen):
    """Lets people choose a port and sail its leg. No port is chosen once they have reached the city."""

    def __init__(self, app: App, names: Sequence[str], just_played: Leg | None = None) -> None:
        self.app, self.voyage = app, Voyage(names)
        self._just_played = just_played
        self._choose(just_played or self.voyage.current_leg)
        self._ship_from, self._sailing = self._ship_to, Animation(0)
        app.allow_names(names)
        if self.voyage.progress.warning:
            app.refuse(self.voyage.progress.warning)

    def _choose(self, leg: Leg | None) -> None:
        self.leg, self._is_unfinished = leg, bool(leg and self.voyage.unfinished(leg))
        if not (leg and self.voyage.refusal(leg)):
            self._ship_to = leg.number - 1 if leg else len(self.voyage.legs)

    def _go_to(self, leg: Leg | None) -> None:
        self._ship_from, self._just_played = self._ship_to, None
        self._choose(leg)
        self._sailing = Animation(SAILING_SECONDS * (self._ship_from != self._ship_to))

    def draw(self, page: Page) -> None:
        voyage, sea = self.voyage, page.body.row(0, page.body.height - PANEL_HEIGHT)
        page.title_bar(
            f"[title]THE VOYAGE[/] of {literal(listed(voyage.names))}", f"[key]★[/] {voyage.tally} "
        )
        ship_at = self._ship_from + (self._ship_to - self._ship_from) * self._sailing.progress(page)
        (chart := SeaChart(sea, voyage)).draw(page, self.leg, ship_at)
        page.fill(panel := page.body.below(sea.height), BAR)
        page.fill(panel.below(PORTRAIT_HEIGHT), PANEL if self.leg else BAR)
        panel = panel.centered(min(panel.width, PANEL_WIDTH), panel.height)
        if self.leg:
            self._draw_leg(page, panel, self.leg)
            self._offer_leg(page, self.leg)
        else:
            told = [
                f"[title]{story().goal}",
                "The chart is whole, and seven captains wait to follow you down.",
            ]
            page.paragraphs(
                panel.inset(3, 1), [*told, "", f"[key]{voyage.rank}", f"[quiet]{voyage.next_rank}"]
            )
            page.offer("enter", self._finale, f"Dive to {story().goal}", primary=True)
        self._offer_ports(page, chart)
        page.offer("p", lambda: self.app.replace(_crew_form(self.app, voyage.names)), "Players")
        page.offer("escape", self.app.pop, "Back")
        page.offer("q", self.app.quit, "Quit")

    def _draw_leg(self, page: Page, panel: Rect, leg: Leg) -> None:
        captain, stars = captains()[leg.captain], self.voyage.stars(leg)
        company = [captains()[rival].short_name for rival in leg.rivals(len(self.voyage.names))[1:]]
        aids = self.voyage.aids(leg)
        words = [
            f"[title]{captain.name}[/][quiet]{f', with {listed(company)}' if company else ''}",
            f'[gold]"{leg.beaten if self.voyage.has_won(leg) else leg.waiting}"',
            f"[quiet]{story().premise}" if leg.number == 1 and not self.voyage.total else captain.about,
        ]
        if aids:
            words.append(f"[quiet]Earned using {listed(aids)}.")
        draw_captain(page, panel.row(0, PORTRAIT_HEIGHT), captain, words, self.app.caps.only_ascii)
        page.write(panel.row(-2).inset(1), f"[quiet]{leg.terms}")
        goals = (f"{star_markup(star in stars)} [b]{goal}[/]" for star, goal in enumerate(leg.goals))
        page.write(panel.row(-1).inset(1), "  ".join(goals))

    def _offer_leg(self, page: Page, leg: Leg) -> None:
        voyage, sail = self.voyage, partial(self._sail, leg)
        if self._just_played and voyage.has_won(leg):
            page.offer("enter", partial(self._go_to, voyage.next_leg), "Sail on", primary=True)
            page.offer("r", sail, "Play again")
        elif self._is_unfinished:
            page.offer("enter", sail, "Go on with this leg", primary=True)
            about = "Start this leg afresh. The unfinished game stays among the saved games."
            page.offer("n", partial(self._sail, leg, afresh=True), "New deal", about=about)
        else:
            label = "Play again" if voyage.progress.at(leg.challenge, voyage.names) else "Play this leg"
            page.offer("enter", sail, label, why_not=voyage.refusal(leg), primary=True)

    def _offer_ports(self, page: Page, chart: SeaChart) -> None:
        """A click chooses a port, and a click on the chosen one does what Enter would."""
        legs, confirm = self.voyage.legs, partial(self.app.press, "enter")
        for leg, port in zip(legs, chart.ports, strict=True):
            page.offer(str(leg.number), partial(self._go_to, leg))
            page.offer_click(port, confirm if leg == self.leg else partial(self._go_to, leg))
        stops: list[Leg | None] = [*legs] if self.voyage.next_leg else [*legs, None]
        if self.voyage.next_leg:
            page.explain(chart.city, story().premise)
        else:
            page.offer_click(chart.city, partial(self._go_to, None) if self.leg else confirm)
        for key, step in {"left": -1, "right": 1}.items():
            page.offer(key, partial(self._go_to, stops[(stops.index(self.leg) + step) % len(stops)]))
        page.label_keys("←→", "Port")

    def _sail(self, leg: Leg, afresh: bool = False) -> None:
        self.app.replace(self.app.router.play(Voyage(self.voyage.names).sail(leg, afresh)))

    def _finale(self) -> None:
        self.app.push(FinaleScreen(self.app, self.voyage))
