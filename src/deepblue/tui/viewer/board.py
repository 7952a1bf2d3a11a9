"""The viewer's main screen: a record on the game's real board."""

from collections.abc import Sequence
from functools import partial

from deepblue.core import commands
from deepblue.core.english import quoted, who
from deepblue.core.rules import StepSize
from deepblue.judging.replay import Replay
from deepblue.table.options import Options
from deepblue.tui.app import App
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import MenuItem, Popup, offer_on_key_bar
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW
from deepblue.tui.kit.screen import REFUSAL
from deepblue.tui.kit.text_field import TextField
from deepblue.tui.kit.viewport import Viewport
from deepblue.tui.scene import MOTION_SECONDS, NEWS_MOVES, GameUI, RenderInput, moves_before
from deepblue.tui.viewer.moves import MoveListScreen, offer_ends, offer_steps, summary_of, verdicts_on
from deepblue.tui.viewer.replay_screen import ReplayScreen
from deepblue.tui.viewer.score_chart import ScoreChartScreen

AUTOPLAY_PACE, QUICKEST_PACE = 0.9, 0.35  # seconds a move


class ViewerScreen(ReplayScreen):
    """Steps through a replay, by key or on a timer."""

    def __init__(self, app: App, replay: Replay, game_ui: GameUI) -> None:
        super().__init__(app, replay)
        self.game_ui = game_ui
        self.playing = self.shows_changes = False
        self.typed_move = ""  # a move to jump to, as it is typed
        self._search: TextField | None = None
        self._sought = ""  # the words of the last search
        self._seeking: tuple[int, int] | None = None  # the move and direction of a search for a mistake
        self._shown = replay.at
        self._motion: Animation | None = None
        self._viewport = Viewport()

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
            only_ascii=self.app.caps.only_ascii,
            viewport=self._viewport,
        )

    def _caption(self, news: str) -> list[str]:
        """Return the comments and changes to lay over the board, if this move has any."""
        replay, prose = self.replay, self.styles.prose
        notes = [f"[gold]#[/] {literal(comment)}" for comment in replay.comments(replay.at)]
        if self.shows_changes and replay.step:
            notes.append(f"[quiet]{prose('; '.join(replay.changes()) or 'Nothing changed.')}")
        return [prose(news), *notes] if notes else []

    def _verdict(self) -> str:
        """Return markup for the current move's verdict, if it has one."""
        replay = self.replay
        if self._seeking:
            return "[quiet]Looking for a mistake…"
        verdicts = self.app.worker.result(
            verdicts_on, replay, range(replay.at, replay.at + 1), replay.viewers
        )
        if verdicts is None:
            return "[quiet]Judging this move…"
        verdict = verdicts.get(replay.at)
        return f"{summary_of(verdict)}: {self.styles.prose(verdict.details)}" if verdict else ""

    def draw(self, page: Page) -> None:
        self._arrive_at_mistake()
        replay, step = self.replay, self.replay.step
        if replay.at != self._shown:  # a single step forward plays out, and a jump does not
            self._motion = Animation(MOTION_SECONDS) if replay.at == self._shown + 1 else None
            self._shown = replay.at
        mover = step.move.seat if step else replay.rules.to_move(replay.history.opening.state) or 0
        seat = replay.viewers[0] if len(replay.viewers) == 1 else mover
        where = f"Go to {self.typed_move}_" if self.typed_move else f"{replay.at}/{replay.last}"
        page.title_override = f"[chosen] {where} [/]{self.styles.banner(replay.viewpoint)}"
        self.game_ui.draw_position(page, self.render_input, step.events if step else (), seat)
        page.notices_end = page.body.bottom  # the viewer has no buttons to stay clear of
        if not self._search and (verdict := self._verdict()):
            page.notice(verdict, ROW)
        if replay.error and replay.at == replay.last:
            page.notice(f"[b]{literal(f'Line {replay.error.line}: {replay.error.reason}')}", REFUSAL)
        if self.playing and replay.at < replay.last:
            page.timer = max(page.pace(AUTOPLAY_PACE), QUICKEST_PACE), partial(replay.skip, 1)
        if self._search:
            self._draw_search(page, self._search)
        else:
            self._offer_keys(page)

    def _offer_keys(self, page: Page) -> None:
        if self.typed_move:
            page.offer("enter", self._jump, "Go", primary=True)
            page.offer("backspace", partial(self._type_move, self.typed_move[:-1]), "Erase")
            page.offer("escape", partial(self._type_move, ""), "Cancel")
        for digit in "0123456789":
            page.offer(digit, partial(self._type_move, self.typed_move + digit))
        offer_steps(
            page, self.replay, {commands.BACK.key: -1, commands.NEXT.key: 1}, StepSize.MOVE, "←→", "Move"
        )
        offer_steps(page, self.replay, {"up": -1, "down": 1}, StepSize.TURN, "↑↓", "Turn")
        offer_steps(page, self.replay, {"[": -1, "]": 1}, StepSize.DIVE, "[ ]", "Dive")
        offer_on_key_bar(page, self._commands())
        offer_ends(page, self.replay)
        offer_steps(page, self.replay, {"pageup": -1, "pagedown": 1}, StepSize.DIVE, "PgUp PgDn", "Dive")
        page.offer("escape", lambda: self.app.push(Popup(self.app, self, "Replay", self._commands())), "Menu")

    def _commands(self) -> list[MenuItem]:
        item, has_review = MenuItem.of, bool(self.replay.rules.words.review)
        autoplay = commands.AUTOPLAY._replace(label="Pause") if self.playing else commands.AUTOPLAY
        items = [
            item(commands.REVIEW, self._open_review, on_bar=has_review),  # or else it says why there is none
            has_review and item(commands.MISTAKE, partial(self._seek_mistake, 1)),
            item(commands.FIND, self._open_search),
            item(autoplay, self._toggle_playing),
            item(commands.ALL_MOVES, self._list_moves),
            item(commands.EYES, partial(self.ask_about_secrets, self._choose_viewers)),
            item(commands.CHANGES, self._toggle_changes),
            item(commands.SCORES, self._chart_scores),
            item(commands.GO_TO, partial(self._type_move, "0")),
            item(commands.TAKE_OVER, partial(self.ask_about_secrets, self._take_over)),
            has_review and item(commands.PREVIOUS_MISTAKE, partial(self._seek_mistake, -1)),
            has_review and item(commands.TRY_AGAIN, self.try_again),
            has_review and item(commands.PRACTICE, self.practice),
            item(commands.WRITE_TEST, partial(self.ask_about_secrets, self._write_test)),
            item(commands.RULES, self._open_rules),
            item(commands.QUIT._replace(label="Close", title="Close the replay"), self.app.pop),
        ]
        return [each for each in items if each]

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

    def _open_search(self) -> None:
        self._search = TextField("", 40, lambda: None, lambda: [self._sought])

    def _close_search(self) -> None:
        self._search = None

    def _find(self, words: str) -> None:
        self._sought, self._search = words.strip() or self._sought, None
        if self._sought:
            self.replay.find(self._sought)

    def _draw_search(self, page: Page, search: TextField) -> None:
        again = f"  [quiet]Enter finds {literal(quoted(self._sought))} again." if self._sought else ""
        page.notice(f"[key]Find:[/] {search.with_cursor()}{'' if search.text else again}", ROW)
        page.offer("enter", lambda: self._find(search.text), "Find the next move", primary=True)
        page.offer("escape", self._close_search, "Cancel")
        search.offer_keys(page)

    def _seek_mistake(self, direction: int) -> None:
        self.replay.require_review()
        self.playing, self._seeking = False, (self.replay.at, direction)

    def _arrive_at_mistake(self) -> None:
        """Go to the mistake that was asked for, once it is found. Moving meanwhile calls the search off."""
        replay = self.replay
        if self._seeking and self._seeking[0] == replay.at:
            found = self.app.worker.result(replay.next_mistake, *self._seeking, replay.viewers)
            if found is None:
                return
            if found:
                replay.go_to(found)
            else:
                self.app.inform(
                    f"No mistake was found {'after' if self._seeking[1] > 0 else 'before'} this move."
                )
        self._seeking = None

    def _write_test(self) -> None:
        self.app.inform(self.replay.write_test())

    def _open_review(self) -> None:
        self.replay.require_review()
        self.switch_to(self.app.router.review)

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
