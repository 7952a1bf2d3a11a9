"""The hall of fame: each name's wins, best score and best dive, worked out from the saved games."""

import json
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deepblue import __version__
from deepblue.core.english import counted
from deepblue.core.errors import DeepBlueError
from deepblue.core.files import home, read_text, write_atomically
from deepblue.records.seats import folded, shown_name
from deepblue.records.text import read_file
from deepblue.shell.app import App
from deepblue.shell.saved_games import dated_paths, is_real_game
from deepblue.terminal.canvas import Rect
from deepblue.terminal.console import Console
from deepblue.terminal.markup import BAR, PANEL, literal, simplified
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.sprites import sea_backdrop, sprite
from deepblue.terminal.worker import PROGRESS_SECONDS

MAX_CACHE_BYTES = 20_000_000
NOBODY_YET = "Nobody is here yet. Finish a game of Deep Blue to put your name up."

COLUMNS = {"games": "Games", "wins": "Wins", "best_score": "Best score", "best_dive": "Best dive"}
CARD_WIDTH, COLUMN_WIDTH = 78, 12


class Achievements(NamedTuple):
    """What one name has achieved, in one game or in many."""

    name: str
    games: int
    wins: int
    best_score: int
    best_dive: int


class _Game(NamedTuple):
    """The results in one file."""

    identity: str = ""  # the same in every copy of a game
    results: Sequence[Achievements] = ()


def ranked(results: Iterable[Achievements]) -> list[Achievements]:
    """Add up the results of each name, whatever its case, and put the most wins first."""
    by_name: dict[str, list[Achievements]] = {}
    for result in results:
        by_name.setdefault(folded(result.name), []).append(result)
    totals = [
        Achievements(
            games[0].name,
            sum(game.games for game in games),
            sum(game.wins for game in games),
            max(game.best_score for game in games),
            max(game.best_dive for game in games),
        )
        for games in by_name.values()
    ]
    return sorted(totals, key=lambda total: (total.wins, total.best_score, total.best_dive), reverse=True)


def saved_results() -> Generator[Sequence[Achievements], None, None]:
    """Yield the results of each saved game, the latest first. A copy of a game has none.

    Only a replay finds a best dive, so the results are cached by each file's path and date, for one release.
    """
    cached = _read_cache()
    paths = {f"{__version__} {modified} {path}": path for path, modified in dated_paths()}
    known = {key: game for key, game in cached.items() if key in paths}
    counted: set[str] = set()
    try:
        for key, path in paths.items():
            if key not in known:
                known[key] = _read_game(path)
            identity, results = known[key]
            yield () if identity in counted else results
            counted.add(identity)
    finally:  # a reader who leaves early keeps what was read
        if known != cached:
            with suppress(OSError):
                stored = {key: game._asdict() for key, game in known.items()}
                write_atomically(_cache_path(), json.dumps(stored).encode())


def _read_game(path: Path) -> _Game:
    """Return each player's result in a real, finished, competitive game, and nothing for any other file."""
    try:
        history = read_file(path).whole()
    except DeepBlueError:
        return _Game()
    if history.rules.COOPERATIVE or history.to_move is not None or not is_real_game(history):
        return _Game()
    scores, winners = history.rules.scores, history.winners
    changes = [(scores(step.before), scores(step.state)) for step in history.steps]
    results = []
    for seat in history.seats:
        player = history.main_player(seat)
        if not player or (player.bot and player.name != history.header.seats[seat].name):
            continue  # a stand-in earns nothing
        if player.name != shown_name(player):
            continue  # nor does a person, if the header does not say when a bot took over
        best_dive = max((after[seat] - before[seat] for before, after in changes), default=0)
        results.append(
            Achievements(player.name, 1, int(seat in winners), scores(history.state)[seat], best_dive)
        )
    return _Game(history.identity(), results)


def _read_cache() -> dict[str, _Game]:
    """Return the cached results, or none if the cache is missing or damaged."""
    try:
        stored = json.loads(read_text(_cache_path(), MAX_CACHE_BYTES))
        return {
            key: _Game(
                str(game["identity"]),
                [Achievements(str(name), *map(int, numbers)) for name, *numbers in game["results"]],
            )
            for key, game in stored.items()
        }
    except (DeepBlueError, KeyError, ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return {}


def _cache_path() -> Path:
    return home() / "hall-of-fame.cache"


class HallOfFameScreen(Screen):
    """Lists each name's wins, best score and best dive. It fills in as the saved games are read."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.standings: list[Achievements] = []
        self.games, self.is_reading = 0, True
        self.first_shown = 0
        self._reading = self._read()

    def _read(self) -> Iterator[None]:
        for game in saved_results():
            self.standings = ranked([*self.standings, *game])
            self.games += bool(game)
            yield
        self.is_reading = False

    def close(self) -> None:
        self.app.worker.run_when_idle(None)

    def draw(self, page: Page) -> None:
        if self.is_reading:
            self.app.worker.run_when_idle(self._reading)
            page.timer = PROGRESS_SECONDS, lambda: None
        self.app.allow_names(standing.name for standing in self.standings)
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        progress = "Reading: " if self.is_reading else ""
        page.title_bar("[title]HALL OF FAME", f"{progress}{counted(self.games, 'finished game')} ")
        scale = 2 if page.area.height >= 36 else 1
        trophy_height = 5 * scale
        shown = max(min(len(self.standings), page.body.height - trophy_height - 5), 1)
        room = page.body.centered(CARD_WIDTH, trophy_height + shown + 3)
        sprite("evening", "trophy").draw(page, room.row(0, trophy_height), scale)
        page.fill(card := room.below(trophy_height), PANEL)
        if self.standings:
            self._draw_table(page, card, shown)
        elif not self.is_reading:
            page.write(card.row(1), NOBODY_YET, "center")
        page.offer("escape", self.app.pop, "Back")

    def _draw_table(self, page: Page, card: Rect, shown: int) -> None:
        last_top = len(self.standings) - shown
        top = self.first_shown = min(max(self.first_shown, 0), last_top)
        page.fill(card.row(0), BAR)
        page.write(
            card.row(0).inset(1),
            "[title]" + "".join(f"{label:>{COLUMN_WIDTH}}" for label in COLUMNS.values()),
            "right",
        )
        records = {field: max(getattr(each, field) for each in self.standings) for field in COLUMNS}
        for number, standing in enumerate(self.standings[top : top + shown]):
            figures = ""
            for field in COLUMNS:
                value = getattr(standing, field)
                is_record = field != "games" and value == records[field] > 0
                figures += (
                    f"[key]{f'► {value}':>{COLUMN_WIDTH}}[/]" if is_record else f"{value:>{COLUMN_WIDTH}}"
                )
            name = f"[quiet]{top + number + 1:>2}[/]  [b]{literal(simplified(standing.name))}"
            page.write_ends(card.row(number + 2).inset(1), name, figures)
        if last_top:
            page.offer("up", lambda: setattr(self, "first_shown", top - 1))
            page.offer("down", lambda: setattr(self, "first_shown", top + 1))
            page.label_keys("↑↓", "Scroll")


def tell_hall_of_fame(console: Console) -> None:
    standings = ranked(result for game in saved_results() for result in game)
    console.say("The hall of fame:" if standings else NOBODY_YET)
    for name, games, wins, best_score, best_dive in standings:
        record = f"{counted(wins, 'win')} in {counted(games, 'game')}"
        console.say(f"  {name}: {record}, best score {best_score} VP, best dive {best_dive} VP.", [name])
