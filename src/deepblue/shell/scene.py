"""The interface between a game's own scenes and the screens that show them.

A `Scene` is one step of play, such as hiring. A `SceneHost` is a screen that shows one scene at a time: a
real game, a lesson, a puzzle or a practice dive. A game's `GameUI` says which scene a position calls for.
A game fills in its type of view once, in its own `scene.py`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, NamedTuple, Protocol

from deepblue.catalog import GAMES, load
from deepblue.core import commands
from deepblue.core.rules import HeldCards, SomeEvent, SomeMove, SomeState
from deepblue.records.history import History
from deepblue.records.seats import PERSON
from deepblue.shell.app import App
from deepblue.shell.reading import LogScreen
from deepblue.shell.styles import PlayerStyles
from deepblue.shell.table import Playable, Table, V
from deepblue.terminal.menu import MenuItem, offer_on_key_bar
from deepblue.terminal.page import Animation, Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.scrolling import Viewport

NEWS_MOVES = 12  # more moves than any log panel has room for
MOTION_SECONDS = 0.6  # how long a move takes to play out on the board


def moves_before(history: History, number: int) -> Iterator[tuple[V, Sequence[object]]]:
    """Yield move `number` and those before it, latest first: the public view before each, and its events."""
    for step in reversed(history.steps[:number]):
        yield history.rules.view(step.before, ()), step.events


class RenderInput(NamedTuple, Generic[V]):
    """All that a picture of the game is drawn from. It holds a view, not a state, so it leaks no secret."""

    view: V
    styles: PlayerStyles
    news: Sequence[str] = ()  # the recent moves in words, the latest last
    latest: Sequence[str] = ()  # the end of `news`: the last move, and those that it set off
    held: HeldCards = ()
    memory: bool = True  # whether to show what the table remembers of each hand
    caption: Sequence[str] = ()  # markup that teaches, laid over the picture
    open_scores: bool = False  # whether every chest is on show; otherwise only its owner may see one
    shut_chests: Sequence[int] = ()  # the seats whose hands show with everyone watching
    levels: Sequence[str | None] = ()  # each seat's bot level, or None for a person
    past: Callable[[], Iterator[tuple[V, Sequence[object]]]] | None = None  # see `moves_before`
    banner: str = ""  # in place of whose turn it is
    motion: Animation | None = None  # plays out the latest move, if it has only just been made
    only_ascii: bool = False  # whether the terminal shows nothing else
    viewport: Viewport | None = None  # how far the board is scrolled, if it is too large for the window


class Scene(Screen, Generic[V]):
    """One step of a game on screen. It is not on the stack of screens: its host draws it."""

    topic = "turn"  # the topic of the rules that Help opens at

    def __init__(self, host: "SceneHost[V]") -> None:
        self.host, self.table = host, host.table

    def markup_for(self, sentence: str) -> str:
        return self.host.markup_for(sentence)


class GameUI(Protocol):
    """What the screens need from a game. Each game's `game_ui.py` implements it."""

    def play_screen(self, app: App, table: Table) -> Screen:
        """Return the screen of a real game."""

    def scene(self, host: "SceneHost") -> Scene:
        """Return the scene that the position calls for."""

    def draw_position(
        self, page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[SomeEvent], seat: int
    ) -> None:
        """Draw the position after `events`, with `seat`'s hand and no choices.

        `inputs_at(n)` gives the position as it was `n` moves ago.
        """


def game_ui_of(game: str) -> GameUI:
    game_ui: GameUI = load(GAMES[game].scenes)
    return game_ui


