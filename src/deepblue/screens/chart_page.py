"""The page between dives: the chart with its panels, what it announces, and the explaining line."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from deepblue.core.english import listed, ordinal, titled, who
from deepblue.core.piles import Pile, replaced
from deepblue.engine.collect import cities_found, cities_left
from deepblue.engine.pieces import HARBOR, Tile
from deepblue.engine.state import Boat
from deepblue.engine.words import describe_scenario, scenario_effects
from deepblue.game.words import describe_goal
from deepblue.screens import sea_chart
from deepblue.screens.card_faces import draw_hand
from deepblue.screens.glyphs import first_that_fits, letter_of
from deepblue.screens.layout import SMALL, draw_signpost, lay_out, signposts
from deepblue.screens.panels import (
    LEAST_CARD_ROWS,
    SLOTS,
    BoatMove,
    draw_bag,
    draw_last_moves,
    draw_market,
    draw_plates,
    last_moves,
)
from deepblue.screens.place_words import about_place, about_spot, captains_log
from deepblue.screens.places import draw_boat, draw_place, extent, spot_slot
from deepblue.screens.scene import RenderInput
from deepblue.screens.sea_chart import Places, course
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.captions import caption_height, draw_caption
from deepblue.terminal.markup import BAR, DARK, GOLD, PANEL, SAND, TEXT, blend, width, wrapped
from deepblue.terminal.page import Page
from deepblue.terminal.scrolling import Viewport
from deepblue.terminal.sprites import sprite

PICTURE_WIDTH, PICTURE_ROWS = 22, 6

HARBOR_KEY = "0"
LAST_CITY = "#a3262f"


def draw_opening(canvas: Canvas, sea: Rect, inputs: RenderInput) -> None:
    """Give the goal and the Captain's Log, in the corner of the sea that is farthest from the harbor."""
    texts = [describe_goal(inputs.view), f"[{SAND}]{captains_log(inputs.view)}"]
    columns = sea.width * 3 // 5
    margin = 1 if sea.height > 20 else 0
    box = Rect(sea.x + 2 * margin, sea.y + margin, columns - 2 * margin, 0)
    box = box._replace(height=1 + 2 * margin + sum(len(wrapped(text, box.width - 2)) for text in texts))
    _draw_box(canvas, box, "WELCOME ABOARD")
    canvas.paragraphs(box.below(1 + margin).inset(1), texts)


def _draw_box(canvas: Canvas, box: Rect, title: str) -> None:
    canvas.fill(box, BAR)
    canvas.fill(box.row(0), GOLD)
    canvas.write(box, f"[b {DARK}]{title}", "center")


