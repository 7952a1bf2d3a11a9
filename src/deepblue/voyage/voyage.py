"""The voyage: the legs of `data/voyage.toml`, the feats that earn stars, and how far people have come."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import tomli
from pydantic import BaseModel

from deepblue.core.english import listed, titled
from deepblue.core.errors import SetupError
from deepblue.core.files import DATA
from deepblue.core.games import DEFAULT_GAME
from deepblue.engine.events import DiveEnded
from deepblue.engine.pieces import Components
from deepblue.engine.state import Dive
from deepblue.engine.words import scenario_effects
from deepblue.game.components import load_components
from deepblue.game.highlights import Steps
from deepblue.records.seats import folded, seats_for
from deepblue.records.sets import Edition
from deepblue.shell.options import Options
from deepblue.shell.progress import Progress, last_players
from deepblue.shell.start import SHORTENED, NewGame, resume
from deepblue.shell.table import Table

PREFIX = "leg-"  # of a leg's name as a challenge
RULES = "standard"
TABLE_SIZE = 4
MOST_PEOPLE = TABLE_SIZE - 1
STARS_A_LEG = 3
OPTIONS = Options(hints=True, open_scores=True, skip_curtains=True)


class Feat(BaseModel, frozen=True, extra="forbid"):
    """A figure to reach, from a player's dives of some kind. `data/voyage.toml` explains the fields."""

    text: str
    count: Literal["dives", "vp", "best-vp", "cards"]
    at_least: int
    led: bool | None = None
    city: bool | None = None
    surfaced: bool | None = None
    gems: int = 0

    def __str__(self) -> str:
        return self.text.format(self.at_least)

    def figure(self, steps: Steps, seats: Sequence[int]) -> int:
        """Return how far the best of these seats has come toward the feat."""
        return max(self._figure_for(steps, seat) for seat in seats)

    def is_done(self, steps: Steps, seats: Sequence[int]) -> bool:
        return self.figure(steps, seats) >= self.at_least

    def _figure_for(self, steps: Steps, seat: int) -> int:
        figures = [
            {"dives": 1, "cards": len(payout.cards)}.get(self.count, payout.total)
            for step in steps
            for event in step.events
            if isinstance(event, DiveEnded)
            for payout in event.payouts
            if payout.seat == seat and self._covers(event.dive, seat, step.before.components)
        ]
        return max(figures, default=0) if self.count == "best-vp" else sum(figures)

    def _covers(self, dive: Dive, seat: int, components: Components) -> bool:
        return (
            self.led in (None, dive.leader == seat)
            and self.city in (None, components.tiles[dive.tile].city)
            and self.surfaced in (None, seat in dive.surfaced)
            and len(dive.gems_seen_by(seat)) >= self.gems
        )


class Leg(BaseModel, frozen=True, extra="forbid"):
    """One game of the voyage."""

    number: int  # from 1
    port: str
    captain: str
    scenario: str
    cities: int
    waiting: str
    beaten: str
    farewell: str
    feats: tuple[Feat, Feat]

    @property
    def challenge(self) -> str:
        return f"{PREFIX}{self.number}"

    @property
    def title(self) -> str:
        return f"Leg {self.number}, {self.port}"

    @property
    def goals(self) -> list[str]:
        """What earns each star."""
        return ["Win", *map(str, self.feats)]

    @cached_property
    def edition(self) -> Edition:
        whole = edition_for(story().components, self.scenario)
        is_short = self.cities != load_components(whole.text).rule_sets[RULES].cities
        return whole.with_changes([f"rules.{RULES}.cities={self.cities}"]) if is_short else whole

    @property
    def terms(self) -> str:
        return describe_terms(self.edition, self.scenario)

    def rivals(self, people: int) -> list[str]:
        """List the leg's captain, and then as many earlier ones as the table has room for."""
        return [leg.captain for leg in story().legs[: self.number][::-1][: TABLE_SIZE - people]]

    def game(self, names: Sequence[str]) -> NewGame:
        """Return a new deal of this leg."""
        _, short_set, fields = self.edition
        seats, notes = seats_for(names, self.rivals(len(names))), (f"@{SHORTENED}",) if short_set else ()
        return NewGame(DEFAULT_GAME, seats, fields, OPTIONS, custom_set=short_set, notes=notes)


class Story(BaseModel, frozen=True, extra="forbid"):
    """The whole voyage."""

    components: str
    goal: str
    premise: str
    ending: tuple[str, ...]
    ranks: dict[int, str]  # by the fewest stars that earn each
    legs: tuple[Leg, ...]