class SceneHost(Screen, Generic[V]):
    """A screen that shows a `Playable` one scene at a time, and makes the moves that its scenes choose."""

    scene: Scene[V]  # a subclass shows the first one, once it is ready to
    is_scripted = False  # whether it takes only the moves of a script, one at a time

    def __init__(self, app: App, playable: Playable) -> None:
        self.app, self.playable = app, playable
        self.table: Table[V] = playable.table
        self.game_ui = game_ui_of(self.table.rules.ID)
        self.name_players()
        self._motion: tuple[object, Animation | None] = (self.table.latest_steps, None)
        self._viewport = Viewport()
        self._drafts: tuple[SomeState | None, dict[int, SomeMove]] = None, {}

    def name_players(self) -> None:
        """Take the players' names and colors from the game, as it is now."""
        self.styles = self.app.player_styles(self.table.history.players)

    @property
    def drafts(self) -> dict[int, SomeMove]:
        """The moves that seats have chosen in this position and not yet made. They outlast any one scene."""
        if self._drafts[0] is not (state := self.table.history.state):
            self._drafts = state, {}
        return self._drafts[1]

    def render_input(self, moves_back: int = 0) -> RenderInput[V]:
        """Return what may be shown of the position now, or `moves_back` moves ago."""
        table, moves = self.table, len(self.table.history.steps) - moves_back
        # A hand that is known now may have been a secret a move ago.
        view = table.rules.view(
            table.history.state_at(moves), table.private_viewers if moves_back else table.viewers
        )
        held = {(seat, card) for seat, card in table.held if seat in table.viewers}
        news = self.playable.log(moves - NEWS_MOVES, moves, as_recap=True)
        fresh = max(len(table.latest_steps), 1) - moves_back
        latest = news[-fresh:] if fresh else []
        levels = [
            None if level == PERSON else level for level in map(table.seating.level, table.history.seats)
        ]
        return RenderInput(
            view,
            self.styles,
            news,
            latest,
            held,
            table.options.memory,
            open_scores=table.shows_scores(table.history.state_at(moves)),
            shut_chests=table.known_seats,
            levels=levels,
            past=partial(moves_before, table.history, moves),
            motion=self._latest_motion(),
            only_ascii=self.app.caps.only_ascii,
            viewport=self._viewport,
        )

    def _latest_motion(self) -> Animation | None:
        """Return the animation of the latest move. Each move gets one, however many scenes show it."""
        if (steps := self.table.latest_steps) is not self._motion[0]:
            self._motion = steps, Animation(MOTION_SECONDS) if steps else None
        return self._motion[1]

    def play(self, *moves: SomeMove) -> None:
        """Make the moves and show what follows. An illegal move raises, and its reason is shown."""
        self.playable.play(*moves)
        self.after_move()

    def let_bot_move(self) -> None:
        self.table.let_bot_move()
        self.after_move()

    def after_move(self) -> None:
        """Count the move and show the scene that follows it."""
        self.app.moves_made += 1
        self.show_next_scene()

    def next_scene(self) -> Scene[V]:
        """Return the scene that the position calls for."""
        return self.game_ui.scene(self)

    def show(self, scene: Scene[V]) -> None:
        self.scene = scene
        self.focus = self.last_focus = None

    def show_next_scene(self) -> None:
        """Show the scene that the position calls for. This is also how a scene goes back."""
        self.show(self.next_scene())

    def commands(self) -> list[MenuItem]:
        """List the keys that work in every scene."""
        leave = "Save and quit" if self.table.save else ""
        return [
            MenuItem.of(commands.LOG, self._open_log),
            MenuItem.of(commands.RULES._replace(label="Help"), self._open_rules),
            MenuItem.of(commands.QUIT._replace(title=leave), self.app.quit, on_bar=False),
        ]

    def offer_commands(self, page: Page) -> None:
        offer_on_key_bar(page, self.commands())

    def offer_ending(self, page: Page) -> None:
        """Offer what may follow the final scores, which only a real game reaches."""

    def _open_log(self) -> None:
        self.app.push(LogScreen(self.app, self.styles, self.playable.log()))

    def _open_rules(self) -> None:
        topics = self.table.rules.words.reference(self.table.history.components)
        self.app.open("rules", topics, self.scene.topic)

    def markup_for(self, sentence: str) -> str:
        return self.styles.prose(sentence)

    def hide_secrets(self) -> None:
        self.table.hide_hand()
        self.app.inform("")  # a hint or a refusal may speak of the hand
        self.show_next_scene()
        # The log names what a Rest drew, and a menu shows the hand behind it. A replay or another game stays.
        above = self.app.screens[self.app.screens.index(self) + 1 :]
        if all(screen.is_overlay for screen in above):
            for _ in above:
                self.app.pop()
