"""The story and the legs of `data/voyage.toml`, and the game that each leg is."""

from collections.abc import Sequence
from functools import cache, cached_property

import tomli
from pydantic import BaseModel

from deepblue.challenges.deep_blue.feats import Feat
from deepblue.core.english import titled
from deepblue.core.errors import SetupError
from deepblue.files.data import DATA
from deepblue.games import DEFAULT_GAME
from deepblue.games.deep_blue.components import load_components
from deepblue.games.deep_blue.words.descriptions import scenario_effects
from deepblue.records.header import seats_for
from deepblue.records.sets import Edition
from deepblue.table.options import Options
from deepblue.table.start import SHORTENED, NewGame

PREFIX = "leg-"  # of a leg's name as a challenge
RULES = "standard"
TABLE_SIZE = 4
MOST_PEOPLE = TABLE_SIZE - 1
STARS_A_LEG = 3
OPTIONS = Options(hints=True, open_scores=True, skip_curtains=True)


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
        return whole.with_changes([f"rules.{RULES}.cities={self.cities}"] * is_short)

    @property
    def terms(self) -> str:
        return describe_terms(self.edition, self.scenario)

    def rivals(self, people: int) -> list[str]:
        """List the leg's captain, and then as many earlier ones as the table has room for."""
        return [leg.captain for leg in story().legs[: self.number][::-1][: TABLE_SIZE - people]]

    def game(self, names: Sequence[str]) -> NewGame:
        """Return a new deal of this leg."""
        _, short_set, fields = self.edition
        seats, notes = seats_for(names, self.rivals(len(names))), (f"@{SHORTENED}",) * bool(short_set)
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
