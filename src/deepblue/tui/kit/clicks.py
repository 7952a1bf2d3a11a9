"""Tells a click that was meant from a press that slid away, or that only brought the window forward."""

import math
import time
from collections.abc import Callable

from deepblue.tui.kit.canvas import Point
from deepblue.tui.kit.page import Page

FOCUS_CLICK = 0.3  # seconds; a press this soon after the window gets the focus is what gave it the focus


class ClickGuard:
    """Pairs each release of the mouse button with its press."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._pressed: tuple[Page, Point] | None = None
        self._focusing_until = -math.inf

    def focus(self, has_focus: bool) -> None:
        """Note that the window got or lost the focus. The press that brings it back may be reported first."""
        self._focusing_until = self._clock() + FOCUS_CLICK if has_focus else math.inf
        self.cancel()

    def press(self, page: Page, point: Point) -> None:
        self._pressed = (page, point) if self._clock() > self._focusing_until else None
        self._focusing_until = -math.inf

    def release(self, page: Page, point: Point) -> bool:
        """Return whether this completes a click: the button went down on the same thing."""
        pressed, self._pressed = self._pressed, None
        return pressed is not None and _aim(*pressed) == _aim(page, point)

    def cancel(self) -> None:
        """Forget the press, so that its release does nothing."""
        self._pressed = None


def _aim(page: Page, point: Point) -> object:
    """Return what a click there would hit, in a form that is equal from one frame to the next."""
    if page.on_any_key:
        return "anywhere"
    target = page.target_at(point)
    return target and (target.area, target.key)
