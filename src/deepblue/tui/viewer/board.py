"""A record on the game's real board."""

from collections.abc import Sequence
from functools import partial

from deepblue.core.english import who
from deepblue.core.rules import Milestone
from deepblue.table.replay import Replay
from deepblue.tui.face import Sight, face_of
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import Item, Popup
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.screen import REFUSAL, Screen
from deepblue.tui.play import NEWS, PlayScreen
from deepblue.tui.reading import HelpScreen
from deepblue.tui.stage import Stage
from deepblue.tui.viewer.moves import MoveList, offer_steps
from deepblue.tui.viewer.race import RaceScreen

PACE = 0.9


class ViewerScreen(Screen):
    def __init__(self, stage: Stage, replay: Replay) -> None:
        self.stage, self.replay = stage, replay
        self.cast = stage.cast(replay.history.header.seats)
        self.playing = self.shows_changes = False
        self.number = ""  # a move to jump to, as it is typed

    def sight(self, moves_back: int = 0) -> Sight:
        replay, at = self.replay, self.replay.at - moves_back
        view = replay.rules.view(replay.history.state_at(at), replay.eyes)
        news = [replay.told(move) for move in range(max(0, at - NEWS), at + 1)]
        return Sight(view, self.cast, news, news[-1:], caption=self._caption(news[-1]))

    def _caption(self, news: str) -> list[str]:
        replay, prose = self.replay, self.cast.prose
        verdict = self.stage.worker.result(replay.verdict, replay.at, replay.eyes)
        notes = [f"[gold]#[/] {literal(comment)}" for comment in replay.comments(replay.at)]
        notes += ["[quiet]Counting the odds…"] if verdict is None else [prose(verdict)] if verdict else []
        if self.shows_changes and replay.step:
            notes.append(f"[quiet]{prose('; '.join(replay.changes()) or 'Nothing changed.')}")
        return notes and [prose(news), *notes]

    def draw(self, page: Page) -> None:
        replay, step = self.replay, self.replay.step
        mover = step.move.seat if step else replay.rules.asked(replay.history.opening.state) or 0
        seat = replay.eyes[0] if len(replay.eyes) == 1 else mover
        where = f"Go to {self.number}_" if self.number else f"{replay.at}/{replay.last}"
        page.corner = f"[chosen] {where} [/]{self.cast.banner(replay.viewpoint)}"
        face_of(replay.rules.ID).picture(page, self.sight, step.events if step else (), seat)
        if replay.error and replay.at == replay.last:
            page.notice(f"[b]{literal(f'Line {replay.error.line}: {replay.error.reason}')}", REFUSAL)
        if self.playing and replay.at < replay.last:
            page.timer = PACE, partial(replay.leap, 1)
        self._offer_keys(page)

    def _offer_keys(self, page: Page) -> None:
        if self.number:
            page.offer("enter", self._jump, "Go")
            page.offer("backspace", partial(setattr, self, "number", self.number[:-1]))
            page.offer("escape", partial(setattr, self, "number", ""), "Cancel")
        for digit in "0123456789":
            page.offer(digit, partial(setattr, self, "number", (self.number + digit)[:6]))
        offer_steps(page, self.replay, {"left": -1, "right": 1}, Milestone.MOVE, "←→", "Move")
        offer_steps(page, self.replay, {"up": -1, "down": 1}, Milestone.TURN, "↑↓", "Turn")
        offer_steps(
            page,
            self.replay,
            {"[": -1, "]": 1, "pageup": -1, "pagedown": 1},
            Milestone.DIVE,
            literal("[]"),
            "Dive",
        )
        for item in self._commands():
            page.offer(item.key, item.action, item.detail)
        page.offer("escape", lambda: self.stage.push(Popup(self.stage, self, "Replay", self._menu())), "Menu")

    def _commands(self) -> list[Item]:
        """A detail puts a command on the key bar."""
        stage, replay = self.stage, self.replay
        topics = partial(replay.rules.words.reference, replay.history.box)
        return [
            Item(
                "space",
                "Play or pause (Space)",
                partial(setattr, self, "playing", not self.playing),
                "Pause" if self.playing else "Play",
            ),
            Item("m", "The list of moves", lambda: stage.push(MoveList(stage, replay, self.cast)), "Moves"),
            Item("e", "Look through other eyes", partial(self._unguard, self._choose_eyes), "Eyes"),
            Item(
                "c",
                "Show or hide what changed",
                partial(setattr, self, "shows_changes", not self.shows_changes),
            ),
            Item("s", "A chart of the scores", lambda: stage.push(RaceScreen(stage, replay, self.cast))),
            Item("g", "Go to a move: type its number", partial(setattr, self, "number", "0")),
            Item("t", "Take over from here, in a new file", partial(self._unguard, self._take_over)),
            Item("?", "Rules", lambda: stage.push(HelpScreen(stage, topics()))),
            Item("q", "Close the replay", stage.pop),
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
            self.stage.push(Popup(self.stage, self, title, choices))
        else:
            then()

    def _choose_eyes(self) -> None:
        seats, look = self.replay.history.seats, partial(setattr, self.replay, "eyes")
        choices = [
            Item("e", "Everything", partial(look, seats)),
            Item("p", "What the whole table saw", partial(look, ())),
            *(
                Item(str(seat + 1), self.cast.named(f"What {who(seat)} knew"), partial(look, (seat,)))
                for seat in seats
            ),
        ]
        self.stage.push(Popup(self.stage, self, "Whose eyes?", choices))

    def _take_over(self) -> None:
        self.stage.replace(PlayScreen(self.stage, self.replay.take_over()))

    def phrase(self, sentence: str) -> str:
        return self.cast.prose(sentence)
