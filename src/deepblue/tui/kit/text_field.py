"""One line of text to edit, with a shell's usual keys."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Action, Page
from deepblue.tui.kit.palette import DARK, TEXT


class TextField:
    """A line of text being edited, in a prompt_toolkit buffer."""

    def __init__(
        self, text: str, max_length: int, on_edit: Action, history: Callable[[], Sequence[str]]
    ) -> None:
        """Start with `text`. `history` lists earlier entries, the latest first."""
        self._buffer = Buffer(document=Document(text), multiline=False)
        self._max_length, self._on_edit, self._history = max_length, on_edit, history
        self._recalled = 0
        self._cut = ""

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def is_at_end(self) -> bool:
        return self._buffer.document.is_cursor_at_the_end

    def with_cursor(self) -> str:
        """Return the text as markup, with the cursor showing."""
        document = self._buffer.document
        after = document.text_after_cursor
        cursor = f"[{DARK} on {TEXT}]{literal(after[0])}[/]" if after else "[key]_[/]"
        return f"[b]{literal(document.text_before_cursor)}{cursor}{literal(after[1:])}[/]"

    def offer_keys(self, page: Page) -> None:
        """Offer the editing keys. Right at the end, and Left in an empty field, stay free for the screen."""
        document = self._buffer.document
        start, end = -document.cursor_position, len(document.text_after_cursor)
        back, forward = max(start, -1), min(end, 1)
        word_back = document.find_previous_word_beginning() or start
        word_forward = document.find_next_word_ending(include_current_position=True) or end
        actions = {
            "c-b left" if self.text else "c-b": partial(self._move, back),
            "c-f right" if end else "c-f": partial(self._move, forward),
            "home c-a": partial(self._move, start),
            "end c-e": partial(self._move, end),
            "alt-b alt-left c-left": partial(self._move, word_back),
            "alt-f alt-right c-right": partial(self._move, word_forward),
            "backspace": partial(self._delete, back),
            "delete c-d": partial(self._delete, forward),
            "alt-backspace c-w": partial(self._delete, word_back),
            "alt-d c-delete": partial(self._delete, word_forward),
            "c-u": partial(self._delete, start),
            "c-k": partial(self._delete, end),
            "c-y": partial(self._insert, self._cut),
            "pageup c-p": partial(self._recall, 1),
            "pagedown c-n": partial(self._recall, -1),
        }
        for keys, action in actions.items():
            for key in keys.split():
                page.offer(key, action)
        page.on_text = self._insert

    def _move(self, offset: int) -> None:
        self._buffer.cursor_position += offset

    def _insert(self, text: str) -> None:
        self._buffer.insert_text(text[: self._max_length - len(self.text)], fire_event=False)
        self._on_edit()

    def _delete(self, offset: int) -> None:
        gone = self._buffer.delete_before_cursor(-offset) if offset < 0 else self._buffer.delete(offset)
        if len(gone) > 1:
            self._cut = gone
        self._on_edit()

    @cached_property
    def _entries(self) -> list[str]:
        return [self.text, *self._history()]

    def _recall(self, step: int) -> None:
        self._entries[self._recalled] = self.text
        self._recalled = min(max(self._recalled + step, 0), len(self._entries) - 1)
        self._buffer.document = Document(self._entries[self._recalled])
        self._on_edit()
