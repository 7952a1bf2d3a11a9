"""Lessons on screen: the list of them, and one in progress on the game's own scenes."""

import re
from collections.abc import Callable
from functools import partial

from deepblue.core.rules import SomeMove
from deepblue.learning.lesson import Lesson
from deepblue.learning.script import Ask, LessonFile, Say, Task, list_lessons
from deepblue.settings import Settings
from deepblue.tui.app import App
from deepblue.tui.kit.art import sea
from deepblue.tui.kit.menu import Item, menu
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import PANEL
from deepblue.tui.kit.screen import Screen
from deepblue.tui.play import PlayScreen
from deepblue.tui.scene import RenderInput, Scene


class LessonListScreen(Screen):
    is_menu = True

    def __init__(self, app: App) -> None:
        self.app, self.lessons = app, list_lessons()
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
        page.offer("escape", self.app.pop, "Back")

    def _open(self, lesson_file: LessonFile) -> None:
        self.app.push(LessonScreen(self.app, lesson_file))


class LessonScreen(PlayScreen):
    def __init__(self, app: App, lesson_file: LessonFile) -> None:
        self.lesson = Lesson(lesson_file)
        super().__init__(app, self.lesson)

    def render_input(self, moves_back: int = 0) -> RenderInput:
        inputs = super().render_input(moves_back)
        telling = self.lesson.latest and not isinstance(
            self.lesson.current_step, Ask
        )  # it would give the answer away
        news = [f"[quiet]{self.styles.prose(' '.join(inputs.latest))}"] if telling else []
        return inputs._replace(caption=[*news, *self._caption()])

    def _caption(self) -> list[str]:
        match self.lesson.current_step:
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
        return re.sub("`(.+?)`", r"[key]\1[/]", self.styles.prose(text))

    def play(self, *moves: SomeMove) -> None:
        self.lesson.play(*moves)
        self.app.moves_made += 1
        self.show_next_scene()

    def next_scene(self) -> Scene:
        return self.game_ui.scene(self) if isinstance(self.lesson.current_step, Task) else TextScene(self)

    def draw(self, page: Page) -> None:
        self.scene.draw(page)
        page.offer("escape", self.app.pop, "Leave")
        self.draw_frame(page)


class TextScene(Scene):
    """The position as a still picture, while the learner reads or answers."""

    topic = "overview"

    def __init__(self, screen: LessonScreen) -> None:
        super().__init__(screen)
        self.screen = screen

    def draw(self, page: Page) -> None:
        screen, lesson = self.screen, self.screen.lesson
        last = lesson.history.steps[-1].events if lesson.history.steps else ()
        screen.game_ui.draw_position(page, screen.render_input, last, 0)
        if isinstance(lesson.current_step, Ask):
            for number in range(len(lesson.current_step.answers)):
                page.offer(
                    str(number + 1), partial(self._then, lesson.answer, number), f"Answer {number + 1}"
                )
        elif lesson.current_step:
            page.offer("enter", partial(self._then, lesson.go_on), "Go on")
        elif following := lesson.following:
            page.offer(
                "enter", lambda: screen.app.replace(LessonScreen(screen.app, following)), "Next lesson"
            )
        else:
            page.offer("enter", screen.app.pop, "Done")

    def _then(self, action: Callable[..., None], *arguments: int) -> None:
        action(*arguments)
        self.screen.show_next_scene()
