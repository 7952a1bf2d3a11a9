"""The viewer's main screen: a record on the game's real board."""

from collections.abc import Sequence
from functools import partial

from deepblue.core.english import who
from deepblue.core.rules import StepSize
from deepblue.table.options import Options
from deepblue.table.replay import Replay
from deepblue.tui.app import App
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import MenuItem, Popup, offer_on_key_bar
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.screen import REFUSAL, Screen
from deepblue.tui.scene import MOTION_SECONDS, NEWS_MOVES, GameUI, RenderInput, moves_before
from deepblue.tui.viewer.moves import MoveListScreen, offer_ends, offer_steps, verdicts_on
from deepblue.tui.viewer.score_chart import ScoreChartScreen

AUTOPLAY_PACE, QUICKEST_PACE = 0.9, 0.35  # seconds a move


class ViewerScreen(Screen):
    """Steps through a replay, by key or on a timer."""

    def __init__(self, app: App, replay: Replay, game_ui: GameUI) -> None:
        self.app, self.replay, self.game_ui = app, replay, game_ui
        self.styles = app.player_styles(replay.history.header.seats)
        self.playing = self.shows_changes = False
        self.typed_move = ""  # a move to jump to, as it is typed
        self._shown = replay.at
        self._motion: Animation | None = None

    def render_input(self, moves_back: int = 0) -> RenderInput:
        """Return what may be shown of the current move, or of the one `moves_back` before it."""
        replay, at = self.replay, self.replay.at - moves_back
        view = replay.rules.view(replay.history.state_at(at), replay.viewers)
        news = [replay.narrate(move) for move in range(max(0, at - NEWS_MOVES), at + 1)]
        return RenderInput(
            view,
            self.styles,
            news,
            news[-1:],
            caption=self._caption(news[-1]),
            open_scores=len(replay.viewers) > 1 or Options.of(replay.history).open_scores,
            levels=[seat.bot for seat in replay.history.header.seats],
            past=partial(moves_before, replay.history, at),
            motion=self._motion,
        )

    def _caption(self, news: str) -> list[str]:
        """Return the comments, odds and changes to lay over the board, if this move has any."""
        replay, prose = self.replay, self.styles.prose
        notes = [f"[gold]#[/] {literal(comment)}" for comment in replay.comments(replay.at)]
        verdicts = self.app.worker.result(
            verdicts_on, replay, range(replay.at, replay.at + 1), replay.viewers
        )
        if verdicts is None:
            notes.append("[quiet]Counting the odds…")
        elif verdicts:
            notes.append(prose(str(verdicts[replay.at])))
        if self.shows_changes and replay.step:
            notes.append(f"[quiet]{prose('; '.join(replay.changes()) or 'Nothing changed.')}")
        return [prose(news), *notes] if notes else []

    def draw(self, page: Page) -> None:
        replay, step = self.replay, self.replay.step
        if replay.at != self._shown:  # a single step forward plays out, and a jump does not
            self._motion = Animation(MOTION_SECONDS) if replay.at == self._shown + 1 else None
            self._shown = replay.at
        mover = step.move.seat if step else replay.rules.to_move(replay.history.opening.state) or 0
        seat = replay.viewers[0] if len(replay.viewers) == 1 else mover
        where = f"Go to {self.typed_move}_" if self.typed_move else f"{replay.at}/{replay.last}"
        page.title_override = f"[chosen] {where} [/]{self.styles.banner(replay.viewpoint)}"
        self.game_ui.draw_position(page, self.render_input, step.events if step else (), seat)
        if replay.error and replay.at == replay.last:
            page.notice(f"[b]{literal(f'Line {replay.error.line}: {replay.error.reason}')}", REFUSAL)
        if self.playing and replay.at < replay.last:
            page.timer = max(page.pace(AUTOPLAY_PACE), QUICKEST_PACE), partial(replay.skip, 1)
        self._offer_keys(page)

    def _offer_keys(self, page: Page) -> None:
        if self.typed_move:
            page.offer("enter", self._jump, "Go", primary=True)
            page.offer("backspace", partial(self._type_move, self.typed_move[:-1]), "Erase")
            page.offer("escape", partial(self._type_move, ""), "Cancel")
        for digit in "0123456789":
            page.offer(digit, partial(self._type_move, self.typed_move + digit))
        offer_steps(page, self.replay, {"left": -1, "right": 1}, StepSize.MOVE, "←→", "Move")
        offer_steps(page, self.replay, {"up": -1, "down": 1}, StepSize.TURN, "↑↓", "Turn")
        offer_steps(page, self.replay, {"[": -1, "]": 1}, StepSize.DIVE, "[ ]", "Dive")
        offer_on_key_bar(page, self._commands())
        offer_ends(page, self.replay)
        offer_steps(page, self.replay, {"pageup": -1, "pagedown": 1}, StepSize.DIVE, "PgUp PgDn", "Dive")
        page.offer("escape", lambda: self.app.push(Popup(self.app, self, "Replay", self._commands())), "Menu")

    def _commands(self) -> list[MenuItem]:
        play_or_pause = "Pause" if self.playing else "Play"
        choose_viewers = partial(self._ask_about_secrets, self._choose_viewers)
        take_over = partial(self._ask_about_secrets, self._take_over)
        return [
            MenuItem("space", "Play or pause (Space)", self._toggle_playing, bar_label=play_or_pause),
            MenuItem("m", "The list of moves", self._list_moves, bar_label="Moves"),
            MenuItem("e", "Look through other eyes", choose_viewers, bar_label="Eyes"),
            MenuItem("c", "Show or hide what changed", self._toggle_changes, bar_label="Changes"),
            MenuItem("s", "A chart of the scores", self._chart_scores, bar_label="Scores"),
            MenuItem("g", "Go to a move: type its number", partial(self._type_move, "0"), bar_label="Go to"),
            MenuItem("t", "Take over from here, in a new file", take_over, bar_label="Take over"),
            MenuItem("?", "Rules", self._open_rules, bar_label="Rules"),
            MenuItem("q", "Close the replay", self.app.pop, bar_label="Close"),
        ]

    def _toggle_playing(self) -> None:
        self.playing = not self.playing

    def _toggle_changes(self) -> None:
        self.shows_changes = not self.shows_changes

    def _list_moves(self) -> None:
        self.app.push(MoveListScreen(self.app, self.replay, self.styles))

    def _chart_scores(self) -> None:
        self.app.push(ScoreChartScreen(self.app, self.replay, self.styles))

    def _open_rules(self) -> None:
        topics = self.replay.rules.words.reference(self.replay.history.components)
        self.app.push(self.app.router.rules(topics))

    def _type_move(self, digits: str) -> None:
        self.typed_move = digits[:6]

    def _jump(self) -> None:
        move, self.typed_move = int(self.typed_move), ""
        self.replay.go_to(move)

    def _ask_about_secrets(self, then: Action) -> None:
        """Run `then`, but ask first if it could reveal the secrets of an unfinished game."""

        def agree() -> None:
            self.replay.hides_secrets = False
            then()

        choices = [MenuItem("n", "No, keep them", lambda: None), MenuItem("y", "Yes, I may know them", agree)]
        title = "This game is not over. Give up its secrets?"
        if self.replay.hides_secrets:
            self.app.push(Popup(self.app, self, title, choices))
        else:
            then()

    def _choose_viewers(self) -> None:
        seats = self.replay.history.seats
        choices = [
            MenuItem("e", "Everything", partial(self._view_as, seats)),
            MenuItem("p", "What the whole table saw", partial(self._view_as, ())),
            *(
                MenuItem(
                    str(seat + 1),
                    self.styles.named(f"What {who(seat)} knew"),
                    partial(self._view_as, (seat,)),
                )
                for seat in seats
            ),
        ]
        self.app.push(Popup(self.app, self, "Whose eyes?", choices))

    def _view_as(self, viewers: Sequence[int]) -> None:
        self.replay.viewers = viewers

    def _take_over(self) -> None:
        self.app.replace(self.app.router.play(self.replay.take_over()))

    def markup_for(self, sentence: str) -> str:
        return self.styles.prose(sentence)
