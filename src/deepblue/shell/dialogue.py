"""A prompt that takes commands, and a game, lesson or puzzle played there one typed move at a time."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TypeVar

from deepblue.catalog import SCREENS, load
from deepblue.core import commands, manual
from deepblue.core.commands import QUIT
from deepblue.core.english import SEAT, seat_of, who, with_names
from deepblue.core.errors import DeepBlueError, IllegalMove, MalformedMove, SetupError
from deepblue.core.games import captains
from deepblue.core.rules import SomeMove, SomeView, StepSize, Topic
from deepblue.records.history import History
from deepblue.records.seats import PERSON, checked_name
from deepblue.records.sets import Edition
from deepblue.shell.table import Playable
from deepblue.terminal.console import Console

Actions = dict[commands.Command, Callable[[str], object]]  # each is handed the rest of the typed line

T = TypeVar("T")
MOST_LISTED = 12  # a longer list waits to be asked for


class Dialogue(ABC):
    """A loop that prompts for a line and acts on it. Subclasses add commands and handle all other lines."""

    instructions = ""  # what to type, besides the commands

    def __init__(self, console: Console, history: History) -> None:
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
        names = self.history.names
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
        names = self.history.names
        self.console.say(with_names(str(error), names), names, sys.stderr)

    def say(self, *sentences: str) -> None:
        self.say_all(sentences)

    def say_all(self, sentences: Iterable[str]) -> None:
        """Print each sentence that is not empty, with the players' names put in."""
        names = self.history.names
        for sentence in filter(None, sentences):
            self.console.say(with_names(sentence, names), names)

    def seat(self, word: str, default: int) -> int:
        """Return the seat with this label or player's name, or `default` for an empty word."""
        names = [name.casefold() for name in self.history.names[: len(self.history.seats)]]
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