class ChartPage:
    """Draws the plates and the status line at once. A scene asks for the other parts that it wants.

    It ends with `say`, because the explaining line depends on all that was offered before it.
    """

    def __init__(self, page: Page, inputs: RenderInput, banner: str, hand_of: int | None = None) -> None:
        self.page, self.inputs, self.view = page, inputs, inputs.view
        self.layout = lay_out(page.area)
        sea = self.layout.sea
        fitting = sea_chart.scale_for(self.view.components.chart, sea, self.layout.scale)
        self.scale, self._scrolls = fitting or SMALL, fitting is None  # the map's scale, not the panels'
        self._room = sea.row(0, sea.height - 1) if self._scrolls else sea
        self._viewport = inputs.viewport or Viewport()
        self._plot()
        self.moves = last_moves(inputs)
        self._caption_room: Rect | None = None
        if inputs.caption:
            self._make_room_for_caption()
        draw_plates(page, self.layout.plates, inputs, self.moves)
        self._draw_status(inputs.styles.banner(banner), hand_of)
        page.mark("buttons", page.area.row(-1))

    def _make_room_for_caption(self) -> None:
        """Take the caption's rows from a tall hand, or else lay it over the far edge of the sea."""
        area, hand, scale = self.page.area, self.layout.hand, self.scale
        rows = caption_height(self.inputs.caption, area.width)
        if hand.height - rows >= SMALL.hand_rows:
            self._caption_room = hand.row(0, rows)
            self.layout = self.layout._replace(hand=hand.below(rows))
            return
        in_play = {boat.place for player in self.view.players for boat in player.boats}
        in_play |= {place for place in self.view.tiles if self.view.tile(place)}
        covers_play = any(extent(self.places[place], scale).y < rows for place in in_play)
        self._caption_room = area.row(-1 - rows, rows) if covers_play else area.row(0, rows)
        if not covers_play:
            side = self.layout.side
            self.layout = self.layout._replace(side=side.below(max(rows - side.y, 0)))

    def _draw_caption(self) -> None:
        if self._caption_room:
            draw_caption(self.page, self._caption_room, self.inputs.caption)

    def _draw_status(self, banner: str, hand_of: int | None) -> None:
        """Draw whose turn it is and the Sunken Cities, with the chest and the scenario as they fit."""
        page, view, row = self.page, self.view, self.layout.status
        page.write_ends(row, banner, page.title_override)
        room = row.columns(width(banner) + 1, row.width - width(banner + page.title_override) - 2)
        flags = "[gold]⚑[/]" * len(view.cities) + "[faint]⚐[/]" * cities_left(view)
        if cities_left(view) == 1:
            endings = "The next Sunken City ends the game!", "Next city ends the game!", "Last city!"
            cities = [f"{flags} [b {TEXT} on {LAST_CITY}] {text} [/]" for text in endings]
        else:
            done = f"{flags} [b]{len(view.cities)} of {view.rules.cities}"
            cities = [f"{done} Sunken Cities dived[/]: the last ends the game", f"{done} cities dived[/]"]
        chest = owner = ""
        if hand_of is not None and hand_of in view.secrets:
            owner = (
                "" if hand_of == view.turn or view.dive else f"{self.inputs.styles.name(hand_of)}'s hand  "
            )
            points = f"[quiet]chest[/] [key]{view.secrets[hand_of].chest} VP[/]  "
            chest = owner if self.inputs.open_scores or hand_of in self.inputs.shut_chests else owner + points
        rule = f"at Sunken Cities, {listed(scenario_effects(view.scenario))}"
        log = f"   [quiet]{titled(view.in_play.scenario)}: {rule}"
        lines = [chest + text + tail for text in cities for tail in (log, "")] + [owner + cities[-1], flags]
        page.write(room, line := first_that_fits(lines, room.width))
        start = width(line.partition(flags)[0])
        page.mark("cities", room.columns(start, width(line) - start))
        page.explain(room, captains_log(view))

    def draw_chart(
        self,
        costs: Mapping[str, str] | None = None,
        courses: Sequence[Sequence[str]] = (),
        dive_site: str = "",
        in_sight: Sequence[str] = (),
    ) -> Places:
        """Draw the sea, the wakes and the places, and return the middle row of each place.

        With `costs`, those places show theirs and the rest fade. `courses` and `dive_site` are lit up.
        A map that scrolls shows `in_sight`, of which the first matters most, or else where the play is.
        """
        page, chart = self.page, self.view.components.chart
        dive_site = self.view.dive.site if self.view.dive else dive_site
        if self._scrolls:
            self._scroll_to([place for place in (*in_sight, dive_site) if place] or self._places_in_play())
            with page.clipped(self._room):
                self._draw_sea(costs, courses, dive_site)
            parts = {letter_of(place): self.places[place].row(0, 2) for place in chart.places}
            self._viewport.offer_scrolling(page, self._room, parts, self.scale.pitch)
        else:
            self._draw_sea(costs, courses, dive_site)
        self._draw_caption()
        return self.places

    def _places_in_play(self) -> list[str]:
        """List where boats are gliding to, and then the boats of the player whose turn it is."""
        gliding = [voyage.end for voyage in self._under_way()[1]]
        return gliding + [boat.place for boat in self.view.players[self.view.turn].boats]

    def _scroll_to(self, wanted: Sequence[str]) -> None:
        """Bring these places and their neighbors into sight, but never move one from under the pointer."""
        chart, scale, room = self.view.components.chart, self.scale, self._room
        on_map = sea_chart.plot(chart, (0, 0), scale)
        parts = [extent(on_map[place], scale).inset(-scale.pitch[0], -scale.pitch[1]) for place in wanted]
        is_held = self.page.is_pointed_at(self.area_of(wanted[0]))
        self._viewport.follow(sea_chart.size_of(chart, scale), room, parts, stay=is_held)
        self._plot()

    def _plot(self) -> None:
        """Work out where the map's corner and each place are on the page."""
        chart, room = self.view.components.chart, self._room
        if self._scrolls:
            self._corner = room.x - self._viewport.corner[0], room.y - self._viewport.corner[1]
        else:
            self._corner = room.centered(*sea_chart.size_of(chart, self.scale)[2:])[:2]
        self.places = sea_chart.plot(chart, self._corner, self.scale)

    def _draw_sea(
        self, costs: Mapping[str, str] | None, courses: Sequence[Sequence[str]], dive_site: str
    ) -> None:
        page, places, room, scale = self.page, self.places, self._room, self.scale
        chart, corner = self.view.components.chart, (self._corner[0] - room.x, self._corner[1] - room.y)
        sea = sea_chart.water(chart, room.width, room.height, corner, scale)
        page.paste(sea, room.x, room.y)
        self._draw_ways(courses, with_wakes=costs is None and not courses)
        seat, voyages, progress = self._under_way()
        inputs = self._without_boats(seat, voyages)
        for place, rect in places.items():
            draw_place(page, rect, scale, inputs, place, (costs or {}).get(place, ""), place == dive_site)
            area = self.area_of(place)
            if costs is not None and place not in costs:
                sea_chart.fade(page, area, sea, room)
            self._explain(place, area)
            if area.width and area.height:
                page.mark(f"place:{place}", area)
        for voyage in voyages:
            x, y = sea_chart.point_along(
                [places[p] for p in course(chart, voyage.start, voyage.end)], progress
            )
            draw_boat(page, x - 1, y - 1, scale, inputs, seat)

    def _draw_ways(self, courses: Sequence[Sequence[str]], with_wakes: bool) -> None:
        """Draw the wakes of the last moves, these courses, and the signposts, lit where those pass."""
        page, chart, places = self.page, self.view.components.chart, self.places
        colors: dict[tuple[str, str], str] = {}
        for seat, move in reversed(self.moves.items()) if with_wakes else ():
            for voyage in move.voyages:
                way, color = course(chart, voyage.start, voyage.end), self.inputs.styles.colors[seat]
                sea_chart.draw_wake(page, chart, places, way, color)
                colors |= dict.fromkeys(pairwise(way), color)
        for lit_way in courses:
            sea_chart.draw_course(page, chart, places, lit_way)
            colors |= dict.fromkeys(pairwise(lit_way), GOLD)
        for place, ends in signposts(chart).items():
            lit = {end: c for end in ends if (c := colors.get((place, end)) or colors.get((end, place)))}
            draw_signpost(page, chart, place, places[place], self.scale, lit)

    def area_of(self, place: str) -> Rect:
        """Return the cells of a place that are in sight, which is where a click chooses it."""
        return extent(self.places[place], self.scale).within(self._room)

    def area_of_spot(self, place: str, tile: Tile, number: int) -> Rect:
        """Return the cells of a tile's spot that are in sight."""
        return spot_slot(self.places[place], tile, number).within(self._room)

    def focused_place(self) -> str:
        """Return the place whose key has the focus, or "" if none has."""
        return next((place for place in self.places if key_of(place) == self.page.focus), "")

    def _explain(self, place: str, area: Rect) -> None:
        if not self.page.is_pointed_at(area):
            return
        self.page.explain(area, about_place(self.view, place))
        if tile := self.view.tile(place):
            for number, spot in enumerate(tile.spots):
                self.page.explain(self.area_of_spot(place, tile, number), about_spot(self.view, place, spot))

    def _under_way(self) -> tuple[int, Sequence[BoatMove], float]:
        """Return whose boats are gliding just now, their voyages, and how far they have come."""
        for seat, move in self.moves.items():
            if move.voyages and move.moves_since == 0 and self.inputs.motion:
                progress = self.inputs.motion.progress(self.page)
                return seat, move.voyages if progress < 1 else (), progress
        return 0, (), 1

    def _without_boats(self, seat: int, voyages: Sequence[BoatMove]) -> RenderInput:
        """Return the inputs with these boats at no place."""
        player = self.view.players[seat]
        for voyage in voyages:
            player = player._replace(boats=replaced(player.boats, voyage.boat, Boat("")))
        return self.inputs._replace(
            view=self.view._replace(players=replaced(self.view.players, seat, player))
        )

    def announce_turn(self) -> None:
        """Color the status line and the hand for the player whose turn it is, since no curtain tells."""
        page, layout, color = self.page, self.layout, self.inputs.styles.colors[self.view.turn]
        page.audience, tint = who(self.view.turn), blend(PANEL, color, 0.25)
        page.recolor(
            layout.status, lambda cell: (cell[0], DARK, color, cell[3]) if cell[2] == PANEL else cell
        )
        page.recolor(layout.hand, lambda cell: (*cell[:2], tint, cell[3]) if cell[2] == PANEL else cell)

    def announce_city(self, keep_clear: str = "") -> None:
        """Announce the Sunken City that the latest turn found, if it found one, once the boat is there.

        The announcement does not cover the place `keep_clear`, or else the city.
        """
        seat, move = next(iter(self.moves.items()), (0, None))
        if not move or not move.cities or self._under_way()[1] or self.inputs.caption:
            return
        page, view, sea, site = self.page, self.view, self.layout.sea, move.cities[0]
        clear, box = self.area_of(keep_clear or site), sea.centered(min(sea.width - 2, 72), PICTURE_ROWS + 1)
        is_low, margin = clear.y + clear.height // 2 > sea.y + sea.height // 2, sea.height // 16
        box = box._replace(y=sea.y + margin if is_low else sea.bottom - box.height - margin)
        if box.y < clear.bottom and clear.y < box.bottom:  # a place in the middle leaves room for one row
            _draw_box(page, sea.row(0), f"⚑  A SUNKEN CITY AT {site}!  ⚑")
            return
        _draw_box(page, box, "⚑  A SUNKEN CITY!  ⚑")
        sprite("chart", "city").draw(page, box.below(1).columns(0, PICTURE_WIDTH))
        found = self.inputs.styles.prose(
            f"{who(seat)} found the {titled(view.tiles[site])} at {site}, "
            f"the {ordinal(cities_found(view))} of {view.components.cities} Sunken Cities. "
            "It counts once it is dived."
        )
        room = box.below(1).columns(PICTURE_WIDTH + 1, box.width - PICTURE_WIDTH - 2)
        page.paragraphs(room, [found, f"[{SAND}]{describe_scenario(view.scenario)}"])

    def draw_side(self, with_keys: bool = False) -> list[Rect]:
        """Draw the last moves, the market and the bag, as they fit. Return each market card's place."""
        page, side, seats = self.page, self.layout.side, len(self.view.players)
        if self.layout.plates.height <= SMALL.plate_rows:  # taller plates hold the last moves themselves
            spare = side.height - SLOTS * LEAST_CARD_ROWS
            if spare > seats and self.layout.scale is SMALL:  # stop short of the status row
                side, spare = side.row(0, side.height - 1), spare - 1
            else:
                page.put(self.layout.status.right, self.layout.status.y, "[faint]│")
            if spare >= seats + 6:  # a heading for each, and taller cards
                rows = seats + 1
            else:  # the other players' moves come before the market's heading, and that before one's own
                rows = seats if spare > seats else max(min(seats - 1, spare), 0)
            draw_last_moves(page, side.row(0, rows), self.inputs, self.moves)
            side = side.below(rows)
        rects = draw_market(page, side, self.view, with_keys)
        draw_bag(page, side.below(rects[-1].bottom - side.y), self.view)
        return rects[: len(self.view.market)]

    def draw_hand(self, seat: int, fresh: Pile = ()) -> Rect | None:
        """Draw a seat's hand, as `card_faces.draw_hand` does."""
        return draw_hand(self.page, self.layout.hand, self.inputs, seat, fresh)

    def quiet_prose(self, sentences: Sequence[str]) -> list[str]:
        return [f"[quiet]{self.inputs.styles.prose(sentence)}" for sentence in sentences if sentence]

    def latest_news(self) -> str:
        """Return markup for the latest move, or for the latest turn in brief if that is too long."""
        if self.inputs.caption:
            return ""
        wordings = [" ".join(self.inputs.latest)]
        for seat, move in list(self.moves.items())[:1]:
            wordings += [f"{who(seat)} {text}." for text in move.wordings]
        return first_that_fits(self.quiet_prose(wordings) or [""], self.layout.explanation.width)

    def say(self, markup: str = "") -> None:
        """Explain what has the pointer or the focus, or else say `markup`."""
        page, line = self.page, self.layout.explanation
        if text := f"[key]►[/] {page.explanation}" if page.explanation else markup:
            lines = wrapped(text, line.width)[:3]
            # A text that is longer than the line spills upward.
            room = line._replace(y=line.bottom - len(lines), height=len(lines))
            page.fill(room.inset(-1), PANEL)
            page.lines(room, lines)
        self._draw_caption()  # again, in case it lies over the hand


def key_of(place: str) -> str:
    """Return the key that chooses a place."""
    return HARBOR_KEY if place == HARBOR else place.lower()
