"""The state of a game. It is immutable and holds no hidden future: luck is asked for when it is needed."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from deepblue.core.piles import Pile, minus, plus, replaced
from deepblue.core.shortcuts import replacer
from deepblue.engine.pieces import CENTER, HARBOR, Components, RuleSet, Scenario

UNSEEN = "?"  # a card from a starting position that nobody has seen played


class Memory(NamedTuple):
    """What is publicly known of one player's cards."""

    crew: Pile  # every card that the player owns
    sure: Pile  # certainly in hand
    maybe: Pile = ()  # in hand, unless a partial Rest left it behind

    def is_complete(self, hand_size: int) -> bool:
        """Return whether only one hand of this size fits what is known, and so only one rest pile."""
        in_doubt = hand_size - len(self.sure)
        return UNSEEN not in self.crew and (in_doubt in (0, len(self.maybe)) or len(set(self.maybe)) == 1)

    def hired(self, card: str) -> "Memory":
        """Return what is known after the player hires this card."""
        return Memory(plus(self.crew, [card]), plus(self.sure, [card]), self.maybe)

    def played(self, cards: Pile, hand_size: int) -> "Memory":
        """Return what is known after the player plays these cards and is left with `hand_size`."""
        crew, sure, maybe = self
        for card in cards:
            seen_as = card if card in sure or card in maybe else UNSEEN
            if seen_as == UNSEEN:
                crew = plus(minus(crew, [UNSEEN]), [card])
            if seen_as in sure:
                sure = minus(sure, [seen_as])
            else:
                maybe = minus(maybe, [seen_as])
                if UNSEEN in sure:  # it may have been this one, if the two are alike
                    sure, maybe = minus(sure, [UNSEEN]), plus(maybe, [UNSEEN])
        return Memory(crew, sure, maybe if hand_size > len(sure) else ())

    def rested(self, hand_size: int) -> "Memory":
        """Return what is known after a Rest brings the hand up to `hand_size`."""
        if hand_size == len(self.crew):
            return Memory(self.crew, self.crew)
        return Memory(self.crew, self.sure, minus(self.crew, self.sure))


class Phase(StrEnum):
    """What the game is waiting for."""

    ACTION = "action"
    TAKE = "take"
    ANCHOR = "anchor"
    RUSH = "rush"
    DRAW = "draw"
    HAZARD = "hazard"
    OVER = "over"


class Boat(NamedTuple):
    """Where a boat is: its place, and its spot on the tile there."""

    place: str = HARBOR
    spot: str = CENTER

    def __str__(self) -> str:
        return self.place if self.spot == CENTER else f"{self.place}/{self.spot}"


Boats = tuple[Boat, ...]


class Player(NamedTuple):
    """All that one player has. Cards go from `hand` to `played`, and to `resting` when the turn ends."""

    hand: Pile
    memory: Memory
    tokens: int
    boats: Boats = (Boat(), Boat())
    played: Pile = ()
    resting: Pile = ()
    chest: int = 0
    rests: int = 0

    def with_cards(self, hand: Pile, played: Pile, resting: Pile, memory: Memory, tokens: int) -> "Player":
        """Return the player with other cards and tokens."""
        return _with_cards(self, hand, played, resting, memory, tokens)

    def with_boats(self, boats: Boats) -> "Player":
        """Return the player with the boats moved."""
        return _with_boats(self, boats)


class Dive(NamedTuple):
    """A dive in progress."""

    site: str
    tile: str
    leader: int
    scenario: Scenario  # ORDINARY, unless this is a Sunken City
    gems: tuple[str, ...]  # the Dive Site Board, in the order drawn
    divers: tuple[int, ...]  # those still down, from the leader on
    drawn: int = 0  # gems out of the bag: a scattered one does not count
    hazards: tuple[str, ...] = ()  # not settled yet
    surfaced: tuple[int, ...] = ()
    scored: tuple[tuple[int, str], ...] = ()  # seat and card
    bonus_on_bust: bool = True  # as in the rule set
    surfaced_at: tuple[int, ...] = ()  # how many gems were on the board when each of `surfaced` left

    def gems_seen_by(self, seat: int) -> tuple[str, ...]:
        """Return the board as it stands, or as it stood when this seat surfaced."""
        if seat in self.surfaced:
            return self.gems[: self.surfaced_at[self.surfaced.index(seat)]]
        return self.gems


class RulesInPlay(NamedTuple):
    """The names of the rule set and the scenario that were chosen for this game."""

    rules: str
    scenario: str


class State(NamedTuple):
    """A whole position, with every player's secrets. Screens and bots get a `View` of it instead."""

    players: tuple[Player, ...]
    turn: int
    phase: Phase
    anchoring: tuple[int, ...]  # boats still to anchor
    idle_turns: int  # turns since the last dive
    components: Components
    in_play: RulesInPlay
    market: tuple[str, ...]
    deck: Pile
    bag: Pile
    supply: Pile
    tiles: Mapping[str, str]  # by site; FACE_DOWN until turned up
    scattered: Mapping[str, str]
    turned_up: tuple[tuple[str, str], ...] = ()  # site and advanced tile, in order
    discarded: Pile = ()  # cards that a refresh swept from the market
    cities: tuple[str, ...] = ()
    dives: int = 0
    waiting: tuple[int, ...] = ()  # seats still to answer a rush or a hazard
    dive: Dive | None = None

    @property
    def rules(self) -> RuleSet:
        return self.components.rule_sets[self.in_play.rules]

    @property
    def scenario(self) -> Scenario:
        return self.components.scenarios[self.in_play.scenario]

    def clockwise(self) -> tuple[int, ...]:
        """Return every seat, starting from the one whose turn it is."""
        return (*range(self.turn, len(self.players)), *range(self.turn))

    def with_player(self, seat: int, player: Player) -> "State":
        """Return the state with one player replaced."""
        return _with_players(self, replaced(self.players, seat, player))

    def with_dive(self, dive: Dive, phase: Phase, waiting: tuple[int, ...] = ()) -> "State":
        """Return the state with this dive and phase, waiting for these seats."""
        return _with_dive(self, dive, phase, waiting)

    def next_turn(self) -> "State":
        """Return the state with played cards put to rest, and the turn passed on."""
        players = self.players
        for seat, player in enumerate(players):
            if player.played:
                players = replaced(players, seat, _played_to_rest(player))
        turn = (self.turn + 1) % len(players)
        idle_turns = 0 if self.dive else self.idle_turns + 1
        return _with_turn(self, players, turn, Phase.ACTION, (), idle_turns)


_with_cards = replacer(Player, "hand", "played", "resting", "memory", "tokens")
_with_boats = replacer(Player, "boats")
_with_players = replacer(State, "players")
_with_dive = replacer(State, "dive", "phase", "waiting")
_with_turn = replacer(State, "players", "turn", "phase", "anchoring", "idle_turns")


def _played_to_rest(player: Player) -> Player:
    return player.with_cards(
        player.hand, (), plus(player.resting, player.played), player.memory, player.tokens
    )


def spots_held(boats: Boats, site: str) -> tuple[str, ...]:
    """Return the spots that these boats are on at a site."""
    return tuple([spot for place, spot in boats if place == site and spot != CENTER])
