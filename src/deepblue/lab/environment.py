"""Deep Blue as a PettingZoo environment: a `Game`, whose every move is made of a few fixed actions."""

import operator
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain
from os import PathLike
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from deepblue.api import Game, history_of
from deepblue.core.english import one_of, seat_of, who
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.luck import MAX_SEED, roll
from deepblue.core.piles import Pile, distinct
from deepblue.engine import moves as m
from deepblue.engine import turn
from deepblue.engine.gems import DANGERS, GEMS
from deepblue.engine.pay import worth
from deepblue.engine.pieces import CENTER, FACE_DOWN, TOKEN, Components
from deepblue.engine.sail import free_spots
from deepblue.engine.state import Phase, State
from deepblue.engine.view import View, view
from deepblue.game import notation
from deepblue.game import rules as deep_blue
from deepblue.game.words import describe_scores
from deepblue.lab.simulation import MOVE_LIMIT
from deepblue.records.history import History

VP_UNIT = 100  # so that a chest is about as large as the counts beside it

DECLINE, PAY_AS_USUAL = "decline", "pay-default"  # no card's action can have these names
STAYS = "stay"

RENDER_MODES = ("ansi", "human")
LARGEST = 10_000  # more than any number in an observation, with any set

Observation = dict[str, NDArray[Any]]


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
        self.spots, self.tiles = Counts((*notation.spot_kinds(components), CENTER)), Counts(components.tiles)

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


def every_action(components: Components) -> tuple[str, ...]:
    """List the actions of a set by name. Most are moves in record notation."""
    cards, chart = components.cards, components.chart
    spots, for_hire = notation.spot_kinds(components), distinct(components.deck)
    return (
        *("rest", "refresh", "stay", "rush 1", "rush 2", "rush 1 2", "draw", "stop", "surface", DECLINE),
        *(f"{verb} {card}" for verb in ("hire", "take") for card in for_hire),
        *(f"sail {boat}>{place}" for boat in (1, 2) for place in (STAYS, *chart.places)),
        *(f"anchor {spot}" for spot in (*spots, CENTER)),
        *(f"dive {site}" for site in chart.starting_sites + chart.advanced_sites),
        *(f"defend spot {spot}" for spot in spots if spot not in components.spot_vp),
        *(f"defend {name}" for name, card in cards.items() if card.defense),
        *(f"score {name}" for name, card in cards.items() if card.scoring),
        *(PAY_AS_USUAL, f"pay {TOKEN}"),
        *(f"pay {name}" for name, card in cards.items() if card.total_given),
    )


@lru_cache(maxsize=16384)
def actions_of(move: m.Move) -> tuple[str, ...]:
    """Return the actions that choose a move, without its payment. A sailing takes one for each boat."""
    if isinstance(move, m.Sail):
        return tuple(f"sail {boat}>{place or STAYS}" for boat, place in enumerate(move.to, 1))
    return (notation.write(move),)


class Draft:
    """A seat's next move, as far as it has been chosen: first the move, and then its payment.

    The engine says what is legal and what it costs. Nothing here depends on another seat's secrets.
    """

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat = state, seat
        self._moves: Sequence[m.Move] = turn.legal(state, seat)  # those that fit the actions so far
        self._paying_for: m.PaidMove | None = None
        self._paid: Pile = ()
        self.chosen: list[str] = []
        self.options = {actions_of(move)[0] for move in self._moves}
        if self.options and seat != turn.to_move(state):
            self.options.add(DECLINE)

    def choose(self, action: str) -> m.Move | None:
        """Take one of the options, other than declining, and return the move if that completes it."""
        step = len(self.chosen)
        self.chosen.append(action)
        if self._paying_for:
            return self._paying_for if action == PAY_AS_USUAL else self._pay(self._paying_for, action)
        move, *_ = self._moves = [move for move in self._moves if actions_of(move)[step] == action]
        if actions_of(move)[step + 1 :]:
            self.options = {actions_of(move)[step + 1] for move in self._moves}
            return None
        if not isinstance(move, m.PaidMove) or len(means := self._means(move)) < 2:
            return move
        self._paying_for, self.options = move, {PAY_AS_USUAL, *means}
        return None

    def _pay(self, move: m.PaidMove, action: str) -> m.Move | None:
        self._paid += (action.removeprefix("pay "),)
        price, currency = turn.price_of(self._state, move)
        if worth(self._state.components, self._paid, currency) >= price:
            return replace(move, payment=self._paid)
        self.options = self._means(move)
        return None

    def _means(self, move: m.PaidMove) -> set[str]:
        """Return the actions that would pay more toward a move."""
        player, (_, currency) = self._state.players[self._seat], turn.price_of(self._state, move)
        held = player.hand + (TOKEN,) * player.tokens
        return {
            f"pay {item}"
            for item in held
            if held.count(item) > self._paid.count(item) and worth(self._state.components, (item,), currency)
        }


