"""The replay viewer: a record on the game's real board, as a list of moves, or as a chart of the scores."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from deepblue.core import commands
from deepblue.core.english import quoted, who
from deepblue.core.rules import Grade, StepSize, Verdict
from deepblue.review.replay import Replay
from deepblue.shell.app import App
from deepblue.shell.options import Options
from deepblue.shell.scene import MOTION_SECONDS, NEWS_MOVES, RenderInput, game_ui_of, moves_before
from deepblue.shell.styles import PlayerStyles
from deepblue.shell.table import Table
from deepblue.terminal.canvas import Rect
from deepblue.terminal.form import TextField
from deepblue.terminal.markup import BAR, ROW, literal
from deepblue.terminal.menu import MenuItem, Popup, offer_on_key_bar
from deepblue.terminal.page import Action, Animation, Page
from deepblue.terminal.screen import REFUSAL, Screen, ScreenStack
from deepblue.terminal.scrolling import Viewport

DETAIL_ROWS = 6
FAULT_STYLES = {Grade.INACCURACY: "gold", Grade.MISTAKE: "alarm"}

AUTOPLAY_PACE, QUICKEST_PACE = 0.9, 0.35  # seconds a move


class ReplayScreen(Screen):
    """A screen that shows a replay. The viewer and the review share one, and so its current move."""

    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self.replay = app, replay
        self.styles = app.player_styles(replay.history.players)

    def markup_for(self, sentence: str) -> str:
        return self.styles.prose(sentence)

    def switch_to(self, other: str) -> None:
        """Open the replay's other screen, or go back to it if it opened this one."""
        if any(
            isinstance(each, ReplayScreen) and each.replay is self.replay for each in self.app.screens[:-1]
        ):
            self.app.pop()
        else:
            self.app.open(other, self.replay)

    def ask_about_secrets(self, then: Action) -> None:
        """Run `then`, but ask first if it could reveal the secrets of an unfinished game."""

        def agree() -> None:
            self.replay.hides_secrets = False
            then()

        choices = [MenuItem("n", "No, keep them", lambda: None), MenuItem("y", "Yes, I may know them", agree)]
        title = "This game is not over. Give up its secrets?"
        if self.replay.hides_secrets:
            self.replay.require_no_stakes()
            self.app.push(Popup(self.app, self, title, choices))
        else:
            then()

    def analyze(self) -> None:
        """Open the analysis board just before the current move."""
        self.app.open("analysis", self.replay)

    def practice(self) -> None:
        """Ask this game's mistakes again, as puzzles."""
        self.app.open("mistakes", self.replay.history)


def offer_steps(
    page: Page, replay: Replay, keys: Mapping[str, int], size: StepSize, keys_shown: str, label: str
) -> None:
    """Offer keys that step through a replay. `keys` gives each one's direction, -1 or 1."""
    for key, direction in keys.items():
        page.offer(key, partial(replay.skip, direction, size))
    page.label_keys(keys_shown, label)


def offer_ends(page: Page, replay: Replay) -> None:
    """Offer the keys that go to the start and the end of a replay."""
    page.offer("home", partial(replay.go_to, 0), "First move")
    page.offer("end", partial(replay.go_to, replay.last), "Last move")


def offer_return(page: Page, stack: ScreenStack, opening_key: str) -> None:
    """Offer the ways back to the board. The key that opened a screen also closes it."""
    page.offer("enter", stack.pop, "Show on the board", primary=True)
    page.offer(opening_key, stack.pop)
    page.offer("q", stack.pop)
    page.offer("escape", stack.pop, "Back")


def verdicts_on(replay: Replay, moves: range, viewers: Sequence[int]) -> dict[int, Verdict]:
    """Return the verdicts on those of the moves that have one."""
    return {move: verdict for move in moves if (verdict := replay.verdict(move, viewers))}


def summary_of(verdict: Verdict) -> str:
    """Return a verdict's summary as markup, in which a fault stands out."""
    style = verdict.grade and FAULT_STYLES.get(verdict.grade)
    return f"[{style}]{verdict.summary}[/]" if style else verdict.summary


