"""Motion that is worked out from the clock, so a slow terminal drops frames and never falls behind."""

from deepblue.tui.kit.page import Page


class Animation:
    """Something that moves for a while. Keep one in a scene, and ask for its progress in each frame."""

    def __init__(self, seconds: float, can_skip: bool = True) -> None:
        self.seconds, self.can_skip = seconds, can_skip
        self.is_done = False
        self._started: float | None = None

    def progress(self, page: Page) -> float:
        """Return how far along it is, from 0 in its first frame to 1. It asks for frames until then."""
        if self._started is None:
            self._started = page.now
        elapsed, length = page.now - self._started, page.pace(self.seconds)
        if self.is_done or elapsed >= length:
            self.finish()
            return 1.0
        page.animate(on_skip=self.finish if self.can_skip else None)
        return elapsed / length

    def finish(self) -> None:
        self.is_done = True
