"""The chart in words: a place for the pointer and for Inspect, and what the signs mean."""

from deepblue.core.english import listed, titled, upper_first, who
from deepblue.engine.gems import TREASURES
from deepblue.engine.pieces import CENTER, HARBOR, ORDINARY
from deepblue.engine.rush import scenario_at
from deepblue.engine.scoring import gem_value
from deepblue.engine.view import View
from deepblue.engine.words import (
    describe_scenario,
    describe_tile,
    gems_counted,
    place_name,
    spot_name,
    spot_use,
)
from deepblue.screens import glyphs
from deepblue.screens.glyphs import GEM, HEADING, gem_counts
from deepblue.screens.layout import sign, signposts
from deepblue.terminal.canvas import Canvas, Rect

DEFENSES, BONUS = f"{GEM['black']} {GEM['blue']}", "[key]+VP[/]"


def about_place(view: View, place: str) -> str:
    """Return markup for the explaining line about a place."""
    if tile := view.tile(place):
        kind = "Sunken City" if tile.city else "wreck"
        name = f"[key]{place}, the {titled(view.tiles[place])}:[/]"
        return f"{name} a {kind}. Whoever leads its dive gets +{tile.bonus} VP."
    return f"[key]{upper_first(place_name(place))}:[/] {_without_a_tile(view, place)}"


def about_spot(view: View, place: str, spot: str) -> str:
    """Return markup for the explaining line about a spot of a face-up tile."""
    scenario = scenario_at(view.components.tiles[view.tiles[place]], view.scenario)
    return f"[key]{upper_first(spot_name(spot))}:[/] a boat here {spot_use(view.components, spot, scenario)}."


def _without_a_tile(view: View, place: str) -> str:
    if place in view.tiles:
        return "a wreck, or perhaps a Sunken City. End a Sail here to turn it up."
    if place == HARBOR or place in view.components.chart.buoys:
        return "only a stop on the way, but a boat can rush to a dive from here."
    return "an empty site, with nothing left to dive for."


def describe_place(view: View, place: str) -> list[str]:
    """Say all that is known of a place, in plain paragraphs."""
    if tile := view.tile(place):
        what = describe_tile(view.components, view.tiles[place])
        what += f" {describe_scenario(view.scenario)}" if tile.city else ""
    else:
        what = upper_first(_without_a_tile(view, place))
    if gem := view.scattered.get(place):
        what += f" Its dive starts with a {gem} gem."
    boats = [
        who(seat) + ("" if boat.spot == CENTER else f" on {spot_name(boat.spot)}")
        for seat, player in enumerate(view.players)
        for boat in player.boats
        if boat.place == place
    ]
    routes = listed(map(place_name, view.components.chart.neighbors[place]))
    here = f" Boats: {listed(boats)}." if boats else ""
    return [f"{upper_first(place_name(place))}: {what}", f"Routes lead to {routes}.{here}"]


def captains_log(view: View) -> str:
    """Name the scenario, and say what it changes at Sunken Cities."""
    return f"Captain's Log: {titled(view.in_play.scenario)}. {describe_scenario(view.scenario)}"


def gems_in_brief(view: View) -> str:
    """Return one line of markup for the bag, the supply and what gems are worth."""
    values = {gem: gem_value(view.components, ORDINARY, gem) for gem in TREASURES}
    worth = " ".join(f"{GEM[gem]}{vp}" for gem, vp in values.items() if vp)
    return f"Bag: {gem_counts(view.bag)}   Supply: {gem_counts(view.supply)}   Gems pay: {worth}"


def describe_gems(view: View) -> list[str]:
    """Say what the bag and the supply hold, and what gems are worth."""
    values = {gem: gem_value(view.components, ORDINARY, gem) for gem in TREASURES}
    worth = listed(f"{gem} {vp} VP" for gem, vp in values.items() if vp)
    return [f"Bag: {gems_counted(view.bag)}. Gems pay: {worth}.", f"Supply: {gems_counted(view.supply)}."]


def _treasure_spots(view: View) -> dict[str, str]:
    """Return the signs of the first three kinds of treasure spot that the set has."""
    kinds = {spot for tile in view.components.tiles.values() for spot in tile.spots}
    gems = [gem for gem in TREASURES if gem in kinds][:3]
    return {gem: glyphs.spot(view.components, gem, ORDINARY) for gem in gems}


def _buoy(view: View) -> str:
    return f"[b]({min(view.components.chart.buoys, default='P')})[/]"


def _long_route(view: View) -> list[str]:
    """Return one of the chart's signposts, if it has any."""
    return [sign(ends[:1], 4) for ends in signposts(view.components.chart).values()][:1]


def legend(view: View) -> list[str]:
    """Return the lines of markup that explain the chart."""
    spots = " ".join(_treasure_spots(view).values())
    return [
        f"A boat on a spot gets more for a gem ({spots} VP) or blocks a hazard ({DEFENSES}).",
        f"{BONUS} is for leading the dive. {_buoy(view)} is a buoy, and [b]empty[/] means no wreck.",
        *(f"{post} marks a long route, which costs 1 to sail like any other." for post in _long_route(view)),
    ]


def draw_legend(canvas: Canvas, room: Rect, view: View) -> None:
    """Explain the chart in a narrow column."""
    spots = [
        f"{spot} [quiet]{gem} pays {gem_value(view.components, ORDINARY, gem, (gem,))}"
        for gem, spot in _treasure_spots(view).items()
    ]
    signs = [f"{post} [quiet]long route" for post in _long_route(view)]
    signs += [f"{BONUS} [quiet]to leader", f"{_buoy(view)} [quiet]a buoy", "[b]?[/] [quiet]unexplored"]
    spots.append(f"{DEFENSES} [quiet]block once")
    canvas.paragraphs(room, [f"{HEADING}A WRECK'S SPOTS", *spots, f"{HEADING}OTHER SIGNS", *signs])
