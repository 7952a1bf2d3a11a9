"""A lesson, in lines."""

from deepblue.console import Console
from deepblue.core.errors import MalformedMove
from deepblue.learning.lesson import Lesson
from deepblue.learning.script import Ask, Say, Task
from deepblue.lines.play import PlayDialogue


class LessonDialogue(PlayDialogue):
    """A lesson in line mode: it prints the script, and takes answers as well as moves."""

    def __init__(self, console: Console, lesson: Lesson) -> None:
        super().__init__(console, lesson)
        self.lesson = lesson
        self._shown_step: object = None

    def begin(self) -> None:
        self.say(
            f"Lesson: {self.lesson.lesson_file.title}. Type board for the position, or help for the commands."
        )
        self.report()

    def prompt(self) -> str:
        lesson = self.lesson
        while isinstance(lesson.current_step, Say):
            self.say(lesson.current_step.text.replace("`", ""))
            lesson.advance()
            self.report()
        step, is_new = lesson.current_step, self._shown_step is not lesson.current_step
        self._shown_step = step
        if isinstance(step, Ask):
            if is_new:
                self.say(
                    step.text,
                    *(f"  {n}) {answer.text}" for n, answer in enumerate(step.answers, 1)),
                )
            return "Your answer"
        if isinstance(step, Task):
            prompt = self.ask_for_a_move()
            if is_new:
                tip = f" Type: {self.rules.write(step.step.move)}" if step.keys else ""
                self.say(step.text + tip)
            return prompt
        self.say("Lesson done.")
        return ""

    def handle_other(self, line: str) -> None:
        if not isinstance(step := self.lesson.current_step, Ask):
            super().handle_other(line)
        elif line.strip() in (numbers := [str(n) for n in range(1, len(step.answers) + 1)]):
            self.lesson.answer(numbers.index(line.strip()))
        else:
            raise MalformedMove(f"Answer with a number from 1 to {len(step.answers)}.")
