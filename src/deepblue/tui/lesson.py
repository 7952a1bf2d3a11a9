"""Lessons on screen: the list of them, and one in progress on the game's own scenes."""

import re
from collections.abc import Callable
from functools import partial

from deepblue.core.rules import Move
from deepblue.learning.lesson import Lesson
from deepblue.learning.script import Ask, Listing, Say, Task, syllabus
from deepblue.settings import Settings
from deepblue.tui.face import Scene, Sight
from deepblue.tui.kit.art import sea
from deepblue.tui.kit.menu import Item, menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import PANEL
from deepblue.tui.kit.screen import Screen
from deepblue.tui.play import PlayScreen
from deepblue.tui.stage import Stage


class SyllabusScreen(Screen):
    is_menu = True

    def __init__(self, stage: Stage) -> None:
        self.stage, self.lessons = stage, syllabus()
        done = Settings.load().lessons
        self.focus = next((str(n) for n, lesson in enumerate(self.lessons, 1) if lesson.key not in done), "1")

    def draw(self, page: Page) -> None:
        done = Settings.load().lessons
        items = [
            Item(str(number), lesson.title, partial(self._open, lesson), "✓ done" * (lesson.key in done))
            for number, lesson in enumerate(self.lessons, 1)
        ]
        page.paste(sea(page.area.width, page.area.height), 0, 0)
        page.title_bar("[title]LESSONS[/]  [quiet]a minute or two each")
        page.fill(box := page.body.centered(56, min(len(items) + 2, page.body.height)), PANEL)
        menu(page, box.inset(0, 1), items)
        page.offer("escape", self.stage.pop, "Back")

    def _open(self, listing: Listing) -> None:
        self.stage.push(LessonScreen(self.stage, listing))


class LessonScreen(PlayScreen):
    def __init__(self, stage: Stage, listing: Listing) -> None:
        self.lesson = Lesson(listing)
        super().__init__(stage, self.lesson)

    def sight(self, moves_back: int = 0) -> Sight:
        sight = super().sight(moves_back)
        telling = self.lesson.latest and not isinstance(
            self.lesson.beat, Ask
        )  # it would give the answer away
        news = [f"[quiet]{self.cast.prose(' '.join(sight.latest))}"] if telling else []
        return sight._replace(caption=[*news, *self._caption()])

    def _caption(self) -> list[str]:
        match self.lesson.beat:
            case Say(text):
                return [self._marked(text)]
            case Ask(text, answers):
                options = (f"[key]{n}[/] {self._marked(answer.text)}" for n, answer in enumerate(answers, 1))
                return [f"[b]{self._marked(text)}", *options]
            case Task(text, _, keys):
                return [self._marked(f"{text} {keys}")]
        following = self.lesson.following
        then = f"Next: {following.title}." if following else "That was the last one."
        return [f"[good]✓ Lesson done.[/] {then}"]

    def _marked(self, text: str) -> str:
        return re.sub("`(.+?)`", r"[key]\1[/]", self.cast.prose(text))

    def play(self, *moves: Move) -> None:
        self.lesson.play(*moves)
        self.stage.moves_made += 1
        self.carry_on()

    def next_scene(self) -> Scene:
        return self.face.scene(self) if isinstance(self.lesson.beat, Task) else ReadingScene(self)

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        page.offer("escape", self.stage.pop, "Leave")
        self.draw_frame(page)


class ReadingScene(Scene):
    """The position as a still picture, while the learner reads or answers."""

    topic = "overview"

    def __init__(self, screen: LessonScreen) -> None:
        super().__init__(screen)
        self.screen = screen

    def draw(self, page: Page) -> None:
        screen, lesson = self.screen, self.screen.lesson
        last = lesson.history.steps[-1].events if lesson.history.steps else ()
        screen.face.picture(page, screen.sight, last, 0)
        if isinstance(lesson.beat, Ask):
            for number in range(len(lesson.beat.answers)):
                page.offer(
                    str(number + 1), partial(self._then, lesson.answer, number), f"Answer {number + 1}"
                )
        elif lesson.beat:
            page.offer("enter", partial(self._then, lesson.go_on), "Go on")
        elif following := lesson.following:
            page.offer(
                "enter", lambda: screen.stage.replace(LessonScreen(screen.stage, following)), "Next lesson"
            )
        else:
            page.offer("enter", screen.stage.pop, "Done")

    def _then(self, action: Callable[..., None], *arguments: int) -> None:
        action(*arguments)
        self.screen.carry_on()