class PlayDialogue(Dialogue):
    """A `Playable` in line mode. It describes each choice, takes typed moves, and erases hands once read."""

    instructions = "Type a move as the record writes it, with or without your seat, or type its number."

    def __init__(self, console: Console, playable: Playable) -> None:
        super().__init__(console, playable.table.history)
        self.playable, self.table, self.rules = playable, playable.table, self.history.rules
        self.numbered: Sequence[SomeMove] = ()  # what a number stands for
        self._described: object = None  # the position that was last described
        self._secret_seat: int | None = None  # the seat whose secrets are on the screen

    def commands(self) -> Actions:
        return {
            commands.BOARD: lambda _: self.board(),
            commands.HAND: self._hand,
            commands.MOVES: self._moves,
            commands.LOG: lambda _: self.say_all(self.playable.log()),
            **super().commands(),
        }

    def run(self) -> None:
        try:
            super().run()
        finally:
            self._erase_secrets()

    def answer(self, line: str) -> None:
        """Act on one typed line, and erase any secrets that have had their time.

        They last until the next move or an empty line, or until any line if they were shown out of turn.
        """
        state, to_move = self.history.state, self.history.to_move
        if self._secret_seat is not None and (self._secret_seat != to_move or not line.strip()):
            self._erase_secrets()
            if not line.strip():
                return
        super().answer(line)
        if self.history.state is not state and (
            self._secret_seat is not None or self.history.to_move != to_move
        ):
            self._erase_secrets()

    def refuse(self, error: DeepBlueError) -> None:
        """Print a refusal. Why a move is illegal can tell what a hand holds, so that is a secret."""
        with self._in_secret(self.history.to_move) if isinstance(error, IllegalMove) else nullcontext():
            super().refuse(error)

    def _in_secret(self, seat: int | None) -> AbstractContextManager[None]:
        """Return a context in which all that is printed is this seat's secret, to be erased later."""
        if self.table.open_seats or not self.console.editor:
            return nullcontext()
        if self._secret_seat not in (None, seat):
            self._erase_secrets()
        self._secret_seat = seat
        return self.console.in_secret()

    def _say_in_secret(self, seat: int, sentences: Iterable[str]) -> None:
        with self._in_secret(seat):
            self.say_all(sentences)
            if self._secret_seat is not None:
                self.say("Press Enter to erase this.")

    def _erase_secrets(self) -> None:
        if self._secret_seat is not None or not self.table.open_seats:
            self.console.erase_secrets()
        self._secret_seat = None

    def board(self) -> None:
        """Describe the position."""
        self.say_all(self.rules.words.describe_board(self.table.view, self.table.options.memory))
        levels = {seat: self.table.seating.level(seat) for seat in self.history.seats}
        for seat, level in levels.items():
            if captain := captains().get(level):
                self.say(f"{who(seat)} is {captain.name}. {captain.about}")
            elif level != PERSON:
                self.say(f"{who(seat)} plays at the {level} level.")
        self._described = None

    def describe_choice(self) -> None:
        """Say what the player to move has to decide."""
        self.say_all(self.rules.words.describe_choice(self.table.public_view, self.table.options.odds))

    def hand_lines(self, view: SomeView, seat: int) -> list[str]:
        """Describe what a seat holds."""
        return list(self.rules.words.describe_hand(view, seat))

    def ask_for_a_move(self) -> str:
        """Describe the choice if it is new, and return the prompt, which is empty once the game is over."""
        table, seat = self.table, self.history.to_move
        if seat is None:
            return ""
        if self._described is not self.history.state:
            self._described = self.history.state
            self.describe_choice()
            if seat in table.open_seats and self.rules.step_size(self.history.state, ()) is StepSize.TURN:
                self.say_all(self.hand_lines(table.view, seat))
            self._offer_moves(seat)
        return f"Press Enter to let {who(seat)} go on" if table.bot_to_move else who(seat)

    def _offer_moves(self, seat: int) -> None:
        """Number the legal moves, and list those that everyone may see.

        Moves that say nothing about a hidden hand come first, so their numbers say nothing either.
        """
        table = self.table
        seats = [other for other in (seat, *table.open_seats) if other in table.people]
        self.numbered = self._in_order(list(dict.fromkeys(seats)))
        shown = [
            m for m in self.numbered if m.seat in table.open_seats or not self.rules.hot_seat.reveals_hand(m)
        ]
        if len(shown) > MOST_LISTED:
            self.say(f"Type moves for a list of all {len(shown)}.")
        else:
            self.say_all(self._numbered_lines(shown))

    def _in_order(self, seats: Sequence[int]) -> list[SomeMove]:
        return sorted(self.history.legal(seats), key=self.rules.hot_seat.reveals_hand)

    def _numbered_lines(self, moves: Sequence[SomeMove]) -> Iterator[str]:
        for number, move in enumerate(moves, 1):
            player = "" if move.seat == self.history.to_move else f"{who(move.seat)}: "
            caution = self.rules.hot_seat.caution(self.history.state, move)
            line = f"  {number}) {player}{self.rules.write(move)}"
            yield f"{line}. {caution}" if caution else line

    def handle_other(self, line: str) -> None:
        if line.strip():
            self.make(*self._read_move(line.strip()))
        elif self.table.bot_to_move:
            self.table.let_bot_move()
            self.report()

    def _read_move(self, text: str) -> tuple[SomeMove, Sequence[str] | None]:
        if not (text.isascii() and text.isdigit()):
            return self.history.parse(text, self.table.people)
        if not 1 <= int(text[:9]) <= len(self.numbered):
            raise MalformedMove(f"No move has the number {text[:9]}. Type moves for the list.")
        return self.numbered[int(text[:9]) - 1], None

    def make(self, move: SomeMove, luck: Sequence[str] | None) -> None:
        """Make a person's move, after a caution if it needs one, and tell what happened."""
        if luck is not None:
            raise IllegalMove("You cannot choose your luck in a real game. Leave out the arrow.")
        if move.seat not in self.table.people:
            raise IllegalMove(f"A bot plays for {who(move.seat)}.")
        # A script is not asked: its next line is its next move.
        if self.warn_about(move) and self.console.is_interactive and not self.console.agrees("Do it anyway?"):
            return
        self.playable.play(move)
        self.report()

    def warn_about(self, move: SomeMove) -> bool:
        """Give any reason to think twice about a move, and return whether there was one."""
        self.say(caution := self.rules.hot_seat.caution(self.history.state, move))
        return bool(caution)

    def report(self) -> None:
        """Tell the latest moves."""
        first = len(self.history.steps) - len(self.table.latest_steps) + 1
        self.say_all(f"{number}. {sentence}" for number, sentence in enumerate(self.news(first), first))

    def news(self, first: int) -> list[str]:
        """Return the moves from number `first` on, in sentences."""
        return self.playable.log(first)

    def _own_seat(self, word: str) -> int:
        """Return the seat that a request is about. For undo, asking counts as a look at its hand."""
        table, to_move = self.table, self.history.to_move
        seat = self.seat(word, next((s for s in table.people if s == to_move), next(iter(table.people), 0)))
        if seat not in table.people and seat not in table.open_seats:
            raise IllegalMove(f"{who(seat)} is a bot, and keeps its hand to itself.")
        table.show_hand(seat)
        table.hide_hand()
        return seat

    def _hand(self, word: str) -> None:
        seat = self._own_seat(word)
        view = self.rules.view(self.history.state, [seat])
        self._say_in_secret(seat, self.hand_lines(view, seat))

    def _moves(self, word: str) -> None:
        seat = self._own_seat(word)
        if word or not self.table.open_seats:
            self.numbered = self._in_order([seat])
        self._say_in_secret(
            seat, self._numbered_lines(self.numbered) if self.numbered else [f"{who(seat)} has 0 moves."]
        )


class Quit(Exception):
    """The player has left a series of questions."""


def show(console: Console, name: str, *arguments: object) -> None:
    """Run a screen of the catalog in lines."""
    with suppress(Quit):
        load(SCREENS[name].lines)(console, *arguments)


def show_rules(console: Console, topics: Sequence[Topic] = ()) -> None:
    chapters = [topic for topic in topics or Edition().reference() if not topic.minor]
    console.say("\n\n".join(map(manual.as_text, chapters)))


def choose(console: Console, choices: Mapping[str, T], in_setup: bool = False, first: int = 1) -> T | None:
    """Offer a numbered list and return the choice, or None for an empty line, quit or end of input."""
    numbered = {str(number): choice for number, choice in enumerate(choices.values(), first)}
    for number, label in enumerate(choices, first):
        console.say(f"  {number}) {label}")
    while (line := console.ask("Number")) is not None and not QUIT.is_named(line):
        if not (typed := line.strip()):
            return None
        if typed in numbered:
            return numbered[typed]
        console.complain(f"Type the number of one of the {len(choices)} choices above, or quit.")
    if in_setup and (line or console.is_interactive):  # a script that runs out gets the defaults
        raise Quit
    return None


def ask_names(console: Console, most: int) -> list[str]:
    """Ask for names until an empty line, or raise `Quit`."""
    names: list[str] = []
    while len(names) < most and (typed := console.ask(f"Player {len(names) + 1}")) != "":
        if typed is None and names and not console.is_interactive:
            break
        if typed is None or typed.strip().lower() in ("quit", "exit"):
            raise Quit
        try:
            names.append(checked_name(typed, names))
        except SetupError as error:
            console.complain(error)
    return names
