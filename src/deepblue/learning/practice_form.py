"""The form that sets up a practice dive."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from os.path import expanduser
from pathlib import Path

from deepblue.analysis.explain import scenario_note
from deepblue.analysis.screen import AnalysisScreen
from deepblue.core.english import titled, upper_first
from deepblue.core.errors import SetupError
from deepblue.core.games import rules_of
from deepblue.core.piles import minus, plus
from deepblue.engine import words
from deepblue.engine.pieces import CENTER
from deepblue.engine.words import spot_name
from deepblue.learning.practice import NAMES, DiverSetup, Practice, PracticeSetup
from deepblue.records.sets import Edition, edition_of
from deepblue.screens.glyphs import GEM
from deepblue.shell.app import App
from deepblue.terminal.canvas import Rect
from deepblue.terminal.form import LABEL_WIDTH, Form, FormRow, MultiSelector, Selector, TextField
from deepblue.terminal.markup import literal
from deepblue.terminal.menu import draw_dialog
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen

AND = " + "  # between the two spots of one diver
GEM_KEYS = {"silver": "s", "gold": "g", "red": "r", "green": "n", "purple": "p", "black": "k", "blue": "b"}

OWN_SET = "your-own"
LONGEST_PATH = 1000


@dataclass
class TypedSelector(Selector):
    """A selector that jumps to the value whose first letters are typed. Two initials name two spots."""

    typed: str = ""

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        super().draw(page, line, is_current)
        if is_current:
            page.on_text = self._type
            page.label_keys("a-z", "Find")

    def value_markup(self, is_current: bool) -> str:
        spots = AND.join(map(titled, self.value.split(AND)))
        return super().value_markup(is_current).replace(titled(self.value), spots)

    def _type(self, letters: str) -> None:
        for typed in (self.typed + letters.lower(), letters.lower()):
            pairs = (v for v in self.choices if sorted(spot[0] for spot in v.split(AND)) == sorted(typed))
            starts = (v for v in self.choices if v.startswith(typed))
            if found := next(pairs, None) or next(starts, None):
                self.value, self.typed = found, typed
                return
        raise SetupError("No choice here starts like that. The arrows go through them all.")

    def leave(self) -> None:
        self.typed = ""


@dataclass
class HandRow(TypedSelector, MultiSelector):
    """A hand: type the start of a card's name, and add it with Space."""


