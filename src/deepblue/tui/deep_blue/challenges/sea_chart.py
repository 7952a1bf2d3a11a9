"""The picture of the voyage: its ports on a route, the ship, and the lost city that comes out of the fog."""

from collections.abc import Collection
from itertools import pairwise

from deepblue.challenges.deep_blue.legs import STARS_A_LEG, Leg, story
from deepblue.challenges.deep_blue.voyage import Voyage
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.canvas import Canvas, Point, Rect
from deepblue.tui.kit.palette import ALARM, DEEP, FOAM, GOLD, blend
from deepblue.tui.kit.sprites import Sprite, sprite

PORT_WIDTH, PORT_HEIGHT = 14, 5  # an island, its name and its stars
FOG = blend(DEEP, FOAM, 0.35)


def stars_markup(earned: Collection[int]) -> str:
    return " ".join(star_markup(star in earned) for star in range(STARS_A_LEG))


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

    def draw(self, canvas: Canvas, chosen: Leg | None, ship_at: float) -> None:
        """Draw it all. `ship_at` counts ports from 0, and is a fraction under way."""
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
            canvas.write(port.row(4), f" {flag}{stars_markup(stars)} ", "center")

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

    def _draw_ship(self, canvas: Canvas, at: float) -> None:
        """Draw the ship in the open water between the two rows of ports."""
        ship = sprite("voyage", "ship")
        width, height = ship.size()
        berths = [
            (port.x + (port.width - width) // 2, port.bottom if index % 2 else port.y - height - 1)
            for index, port in enumerate(self.ports)
        ]
        berths.append((self.city.right - width - 1, self.city.bottom + 1))
        leg = min(int(at), len(berths) - 2)
        ship.put(canvas, *_between(berths[leg], berths[leg + 1], at - leg))


def _in_fog(picture: Sprite) -> Sprite:
    return picture.recolored(**{letter: blend(color, FOG, 0.72) for letter, color in picture.colors.items()})


def _draw_route(canvas: Canvas, start: Point, end: Point, is_sailed: bool) -> None:
    dots = max(abs(end[1] - start[1]), abs(end[0] - start[0]) // 2)
    for dot in range(1, dots):
        canvas.put(*_between(start, end, dot / dots), f"[b {GOLD}]•" if is_sailed else f"[{FOAM}]·")


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)
