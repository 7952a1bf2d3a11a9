"""Over seeded games: the parts of a gap sum to its loss, and what a reason says of the board is true."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest
from moments import after, history_of

from deepblue import Game
from deepblue.adviser.gap import result_of
from deepblue.adviser.ranking import rank, search_of
from deepblue.adviser.reasons import gives_up
from deepblue.adviser.turn_facts import chart_fact, crew_fact, dive_fact, spots_kept
from deepblue.core.english import titled
from deepblue.core.luck import Luck
from deepblue.engine import moves as m
from deepblue.engine import turn
from deepblue.engine.pay import worth
from deepblue.engine.pieces import FACE_DOWN
from deepblue.engine.state import Boat, Phase
from deepblue.records.sets import edition_of

EDITS = ["bag={blue=3, black=3, gold=6, silver=4, red=2}"]
GAMES = [
    (1, 2, False),
    (2, 4, False),
    (25, 3, False),
    (3, 2, True),
]  # seed, players, and whether the set is edited


@cache
def choices(seed, players, is_edited):
    """List some views above water of a game of casual bots, each with a few ranked moves of every kind."""
    names, rng, found = ["Ada", "Ben", "Cy", "Di"][:players], Random(seed), []
    if is_edited:
        game = after(custom_set=edition_of(None, "coral-sea").with_changes(EDITS).custom_set)
    else:
        game = Game.start(names, seed=seed, components="pearl-bay")
    history = history_of(game)
    while not game.over:
        if history.state.phase in (Phase.ACTION, Phase.RUSH) and rng.random() < 0.5:
            view = history.rules.view(history.state, [history.to_move])
            ranking = rank(view, history.to_move)
            kinds = {type(each.move): each for each in reversed(ranking)}
            found.append((view, list(dict.fromkeys([*ranking[:3], *kinds.values()]))))
        game.play(game.suggest(level="casual"))
    return found


@pytest.mark.parametrize("game", GAMES)
def test_the_parts_sum_to_the_loss_and_only_what_differs_has_a_part(game):
    count = 0
    for view, (first, *others) in choices(*game):
        assert gives_up(view, first.move) is None
        for other in others:
            if parts := gives_up(view, other.move):
                count += 1
                kinds = {type(first.move), type(other.move)}
                assert sum(parts) == pytest.approx(other.loss, abs=1e-3)
                assert parts.dive == 0 or kinds & {m.Lead, m.Rush, m.Stay}
                assert parts.chart == 0 or kinds & {m.Lead, m.Rush, m.Stay, m.Sail}
    assert count > 0.7 * sum(len(ranking) - 1 for _, ranking in choices(*game)) > 10


class Claims:
    """Checks claims against the position before a move, and the one that the engine makes of it."""

    def __init__(self, state, move, other):
        self.state, self.move, self.other = state, move, other
        self.player, self.after = state.players[move.seat], turn.play(state, move, Luck(0))[0]
        self.places = [boat.place for boat in self.after.players[move.seat].boats]
        self.distance = state.components.chart.distance

    def away(self, site):
        return min(self.distance[place][site] for place in self.places)

    def is_city(self, site):
        return (
            self.state.tiles[site] != FACE_DOWN and self.state.components.tiles[self.state.tiles[site]].city
        )

    def turns_up(self, *sites):
        return all(self.state.tiles[site] == FACE_DOWN and site in self.places for site in sites if site)

    def turns_up_cities(self, *sites):
        components, seen = self.state.components, [tile for _, tile in self.state.turned_up]
        hidden = [tile for tile in components.advanced_tiles if tile not in seen]
        return self.turns_up(*sites) and all(components.tiles[tile].city for tile in hidden)

    def keeps_spot(self, spot, site):
        return Boat(site, spot) in self.player.boats and site in self.places

    def takes_spot(self, spot, site):
        spots = self.state.components.tiles[self.state.tiles[site]].spots
        held = [boat for player in self.after.players for boat in player.boats].count(Boat(site, spot))
        return site in self.places and spots.count(spot) > held

    def keeps_dive(self, site, threat):
        return site in self.places and self.other.site == site and self.has_no_rival(site) != bool(threat)

    def can_lead(self, number):
        return any(boat.place == self.move.site for boat in self.state.players[int(number) - 1].boats)

    def is_unshared(self):
        return set(self.after.waiting) | set(self.after.dive.divers) == {self.move.seat}

    def can_rush(self, site):
        return 0 < self.away(site) <= (self.state.scenario.rush_reach if self.is_city(site) else 1)

    def rival_can_rush(self, rival, site):
        reach = self.state.scenario.rush_reach if self.is_city(site) else 1
        return any(
            self.distance[boat.place][site] <= reach for boat in self.state.players[int(rival) - 1].boats
        )

    def is_near(self, routes, kind):
        called = self.after.dive and self.after.dive.site
        sites = [site for site, tile in self.state.tiles.items() if site != called]
        if kind == "Sunken City":
            return min(self.away(site) for site in sites if self.is_city(site)) == int(routes)
        return min(self.away(site) for site in sites if self.state.tiles[site] == FACE_DOWN) == int(routes)

    def counts_tiles(self, count, routes):
        called = self.after.dive and self.after.dive.site
        return sum(self.away(site) <= int(routes) for site in self.state.tiles if site != called) == int(
            count
        )

    def has_no_rival(self, site):
        rivals = [each for each in self.state.players if each is not self.player]
        return all(boat.place != site for each in rivals for boat in each.boats)

    def brings_back(self, count):
        return len(self.after.players[self.move.seat].hand) - len(self.player.hand) == int(count)

    def raises(self, currency, *figures):
        crews = (each.hand + each.resting for each in (self.player, self.after.players[self.move.seat]))
        return [worth(self.state.components, crew, currency) for crew in crews] == [*map(int, figures)]

    def keeps_card(self, name):
        hand = self.after.players[self.move.seat].hand
        return name in map(titled, hand) and name in map(titled, self.other.payment)


CLAIMS = {
    r"Sunken Cit\w+ to dive at (\w)(?: and (\w)\b)?": Claims.turns_up_cities,
    r"P(\d) to rush, unlike (\w)\b": Claims.rival_can_rush,
    r"tiles? to dive at (\w)(?: and (\w)\b)?": Claims.turns_up,
    r"keeps the (\w+)(?:-hazard)? spot at (?:the city at )?(\w)\b": Claims.keeps_spot,
    r"can take the (\w+)(?:-hazard)? spot at (?:the city at )?(\w)\b": Claims.takes_spot,
    r"the city at (\w)": Claims.is_city,
    r"keeps the dive at (\w) for later(, though P\d may lead)?": Claims.keeps_dive,
    r"before P(\d) can lead": Claims.can_lead,
    r"^should pay you about \d+ VP, unshared": Claims.is_unshared,
    r"rush in if P\d dives at (\w)": Claims.can_rush,
    r"leaves you (\d) routes? from a (Sunken City|face-down tile)": Claims.is_near,
    r"leaves (\d+) tiles? within (\d)": Claims.counts_tiles,
    r"brings back (?:your )?(\d+) (?:of|resting)": Claims.brings_back,
    r"crew's (\w+) from \$?(\d+) to \$?(\d+)": Claims.raises,
    r"keeps your ([A-Z]\w+)": Claims.keeps_card,
}


def facts_in(view, moves):
    """Yield what is said for the first move against each other, and the reverse."""
    state = search_of(view, moves[0].seat).state
    for other in moves[1:]:
        for pair in ((moves[0], other), (other, moves[0])):
            results = [result_of(state, move) for move in pair]
            facts = [find(state, *results) for find in (dive_fact, chart_fact, crew_fact, spots_kept)]
            yield Claims(state, *pair), "\n".join(facts)


def test_each_kind_of_claim_about_the_board_is_true():
    checked = Counter()
    for view, ranking in (choice for game in GAMES for choice in choices(*game)):
        for claims, facts in facts_in(view, [each.move for each in ranking]):
            for pattern, is_true in CLAIMS.items():
                for found in re.finditer(pattern, facts):
                    assert is_true(claims, *found.groups()), (found[0], claims.move, claims.other)
                    checked[pattern] += 1
    assert checked.keys() == CLAIMS.keys()
