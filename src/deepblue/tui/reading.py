"""Screens to read: the log and the rules."""

from collections.abc import Sequence
from functools import lru_cache, partial

from deepblue.core.rules import Topic
from deepblue.tui.kit.markup import Cells, rendered, wrapped
from deepblue.tui.kit.menu import highlight_row
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.pager import Pager
from deepblue.tui.kit.palette import BAR
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import Screen, ScreenStack


class LogScreen(Screen):
    """Every move of the game so far, in sentences."""

    is_overlay = True

    def __init__(self, stack: ScreenStack, styles: PlayerStyles, sentences: Sequence[str]) -> None:
        self.stack, self.pager = stack, Pager(Pager.END)
        self.entries = [styles.prose(sentence) for sentence in sentences]

    def draw(self, page: Page) -> None:
        page.title_bar("[title]LOG")
        room = page.body.inset(1)
        self.pager.draw(page, room, [line for entry in self.entries for line in wrapped(entry, room.width)])
        for key in ("l", "enter", "q"):
            page.offer(key, self.stack.pop)
        page.offer("escape", self.stack.pop, "Back")


class RulesScreen(Screen):
    """The rules, a topic at a time, with the list of topics beside them."""

    is_overlay = True

    def __init__(self, stack: ScreenStack, topics: Sequence[Topic], first_topic: str = "") -> None:
        self.stack, self.topics = stack, [topic for topic in topics if not topic.minor]
        self.turn_to(next((n for n, topic in enumerate(self.topics) if topic.key == first_topic), 0))

    def turn_to(self, number: int) -> None:
        self.number, self.pager = number % len(self.topics), Pager()

    def draw(self, page: Page) -> None:
        topic, side = self.topics[self.number], page.body.columns(0, 16)
        page.title_bar(f"[title]RULES[/]  [b]{topic.title}")
        page.fill(side, BAR)
        for number, other in enumerate(self.topics):
            page.write(side.row(number + 1).columns(2), f"[quiet]{other.title}")
            page.offer_click(side.row(number + 1), partial(self.turn_to, number))
            page.glow_if_pointed_at(side.row(number + 1))
        highlight_row(page, side.row(self.number + 1))
        room = page.body.columns(18, min(page.area.width - 20, 90)).below(1)
        page.label_keys("←→", "Topic")
        lines = _typeset(topic.text, room.width)
        if self.pager.top <= 0:  # past either end of a topic lies the next one
            page.offer("up", partial(self.turn_to, self.number - 1))
        if self.pager.top >= len(lines) - room.height:
            page.offer("down", partial(self.turn_to, self.number + 1))
        self.pager.draw(page, room, lines)
        for key, step in {"left": -1, "s-tab": -1, "right": 1, "tab": 1}.items():
            page.offer(key, partial(self.turn_to, self.number + step))
        for key in ("?", "enter", "q"):
            page.offer(key, self.stack.pop)
        page.offer("escape", self.stack.pop, "Back")


@lru_cache(maxsize=64)
def _typeset(markdown: str, width: int) -> tuple[Cells, ...]:
    from rich.markdown import Markdown  # slow to import, and most games never need it

    return rendered(Markdown(markdown), width)
