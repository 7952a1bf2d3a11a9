"""A seat's view as numbers. The manual's page on the environment describes each part."""

from collections.abc import Iterable, Sequence
from itertools import chain

from deepblue.core.piles import distinct
from deepblue.games.deep_blue.engine.gems import DANGERS, GEMS
from deepblue.games.deep_blue.engine.pieces import CENTER, FACE_DOWN, Components
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.notation import spot_kinds

VP_UNIT = 100  # so that a chest is about as large as the counts beside it


class Counts:
    """Counts names in a fixed order. One name alone gives a one-hot list, and an unknown one is ignored."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = distinct(list(names))
        self._places = {name: place for place, name in enumerate(self.names)}

    def __call__(self, items: Iterable[str | None]) -> list[float]:
        counts = [0.0] * len(self.names)
        for item in items:
            if item in self._places:
                counts[self._places[item]] += 1
        return counts

    def each(self, groups: Iterable[Iterable[str | None]]) -> list[float]:
        """Count several groups, one after the other."""
        return list(chain.from_iterable(map(self, groups)))


class Observer:
    """Turns views into lists of numbers, whose lengths depend only on the set and the number of players."""

    def __init__(self, components: Components, actions: Sequence[str]) -> None:
        chart = components.chart
        self.slots = max(len(rules.prices) for rules in components.rule_sets.values())
        self.actions, self.cards, self.gems = Counts(actions), Counts(components.cards), Counts(GEMS)
        self.phases, self.dangers = Counts(Phase), Counts(DANGERS)
        self.rules, self.scenarios = Counts(components.rule_sets), Counts(components.scenarios)
        self.places, self.sites = Counts(chart.places), Counts(chart.starting_sites + chart.advanced_sites)
        self.spots, self.tiles = Counts((*spot_kinds(components), CENTER)), Counts(components.tiles)

    def parts(self, view: View, seat: int, chosen: Sequence[str]) -> dict[str, list[float]]:
        """Return each part of an observation by name. `chosen` are the actions of an unfinished move."""
        seats = [*range(seat, len(view.players)), *range(seat)]
        return {
            "chosen": self.actions(chosen),
            "hand": self.cards(view.secrets[seat].hand),
            "resting": self.cards(view.secrets[seat].resting),
            **self._table(view),
            **self._chart(view),
            **self._players(view, seats),
            **self._dive(view, seats),
        }

    def _table(self, view: View) -> dict[str, list[float]]:
        return {
            "phase": self.phases([view.phase]),
            "rules": self.rules([view.in_play.rules]),
            "scenario": self.scenarios([view.in_play.scenario]),
            "progress": [len(view.cities), view.deck_size],
            "market": self.cards.each(view.market[slot : slot + 1] for slot in range(self.slots)),
            "discarded": self.cards(view.discarded),
            "bag": self.gems(view.bag),
            "supply": self.gems(view.supply),
        }

    def _chart(self, view: View) -> dict[str, list[float]]:
        tiles = {site: view.tile(site) for site in self.sites.names}
        fleets = [player.boats for player in view.players]
        return {
            "face_down": [view.tiles.get(site) == FACE_DOWN for site in tiles],
            "face_up": [tile is not None for tile in tiles.values()],
            "city": [tile.city if tile else 0 for tile in tiles.values()],
            "bonus": [tile.bonus if tile else 0 for tile in tiles.values()],
            "free_spots": self.spots.each(
                free_spots(t, site, fleets) if t else () for site, t in tiles.items()
            ),
            "scattered": self.gems.each([view.scattered.get(site)] for site in tiles),
            "turned_up": self.tiles(tile for _, tile in view.turned_up),
        }

    def _players(self, view: View, seats: Sequence[int]) -> dict[str, list[float]]:
        players = [view.players[seat] for seat in seats]
        boats = [boat for player in players for boat in player.boats]
        sure, maybe = zip(*map(view.known_cards, seats), strict=True)
        return {
            "turn": [seat == view.turn for seat in seats],
            "waiting": [seat in view.waiting for seat in seats],
            "anchoring": [number in view.anchoring for number in (0, 1)],
            "vp": [player.paid_out / VP_UNIT for player in players],
            "tokens": [player.tokens for player in players],
            "hand_size": [player.hand_size for player in players],
            "resting_size": [player.resting_size for player in players],
            "boat_places": self.places.each([boat.place] for boat in boats),
            "boat_spots": self.spots.each([boat.spot] for boat in boats),
            "crew": self.cards.each(player.memory.crew for player in players),
            "known_hand": self.cards.each(sure),
            "maybe_in_hand": self.cards.each(maybe),
            "played": self.cards.each(player.played for player in players),
        }

    def _dive(self, view: View, seats: Sequence[int]) -> dict[str, list[float]]:
        dive = view.dive
        hazards, scored = (dive.hazards, dive.scored) if dive else ((), ())
        return {
            "dive_site": self.sites([dive.site] if dive else ()),
            "gems": self.gems(dive.gems if dive else ()),
            "hazards": self.dangers.each([hazards[:1], hazards[1:]]),
            "divers": [seat in dive.divers if dive else 0 for seat in seats],
            "surfaced": [seat in dive.surfaced if dive else 0 for seat in seats],
            "scored": self.cards.each([card for by, card in scored if by == seat] for seat in seats),
        }
