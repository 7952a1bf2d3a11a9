"""Keeps a held key from making a second move.

A terminal never says that a key is held. Its first repeat looks just like a second press, and only the next
repeat gives it away. So a key that has made a move and soon comes again is kept back for a moment, and is
dropped if a repeat follows it.
"""

import time
from collections.abc import Callable

FIRST_REPEAT = 1.1  # seconds; a held key starts to repeat sooner than this
NEXT_REPEAT = 0.25  # and then repeats faster than this
ENTER_PAUSE = 0.7  # even a real second Enter is dropped, since what it would confirm may be someone else's


class RepeatGuard:
    """Tells a second press of a key from the repeats of a held one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._key: str | None = None
        self._acted = self._seen = 0.0
        self._kept_back = False

    def watch(self, key: str) -> None:
        """Start to guard a key, because it has just done something that its repeats must not follow up."""
        self._key, self._kept_back = key, False
        self._acted = self._seen = self._clock()

    def admit(self, key: str) -> bool:
        """Return whether a key may act at once. Call `release` first."""
        now = self._clock()
        gap, self._seen = now - self._seen, now
        if key != self._key or gap > FIRST_REPEAT:
            self._key, self._kept_back = None, False
            return True
        too_soon = gap < NEXT_REPEAT or (key == "enter" and now - self._acted < ENTER_PAUSE)
        self._kept_back = not too_soon and not self._kept_back
        return False

    @property
    def wait(self) -> float | None:
        """Seconds until the key that is kept back proves to be a real press."""
        return self._seen + NEXT_REPEAT - self._clock() if self._kept_back else None

    def release(self, next_key: str | None = None) -> str | None:
        """Return the key that was kept back, once silence or another key has shown that it was not held."""
        if (wait := self.wait) is None or (next_key == self._key if next_key else wait > 0):
            return None
        self._kept_back = False
        return self._key

    def cancel(self) -> None:
        """Drop the key that is kept back."""
        self._kept_back = False
