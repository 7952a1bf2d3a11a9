"""A place in words: one line for the pointer, and paragraphs for Inspect."""

from deepblue.core.english import listed, titled, upper_first, who
from deepblue.games.deep_blue.engine.gems import TREASURES
from deepblue.games.deep_blue.engine.pieces import CENTER, HARBOR, ORDINARY
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import (
    describe_scenario,
    describe_tile,
    gems_counted,
    place_name,
    spot_name,
    spot_use,
)
from deepblue.tui.deep_blue.glyphs import GEM, gem_counts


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
