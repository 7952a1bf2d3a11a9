"""A record on the game's real board."""

from collections.abc import Sequence
from functools import partial

from deepblue.core.english import who
from deepblue.core.rules import StepSize
from deepblue.table.replay import Replay
from deepblue.tui.app import App
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import Item, Popup
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.screen import REFUSAL, Screen
from deepblue.tui.play import NEWS, PlayScreen
from deepblue.tui.reading import HelpScreen
from deepblue.tui.scene import RenderInput, ui_for
from deepblue.tui.viewer.moves import MoveList, offer_steps
from deepblue.tui.viewer.score_chart import ScoreChartScreen

PACE = 0.9


class ViewerScreen(Screen):
    def __init__(self, app: App, replay: Replay) -> None:
        self.app, self.replay = app, replay
        self.styles = app.styles(replay.history.header.seats)
        self.playing = self.shows_changes = False
        self.number = ""  # a move to jump to, as it is typed

    def render_input(self, moves_back: int = 0) -> RenderInput:
        replay, at = self.replay, self.replay.at - moves_back
        view = replay.rules.view(replay.history.state_at(at), replay.viewers)
        news = [replay.told(move) for move in range(max(0, at - NEWS), at + 1)]
        return RenderInput(view, self.styles, news, news[-1:], caption=self._caption(news[-1]))

    def _caption(self, news: str) -> list[str]:
        replay, prose = self.replay, self.styles.prose
        verdict = self.app.worker.result(replay.verdict, replay.at, replay.viewers)
        notes = [f"[gold]#[/] {literal(comment)}" for comment in replay.comments(replay.at)]
        notes += ["[quiet]Counting the odds…"] if verdict is None else [prose(verdict)] if verdict else []
        if self.shows_changes and replay.step:
            notes.append(f"[quiet]{prose('; '.join(replay.changes()) or 'Nothing changed.')}")
        return notes and [prose(news), *notes]

    def draw(self, page: Page) -> None:
        replay, step = self.replay, self.replay.step
        mover = step.move.seat if step else replay.rules.to_move(replay.history.opening.state) or 0
        seat = replay.viewers[0] if len(replay.viewers) == 1 else mover
        where = f"Go to {self.number}_" if self.number else f"{replay.at}/{replay.last}"
        page.corner = f"[chosen] {where} [/]{self.styles.banner(replay.viewpoint)}"
        ui_for(replay.rules.ID).draw_position(page, self.render_input, step.events if step else (), seat)
        if replay.error and replay.at == replay.last:
            page.notice(f"[b]{literal(f'Line {replay.error.line}: {replay.error.reason}')}", REFUSAL)
        if self.playing and replay.at < replay.last:
            page.timer = PACE, partial(replay.skip, 1)
        self._offer_keys(page)

    def _offer_keys(self, page: Page) -> None:
        if self.number:
            page.offer("enter", self._jump, "Go")
            page.offer("backspace", partial(setattr, self, "number", self.number[:-1]))
            page.offer("escape", partial(setattr, self, "number", ""), "Cancel")
        for digit in "0123456789":
            page.offer(digit, partial(setattr, self, "number", (self.number + digit)[:6]))
        offer_steps(page, self.replay, {"left": -1, "right": 1}, StepSize.MOVE, "←→", "Move")
        offer_steps(page, self.replay, {"up": -1, "down": 1}, StepSize.TURN, "↑↓", "Turn")
        offer_steps(
            page,
            self.replay,
            {"[": -1, "]": 1, "pageup": -1, "pagedown": 1},
            StepSize.DIVE,
            literal("[]"),
            "Dive",
        )
        for item in self._commands():
            page.offer(item.key, item.action, item.detail)
        page.offer("escape", lambda: self.app.push(Popup(self.app, self, "Replay", self._menu())), "Menu")

    def _commands(self) -> list[Item]:
        """A detail puts a command on the key bar."""
        app, replay = self.app, self.replay
        topics = partial(replay.rules.words.reference, replay.history.components)
        return [
            Item(
                "space",
                "Play or pause (Space)",
                partial(setattr, self, "playing", not self.playing),
                "Pause" if self.playing else "Play",
            ),
            Item("m", "The list of moves", lambda: app.push(MoveList(app, replay, self.styles)), "Moves"),
            Item("e", "Look through other eyes", partial(self._unguard, self._choose_eyes), "Eyes"),
            Item(
                "c",
                "Show or hide what changed",
                partial(setattr, self, "shows_changes", not self.shows_changes),
            ),
            Item("s", "A chart of the scores", lambda: app.push(ScoreChartScreen(app, replay, self.styles))),
            Item("g", "Go to a move: type its number", partial(setattr, self, "number", "0")),
            Item("t", "Take over from here, in a new file", partial(self._unguard, self._take_over)),
            Item("?", "Rules", lambda: app.push(HelpScreen(app, topics()))),
            Item("q", "Close the replay", app.pop),
        ]

    def _menu(self) -> Sequence[Item]:
        return [item._replace(detail="") for item in self._commands()]

    def _jump(self) -> None:
        move, self.number = int(self.number), ""
        self.replay.go_to(move)

    def _unguard(self, then: Action) -> None:
        def agree() -> None:
            self.replay.guarded = False
            then()

        choices = [Item("n", "No, keep them", lambda: None), Item("y", "Yes, I may know them", agree)]
        title = "This game is not over. Give up its secrets?"
        if self.replay.guarded:
            self.app.push(Popup(self.app, self, title, choices))
        else:
            then()

    def _choose_eyes(self) -> None:
        seats, look = self.replay.history.seats, partial(setattr, self.replay, "viewers")
        choices = [
            Item("e", "Everything", partial(look, seats)),
            Item("p", "What the whole table saw", partial(look, ())),
            *(
                Item(str(seat + 1), self.styles.named(f"What {who(seat)} knew"), partial(look, (seat,)))
                for seat in seats
            ),
        ]
        self.app.push(Popup(self.app, self, "Whose eyes?", choices))

    def _take_over(self) -> None:
        self.app.replace(PlayScreen(self.app, self.replay.take_over()))

    def markup_for(self, sentence: str) -> str:
        return self.styles.prose(sentence)
