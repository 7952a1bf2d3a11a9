"""Starting a table: for a new game, or from a saved one."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from deepblue.core.errors import Declined, DeepBlueError, FileError, RecordError, SetupError
from deepblue.core.games import checked_bot, rules_of
from deepblue.core.rules import HeaderField, Seat
from deepblue.records.history import CHALLENGE, Header, History
from deepblue.records.parts import annotated
from deepblue.records.saves import FAILED, SaveFile, saves_folder
from deepblue.records.seats import GUEST, bot_name, seats_for
from deepblue.records.sets import COMPONENTS, Edition
from deepblue.records.text import read_file
from deepblue.shell.exits import close_at_exit
from deepblue.shell.options import Options
from deepblue.shell.saved_games import SavedGame, saved_games
from deepblue.shell.settings import Settings
from deepblue.shell.table import CustomBot, Table

RECENT_GAMES = 30  # that the settings remember
SHORTENED = "shortened"  # the annotation of a game whose built-in set was cut short, for that game only
RANDOM = "random"  # as an option's value. A record holds only what was drawn


@dataclass(frozen=True)
class NewGame:
    """A new game, as far as it has been chosen."""

    game: str
    seats: tuple[Seat, ...] = ()
    fields: tuple[HeaderField, ...] = ()
    options: Options = field(default_factory=Options)
    seed: int | None = None
    path: Path | None = None
    custom_set: str | None = None
    notes: tuple[str, ...] = ()  # annotations that its record starts with
    custom_bots: Mapping[int, CustomBot] = field(default_factory=dict)  # testers' own bots, by seat
    has_chosen_curtains: bool = False  # if not, the full screen has its own default for `skip_curtains`

    @classmethod
    def like(cls, table: Table) -> "NewGame":
        """Return a game with the same players, set and options as this table's, and a new seed.

        It is for setup, which offers only the built-in bots, so a casual one takes a custom bot's seat.
        """
        header, left_to_luck = table.history.header, Settings.load().random_options
        chosen = tuple(
            HeaderField(field.key, (RANDOM,)) if f"{header.seed} {field.key}" in left_to_luck else field
            for field in table.history.opening.options
        )
        seats = tuple(replace(seat, bot="casual") if seat.bot == GUEST else seat for seat in _present(table))
        custom_set = None if table.history.annotations(SHORTENED) else header.custom_set
        if not custom_set:
            chosen += (HeaderField(COMPONENTS, (table.history.components.id,)),)
        return cls(header.game, seats, chosen, table.options, custom_set=custom_set, has_chosen_curtains=True)

    @classmethod
    def rematch(cls, table: Table) -> "NewGame":
        """Return a game like this table's, with any testers' bots too."""
        return replace(cls.like(table), seats=_present(table), custom_bots=dict(table.seating.custom_bots))

    def as_last_time(self) -> "NewGame":
        """Fill in what has not been chosen from the latest saved game of this kind.

        A game that has a seed or players already is left as it is, so that a command always means the same.
        """
        if self.seed is not None or self.seats or not (last := _last_game(self.game)):
            return self
        fields, named = self.fields, self.edition.chosen
        custom_set = self.custom_set if COMPONENTS in named else last.custom_set
        if custom_set == last.custom_set:  # another set may have other options
            fields += tuple(field for field in last.fields if field.key not in named)
        options = last.options._replace(skip_curtains=False)._replace(**self.options.unusual)
        remembered = replace(self, seats=last.seats, fields=fields, options=options, custom_set=custom_set)
        try:
            remembered.check()
        except DeepBlueError:  # a record that was edited by hand can hold what setup refuses
            return replace(self, seats=last.seats)
        return remembered

    def for_full_screen(self) -> "NewGame":
        """Skip needless curtains, unless this game or, for an open choice, the last setup said otherwise."""
        if self.has_chosen_curtains or "skip_curtains" not in rules_of(self.game).hot_seat.OPTIONS:
            return self
        is_on = self.seed is not None or bool(self.seats) or Settings.load().skip_curtains
        return replace(self, options=self.options._replace(skip_curtains=is_on))

    @property
    def edition(self) -> Edition:
        return Edition(self.game, self.custom_set, self.fields)

    def history(self) -> History:
        """Set the game up, with a random seed if none was chosen. Nothing is saved."""
        seed = secrets.randbelow(10**12) if self.seed is None else self.seed
        history = History(Header(self.game, seed, self.seats, self.fields, self.custom_set))
        self.options.write_to(history)
        history.notes += self.notes
        return history

    def check(self) -> History:
        """Raise an error if the choices so far cannot work, and otherwise return a sample history.

        It needs no players, so a bad option is refused before anyone has typed their name.
        """
        history = replace(self, seats=self.seats or seats_for(["P1", "P2"])).history()
        for key in self.options.unusual:
            if key not in history.rules.hot_seat.OPTIONS:
                raise SetupError(f"{history.rules.TITLE} has no --{key.replace('_', '-')} option.")
        for number, seat in enumerate(self.seats):
            if seat.bot is not None and number not in self.custom_bots:
                checked_bot(history.rules, seat.bot)
        if self.path:
            SaveFile.create(self.path).close()
        return history

    def begin(self) -> Table:
        """Set the game up, save it, and return its table."""
        history = self.history()
        save = SaveFile.create(self.path) if self.path else SaveFile.named_after(history.header.names)
        table = _open_table(history, save)
        table.seating.custom_bots.update(self.custom_bots)
        table.chosen_as = self
        _remember_random_options(history.header)
        return table


class DamagedRecord(NamedTuple):
    """A record with a bad line. It is left as it is; its good part can go on in a new file."""

    history: History
    error: RecordError

    @property
    def remedy(self) -> str:
        return f"Go on from move {len(self.history.steps)}, in a new file"


def resume(path: Path, encoding: str | None = None) -> Table:
    """Open a saved game, or raise an error if any line of it is bad."""
    save, reading = SaveFile.open(path, encoding)
    if reading.error:
        save.close()
        raise reading.error
    if annotated(reading.history.notes, FAILED):  # it is evidence, and playing on would not repeat it
        save.close()
        return go_on_beside(reading.history, path)
    _remember_game(save.path)
    return close_at_exit(Table(reading.history, save))


def try_to_resume(path: Path, encoding: str | None = None) -> Table | DamagedRecord:
    """Open a saved game, or return its good part if a line is bad."""
    try:
        return resume(path, encoding)
    except DeepBlueError:
        history, error, *_ = read_file(path, encoding)
        if error is None:
            raise
        return DamagedRecord(history, error)


def resume_or_branch(
    path: Path, agrees: Callable[[RecordError, str], bool], encoding: str | None = None
) -> Table:
    """Open a saved game. If a line is bad, offer to go on from the good part in a new file."""
    if isinstance(found := try_to_resume(path, encoding), Table):
        return found
    if not agrees(found.error, f"{found.remedy}?"):
        raise Declined
    return go_on_beside(found.history, path)


def branch(history: History, path: Path | None) -> Table:
    """Play on from `history` in a new file, beside any `path`. It is marked as no game of its own."""
    if not history.annotations("branch"):
        history.notes.append("@branch")
    return go_on_beside(history, path) if path else _open_table(history, SaveFile.named_after(history.names))


def go_on_beside(history: History, path: Path) -> Table:
    """Go on from `history` in a new file, beside the one that it came from."""
    history.notes = [note for note in history.notes if not annotated([note], FAILED)]
    return _open_table(history, SaveFile.beside(path))


def latest_unfinished(notify: Callable[[str], object]) -> Path:
    """Return the path of the newest unfinished game, and `notify` of each newer, damaged one."""
    for saved in saved_games():
        if saved.problem:
            notify(f"Passing over a damaged save. {saved.problem}")
        elif not (saved.finished or saved.is_test):
            return saved.path
    raise FileError("There is no unfinished game to resume. Start one with: deepblue play")


def game_to_continue() -> SavedGame | None:
    """Return the newest unfinished game, if there is one."""
    unfinished = saved_games(unfinished_only=True)
    return next((saved for saved in unfinished if not (saved.problem or saved.is_test)), None)


def _present(table: Table) -> tuple[Seat, ...]:
    """Return the players who are here now. If bots finished the game for everyone, the people come back."""
    history = table.history
    if not table.people and any(not seat.bot for seat in history.header.seats):
        return history.header.seats
    return tuple(
        replace(seat, bot=None)
        if number in table.people
        else replace(seat, name=bot_name(number, seat.bot or "", history.names[:number]))
        for number, seat in enumerate(history.seated)
    )


def _last_game(game: str) -> NewGame | None:
    """Return a game like the latest saved one of this kind that can be read, and that people set up."""
    for saved in saved_games():
        is_set_up = not (saved.is_branch or saved.is_test or annotated(saved.notes, CHALLENGE))
        if saved.game == game and is_set_up and not saved.problem:
            with suppress(DeepBlueError):
                return NewGame.like(Table(read_file(saved.path).history))
    return None


def _remember_game(path: Path) -> None:
    """Put a save at the top of the recent games. One that could not be found otherwise never drops out."""
    folder = Path(os.path.realpath(saves_folder()))

    def with_this(recent: Sequence[str]) -> list[str]:
        paths = list(dict.fromkeys([str(path), *recent]))
        elsewhere = (old for old in paths[RECENT_GAMES:] if Path(old).parent != folder)
        return [*paths[:RECENT_GAMES], *filter(os.path.exists, elsewhere)]

    Settings.update(recent=with_this)


def _remember_random_options(header: Header) -> None:
    def with_these(before: Sequence[str]) -> list[str]:
        now = [f"{header.seed} {field.key}" for field in header.fields if field.words == (RANDOM,)]
        return [*now, *(entry for entry in before if not entry.startswith(f"{header.seed} "))][:RECENT_GAMES]

    Settings.update(random_options=with_these)


def _open_table(history: History, save: SaveFile) -> Table:
    table = close_at_exit(Table(history, save))
    table.write_save()
    _remember_game(save.path)
    return table
