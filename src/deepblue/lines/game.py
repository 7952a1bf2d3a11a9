"""A real game in lines: its bots, saves, undo, hints and options."""

from collections.abc import Sequence
from typing import cast

from deepblue.console import Console
from deepblue.core import commands
from deepblue.core.english import SEAT, listed, one_of, who
from deepblue.core.errors import MalformedMove
from deepblue.core.rules import C, E, M, S, V
from deepblue.lines.dialogue import Actions
from deepblue.lines.play import PlayDialogue
from deepblue.settings import Settings
from deepblue.table.options import LABELS, MEANINGS
from deepblue.table.seating import PERSON
from deepblue.table.table import Table
from deepblue.table.table_talk import TableTalk, seated_captains
from deepblue.table.thinking import ThinkAhead
from deepblue.tui.kit.worker import Worker


class GameDialogue(PlayDialogue[C, S, V, M, E]):
    """A real game in line mode. Each game's own dialogue adds to it."""

    _warned = ""  # the last warning about the save

    def __init__(self, console: Console, table: Table[C, S, V, M, E]) -> None:
        super().__init__(console, table)
        self.worker, self.table_talk = Worker(), TableTalk(table)

    def commands(self) -> Actions:
        return {
            commands.UNDO: self._undo,
            commands.HINT: self._hint,
            commands.SEAT_BOT: self._bot,
            commands.OPTIONS: self._option,
            **({commands.TALK: self._talk} if seated_captains(self.table) else {}),
            **super().commands(),
        }

    def begin(self) -> None:
        names = self.history.header.names
        seats = listed(
            f"{name} has seat {seat + 1}" if SEAT.search(name) else f"{name} is {who(seat)}"
            for seat, name in enumerate(names)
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
        prompt = self.ask_for_a_move()
        # A script leaves no time to think in, and line mode's review is a program of its own.
        if prompt and self.console.is_interactive:
            self.worker.run_when_idle(ThinkAhead(cast(Table, table)).steps(with_review=False))
        return prompt

    def tell_ending(self) -> None:
        """Give the final scores."""
        scores = self.rules.scores(self.history.state)
        if len(set(scores)) > 1:  # or else the last sentence has said it all
            self.say(f"Final scores: {listed(f'{who(n)} {score}' for n, score in enumerate(scores))}.")

    def report(self) -> None:
        """Tell the latest moves, after any warning, so that none is shown as made and silently not saved."""
        self._warn_about_save()
        super().report()
        if (line := self.table_talk.latest_line()) and Settings.load().table_talk:
            self.say(f'{line.speaker}: "{line.text}"')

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
        """Return a hint for the seat that is to move."""
        return [self.table.seating.hint_for(seat)]

    def follow_hint(self, number: str) -> None:
        """Make the move with this number in the hint that has just been given."""
        self._hint("")  # a single hint has no numbers

    def _bot(self, words: str) -> None:
        seat, _, level = words.replace("=", " ").rpartition(" ")
        were_open = self.table.open_seats
        self.table.change_player(self.seat(seat or level, 0), level.lower())
        if self.history.has_stakes and level.lower() != PERSON:
            self.say("While a bot stands in, this game earns nothing.")
        self._catch_up_with_secrecy(were_open)

    def _talk(self, word: str) -> None:
        if word.lower() not in ("on", "off"):
            raise MalformedMove("Type talk on or talk off.")
        is_on = Settings.update(table_talk=word.lower() == "on").table_talk
        self.say("The captains may talk." if is_on else "The captains will keep quiet.")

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
