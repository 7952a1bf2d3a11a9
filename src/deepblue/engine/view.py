"""Who knows what. A view names each field that it copies, so a new secret stays out by default."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from deepblue.core.piles import Pile, minus
from deepblue.engine.cards import Currency
from deepblue.engine.events import Event, Rested
from deepblue.engine.pay import funds
from deepblue.engine.pieces import FACE_DOWN, Components, RuleSet, Scenario, Tile
from deepblue.engine.state import UNSEEN, Boats, Dive, Memory, Phase, RulesInPlay, State


class PublicPlayer(NamedTuple):
    """What everyone knows about a player."""

    boats: Boats
    tokens: int
    played: Pile
    hand_size: int
    resting_size: int
    memory: Memory
    paid_out: int  # every payout is public, so whoever keeps count knows each chest


class Secrets(NamedTuple):
    """What only a player knows about their own cards and chest."""

    hand: Pile
    resting: Pile
    chest: int


class View(NamedTuple):
    """A position as some seats know it. Its fields mean what those of `State` do."""

    components: Components
    in_play: RulesInPlay
    players: tuple[PublicPlayer, ...]
    secrets: Mapping[int, Secrets]  # of the viewers only
    turn: int
    market: tuple[str, ...]
    deck_size: int
    bag: Pile
    supply: Pile
    tiles: Mapping[str, str]
    scattered: Mapping[str, str]
    turned_up: tuple[tuple[str, str], ...]  # site and advanced tile, even if it has since been cleared
    discarded: Pile
    cities: tuple[str, ...]
    idle_turns: int
    phase: Phase
    waiting: tuple[int, ...]
    anchoring: tuple[int, ...]
    dive: Dive | None

    @property
    def rules(self) -> RuleSet:
        return self.components.rule_sets[self.in_play.rules]

    @property
    def scenario(self) -> Scenario:
        return self.components.scenarios[self.in_play.scenario]

    def tile(self, site: str) -> Tile | None:
        """Return the face-up tile at a place, or None."""
        return self.components.tiles.get(self.tiles.get(site, FACE_DOWN))

    def funds(self, seat: int, currency: Currency) -> int:
        """Return the most that a seat can pay, hand plus tokens. The view must include that seat's hand."""
        return funds(self.components, self.secrets[seat].hand, self.players[seat].tokens, currency)

    def known_cards(self, seat: int) -> tuple[Pile, Pile]:
        """Return the cards that are certainly in a seat's hand, and those that may be."""
        if seat in self.secrets:
            return self.secrets[seat].hand, ()
        _, sure, maybe = self.players[seat].memory
        return tuple(c for c in sure if c != UNSEEN), tuple(c for c in maybe if c != UNSEEN)

    def unseen_cards(self) -> Pile:
        """Return the cards that are in the deck, or in a hand that a starting position dealt unseen."""
        crews = [
            self.secrets[seat].hand + self.secrets[seat].resting + player.played
            if seat in self.secrets
            else player.memory.crew
            for seat, player in enumerate(self.players)
        ]
        return minus(
            self.components.deck, [*self.market, *self.discarded, *(card for crew in crews for card in crew)]
        )

    def could_hold(self, seat: int) -> Pile:
        """Return every card that might be in a seat's hand."""
        sure, maybe = self.known_cards(seat)
        memory = self.players[seat].memory
        if seat in self.secrets or UNSEEN not in memory.sure + memory.maybe:
            return sure + maybe
        return sure + maybe + minus(self.components.starting_crew, memory.crew) + self.unseen_cards()


def view(state: State, viewers: Collection[int]) -> View:
    """Return the position as the seats in `viewers` know it. With no viewers, it is the public's."""
    players = state.players
    return View(
        state.components,
        state.in_play,
        tuple(
            [
                PublicPlayer(p.boats, p.tokens, p.played, len(p.hand), len(p.resting), p.memory, p.chest)
                for p in players
            ]
        ),
        {seat: Secrets(players[seat].hand, players[seat].resting, players[seat].chest) for seat in viewers},
        state.turn,
        state.market,
        len(state.deck),
        state.bag,
        state.supply,
        dict(state.tiles),  # copies, so that a bot cannot change the state through its view
        dict(state.scattered),
        state.turned_up,
        state.discarded,
        state.cities,
        state.idle_turns,
        state.phase,
        state.waiting,
        state.anchoring,
        state.dive,
    )


def seen(event: Event, viewers: Collection[int]) -> Event:
    """Return an event without what these seats may not know."""
    if isinstance(event, Rested) and event.seat not in viewers:
        return Rested(event.seat, event.drawn, event.left, None)
    return event
