"""What line mode has printed, kept so that the screen can be drawn again without its secrets."""

from collections import deque

from prompt_toolkit.output import Output
from prompt_toolkit.utils import get_cwidth

KEPT = 1000  # lines
SPARE_ROWS = 3  # for echoed keys, which nothing counts


class Transcript:
    """The lines printed so far, with the public ones apart from the secret ones."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._public: deque[str] = deque(maxlen=KEPT)
        self._since_secret: list[str] = []  # every line from the first secret on
        self._size_at_secret = output.get_size()

    def add(self, text: str, secret: bool = False, typed: bool = False) -> None:
        """Note text that was printed. A typed line may name cards, so it is never shown again."""
        lines = text.split("\n")
        if secret and not self._since_secret:
            self._size_at_secret = self._output.get_size()
        if secret or self._since_secret:
            self._since_secret += lines
        if not (secret or typed):
            self._public += lines

    def erase_secrets(self) -> None:
        """Draw the screen again with only its public lines.

        The scrollback is the user's, so it goes only if a secret may have scrolled into it.
        """
        if not self._since_secret:
            return
        size = self._output.get_size()
        rows = sum(get_cwidth(line) // max(size.columns, 1) + 1 for line in self._since_secret)
        scrolled = rows + SPARE_ROWS > size.rows or size != self._size_at_secret
        self._erase(scrollback=scrolled)
        lines = list(self._public)
        print(*(lines if scrolled else lines[-size.rows :]), sep="\n", flush=True)

    def erase_all(self) -> None:
        """Clear the screen and the scrollback."""
        self._public.clear()
        self._erase(scrollback=True)

    def _erase(self, scrollback: bool) -> None:
        # Upward from the last cell, because many terminals answer a plain "clear" by scrolling.
        self._output.write_raw("\x1b[999;999H\x1b[1J\x1b[H" + ("\x1b[3J" if scrollback else ""))
        self._output.flush()
        self._since_secret = []
