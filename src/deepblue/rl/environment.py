"""The PettingZoo environment: a `Game`, played one action at a time."""

import operator
import secrets
from dataclasses import replace
from itertools import accumulate, chain
from os import PathLike
from random import Random
from typing import Any, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from deepblue.api import Game, history_of
from deepblue.core.english import one_of, seat_of, who
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.luck import MAX_SEED
from deepblue.games.deep_blue import rules as deep_blue
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move, PaidMove
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View, view
from deepblue.games.deep_blue.words.describe import describe_scores
from deepblue.records.history import History
from deepblue.rl.actions import DECLINE, Draft, actions_for, every_action
from deepblue.rl.observation import Observer
from deepblue.simulation.simulation import MOVE_LIMIT

RENDER_MODES = ("ansi", "human")
LARGEST = 10_000  # more than any number in an observation, with any set

Observation = dict[str, NDArray[Any]]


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
            payment = move.payment if isinstance(move, PaidMove) else None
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
    def _history(self) -> History[Components, State, View, Move, Event]:
        return cast("History[Components, State, View, Move, Event]", history_of(self._game))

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