class MoveListScreen(Screen):
    """Lists the moves around the current one, whose details show below."""

    def __init__(self, stack: ScreenStack, replay: Replay, styles: PlayerStyles) -> None:
        self.stack, self.replay, self.styles = stack, replay, styles

    def draw(self, page: Page) -> None:
        replay, prose = self.replay, self.styles.prose
        page.title_bar("[title]MOVES", self.styles.banner(replay.viewpoint))
        offer_return(page, self.stack, "m")
        room = page.body.row(0, page.body.height - DETAIL_ROWS)
        near = range(max(0, replay.at - room.height), min(replay.last, replay.at + room.height) + 1)
        verdicts = self.stack.worker.result(verdicts_on, replay, near, replay.viewers) or {}
        rows = [(move, text) for move in near for text in (*replay.comments(move), None)]
        first = max(0, min(rows.index((replay.at, None)) - room.height // 2, len(rows) - room.height))
        for line, (move, comment) in enumerate(rows[first : first + room.height]):
            row = room.row(line)
            if comment is not None:
                page.write(row.columns(7), f"[gold]# {literal(comment)}")
                continue
            page.offer_click(row, partial(replay.go_to, move))
            if move == replay.at:
                page.offer("enter", self.stack.pop, area=row)
                page.fill(row, ROW)
                page.put(row.x, row.y, "[key]►")
            mark = summary_of(verdicts[move]) if move in verdicts else ""
            page.write_ends(
                row.inset(1), f"[quiet]{move:>5}[/] {prose(replay.narrate(move))}", f" [quiet]{mark}"
            )
            page.glow_if_pointed_at(row)
        page.fill(details := page.body.row(-DETAIL_ROWS, DETAIL_ROWS), BAR)
        about = [replay.narrate(replay.at), str(verdicts.get(replay.at, ""))]
        changes = f"[quiet]{prose('; '.join(replay.changes()))}"
        page.paragraphs(details.inset(1), [*(prose(text) for text in about if text), changes])
        offer_steps(page, replay, {"up": -1, "down": 1}, StepSize.MOVE, "↑↓", "Move")
        offer_steps(page, replay, {"pageup": -1, "pagedown": 1}, StepSize.DIVE, "PgUp PgDn", "Dive")
        offer_ends(page, replay)


class ScoreChartScreen(Screen):
    """Plots each seat's points against the moves, with the current move marked."""

    def __init__(self, stack: ScreenStack, replay: Replay, styles: PlayerStyles) -> None:
        self.stack, self.replay, self.styles = stack, replay, styles
        self.score_history = replay.score_history()

    def _scores_after(self, move: int) -> list[int]:
        return list(
            self.score_history[bisect_right(self.score_history, move, key=lambda point: point[0]) - 1][1]
        )

    def draw(self, page: Page) -> None:
        replay, styles = self.replay, self.styles
        now = "  ".join(
            f"[quiet]{seat + 1}[/]{styles.tag(seat)} [b]{score}[/]"
            for seat, score in enumerate(self._scores_after(replay.at))
        )
        page.title_bar(f"[title]SCORES[/]  [quiet]after move {replay.at}", now + " ")
        plot = page.body.inset(0, 1).columns(7, page.body.width - 10).row(0, page.body.height - 3)
        top = max(12, *(max(scores) for _, scores in self.score_history))
        page.fill(plot.columns(replay.at * (plot.width - 1) // max(replay.last, 1), 1), ROW)
        for row in range(plot.height):
            label = round(top * (1 - row / (plot.height - 1))) if row % 3 == 0 else ""
            page.put(0, plot.y + row, f"[quiet]{label:>5} [faint]│")
        page.put(plot.x, plot.bottom, f"[faint]{'─' * plot.width}")
        page.put(plot.x + replay.at * (plot.width - 1) // max(replay.last, 1), plot.bottom, "[key]↑")
        page.write_ends(plot.row(plot.height + 1), "[quiet]move 0", f"[quiet]{replay.last}")
        self._draw_lines(page, plot, top)
        offer_steps(page, replay, {"left": -1, "right": 1}, StepSize.DIVE, "←→", "Dive")
        offer_ends(page, replay)
        for x in range(plot.width):
            page.offer_click(plot.columns(x, 1), partial(replay.go_to, self._move_at(x, plot)))
        offer_return(page, self.stack, "s")

    def _move_at(self, column: int, plot: Rect) -> int:
        return ceil(column * self.replay.last / (plot.width - 1))

    def _draw_lines(self, page: Page, plot: Rect, top: int) -> None:
        """Draw a numbered line for each seat. Seats take turns on top, so that equal lines all show."""
        seats = len(self.score_history[0][1])
        heights = [plot.bottom - 1] * seats
        for x in range(plot.width):
            scores = self._scores_after(self._move_at(x, plot))
            for seat in ((x + turn + 1) % seats for turn in range(seats)):
                y, color = (
                    plot.bottom - 1 - round(max(scores[seat], 0) * (plot.height - 1) / top),
                    self.styles.colors[seat],
                )
                for between in range(y + 1, heights[seat]):
                    page.put(plot.x + x, between, f"[{color}]│")
                page.put(plot.x + x, y, f"[b {color}]{seat + 1 if x % (2 * seats + 1) == 2 * seat else '━'}")
                heights[seat] = y


class ViewerScreen(ReplayScreen):
    """Steps through a replay, by key or on a timer."""

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app, replay)
        self.game_ui = game_ui_of(replay.rules.ID)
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
        so_far = replay.history.first_moves(at)
        news = [replay.narrate(move, so_far) for move in range(max(0, at - NEWS_MOVES), at + 1)]
        return RenderInput(
            view,
            self.app.player_styles(so_far.players),
            news,
            news[-1:],
            caption=self._caption(replay.narrate(at)),
            open_scores=len(replay.viewers) > 1 or Options.of(replay.history).open_scores,
            levels=[seat.bot for seat in so_far.seated],
            past=partial(moves_before, replay.history, at),
            banner=f"{who(so_far.steps[-1].seat)}'s move" if at else "",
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
        if not (verdict and replay.step):
            return ""
        mover = self.styles.banner(replay.history.relabeled(who(replay.step.seat), replay.step.seated))
        return f"{mover} {summary_of(verdict)}: {self.styles.prose(verdict.details)}"

    def draw(self, page: Page) -> None:
        self._arrive_at_mistake()
        replay, step = self.replay, self.replay.step
        if replay.at != self._shown:  # a single step forward plays out, and a jump does not
            self._motion = Animation(MOTION_SECONDS) if replay.at == self._shown + 1 else None
            self._shown = replay.at
        mover = step.seat if step else replay.rules.to_move(replay.history.opening.state) or 0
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
        item, has_review = MenuItem.of, self.replay.has_review
        autoplay = commands.AUTOPLAY._replace(label="Pause") if self.playing else commands.AUTOPLAY
        items = [
            item(commands.REVIEW, self._open_review, on_bar=has_review),  # or else it says why there is none
            has_review and item(commands.ANALYZE, self.analyze),
            has_review and item(commands.MISTAKE, partial(self._seek_mistake, 1)),
            item(commands.FIND, self._open_search),
            item(autoplay, self._toggle_playing),
            item(commands.ALL_MOVES, self._list_moves),
            item(commands.EYES, partial(self.ask_about_secrets, self._choose_viewers)),
            item(commands.CHANGES, self._toggle_changes),
            item(commands.SCORES, self._chart_scores),
            item(commands.GO_TO, partial(self._type_move, "0")),
            item(commands.TAKE_OVER, self._take_over),
            has_review and item(commands.PREVIOUS_MISTAKE, partial(self._seek_mistake, -1)),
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
        self.app.open("rules", topics)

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
        self.switch_to("review")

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
        """Go on from here: on the analysis board if the game has one, or else in a new file."""
        if self.replay.has_review:
            self.app.open("analysis", self.replay, self.replay.at)
        else:
            self.app.switch("play", self.replay.take_over())


def open_viewer(app: App, *sources: Replay | Table | Path) -> Screen:
    """Return the viewer of the first record. Closing it leaves the next one open."""
    first, *others = map(Replay.of, sources)
    app.screens += [ViewerScreen(app, replay) for replay in reversed(others)]
    app.inform(first.warning)
    return ViewerScreen(app, first)
