"""The networks' inputs, by name. The weights list these names, and are refused if they differ.

They say what cards and tiles do, never which they are, so one set of weights plays any component set. Each is
scaled to be near 1. A `pay` is in usual dives, and what lasts all game is multiplied by the dives that are
left.
"""

from typing import NamedTuple, get_type_hints


class BoardInputs(NamedTuple):
    """The tiles, the bag and the rules."""

    cards_per_rest: float
    cities_left: float
    is_one_city_left: float
    is_no_city_left: float
    cities_face_up: float
    tiles_face_up: float
    tiles_face_down: float
    chance_of_a_city: float
    dives_left: float
    usual_pay: float
    city_factor: float
    card_bonus: float
    rush_reach: float


class TableInputs(NamedTuple):
    """The players as a whole."""

    fewness: float
    is_two_players: float
    is_dive_called: float
    sites_with_boats: float
    mean_hand_pay: float
    mean_crew_pay: float
    mean_propellers: float


class CrewInputs(NamedTuple):
    """A seat's cards and tokens. The crew is the hand with the resting cards back."""

    cash: float
    has_two_dollars: float
    can_refresh: float
    propellers: float
    has_one_propeller: float
    has_two_propellers: float
    spare_propellers: float  # on cards that are of no use in a dive
    tokens: float
    lasting_cash: float
    crew_propellers: float
    lasting_propellers: float
    lasting_spare_propellers: float
    resting: float
    beyond_one_rest: float
    crew_size: float
    defenses: float
    kinds_of_defense: float
    lasting_defenses: float
    lasting_kinds_of_defense: float
    lasting_scoring_cards: float
    hand_pay: float
    resting_pay: float
    lasting_pay: float
    lasting_pay_later: float  # once the market has added more gems
    leading_pay: float
    lasting_leading_pay: float
    lasting_city_pay: float
    deep_pay: float  # behind a leader with three defenses
    lasting_deep_pay: float
    card_vp: float  # if every card scored
    lasting_card_vp: float
    balanced_defenses: float  # against the hazard that it has fewer for
    lasting_balanced_defenses: float


class MarketInputs(NamedTuple):
    """The most that one hire would add to a seat's pay."""

    now: float
    later: float
    later_after_a_rest: float


class SiteInputs(NamedTuple):
    """The dive that a boat could lead. All are 0 for a boat that is not on a tile."""

    is_on_a_tile: float = 0
    gain_on_rivals: float = 0
    own_pay: float = 0
    rivals_pay: float = 0
    bonus: float = 0
    spot_pay: float = 0
    city: float = 0
    is_face_down: float = 0
    moves_first: float = 0
    is_shared: float = 0
    scattered_gem: float = 0
    leading_pay: float = 0
    rested_leading_pay: float = 0
    rested_pay_if_alone: float = 0


class NearbyInputs(NamedTuple):
    """What lies around a place."""

    face_up_in_reach: float
    face_down_in_reach: float
    cities_in_reach: float
    face_down_near: float
    routes_to_face_down: float
    routes_to_city: float


class BoatInputs(NamedTuple):
    """One boat."""

    site: SiteInputs
    pay_from_rushing: float
    nearby: NearbyInputs


class CalledDiveInputs(NamedTuple):
    """A seat's part in a dive that has been called. All are 0 if it has none."""

    takes_part: float = 0
    leads: float = 0
    gem_pay: float = 0
    card_pay: float = 0
    defenses: float = 0
    may_rush: float = 0
    given_up: float = 0


class NextDivesInputs(NamedTuple):
    """What a seat would earn if everyone dived next round, and what else it could join."""

    own_dive: float
    rivals_dives: float
    first_dive: float
    all_joinable: float
    best_joinable: float
    sites_in_reach: float
    cities_in_reach: float


class SailingInputs(NamedTuple):
    """Where a seat could sail, and how its rivals are placed."""

    best_opening: float
    best_opening_after_a_rest: float
    face_down_in_range: float
    sites_one_route_away: float
    sites_nearer_than_rivals: float
    rivals_in_range: float
    boats_are_together: float
    routes_between_boats: float


class StageInputs(NamedTuple):
    """How much of the game is left, and who could end it."""

    one: float
    dives_left: float
    mean_crew_pay: float
    city_factor: float
    is_two_players: float
    is_last_dive: float
    front_runner_leads_it: float
    is_one_city_left: float
    is_last_city_found: float
    front_runner_is_there: float
    front_runner_can_dive_now: float
    leads_last_dive: float
    is_at_last_city: float
    is_first_at_last_city: float
    can_rush_to_last_city: float


class EndgameInputs(NamedTuple):
    """A seat's standing once one Sunken City is left. All are 0 before that."""

    lead: float = 0
    close_lead: float = 0
    lead_after_last_dive: float = 0  # if it were called at once
    routes_to_last_city: float = 0
    can_sail_to_last_city: float = 0
    ahead_and_there: float = 0
    ahead_and_in_range: float = 0


class SeatInputs(NamedTuple):
    """All that the main network is told of one seat."""

    board: BoardInputs
    table: TableInputs
    crew: CrewInputs
    market: MarketInputs
    better_boat: BoatInputs
    worse_boat: BoatInputs
    called_dive: CalledDiveInputs
    next_dives: NextDivesInputs
    sailing: SailingInputs
    stage: StageInputs
    endgame: EndgameInputs
    turns_to_wait: float
    moves_next: float
    lead: float


def names_of(inputs: type) -> list[str]:
    """List the names of a group's inputs, such as `crew.cash`, in the order in which `flat` gives them."""
    return [
        full_name
        for name, kind in get_type_hints(inputs).items()
        for full_name in ([name] if kind is float else [f"{name}.{inner}" for inner in names_of(kind)])
    ]


def flat(seat: SeatInputs) -> list[float]:
    """Return a seat's inputs as one list, in the order of their fields."""
    board, table, crew, market, (site, rushing, nearby), (site_2, rushing_2, nearby_2) = seat[:6]
    boats = *site, rushing, *nearby, *site_2, rushing_2, *nearby_2
    return [
        *board,
        *table,
        *crew,
        *market,
        *boats,
        *seat.called_dive,
        *seat.next_dives,
        *seat.sailing,
        *seat.stage,
        *seat.endgame,
        *seat[-3:],
    ]
