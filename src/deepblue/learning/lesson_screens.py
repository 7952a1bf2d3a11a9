"""Lessons on screen: the list of them, and one in progress on the game's own scenes."""

import re
from functools import partial
from string import ascii_lowercase, digits

from deepblue.core.errors import IllegalMove
from deepblue.core.rules import SomeMove
from deepblue.learning.lessons import Ask, Lesson, LessonFile, Say, Task, first_game, list_lessons
from deepblue.shell.app import App
from deepblue.shell.progress import Progress
from deepblue.shell.scene import RenderInput, Scene, SceneHost
from deepblue.terminal.captions import highlight
from deepblue.terminal.markup import PANEL
from deepblue.terminal.menu import MenuItem, draw_menu
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.sprites import sea_backdrop

MENU_KEYS = digits[1:] + ascii_lowercase


class LessonListScreen(Screen):
    """The menu of lessons, with a tick for each that is done."""

    is_menu = True

    def __init__(self, app: App) -> None:
        self.app, self.lessons = app, dict(zip(MENU_KEYS, list_lessons(), strict=False))
        self.on_return()
        unfinished = (key for key, lesson in self.lessons.items() if lesson.key not in self.done)
        self.focus = next(unfinished, "1")

    def on_return(self) -> None:
        self.done = Progress().done["lessons"]

    def draw(self, page: Page) -> None:
        items = [
            MenuItem(
                key, lesson.title, partial(self._open, lesson), "✓ done" if lesson.key in self.done else ""
            )
            for key, lesson in self.lessons.items()
        ]
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        page.title_bar("[title]LESSONS[/]  [quiet]a minute or two each")
        page.fill(box := page.body.centered(56, min(len(items) + 2, page.body.height)), PANEL)
        draw_menu(page, box.inset(0, 1), items)
        page.offer("escape", self.app.pop, "Back")

    def _open(self, lesson_file: LessonFile) -> None:
        self.app.open("lesson", lesson_file)


class LessonScreen(SceneHost):
    """A lesson in progress. Its text is a caption over the game's own scenes."""

    is_scripted = True

    def __init__(self, app: App, lesson_file: LessonFile | None = None) -> None:
        self.lesson = Lesson(lesson_file or list_lessons()[0])
        super().__init__(app, self.lesson)
        self.show_next_scene()

    def show_next_scene(self) -> None:
        super().show_next_scene()
        self.first_scene = self.scene  # the one that the step's keys start from
        self.correction = ""

    def play(self, *moves: SomeMove) -> None:
        """Make the move if it is the task's. Otherwise say why not, and go back to where its keys work."""
        try:
            super().play(*moves)
        except IllegalMove as error:
            self.show_next_scene()
            self.correction = str(error)

    def render_input(self, moves_back: int = 0) -> RenderInput:
        inputs, caption = super().render_input(moves_back), self._caption()
        is_question = isinstance(self.lesson.current_step, Ask)  # the news would give its answer away
        if self.correction:
            caption.insert(0, f"[b][gold]{self.styles.prose(self.correction)}")
        elif self.table.latest_steps and any(inputs.latest) and not is_question:
            caption.insert(0, f"[quiet]{self.styles.prose(' '.join(inputs.latest))}")
        return inputs._replace(caption=caption)

    def _caption(self) -> list[str]:
        match self.lesson.current_step:
            case Say(text):
                return [self._markup(text)]
            case Ask(text, answers):
                options = (f"[key]{n}[/] {self._markup(answer.text)}" for n, answer in enumerate(answers, 1))
                return [f"[b]{self._markup(text)}", *options]
            case Task(text, _, keys):
                way_back = "" if self.scene is self.first_scene else " `Esc` starts over."
                return [self._markup(f"{text} {keys}".strip() + way_back)]
        next_lesson = self.lesson.next_lesson
        then = f"Next: {next_lesson.title}." if next_lesson else "That was this game's last one."
        return [f"[good]✓ Lesson done.[/] {then}"]

    def _markup(self, text: str) -> str:
        """Turn a lesson's text into markup, with the keys in backticks picked out."""
        return re.sub("`(.+?)`", r"[key]\1[/]", self.styles.prose(text))

    def next_scene(self) -> Scene:
        return super().next_scene() if isinstance(self.lesson.current_step, Task) else TextScene(self)

    def draw(self, page: Page) -> None:
        if self.scene is not self.first_scene:  # offered first, so that one press leaves any detour
            page.offer("escape", self.show_next_scene, "Start over")
        self.scene.draw(page)
        if (step := self.lesson.current_step) and not page.on_any_key:
            highlight(page, step.parts)
        page.offer("escape", self.app.pop, "Leave")
        self.offer_commands(page)


class TextScene(Scene):
    """The position as a still picture, while the learner reads or answers."""

    topic = "overview"

    def __init__(self, screen: LessonScreen) -> None:
        super().__init__(screen)
        self.lesson = screen.lesson

    def draw(self, page: Page) -> None:
        host, app, lesson = self.host, self.host.app, self.lesson
        events = lesson.history.steps[-1].events if lesson.history.steps else ()
        host.game_ui.draw_position(page, host.render_input, events, 0)
        if isinstance(lesson.current_step, Ask):
            for number in range(len(lesson.current_step.answers)):
                page.offer(
                    str(number + 1), partial(self._answer, number), f"Answer {number + 1}", primary=True
                )
        elif lesson.current_step:
            page.offer("enter", self._go_on, "Go on", primary=True)
        elif next_lesson := lesson.next_lesson:
            page.offer("enter", lambda: app.switch("lesson", next_lesson), "Next lesson", primary=True)
        else:
            page.offer("enter", app.pop, "Done", primary=True)

    def _answer(self, number: int) -> None:
        self.lesson.answer(number)
        self.host.show_next_scene()

    def _go_on(self) -> None:
        self.lesson.advance()
        self.host.show_next_scene()


def open_first_game(app: App) -> Screen:
    return app.screen("play", first_game().begin())