@cache
def story() -> Story:
    table = tomli.loads((DATA / "voyage.toml").read_text(encoding="utf-8"))
    legs = [{"number": number, **leg} for number, leg in enumerate(table["legs"], 1)]
    return Story.model_validate({**table, "legs": legs})


def leg_of(challenge: str) -> Leg | None:
    return next((leg for leg in story().legs if leg.challenge == challenge), None)


def checked_crew(typed: Sequence[str]) -> tuple[str, ...]:
    """Return typed names, tidied, or raise `SetupError` if they cannot play together."""
    if len(typed) > MOST_PEOPLE:
        raise SetupError(f"The voyage is for 1 to {MOST_PEOPLE} people, not {len(typed)}.")
    return tuple(seat.name for seat in seats_for(typed))


def edition_for(components: str, scenario: str) -> Edition:
    return Edition(DEFAULT_GAME).with_defaults(components=components, rules=RULES, scenario=scenario)


def describe_terms(edition: Edition, scenario: str) -> str:
    """Say in one short line how long a game is, and what its scenario changes."""
    components = load_components(edition.text)
    cities, effects = components.rule_sets[RULES].cities, scenario_effects(components.scenarios[scenario])
    return f"{titled(scenario)} at each of {cities} cities: {', '.join(effects)}."


def last_crew() -> tuple[str, ...]:
    return last_players(PREFIX, MOST_PEOPLE)


class Voyage:
    """The voyage of one to three people. It shows every star that any of them has earned."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.progress, self.legs = tuple(names), Progress(), story().legs

    def stars(self, leg: Leg) -> set[int]:
        """Return which stars have been earned at a leg, over all tries."""
        tries = self.progress.at(leg.challenge, self.names)
        earned = {star for each in tries if each.result for star in each.result.stars}
        return earned.intersection(range(STARS_A_LEG))

    def has_won(self, leg: Leg) -> bool:
        return 0 in self.stars(leg)

    def aids(self, leg: Leg) -> list[str]:
        """List the help that a leg's stars took. Earning them again without it clears the list."""
        results = [each.result for each in self.progress.at(leg.challenge, self.names) if each.result]
        aided = self.stars(leg) - {star for result in results if not result.aids for star in result.stars}
        return list(dict.fromkeys(aid for each in results if aided & set(each.stars) for aid in each.aids))

    @property
    def total(self) -> int:
        return sum(len(self.stars(leg)) for leg in self.legs)

    @property
    def tally(self) -> str:
        return f"{self.total} of {STARS_A_LEG * len(self.legs)} stars"

    @property
    def next_leg(self) -> Leg | None:
        """The first leg that has not been won, or None at the end of the voyage."""
        return next((leg for leg in self.legs if not self.has_won(leg)), None)

    def refusal(self, leg: Leg) -> str | None:
        """Return the reason why a leg cannot be sailed yet, or None if it can."""
        if (due := self.next_leg) and leg.number > due.number and not self.has_won(leg):
            return f"Win leg {due.number}, at {due.port}, first."
        return None

    def unfinished(self, leg: Leg) -> Path | None:
        """Return the save of these very people's latest try at a leg, if it is still to be finished."""
        crew = set(map(folded, self.names))
        own = [t for t in self.progress.at(leg.challenge, self.names) if set(map(folded, t.names)) == crew]
        return own[-1].saved_game() if own and not own[-1].result else None

    @property
    def current_leg(self) -> Leg | None:
        """The leg that was left unfinished last, or else the next one."""
        tries = [each for each in self.progress.tries.values() if each.is_by(self.names)]
        latest = next(filter(None, (leg_of(each.challenge) for each in reversed(tries))), None)
        return latest if latest and self.unfinished(latest) else self.next_leg

    def sail(self, leg: Leg, afresh: bool = False) -> Table:
        """Go on with a leg, or deal it anew if there is nothing to go on with."""
        if refusal := self.refusal(leg):
            raise SetupError(refusal)
        self.progress.recover(leg.challenge)
        if not afresh and (path := self.unfinished(leg)):
            return resume(path)
        return self.progress.begin(leg.challenge, leg.game(self.names))

    @property
    def rank(self) -> str:
        """Name the rank that a finished voyage's stars have earned."""
        ranks = story().ranks
        held = ranks[max(stars for stars in ranks if stars <= self.total)]
        aids = list(dict.fromkeys(aid for leg in self.legs for aid in self.aids(leg)))
        return f"Rank: {held}, with {self.tally}{f', using {listed(aids)}' if aids else ''}."

    @property
    def next_rank(self) -> str:
        higher = [(stars, rank) for stars, rank in story().ranks.items() if stars > self.total]
        return "{1} takes {0} stars.".format(*min(higher)) if higher else "There is none higher."
