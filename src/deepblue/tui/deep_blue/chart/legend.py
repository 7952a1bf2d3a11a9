"""What the signs on the chart mean."""

from deepblue.games.deep_blue.engine.gems import TREASURES
from deepblue.games.deep_blue.engine.pieces import ORDINARY
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue import glyphs
from deepblue.tui.deep_blue.chart.side_panels import HEADING
from deepblue.tui.deep_blue.chart.signposts import sign, signposts
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.kit.canvas import Canvas, Rect

DEFENSES = f"{GEM['black']} {GEM['blue']}"


def _treasure_spots(view: View) -> dict[str, str]:
    """Return the signs of the first three kinds of treasure spot that the set has."""
    kinds = {spot for tile in view.components.tiles.values() for spot in tile.spots}
    gems = [gem for gem in TREASURES if gem in kinds][:3]
    return {gem: glyphs.spot(view.components, gem, ORDINARY) for gem in gems}


def _bonus(view: View) -> str:
    """Return the commonest leader's bonus on the chart, or with no tile face up, a sign with no number."""
    bonuses = [tile.bonus for place in view.tiles if (tile := view.tile(place))]
    return f"[key]+{max(bonuses, key=bonuses.count, default='')} VP[/]"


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
        f"{_bonus(view)} is for leading the dive. {_buoy(view)} is a buoy, and [b]empty[/] means no wreck.",
        *(f"{post} marks a long route, which costs 1 to sail like any other." for post in _long_route(view)),
    ]


def draw_legend(canvas: Canvas, room: Rect, view: View) -> None:
    """Explain the chart in a narrow column."""
    spots = [
        f"{spot} [quiet]{gem} pays {gem_value(view.components, ORDINARY, gem, (gem,))}"
        for gem, spot in _treasure_spots(view).items()
    ]
    canvas.paragraphs(
        room,
        [
            f"{HEADING}A WRECK'S SPOTS",
            *spots,
            f"{DEFENSES} [quiet]block once",
            f"{HEADING}OTHER SIGNS",
            *(f"{post} [quiet]long route" for post in _long_route(view)),
            f"{_bonus(view)} [quiet]to leader",
            f"{_buoy(view)} [quiet]a buoy",
            "[b]?[/] [quiet]unexplored",
            "[b]empty[/] [quiet]no wreck",
        ],
    )
