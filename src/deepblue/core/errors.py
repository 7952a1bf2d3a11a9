"""Everything that bad input can raise. Each message is one line, in a player's words."""


class DeepBlueError(Exception):
    """The base of every error that this package raises on purpose."""


class MalformedMove(DeepBlueError):
    """The text is not a move."""


class IllegalMove(DeepBlueError):
    """The rules do not allow this move now."""


class ImpossibleLuck(DeepBlueError):
    """What is written after an arrow could not have happened."""


class SetupError(DeepBlueError):
    """A game cannot start with these players, options or position."""


class ComponentsError(DeepBlueError):
    """A component set cannot be read, played or drawn."""


class FileError(DeepBlueError):
    """A file cannot be read or written."""


class RecordError(DeepBlueError):
    """A line of a record is wrong. Prints as `FILE:LINE: reason`."""

    def __init__(self, reason: str, line: int, file: str = "") -> None:
        super().__init__(reason, line, file)
        self.reason, self.line, self.file = reason, line, file

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}" if self.file else f"line {self.line}: {self.reason}"


class Declined(DeepBlueError):
    """The player has been told of a problem, and chose not to go on."""


class NoConsole(DeepBlueError):
    """The full screen has no console to draw on, though line mode may still work."""
