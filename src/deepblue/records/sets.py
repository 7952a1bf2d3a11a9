"""Which component set a game uses: a built-in one, or a player's own file."""

from collections.abc import Iterable, Sequence
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deepblue.catalog import GAMES
from deepblue.core import manual, toml
from deepblue.core.english import nearest, titled
from deepblue.core.errors import ComponentsError, FileError, SetupError
from deepblue.core.files import built_in_set, read_text
from deepblue.core.games import DEFAULT_GAME, rules_of
from deepblue.core.rules import HeaderField, SetupOption, SomeComponents, Topic

if TYPE_CHECKING:
    from deepblue.core.changes import Change

COMPONENTS = "components"  # the header line that names a set


class Edition(NamedTuple):
    """A choice of game, components and rules. An option that it leaves out takes the default."""

    game: str = DEFAULT_GAME
    custom_set: str | None = None  # the text of a component file
    fields: tuple[HeaderField, ...] = ()  # a built-in set is named here, like any other option

    @property
    def chosen(self) -> dict[str, str]:
        """Return the options that were named, by key."""
        custom = {COMPONENTS: "custom"} if self.custom_set else {}
        return {field.key: " ".join(field.words) for field in self.fields} | custom

    @property
    def text(self) -> str:
        """Return the text of the set's component file."""
        return self.custom_set or built_in_set(
            self.chosen.get(COMPONENTS) or next(iter(rules_of(self.game).SETS))
        )

    @property
    def components(self) -> SomeComponents:
        return rules_of(self.game).load_components(self.text)

    @property
    def set_name(self) -> str:
        """Return the set's name for a sentence. A player's file is "custom" whatever its id says."""
        return f"the custom set {self.components.id}" if self.custom_set else titled(self.components.id)

    @property
    def warnings(self) -> list[str]:
        """List what is probably a slip in the set."""
        return list(rules_of(self.game).words.set_warnings(self.components))

    def with_defaults(self, **defaults: str) -> "Edition":
        """Fill in those of these options that were not named."""
        more = (HeaderField(key, (value,)) for key, value in defaults.items() if key not in self.chosen)
        return self._replace(fields=(*self.fields, *more))

    def with_set_of(self, names: Iterable[str]) -> "Edition":
        """If no set was named, take the built-in one that alone has these cards or tiles."""
        if COMPONENTS in self.chosen:
            return self
        known = {
            set_id: manual.index(self.with_defaults(components=set_id).reference())
            for set_id in rules_of(self.game).SETS
        }
        every_name = [name for index in known.values() for name in index]
        picked: dict[str, str] = {}
        for typed in names:
            # A misspelling picks a set too, so that the complaint can suggest the right name.
            name = typed if typed in every_name else nearest(typed, every_name)
            owners = [set_id for set_id, index in known.items() if name in index]
            if name and len(owners) == 1:
                picked.setdefault(owners[0], name)
        if len(picked) > 1:
            origins = ", and ".join(f"the {titled(name)} is from {titled(s)}" for s, name in picked.items())
            raise SetupError(f"Two sets cannot be mixed: {origins}.")
        return self.with_defaults(components=next(iter(picked))) if picked else self

    def with_set_for(self, changes: Sequence[str]) -> "Edition":
        """If no set was named, take the built-in one that alone has the cards or tiles that are changed."""
        if not changes:
            return self
        from deepblue.core.changes import entries_edited

        # Only exact names, since any other may be a new card.
        known = {name for each in built_in_sets().values() for name in manual.index(each.reference())}
        return self.with_set_of(name for name in entries_edited(changes) if name in known)

    def with_changes(self, changes: Sequence[str]) -> "Edition":
        """Return this edition with its set edited by changes written KEY=VALUE, as a checked custom set."""
        if not changes:
            return self
        from deepblue.core.changes import changed

        try:
            text = changed(self.text, changes)
            rules_of(self.game).load_components(text)
        except ComponentsError as error:
            raise ComponentsError(f"Cannot change {self.set_name}: {error}") from error
        return Edition(self.game, text, tuple(field for field in self.fields if field.key != COMPONENTS))

    def changes_from(self, before: "Edition", changes: Sequence[str]) -> list["Change"]:
        """List the old and the new value of each key, given the edition that these changes were made to."""
        if not changes:
            return []
        from deepblue.core.changes import changes_made

        return changes_made(before.text, self.text, changes)

    def reference(self) -> Sequence[Topic]:
        """Return the rules, with the numbers of this set."""
        return rules_of(self.game).words.reference(self.components)

    def setup_options(self) -> list[SetupOption]:
        """List the options that setup offers. A game's built-in sets all have the same ones."""
        rules = rules_of(self.game)
        options = list(rules.words.setup_options(self.components))
        if len(rules.SETS) > 1 and not self.custom_set:
            options.append(SetupOption(COMPONENTS, "Set", rules.SETS))
        return options


def edition_of(game: str | None, components: str | PathLike[str] | None) -> Edition:
    """Find a set by its built-in id or its path. A set says which game it is for."""
    if components is None:
        return Edition(DEFAULT_GAME if game is None else game)
    edition = _built_in(components) or read_set(Path(components))
    if game not in (None, edition.game):
        raise SetupError(f"{components} is a set for {edition.game}, not for {game}.")
    return edition


def with_other_set(named: Edition | None, changes: Sequence[str], own: Edition) -> Edition:
    """Return a record's `own` edition with the `named` set, or else with its own set changed.

    A set of one game leaves the other game's records as they are.
    """
    if not named:
        return own.with_changes(changes)
    options = tuple(field for field in own.fields if field.key != COMPONENTS)
    return named._replace(fields=named.fields + options) if named.game == own.game else own


def built_in_sets() -> dict[str, Edition]:
    """Return every game's built-in sets, by id."""
    return {
        set_id: Edition(game).with_defaults(components=set_id)
        for game in GAMES
        for set_id in rules_of(game).SETS
    }


def _built_in(word: str | PathLike[str]) -> Edition | None:
    """Return the built-in set with this id, or None. A file of the same name comes first."""
    if not isinstance(word, str) or "." in word or "/" in word or isfile(word):  # noqa: PTH113 (never raises)
        return None
    sets = built_in_sets()
    if word.lower() not in sets and (close := nearest(word.lower(), sets)):
        raise FileError(f"{word}: There is no such file or built-in set. Did you mean {close}?")
    return sets.get(word.lower())


def read_set(path: Path) -> Edition:
    """Read a player's own component file, and check that it can be played."""
    text = toml.unwrapped(read_text(path, toml.MAX_BYTES))
    try:
        game = toml.game_named(text)
        toml.require(game in GAMES, "game", f"must be {' or '.join(GAMES)}")
        rules_of(str(game)).load_components(text)
    except ComponentsError as error:
        raise ComponentsError(f"{path}: {error}") from error
    return Edition(str(game), text)
