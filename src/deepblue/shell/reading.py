"""Screens to read: the log and the rules."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from deepblue.core import manual
from deepblue.core.rules import Topic
from deepblue.records.sets import Edition
from deepblue.shell.styles import PlayerStyles
from deepblue.terminal.canvas import Rect
from deepblue.terminal.form import TextField
from deepblue.terminal.markup import BAR, DARK, GOLD, Cells, rendered, wrapped
from deepblue.terminal.menu import highlight_row
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen, ScreenStack
from deepblue.terminal.scrolling import Pager

LONGEST_SEARCH = 40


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

    def __init__(self, stack: ScreenStack, topics: Sequence[Topic] = (), first_topic: str = "") -> None:
        topics = topics or Edition().reference()
        self.stack, self.topics = stack, [topic for topic in topics if not topic.minor]
        self.turn_to(next((n for n, topic in enumerate(self.topics) if topic.key == first_topic), 0))

    def turn_to(self, number: int) -> None:
        self.number, self.pager = number % len(self.topics), Pager()
        self.search: TextField | None = None
        self.marked = ""  # the words that were searched for
        self._seeks_mark = False

    def _start_search(self) -> None:
        self.search, self.pager = TextField("", LONGEST_SEARCH, self._scroll_to_top, list), Pager()

    def _scroll_to_top(self) -> None:
        self.pager = Pager()

    def _open_match(self, topic: Topic, words: str) -> None:
        self.turn_to(self.topics.index(topic))
        self.marked, self._seeks_mark = words, True

    def draw(self, page: Page) -> None:
        room = page.body.columns(18, min(page.area.width - 20, 90)).below(1)
        page.fill(side := page.body.columns(0, 16), BAR)
        if self.search:
            self._draw_search(page, side, room, self.search)
        else:
            self._draw_topic(page, side, room)

    def _draw_search(self, page: Page, side: Rect, room: Rect, search: TextField) -> None:
        """Draw the passages that have the typed words, and count them beside each topic."""
        words = search.text
        found = manual.search(self.topics, words) if len(words) > 1 else []
        page.title_bar(f"[title]RULES[/]  Search for {search.with_cursor()}")
        for number, topic in enumerate(self.topics, 1):
            count, row = sum(passage.topic is topic for passage in found), side.row(number)
            page.write_ends(
                row.columns(2, 13), f"[{'b' if count else 'faint'}]{topic.title}", f"[key]{count or ''}"
            )
            page.offer_click(row, partial(self._open_match, topic, words))
            page.glow_if_pointed_at(row)
        if found:
            best = found[0].topic
            page.offer("enter", partial(self._open_match, best, words), f"Open {best.title}", primary=True)
        page.offer("escape", partial(self.turn_to, self.number), "Back")
        nothing = (
            "Nothing in the rules has those words."
            if len(words) > 1
            else "Type a word or a few, such as *rest pile*."
        )
        lines = _typeset(manual.quotation(found) or nothing, room.width)
        self.pager.draw(page, room, [_with_marks(line, words) for line in lines] if found else lines)
        for key in ("space", "home", "end"):  # here they edit, and do not scroll
            del page.choices[key]
        search.offer_keys(page)

    def _draw_topic(self, page: Page, side: Rect, room: Rect) -> None:
        topic = self.topics[self.number]
        page.title_bar(f"[title]RULES[/]  [b]{topic.title}")
        for number, other in enumerate(self.topics):
            page.write(side.row(number + 1).columns(2), f"[quiet]{other.title}")
            page.offer_click(side.row(number + 1), partial(self.turn_to, number))
            page.glow_if_pointed_at(side.row(number + 1))
        highlight_row(page, side.row(self.number + 1))
        page.offer("/", self._start_search, "Search")
        page.label_keys("←→", "Topic")
        plain = _typeset(topic.text, room.width)
        lines = [_with_marks(line, self.marked) for line in plain]
        if self._seeks_mark:
            self.pager.top = next((n for n, line in enumerate(lines) if line != plain[n]), 0) - 1
            self._seeks_mark = False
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


def _with_marks(line: Cells, words: str) -> Cells:
    """Return a line with these words highlighted."""
    text, marked = "".join(cell[0][:1] or " " for cell in line), list(line)
    for pattern in manual.word_patterns(words):
        for match in re.finditer(pattern, text, re.IGNORECASE):
            marked[match.start() : match.end()] = [
                (c[0], DARK, GOLD, True) for c in line[match.start() : match.end()]
            ]
    return tuple(marked)


@lru_cache(maxsize=64)
def _typeset(markdown: str, width: int) -> tuple[Cells, ...]:
    from rich.markdown import Markdown  # slow to import, and most games never need it

    return rendered(Markdown(markdown), width)
