"""Line mode's menus, and its way into each dialogue."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from deepblue.challenges.deep_blue.daily import last_diver, today
from deepblue.challenges.deep_blue.legs import MOST_PEOPLE
from deepblue.challenges.deep_blue.voyage import last_crew
from deepblue.challenges.progress import UNNAMED, Progress
from deepblue.console import Console
from deepblue.core.commands import QUIT
from deepblue.core.english import counted, listed
from deepblue.core.errors import DeepBlueError, SetupError
from deepblue.core.fields import HeaderField
from deepblue.core.rules import Topic
from deepblue.files import manual
from deepblue.games import DEFAULT_GAME, FAMILY_GAME
from deepblue.games.captains import captains
from deepblue.judging.hall_of_fame import NOBODY_YET, ranked, saved_results
from deepblue.judging.replay import Replay
from deepblue.judging.series import rematch_of
from deepblue.learning.deep_blue.coach import first_game
from deepblue.learning.deep_blue.practice import Practice
from deepblue.learning.deep_blue.practice_setup import PracticeSetup
from deepblue.learning.deep_blue.puzzles.puzzle import PuzzleSource
from deepblue.learning.lesson import Lesson
from deepblue.learning.script import LessonFile, list_lessons
from deepblue.lines.deep_blue import challenges
from deepblue.lines.deep_blue.game import DeepBlueDialogue
from deepblue.lines.deep_blue.practice import PracticeDialogue
from deepblue.lines.deep_blue.puzzles import ask_mistakes, ask_puzzles, choose_puzzle
from deepblue.lines.deep_sea_diving import DeepSeaDialogue
from deepblue.lines.game import GameDialogue
from deepblue.lines.lesson import LessonDialogue
from deepblue.lines.replay import ReplayDialogue
from deepblue.records.header import checked_name, seats_for
from deepblue.records.reader import read_file
from deepblue.records.saved_games import saved_games
from deepblue.records.saves import delete
from deepblue.records.sets import Edition
from deepblue.table.exits import crash_report, exit_message
from deepblue.table.options import LINE_MODE_STYLES
from deepblue.table.start import NewGame, game_to_continue, resume_or_branch
from deepblue.table.table import Table

T = TypeVar("T")
DIALOGUES: dict[str, type[GameDialogue[Any, Any, Any, Any, Any]]] = {
    DEFAULT_GAME: DeepBlueDialogue,
    FAMILY_GAME: DeepSeaDialogue,
}


class _Quit(Exception):
    """The player has left the setup."""


class LineMode:
    """The front end that prints lines and reads typed ones. Commands call it as they do `FullScreen`."""

    def __init__(self, console: Console) -> None:
        self.console = console
        console.start_editing()

    def title(self) -> None:
        """Offer the main menu, and run what is chosen."""
        self.console.say("Deep Blue. Hire a crew, find the wrecks, and dive one gem too far.")
        choices: dict[str, Callable[[], None]] = {}
        if saved := game_to_continue():
            choices[f"Go on with {listed(saved.names)}: {saved.summary}"] = partial(self._resume, saved.path)
        choices |= {
            "New game": lambda: self.set_up(NewGame(DEFAULT_GAME)),
            "The voyage: seven captains": partial(self.voyage, ()),
            "Today's dive": partial(self.daily, (), None),
            "Lessons, the place to start if you are new": partial(self.learn, None),
            "A first game, with a coach": lambda: self.play(first_game().begin()),
            "Puzzles": partial(self.puzzle_list, None),
            "Practice a dive": lambda: self.practice(PracticeSetup.usual()),
            "Rules": lambda: self.show_rules(Edition().reference()),
            "Continue a saved game": partial(self._choose_saved_game, self._resume),
            "Replay a game": partial(self._choose_saved_game, self._replay),
            "Delete a saved game": partial(self._choose_saved_game, self._delete),
            "Hall of fame": self._show_hall_of_fame,
            "Deep Sea Diving, a cooperative game for families": lambda: self.set_up(NewGame(FAMILY_GAME)),
        }
        if action := self._choose(choices, first=0 if saved else 1):
            action()

    def set_up(self, new_game: NewGame) -> None:
        """Ask for whatever a new game still lacks, and then play it."""
        try:
            new_game = self._completed(new_game)
        except _Quit:
            return
        self.play(new_game.begin())

    def _completed(self, new_game: NewGame) -> NewGame:
        """Ask for the names and the open options, and return the game with them filled in."""
        rules = new_game.check().rules
        bots = [seat.bot for seat in new_game.seats if seat.bot]
        last_time = new_game.as_last_time()
        self.console.say("Type each player's name, and then an empty line.")
        if last_time is not new_game:
            group = [seat.name for seat in last_time.seats]
            self.console.say(
                f"Or just press Enter for {listed(group)}, with the same options as before.", group
            )
        names = self._ask_names(rules.SEATS[-1] - len(bots))
        if not names:
            if last_time is new_game:
                raise _Quit
            return last_time
        if len(names) + len(bots) < rules.SEATS[0]:
            abouts = {captain.id: captain.about for captain in captains(rules.ID).values()}
            self.console.say("Choose a bot to play with you, or press Enter for a casual one.")
            bots.append(self._ask_setting(rules.bots.LEVELS | abouts) or "casual")
        new_game = self._with_style(new_game, rules.hot_seat.OPTIONS)
        fields = list(new_game.fields)
        for key, label, choices, _, tip in new_game.edition.setup_options():
            if key not in new_game.edition.chosen:
                self.console.say(f"{label}? Press Enter for {next(iter(choices))}. {tip}".rstrip())
                if chosen := self._ask_setting(choices):
                    fields.append(HeaderField(key, (chosen,)))
        return replace(new_game, seats=seats_for(names, bots), fields=tuple(fields))

    def _with_style(self, new_game: NewGame, options: Sequence[str]) -> NewGame:
        """Ask for the style of table, unless the game has none or a flag has settled it."""
        styles = LINE_MODE_STYLES
        if not all(name in options and name not in new_game.options.unusual for name in styles[0].options):
            return new_game
        self.console.say(f"Style of table? Press Enter for {styles[0].label.lower()}.")
        style = self._choose({f"{each.label}: {each.meaning}": each for each in styles}, in_setup=True)
        return replace(new_game, options=new_game.options._replace(**(style or styles[0]).options))

    def _ask_setting(self, choices: Mapping[str, str]) -> str | None:
        labeled = {f"{value}: {about}": value for value, about in choices.items()}
        return self._choose(labeled, in_setup=True)

    def _ask_names(self, most: int) -> list[str]:
        names: list[str] = []
        while len(names) < most and (typed := self.console.ask(f"Player {len(names) + 1}")) != "":
            if typed is None and names and not self.console.is_interactive:
                break
            if typed is None or typed.strip().lower() in ("quit", "exit"):
                raise _Quit
            try:
                names.append(checked_name(typed, names))
            except SetupError as error:
                self.console.complain(error)
        return names

    def play(self, table: Table) -> None:
        """Play a game, and as many rematches as the players want. A script is never asked."""
        self._play_one(table)
        while table.history.to_move is None and self.console.is_interactive and not table.history.has_stakes:
            if not self.console.agrees("Play a rematch?"):
                return
            self._play_one(table := rematch_of(table).begin())

    def _play_one(self, table: Table) -> None:
        """Play until the game ends or the players quit, and then say where it is saved."""
        try:
            DIALOGUES[table.rules.ID](self.console, table).run()
        except (DeepBlueError, BrokenPipeError):
            raise
        except Exception as error:
            raise crash_report(error, table) from error
        finally:
            table.close()
        self.console.say(exit_message(table), table.history.header.names)

    def voyage(self, names: Sequence[str]) -> None:
        with suppress(_Quit):
            challenges.sail(self.console, names or last_crew() or self._who_plays(MOST_PEOPLE), self.play)

    def daily(self, names: Sequence[str], day: date | None) -> None:
        with suppress(_Quit):
            challenges.dive(
                self.console, (names or last_diver() or self._who_plays(1))[0], day or today(), self.play
            )

    def _who_plays(self, most: int) -> list[str]:
        """Ask people for the names to keep their progress by. A script's lines are all moves."""
        return (self._ask_names(most) if self.console.is_interactive else []) or [UNNAMED]

    def learn(self, lesson_file: LessonFile | None) -> None:
        """Run a lesson, asking which if none is given, and then offer the next."""
        if lesson_file is None:
            done = Progress().done["lessons"]
            labeled = {
                f"{each.title} (done)" if each.key in done else each.title: each for each in list_lessons()
            }
            lesson_file = self._choose(labeled)
        while lesson_file:
            dialogue = LessonDialogue(self.console, lesson := Lesson(lesson_file))
            dialogue.run()
            next_lesson = None if dialogue.done else lesson.next_lesson
            lesson_file = (
                next_lesson if next_lesson and self.console.agrees(f"Go on to {next_lesson.title}?") else None
            )

    def puzzle_list(self, theme: str | None) -> None:
        choose_puzzle(self.console, theme)

    def puzzles(self, sources: Sequence[PuzzleSource]) -> None:
        ask_puzzles(self.console, sources)

    def mistakes(self) -> None:
        ask_mistakes(self.console)

    def practice(self, setup: PracticeSetup) -> None:
        self.console.say("To choose the tile, divers and gems, see: deepblue dive --help")
        PracticeDialogue(self.console, Practice(setup)).run()

    def replay(self, replays: Sequence[Replay]) -> None:
        for replay in replays:
            dialogue = ReplayDialogue(self.console, replay, partial(ask_mistakes, self.console))
            dialogue.run()
            if dialogue.taken_over:
                self.play(dialogue.taken_over)

    def show_rules(self, topics: Sequence[Topic]) -> None:
        """Print the rules."""
        self.console.say("\n\n".join(manual.as_text(topic) for topic in topics if not topic.minor))

    def _choose_saved_game(self, then: Callable[[Path], None]) -> None:
        choices = {}
        for game in saved_games():
            choices[f"{', '.join(game.names)}: {game.summary}, in {game.path.name}"] = game.path
        if not choices:
            self.console.say("There are no saved games yet.")
        elif path := self._choose(choices):
            then(path)

    def _show_hall_of_fame(self) -> None:
        standings = ranked(result for game in saved_results() for result in game)
        self.console.say("The hall of fame:" if standings else NOBODY_YET)
        for name, games, wins, best_score, best_dive in standings:
            record = f"{counted(wins, 'win')} in {counted(games, 'game')}"
            self.console.say(
                f"  {name}: {record}, best score {best_score} VP, best dive {best_dive} VP.", [name]
            )

    def _delete(self, path: Path) -> None:
        if self.console.agrees(f"Delete {path.name} for good?"):
            delete(path)
            self.console.say(f"Deleted {path.name}.")

    def _resume(self, path: Path) -> None:
        self.play(resume_or_branch(path, self.console.offer_remedy))

    def _replay(self, path: Path) -> None:
        reading = read_file(path)
        if reading.encoding_warning:
            self.console.notify(reading.encoding_warning)
        self.replay([Replay(reading.history, path, reading.error)])

    def _choose(self, choices: Mapping[str, T], in_setup: bool = False, first: int = 1) -> T | None:
        """Offer a numbered list and return the choice, or None for an empty line, quit or end of input."""
        numbered = {str(number): choice for number, choice in enumerate(choices.values(), first)}
        for number, label in enumerate(choices, first):
            self.console.say(f"  {number}) {label}")
        while (line := self.console.ask("Number")) is not None and not QUIT.is_named(line):
            if not (typed := line.strip()):
                return None
            if typed in numbered:
                return numbered[typed]
            self.console.complain(f"Type the number of one of the {len(choices)} choices above, or quit.")
        if in_setup and (line or self.console.is_interactive):  # a script that runs out gets the defaults
            raise _Quit
        return None
