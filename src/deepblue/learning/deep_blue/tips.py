"""What the coach points out, and when. Every tip rests on public facts, so any screen may show it."""

from collections.abc import Iterator

from deepblue.core.english import listed, who
from deepblue.games.deep_blue.engine.collect import cities_left, ends_the_game
from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.gems import DANGERS
from deepblue.games.deep_blue.engine.pieces import FACE_DOWN
from deepblue.games.deep_blue.engine.state import Dive, Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.odds import hazard_chance
from deepblue.learning.coach import Tip


def tips_for(view: View, seat: int) -> Iterator[Tip]:
    """Yield every tip that fits a seat's position, the most pressing first."""
    if view.dive:
        yield from _in_a_dive(view, view.dive, seat)
    elif view.phase is Phase.ANCHOR:
        yield Tip(
            "spots",
            "A silver, gold or red spot makes that gem pay you more. Any other spot stops one hazard.",
            _places([view.players[seat].boats[view.anchoring[0]].place]),
        )
    elif view.phase is Phase.ACTION:
        yield from _on_a_turn(view, seat)


def _on_a_turn(view: View, seat: int) -> Iterator[Tip]:
    player = view.players[seat]
    face_up = {site: tile for site in view.tiles if (tile := view.tile(site))}
    reached = sorted({boat.place for boat in player.boats if boat.place in face_up})
    if cities_left(view) == 1:
        yield Tip(
            "last-city",
            "The next dive at a Sunken City ends the game. Call it if you are ahead, and if you are behind, "
            "try the wrecks first.",
            ("cities",),
        )
    if cities := [site for site, tile in face_up.items() if tile.city]:
        yield Tip(
            "city",
            f"There is a Sunken City at {listed(cities)}. Dives at cities follow the scenario's rule, and "
            f"{view.rules.cities} of them end the game.",
            (*_places(cities), "cities"),
        )
    if reached:
        yield Tip(
            "dive",
            f"You can now lead a dive at {listed(reached, 'or')}. Dives bring the VP, but any boat one route "
            "away may rush in and share the gems.",
            _places(reached),
        )
    elif player.hand_size > player.resting_size:
        yield Tip(
            "hand",
            "Your crew cards pay for sailing and hiring.",
            ("hand",),
        )
    if player.resting_size > player.hand_size:
        yield Tip("rest", "Cards that you play stay out until you spend a turn to Rest.", ("hand",))
    if view.market:
        yield Tip(
            "market",
            "Hire crew from the market. A card that defends lets you dive deeper, and one with propellers "
            "takes you farther.",
            ("market",),
        )
    if face_down := [site for site, tile in view.tiles.items() if tile == FACE_DOWN]:
        yield Tip(
            "face-down",
            "The Sunken Cities hide among the face-down tiles. End a Sail on one to turn it up.",
            _places(face_down),
        )
    yield Tip(
        "scoring-cards",
        "A card that names gems is a scoring card. It pays when a dive shows those gems, and no hazard can "
        "take those VP away.",
        ("hand",),
    )
    yield Tip(
        "rivals",
        "Keep an eye on your rivals. Wait one route from their boats, and you can join their dives for free.",
        ("plates", "last-moves"),
    )


def _in_a_dive(view: View, dive: Dive, seat: int) -> Iterator[Tip]:
    if view.phase is Phase.RUSH:
        yield Tip(
            "rush",
            "A boat one route from a dive may rush in for free. Every diver scores every gem, so it usually "
            "pays to join.",
            _places([dive.site]),
        )
    elif view.phase is Phase.HAZARD:
        yield Tip(
            "hazard",
            "A hazard! Defend with a card or a spot to stay down. If you surface, you lose this dive's gems.",
            (f"hazard:{dive.hazards[0]}", f"risk:{who(seat)}"),
        )
    elif seat != dive.leader:
        yield Tip(
            "follow",
            f"{who(dive.leader)} leads, and alone says when to stop. You score every gem too, unless a "
            "hazard forces you up.",
            (f"lane:{who(seat)}",),
        )
    elif can_draw(dive, view.bag):
        yield from _as_leader(view, dive)


def _as_leader(view: View, dive: Dive) -> Iterator[Tip]:
    if not dive.drawn:
        yield Tip(
            "bag",
            "You draw gems from this bag. Silver, gold and red pay VP, and black and blue are dangers.",
            ("bag",),
        )
        return
    if ends_the_game(view, dive.tile):
        yield Tip(
            "last-dive",
            "This is the last dive, so only winning counts. Stop if that leaves you ahead, or else draw.",
            ("draw", "stop"),
        )
    if hazard_chance(view, dive):
        yield Tip(
            "warning",
            "The warning is over: the next gem of that danger is a hazard. Weigh the chance of one against "
            "the VP that you can stop with.",
            (*(f"hazard:{danger}" for danger in DANGERS if danger in dive.gems), "draw", "stop"),
        )
        yield Tip(
            "at-risk",
            "The leader's bonus and scored cards are safe. The VP of the gems are at risk until you stop."
            if dive.bonus_on_bust
            else "Scored cards are safe. The gems and the leader's bonus are at risk until you stop.",
            (f"safe:{who(dive.leader)}", f"risk:{who(dive.leader)}"),
        )
    else:
        yield Tip(
            "hoard",
            "Every diver who is still down when you stop scores all of these gems. While there is no risk, "
            "keep drawing.",
            ("hoard",),
        )


def _places(places: list[str]) -> tuple[str, ...]:
    return tuple(f"place:{place}" for place in places)