def actions_for(state: State, move: m.Move) -> list[str]:
    """List the actions that make a legal move. Any part of its payment beyond the price is left out."""
    paying = [PAY_AS_USUAL]
    if isinstance(move, m.PaidMove) and move.payment:
        _, currency = turn.price_of(state, move)
        least_first = sorted(move.payment, key=lambda item: worth(state.components, (item,), currency))
        paying = [f"pay {item}" for item in least_first]
    draft = Draft(state, move.seat)
    for action in (*actions_of(move), *paying):
        if draft.choose(action):
            break
    return draft.chosen


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """Deep Blue for learners. The agents are the seats, and the one selected is the game's `to_ask`."""

    metadata = {"name": "deep_blue_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}

    def __init__(
        self,
        players: int,
        components: str | PathLike[str],
        rules: str | None,
        scenario: str | None,
        render_mode: str | None,
    ) -> None:
        if type(players) is not int or players not in deep_blue.SEATS:
            raise SetupError(
                f"Give the players as a number from {deep_blue.SEATS[0]} to {deep_blue.SEATS[-1]}."
            )
        self.render_mode = render_mode and one_of("render mode", render_mode, RENDER_MODES, SetupError)
        self.possible_agents = [who(seat) for seat in range(players)]
        self._seeds: Random | None = None  # none until seeded, or copies would all deal the same games
        names = [f"Agent {seat + 1}" for seat in range(players)]
        self._game = Game.start(
            names, seed=0, game=deep_blue.ID, components=components, rules=rules, scenario=scenario
        )
        self._header = self._history.header
        self.actions = every_action(self._history.components)
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        self._observer = Observer(self._history.components, self.actions)
        parts = self._observer.parts(view(self._history.state, [0]), 0, ())
        ends = list(accumulate(map(len, parts.values()), initial=0))
        self.parts = dict(zip(parts, map(slice, ends, ends[1:]), strict=True))
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.state_space = spaces.Box(0, LARGEST, (players * ends[-1],), np.float32)
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, LARGEST, (ends[-1],), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    @property
    def game(self) -> Game:
        """A copy of the game, without any move that is only partly chosen."""
        return self._game.copy()

    def record(self) -> str:
        """Return the game's record."""
        return self._game.record()

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game of this seed, or go on from `options["record"]`. A seed also fixes later games."""
        draw_seed = self._seeds.randrange if self._seeds else secrets.randbelow
        number = draw_seed(MAX_SEED) if seed is None else operator.index(seed)
        if record := (options or {}).get("record"):
            self._game = self._continued(record)
        else:
            if not 0 <= number <= MAX_SEED:  # a record could not hold it
                number = roll(number, "environment") % MAX_SEED
            self._game = Game(History(replace(self._header, seed=number)))
        if seed is not None:
            self._seeds = Random(number)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._ask_next()

    def observe(self, agent: str) -> Observation:
        """Return what a seat knows, and a mask of what it could do if it were asked now."""
        state, seat = self._history.state, seat_of(agent, len(self.possible_agents), SetupError)
        draft = self._draft if agent == self._game.to_ask else Draft(state, seat)
        parts = self._observer.parts(view(state, [seat]), seat, draft.chosen)
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self._numbers[action] for action in draft.options]] = 1
        return {"observation": np.fromiter(chain(*parts.values()), np.float32), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Return every seat's observation, end to end from P1's. It shows all hands, but no luck to come."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def step(self, action: SupportsIndex | None) -> None:
        """Take an action for the selected agent. One that the mask rules out raises, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= operator.index(action) < len(self.actions):
            raise IllegalMove(f"An action is a number from 0 to {len(self.actions) - 1}, not {action}.")
        if (name := self.actions[action]) not in self._draft.options:
            raise IllegalMove(f"{agent} cannot take action {action} ({name}) now. See the action mask.")
        if name == DECLINE:
            self._game.decline()
        elif move := self._draft.choose(name):
            payment = move.payment if isinstance(move, m.PaidMove) else None
            self._game.play(self._history.write(move) + (f" with {' '.join(payment)}" if payment else ""))
        else:
            return
        self._ask_next()

    def actions_for(self, move: str | None) -> list[int]:
        """List the actions with which the selected agent makes a move in record notation. None declines."""
        if self._draft.chosen:
            raise IllegalMove(f"{self.agent_selection} has already begun a move.")
        if move is None:
            return [self._numbers[DECLINE]]
        parsed, _ = self._history.parse(move, [self.possible_agents.index(self.agent_selection)])
        if refusal := self._history.refusal(parsed):
            raise IllegalMove(refusal)
        if who(parsed.seat) != self.agent_selection:
            raise IllegalMove(f"Not now: {self.agent_selection} is being asked.")
        return [self._numbers[action] for action in actions_for(self._history.state, parsed)]

    def render(self) -> str | None:
        """Describe the last move and the position, as the selected agent knows them. `human` prints that."""
        if not self.render_mode:
            return None
        history, words = self._history, self._history.rules.words
        seat = self.possible_agents.index(self.agent_selection)
        known = view(history.state, [seat])
        lines = [history.narrate(history.steps[-1], [seat]) if history.steps else history.introduction()]
        lines += [*words.describe_board(known, True), describe_scores(known)]
        lines += words.describe_hand(known, seat)
        if known.dive:
            lines += words.describe_choice(known, False)
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """Do nothing: there is no window or file to release."""

    @property
    def _history(self) -> History:
        return history_of(self._game)

    def _continued(self, record: str) -> Game:
        game = Game.from_record(record)
        is_same_set = game.components == self._game.components
        if game.over or not is_same_set or len(history_of(game).seats) != len(self.possible_agents):
            raise SetupError("The record must be of an unfinished game, with this set and as many players.")
        return game

    def _ask_next(self) -> None:
        """Select the next seat, or else end the episode and give each winner its share of 1."""
        history = self._history
        self.agent_selection = self._game.to_ask or self.agents[0]
        self._draft = Draft(history.state, self.possible_agents.index(self.agent_selection))
        if self._game.over:
            shares = map(float, history.rules.bots.wins(history.state))
            self.rewards = dict(zip(self.agents, shares, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif len(history.steps) >= MOVE_LIMIT:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()
