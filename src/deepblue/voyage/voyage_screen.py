"""The voyage on screen: its ports on a route, the captain who waits at each, and the lost city at its end."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from deepblue.core.english import listed
from deepblue.core.games import captains
from deepblue.screens.ending import CONFETTI_SECONDS, draw_confetti
from deepblue.shell.app import App
from deepblue.shell.styles import PORTRAIT_HEIGHT, draw_captain
from deepblue.terminal.canvas import Canvas, Point, Rect
from deepblue.terminal.markup import ALARM, BAR, DEEP, FOAM, GOLD, PANEL, SAND, SEA, blend, literal
from deepblue.terminal.menu import MenuItem, Popup
from deepblue.terminal.page import Animation, Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.sprites import Sprite, fill_gradient, sea_backdrop, sprite
from deepblue.voyage.lines import crews_of
from deepblue.voyage.names_form import NamesForm
from deepblue.voyage.voyage import MOST_PEOPLE, STARS_A_LEG, Leg, Voyage, last_crew, story

PORT_WIDTH, PORT_HEIGHT = 14, 5  # an island, its name and its stars
FOG = blend(DEEP, FOAM, 0.35)

PANEL_HEIGHT = PORTRAIT_HEIGHT + 2
PANEL_WIDTH = 100


def star_markup(is_earned: bool) -> str:
    return "[key]★[/]" if is_earned else "[quiet]☆[/]"


class SeaChart:
    """Lays the ports out in a zigzag, with the city beyond the last."""

    def __init__(self, area: Rect, voyage: Voyage) -> None:
        self.area, self.voyage = area, voyage
        self.scale = 2 if area.width >= 120 and area.height >= 25 else 1  # of the city
        room = area.centered(min(area.width - 2, 150), min(area.height, 14 + (area.height - 14) * 2 // 3, 26))
        width, height = sprite("voyage", "city").size(self.scale)
        self.city = Rect(room.right - width, room.y, width, height)
        step = (room.width - width - PORT_WIDTH - 1) / (len(voyage.legs) - 2)
        tops = (room.bottom - PORT_HEIGHT, room.y)
        self.ports = [
            Rect(room.x + round(index * step), tops[index % 2], PORT_WIDTH, PORT_HEIGHT)
            for index in range(len(voyage.legs))
        ]
        self._moorings = [
            (port.x + port.width // 2, port.bottom - 1 if index % 2 else port.y)
            for index, port in enumerate(self.ports)
        ]

    def draw(self, canvas: Canvas, chosen: Leg | None, ship_at: int) -> None:
        """Draw it all. `ship_at` counts ports from 0, and then the city."""
        canvas.paste(sea_backdrop(self.area.width, self.area.height), self.area.x, self.area.y)
        stops = [*self._moorings, (self.city.x + self.city.width // 2, self.city.bottom)]
        for leg, (start, end) in zip(self.voyage.legs, pairwise(stops), strict=True):
            _draw_route(canvas, start, end, is_sailed=self.voyage.has_won(leg))
        self._draw_city(canvas, is_chosen=chosen is None)
        for leg, port in zip(self.voyage.legs, self.ports, strict=True):
            self._draw_port(canvas, port, leg, leg == chosen)
        self._draw_ship(canvas, ship_at)

    def _draw_port(self, canvas: Canvas, port: Rect, leg: Leg, is_chosen: bool) -> None:
        island, stars = sprite("voyage", leg.captain), self.voyage.stars(leg)
        is_shut = bool(self.voyage.refusal(leg))
        (_in_fog(island) if is_shut else island).put(canvas, port.x, port.y)
        style = "chosen" if is_chosen else "quiet" if is_shut else "b"
        name = f"{'►' if is_chosen else ' '}{leg.number} {leg.port} "
        canvas.write(port.row(3).inset(-1), f"[{style}]{name}", "center")
        if not is_shut:
            flag = f"[b {ALARM}]⚑[/] " if self.voyage.has_won(leg) else ""
            marks = " ".join(star_markup(star in stars) for star in range(STARS_A_LEG))
            canvas.write(port.row(4), f" {flag}{marks} ", "center")

    def _draw_city(self, canvas: Canvas, is_chosen: bool) -> None:
        """Draw the city's outline, and a strip of the city itself for each leg that is won."""
        city, legs, picture = self.city, self.voyage.legs, sprite("voyage", "city")
        picture.shadow(FOG).put(canvas, city.x, city.y, self.scale)
        edges = [city.width * index // len(legs) for index in range(len(legs) + 1)]
        won = [edge for leg, edge in zip(legs, pairwise(edges), strict=True) if self.voyage.has_won(leg)]
        for left, right in won:
            with canvas.clipped(city.columns(left, right - left)):
                picture.put(canvas, city.x, city.y, self.scale)
        name = (
            f"[chosen]►{story().goal} " if is_chosen else f"[b] {story().goal}[/] {len(won)} of {len(legs)} "
        )
        canvas.write(city.row(city.height), name, "center")

    def _draw_ship(self, canvas: Canvas, at: int) -> None:
        """Draw the ship in the open water between the two rows of ports."""
        ship = sprite("voyage", "ship")
        width, height = ship.size()
        if at == len(self.ports):
            ship.put(canvas, self.city.right - width - 1, self.city.bottom + 1)
        else:
            port = self.ports[at]
            y = port.bottom if at % 2 else port.y - height - 1
            ship.put(canvas, port.x + (port.width - width) // 2, y)


def _in_fog(picture: Sprite) -> Sprite:
    return picture.recolored(**{letter: blend(color, FOG, 0.72) for letter, color in picture.colors.items()})


def _draw_route(canvas: Canvas, start: Point, end: Point, is_sailed: bool) -> None:
    across, down = end[0] - start[0], end[1] - start[1]
    dots = max(abs(down), abs(across) // 2)
    for dot in range(1, dots):
        x, y = round(start[0] + across * (dot / dots)), round(start[1] + down * (dot / dots))
        canvas.put(x, y, f"[b {GOLD}]•" if is_sailed else f"[{FOAM}]·")


class FinaleScreen(Screen):
    """Shows the city, and turns a page at each Enter: the story, the captains and the rank."""

    def __init__(self, app: App, voyage: Voyage) -> None:
        self.app, self.voyage = app, voyage
        self.heard = 0  # how many captains have spoken
        self.confetti = Animation(CONFETTI_SECONDS)

    def draw(self, page: Page) -> None:
        legs, only_ascii = self.voyage.legs, self.app.caps.only_ascii
        sea, is_last = page.body.row(0, page.body.height - PORTRAIT_HEIGHT), self.heard > len(legs)
        fill_gradient(page, sea, SEA[::-1])
        page.title_bar(f"[title]{story().goal.upper()}", f"[key]★[/] {self.voyage.tally} ")
        if is_last and not only_ascii:
            draw_confetti(page, sea, self.confetti.progress(page))
        city = sprite("voyage", "city")
        scale = max(1, min((sea.height - 1) // city.size()[1], sea.width // city.size()[0]))
        width, height = city.size(scale)
        page.fill(sea.row(-1), SAND)
        city.put(page, sea.x + (sea.width - width) // 2, sea.bottom - 1 - height, scale)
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


def open_voyage(app: App, names: Sequence[str] = (), just_played: Leg | None = None) -> Screen:
    """Return the chart of these people's voyage. Without names, ask whose it is, unless one played last."""
    if not (crew := names or last_crew()):
        return _crew_form(app, crew)
    chart = VoyageScreen(app, crew, just_played)
    if names or len(crew) == 1:
        return chart
    items = [
        MenuItem(str(number), literal(label), partial(app.open, "voyage", sailors))
        for number, (label, sailors) in enumerate(crews_of(crew).items(), 1)
    ]
    items.append(MenuItem("p", "Other players", lambda: app.push(_crew_form(app, crew))))
    question = Popup(app, chart, "Whose voyage is this?", items)
    question.focus = items[-2].key  # Enter keeps the crew together, as it does in lines
    return question


def _crew_form(app: App, names: Sequence[str]) -> Screen:
    return NamesForm(app, "THE VOYAGE: who sails?", names, MOST_PEOPLE, partial(VoyageScreen, app))


class VoyageScreen(Screen):
    """Lets people choose a port and sail its leg. No port is chosen once they have reached the city."""

    def __init__(self, app: App, names: Sequence[str], just_played: Leg | None = None) -> None:
        self.app, self.voyage = app, Voyage(names)
        self._ship_at = 0
        self._go_to(just_played or self.voyage.current_leg)
        self._just_played = just_played
        app.allow_names(names)
        if self.voyage.progress.warning:
            app.refuse(self.voyage.progress.warning)

    def _go_to(self, leg: Leg | None) -> None:
        self.leg, self._just_played = leg, None
        self._is_unfinished = bool(leg and self.voyage.unfinished(leg))
        if not (leg and self.voyage.refusal(leg)):
            self._ship_at = leg.number - 1 if leg else len(self.voyage.legs)

    def draw(self, page: Page) -> None:
        voyage, sea = self.voyage, page.body.row(0, page.body.height - PANEL_HEIGHT)
        page.title_bar(
            f"[title]THE VOYAGE[/] of {literal(listed(voyage.names))}", f"[key]★[/] {voyage.tally} "
        )
        (chart := SeaChart(sea, voyage)).draw(page, self.leg, self._ship_at)
        page.fill(panel := page.body.below(sea.height), BAR)
        page.fill(panel.below(PORTRAIT_HEIGHT), PANEL if self.leg else BAR)
        panel = panel.centered(min(panel.width, PANEL_WIDTH), panel.height)
        if self.leg:
            self._draw_leg(page, panel, self.leg)
            self._offer_leg(page, self.leg)
        else:
            told = "The chart is whole, and seven captains wait to follow you down."
            rank = [f"[key]{voyage.rank}", f"[quiet]{voyage.next_rank}"]
            page.paragraphs(panel.inset(3, 1), [f"[title]{story().goal}", told, "", *rank])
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
            captain.about,
        ]
        if leg.number == 1 and not self.voyage.total:
            words.append(f"[quiet]{story().premise}")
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
        self.app.switch("play", Voyage(self.voyage.names).sail(leg, afresh))

    def _finale(self) -> None:
        self.app.push(FinaleScreen(self.app, self.voyage))
