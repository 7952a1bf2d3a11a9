"""A real game in lines: its bots, saves, undo, hints and options."""

import re
from collections.abc import Sequence

from deepblue.catalog import GAMES, load
from deepblue.core import commands
from deepblue.core.english import SEAT, listed, one_of, who
from deepblue.core.errors import DeepBlueError, MalformedMove
from deepblue.records.seats import PERSON
from deepblue.shell.dialogue import Actions, PlayDialogue
from deepblue.shell.exits import crash_report, exit_message
from deepblue.shell.options import LABELS, MEANINGS
from deepblue.shell.setup_lines import completed
from deepblue.shell.start import NewGame
from deepblue.shell.table import Table
from deepblue.terminal.console import Console


class GameDialogue(PlayDialogue):
    """A real game in line mode. Each game's own dialogue adds to it."""

    _warned = ""  # the last warning about the save
    to_set_up: NewGame | None = None  # the game that the players have gone back to setup with

    def commands(self) -> Actions:
        return {
            commands.UNDO: self._undo,
            commands.HINT: self._hint,
            commands.SEAT_BOT: self._bot,
            commands.SETUP: self._return_to_setup,
            commands.OPTIONS: self._option,
            **super().commands(),
        }

    def begin(self) -> None:
        names = self.history.names
        seats = listed(
            f"{name} has seat {seat + 1}" if SEAT.search(name) else f"{name} is {who(seat)}"
            for seat, name in zip(self.history.seats, names, strict=False)
        )
        self.console.say(f"{self.rules.TITLE}. {seats}. Type help for the commands.", names)
        self.say(f"The game uses {self.history.header.edition.set_name}.")
        self.introduce()
        self.board()
        if self.table.catch_up():
            self.report()

    def introduce(self) -> None:
        """Tell how a new game opens, or the last move of an old one."""
        self.say_all(self.news(len(self.history.steps)))

    def prompt(self) -> str:
        table = self.table
        while table.bot_to_move and not table.bot_waits:
            table.let_bot_move()
            self.report()
        self._warn_about_save()
        if self.history.to_move is None:
            self.tell_ending()
            header = self.history.header
            self.say(f"The seed was {header.seed}. The game used {header.edition.set_name}.")
        return self.ask_for_a_move()

    def tell_ending(self) -> None:
        """Give the final scores."""
        scores = self.rules.scores(self.history.state)
        if len(set(scores)) > 1:  # or else the last sentence has said it all
            self.say(f"Final scores: {listed(f'{who(n)} {score}' for n, score in enumerate(scores))}.")

    def report(self) -> None:
        """Tell the latest moves, after any warning, so that none is shown as made and silently not saved."""
        self._warn_about_save()
        super().report()

    def _warn_about_save(self) -> None:
        save = self.table.save
        if save and save.notice:
            self.console.complain(save.notice)
            save.notice = ""
        if save and save.warning != self._warned:
            self.console.complain(save.warning or "Saving works again.")
            self._warned = save.warning

    def _undo(self, _: str) -> None:
        self.say(self.table.undo())

    def _hint(self, number: str) -> None:
        if number and self.table.options.hints and self.table.hinted is self.history.state:
            self.follow_hint(number)
            return
        self.table.show_hand(seat := self._own_seat(""))
        try:
            self._say_in_secret(seat, self.hint_lines(self.table.take_hint()))
        finally:
            self.table.hide_hand()

    def hint_lines(self, seat: int) -> list[str]:
        """Say what the best bot would do in the seat that is to move, and why."""
        view = self.rules.view(self.history.state, [seat])
        [hint] = self.rules.bots.advice(view, seat, 1)
        return [f"Hint: {self.rules.words.phrase(view, hint.move)}. {hint.reason}"]

    def rematch(self) -> NewGame:
        return NewGame.rematch(self.table)

    def follow_hint(self, number: str) -> None:
        """Make the move with this number in the hint that has just been given."""
        self._hint("")  # a single hint has no numbers

    def _bot(self, words: str) -> None:
        """Give a seat to a bot or a person, as in `P2`, `Ben casual` or `P4 person Di`."""
        table, were_open = self.table, self.table.open_seats
        if match := re.fullmatch(r"(.+?)[ =]+person(?:[ :]+(.*))?", words, re.IGNORECASE):
            label, level, name = match[1], PERSON, match[2] or ""
        else:
            label, _, level = words.replace("=", " ").rpartition(" ")
            if not label or words.casefold() in map(str.casefold, self.history.names):
                label, level = words, table.seating.stand_ins[0]
            name = ""
        if not label:
            raise MalformedMove("Say which seat, as in: bot P2, or: bot P4 person Di")
        seat, moves = self.seat(label, 0), len(self.history.steps)
        table.change_player(seat, level.lower(), name)
        self.say(self.history.tell_arrivals(moves), table.seating.what_counts(seat))
        self._catch_up_with_secrecy(were_open)

    def _return_to_setup(self, _: str) -> None:
        self.to_set_up, self.done = self.table.abandon(), True

    def _option(self, words: str) -> None:
        """List the table's options, or turn one on or off."""
        table = self.table
        names = {name.replace("_", "-"): name for name in LABELS if name in self.rules.hot_seat.OPTIONS}
        if not words:
            for typed, name in names.items():
                self.say(f"  {typed} is {'on' if getattr(table.options, name) else 'off'}. {MEANINGS[name]}")
            return
        *name_words, value = words.lower().split()
        if not name_words or value not in ("on", "off"):
            raise MalformedMove("Type the option and then on or off, such as: option hints on")
        name, were_open = names[one_of("option", "-".join(name_words), names)], table.open_seats
        self._erase_secrets()
        news = table.change_option(name, value == "on")
        self._catch_up_with_secrecy(were_open)
        self.say(news or f"That is {value} already.")

    def _catch_up_with_secrecy(self, were_open: Sequence[int]) -> None:
        """Describe the choice afresh, and clear the screen if it shows hands that are now secret."""
        if set(were_open) - set(self.table.open_seats) and self.console.editor:
            self.console.editor.transcript.erase_all()
            self._erase_secrets()
        self._described = None


def play(console: Console, table: Table) -> None:
    """Play a game, and as many rematches as the players want. A script is never asked."""
    while True:
        dialogue: GameDialogue = load(GAMES[table.rules.ID].dialogue)(console, table)
        try:
            dialogue.run()
        except (DeepBlueError, BrokenPipeError):
            raise
        except Exception as error:
            raise crash_report(error, table) from error
        finally:
            table.close()
        if dialogue.to_set_up:
            table = completed(console, dialogue.to_set_up).begin()
            continue
        console.say(exit_message(table), table.history.names)
        may_rematch = table.history.to_move is None and not table.history.has_stakes
        if not (may_rematch and console.is_interactive and console.agrees("Play a rematch?")):
            return
        table = completed(console, dialogue.rematch()).begin()
