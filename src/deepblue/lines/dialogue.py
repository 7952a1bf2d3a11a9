"""A prompt that takes commands, and what games, lessons and replays have in common."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic

from deepblue.console import Console
from deepblue.core import commands
from deepblue.core.english import SEAT, seat_of, with_names
from deepblue.core.errors import DeepBlueError
from deepblue.core.rules import C, E, M, S, V
from deepblue.files import manual
from deepblue.records.history import History

Actions = dict[commands.Command, Callable[[str], object]]  # each is handed the rest of the typed line


class Dialogue(ABC, Generic[C, S, V, M, E]):
    """A loop that prompts for a line and acts on it. Subclasses add commands and handle all other lines."""

    instructions = ""  # what to type, besides the commands

    def __init__(self, console: Console, history: History[C, S, V, M, E]) -> None:
        self.console, self.history = console, history
        self.done = False

    @abstractmethod
    def begin(self) -> None:
        """Say the opening words."""

    @abstractmethod
    def prompt(self) -> str:
        """Say what needs saying, and return the prompt. An empty one ends the dialogue."""

    @abstractmethod
    def handle_other(self, line: str) -> None:
        """Act on a line that is no command."""

    def commands(self) -> Actions:
        return {
            commands.ROUTES: self._routes,
            commands.RULES: self._rules,
            commands.HELP: self._help,
            commands.QUIT: lambda _: setattr(self, "done", True),
        }

    def run(self) -> None:
        names = self.history.header.names
        self.begin()
        while not self.done and (prompt := self.prompt()):
            line = self.console.ask(with_names(prompt, names), names)
            self.answer(commands.QUIT.word if line is None else line)

    def answer(self, line: str) -> None:
        """Act on one typed line, and print the reason if it is refused."""
        word, _, rest = " ".join(line.split()).partition(" ")
        action = next((run for command, run in self.commands().items() if command.is_named(word)), None)
        try:
            if action:
                action(rest)
            else:
                self.handle_other(line)
        except DeepBlueError as error:
            self.refuse(error)

    def refuse(self, error: DeepBlueError) -> None:
        names = self.history.header.names
        self.console.say(with_names(str(error), names), names, sys.stderr)

    def say(self, *sentences: str) -> None:
        self.say_all(sentences)

    def say_all(self, sentences: Iterable[str]) -> None:
        """Print each sentence that is not empty, with the players' names put in."""
        names = self.history.header.names
        for sentence in filter(None, sentences):
            self.console.say(with_names(sentence, names), names)

    def seat(self, word: str, default: int) -> int:
        """Return the seat with this label or player's name, or `default` for an empty word."""
        names = [name.casefold() for name in self.history.header.names]
        if word.casefold() in names and not SEAT.fullmatch(word.upper()):
            return names.index(word.casefold())
        return seat_of(word, len(names)) if word else default

    def _help(self, _: str) -> None:
        self.say(self.instructions, *(f"  {command.word} {command.help}" for command in self.commands()))

    def _routes(self, _: str) -> None:
        rules = self.history.rules
        self.say(rules.words.describe_routes(rules.view(self.history.state, ())))

    def _rules(self, words: str) -> None:
        topics = self.history.rules.words.reference(self.history.components)
        self.console.say(manual.as_text(manual.look_up(topics, words or "overview")))