@dataclass
class GemRow(FormRow):
    """A list of gems, each added by one key or click."""

    label: str
    help: str
    gems: list[str]
    left: Callable[[], tuple[str, ...]]  # the gems that could still be added

    def draw(self, page: Page, line: Rect, is_current: bool) -> None:
        shown = (" " if len(self.gems) < line.width // 3 else "").join(GEM[gem] for gem in self.gems)
        page.write(line, f"{self.label:<{LABEL_WIDTH}}  {shown or '[faint]none'}")
        if not is_current:
            return
        left = self.left()
        for gem, key in GEM_KEYS.items():
            why_not = None if gem in left else f"There is no {gem} gem left for that."
            page.offer(
                key, partial(self.gems.append, gem), gem if gem in left else "", why_not=why_not, primary=True
            )
        page.offer("backspace", self._remove_last, "Remove")

    def _remove_last(self) -> None:
        del self.gems[-1:]

    def about(self) -> str:
        return f"{self.help}\n" + "  ".join(f"[key]{key}[/] {gem}" for gem, key in GEM_KEYS.items())


class PracticeSetupScreen(Form):
    """The form for a practice dive: its set, tile and gems, and each diver's boats and hand."""

    def __init__(self, app: App, setup: PracticeSetup | None = None) -> None:
        super().__init__(app)
        setup = setup or PracticeSetup.usual()
        self.app, self.row_number = app, 1
        self.own_set = setup.edition if setup.edition.custom_set else None
        about_own = "A component file of your own. Press f to open one."
        self.set = Selector("Set", {**rules_of(setup.edition.game).SETS, OWN_SET: about_own}, "")
        self._fill_in(setup)

    def _fill_in(self, setup: PracticeSetup) -> None:
        self.setup = setup
        self.title = f"[title]PRACTICE DIVE[/]  with {literal(setup.edition.set_name)}. Press Enter to dive"
        self.components = components = setup.edition.components
        self.set.value = self.set_in_use = OWN_SET if setup.edition.custom_set else components.id
        tiles = {name: words.describe_tile(components, name) for name in components.tiles}
        self.tile = TypedSelector("Tile", tiles, setup.tile)
        self.scenario = TypedSelector("Captain's Log", {}, setup.scenario or next(iter(components.scenarios)))
        self.added = GemRow(
            "Gems added", "What crew cards have put in the bag.", [*setup.added], self._in_supply
        )
        self.drawn = GemRow("Already drawn", "The gems on the board, in order.", [*setup.drawn], self._in_bag)
        counts = {str(n): f"{NAMES[0]} leads, and any others follow." for n in range(1, len(NAMES) + 1)}
        self.count = TypedSelector("Divers", counts, str(len(setup.divers)))
        cards = {
            name: words.describe_card(components, name)
            for name, card in components.cards.items()
            if card.scoring or card.defense
        }
        first_card = next((name for name in cards if name in components.deck), next(iter(cards), ""))
        self.divers = [
            (
                TypedSelector(f"{name}'s boats", {}, AND.join(diver.spots)),
                HandRow(f"{name}'s hand", cards, first_card, items=list(diver.hand)),
            )
            for name, diver in zip(NAMES, (*setup.divers, *[DiverSetup()] * len(NAMES)), strict=False)
        ]
        for _, hand in self.divers:
            hand.in_stock = partial(self._has_card, hand)

    def _in_supply(self) -> tuple[str, ...]:
        return minus(self.components.supply, self.added.gems)

    def _in_bag(self) -> tuple[str, ...]:
        return minus(plus(self.components.bag, self.added.gems), self.drawn.gems)

    def _has_card(self, hand: HandRow, card: str) -> bool:
        dealt = [name for _, other in self.divers[: int(self.count.value)] for name in other.items]
        return card in minus(self.components.deck, dealt) + minus(self.components.starting_crew, hand.items)

    def _use_set(self, edition: Edition) -> None:
        """Start again from another set's usual dive. The gems stay, since they have the same names."""
        self.own_set = edition if edition.custom_set else self.own_set
        usual = PracticeSetup.usual(edition=edition)
        self._fill_in(replace(usual, drawn=tuple(self.drawn.gems), seed=self.setup.seed))

    def rows(self) -> Sequence[FormRow]:
        if self.set.value not in (self.set_in_use, OWN_SET):
            self._use_set(Edition().with_defaults(components=self.set.value))
        elif self.set.value != self.set_in_use and self.own_set:
            self._use_set(self.own_set)
        components, tile = self.components, self.tile.value
        self.scenario.choices = {
            name: scenario_note(components, tile, name) or words.describe_scenario(scenario)
            for name, scenario in components.scenarios.items()
        }
        divers, free = self.divers[: int(self.count.value)], components.tiles[tile].spots
        for boats, _ in divers:  # the tile or an earlier diver may have changed what is free
            boats.choices = self._ways_to_anchor(free)
            wanted = sorted(boats.value.split(AND))
            boats.value = next((v for v in boats.choices if sorted(v.split(AND)) == wanted), CENTER)
            free = minus(free, boats.value.split(AND))
        # A custom set may have no cards to put in a hand.
        of_divers = [row for diver in divers for row in diver if row.choices]
        return [self.set, self.tile, self.scenario, self.added, self.drawn, self.count, *of_divers]

    def _ways_to_anchor(self, free: tuple[str, ...]) -> dict[str, str]:
        """Return the ways to put one boat or two on the free spots, each with what it gives."""
        uses = {
            kind: f"{upper_first(spot_name(kind))} {words.spot_use(self.components, kind)}." for kind in free
        }
        uses[CENTER] = "The center gives nothing extra."
        one = {spot: f"{use} For two boats, type two spots' initials." for spot, use in uses.items()}
        pairs = combinations((*free, CENTER, CENTER), 2)
        return one | {AND.join(pair): " ".join(uses[spot] for spot in dict.fromkeys(pair)) for pair in pairs}

    def offer_enter(self, page: Page, row: FormRow) -> None:
        if self.set.value != self.set_in_use:
            page.offer("enter", self._ask_for_a_file, "Open your set", primary=True)
        super().offer_enter(page, row)
        if row is self.set:
            page.offer("f", self._ask_for_a_file, "Open a file")

    def _ask_for_a_file(self) -> None:
        self.app.push(SetFileScreen(self.app, self, self._use_set))

    def start(self) -> None:
        divers = self.divers[: int(self.count.value)]
        is_chosen = self.setup.scenario or self.scenario.value != next(iter(self.components.scenarios))
        setup = replace(
            self.setup,
            tile=self.tile.value,
            scenario=self.scenario.value if is_chosen else None,
            divers=tuple(
                DiverSetup(tuple(boats.value.split(AND)), tuple(hand.items)) for boats, hand in divers
            ),
            added=tuple(self.added.gems),
            drawn=tuple(self.drawn.gems),
        )
        self.app.push(PracticeScreen(self.app, setup))


class SetFileScreen(Screen):
    """Asks for the path of a component file."""

    def __init__(self, app: App, behind: Screen, on_open: Callable[[Edition], None]) -> None:
        self.app, self.behind, self.on_open = app, behind, on_open
        self.field = TextField("", LONGEST_PATH, lambda: None, list)

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        room = draw_dialog(page, 70, 3, "Type or paste the path of your set").inset(2)
        page.paragraphs(room, [self.field.with_cursor()])
        page.offer("enter", self._open, "Open", primary=True)
        page.offer("escape", self.app.pop, "Back")
        self.field.offer_keys(page)

    def _open(self) -> None:
        if not (path := self.field.text.strip()):
            raise SetupError("First type the path of a component file.")
        # Path.expanduser would raise for an unknown user.
        self.on_open(edition_of(Edition().game, Path(expanduser(path))))  # noqa: PTH111
        self.app.pop()


class PracticeScreen(AnalysisScreen):
    """A practice dive, which explains each step, and ranks the moves only when asked."""

    opens_on_ranking = False

    def __init__(self, app: App, setup: PracticeSetup) -> None:
        super().__init__(app, Practice(setup))
        self._again = replace(setup, seed=None, gems=())

    def draw(self, page: Page) -> None:
        if self.analysis.finished:
            page.offer("n", lambda: self.app.replace(PracticeScreen(self.app, self._again)), "Dive again")
        super().draw(page)
