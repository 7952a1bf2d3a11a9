"""A game's rules page: Markdown in `data/`, with blanks for the numbers of the set in use."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from deepblue.core.english import nearest, unknown
from deepblue.core.errors import SetupError
from deepblue.core.files import DATA
from deepblue.core.rules import Topic

WIDTH = 78
LIST_ITEM = re.compile(r"\n(?=- |\d\. )")


class Passage(NamedTuple):
    """A paragraph, list item or table row of a topic, as one line of Markdown."""

    topic: Topic
    text: str


def topics(game: str, blanks: Mapping[str, object]) -> list[Topic]:
    """Read a game's rules page, fill in its blanks, and split it into topics.

    Each `## Title` starts a topic. A comment under it gives other words to look it up by.
    """
    source = (DATA / "rules" / f"{game}.md").read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^## (.*)\n(?:<!--(.*)-->)?", source)
    return [
        Topic(key_of(title), title, text.format_map(blanks).strip(), tuple((aliases or "").split()))
        for title, aliases, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a Markdown table."""
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def key_of(words: str) -> str:
    """Return the key that a title is looked up by: "The Dive Site" gives `dive-site`."""
    return "-".join(re.findall(r"\w+", words.lower().removeprefix("the ")))


def index(topics: Sequence[Topic]) -> dict[str, Topic]:
    """Return the topics by every word that finds one."""
    return {key: topic for topic in topics for key in topic.aliases} | {topic.key: topic for topic in topics}


def look_up(topics: Sequence[Topic], words: str) -> Topic:
    """Return the topic that a player's words name, or else one made of the passages that have them.

    If there are none, raise `SetupError` with a suggestion.
    """
    known = index(topics)
    if found := known.get(key_of(words)) or known.get(key_of(words).removesuffix("s")):
        return found
    if passages := search(topics, words):
        return Topic(key_of(words), " ".join(re.findall(r"[\w']+", words)), quotation(passages))
    main = ", ".join(topic.key for topic in topics if not topic.minor)
    complaint = unknown("topic", words.lower(), known)
    has_suggestion = nearest(words.lower(), known) is not None
    raise SetupError(complaint if has_suggestion else f"{complaint} The main topics are {main}.")


def search(topics: Sequence[Topic], words: str) -> list[Passage]:
    """Return the passages that have these words in a row, or failing that, in any order.

    A passage that defines them comes first.
    """
    if not (patterns := word_patterns(words)):
        return []
    passages = [Passage(topic, text) for topic in topics if not topic.minor for text in _passages(topic.text)]
    phrase = r"\W+".join(patterns)
    found = [p for p in passages if re.search(phrase, p.text, re.IGNORECASE)] or [
        p for p in passages if all(re.search(word, p.text, re.IGNORECASE) for word in patterns)
    ]
    return sorted(found, key=lambda p: not re.match(rf"\*\*[^*]*{phrase}", p.text, re.IGNORECASE))


def word_patterns(words: str) -> list[str]:
    """Return a regular expression for each word. It also finds the singular, and words that go on."""
    stems = (word.removesuffix("s") if len(word) > 3 else word for word in key_of(words).split("-") if word)
    return [rf"\b{stem}\w*" for stem in stems]


def _passages(markdown: str) -> Iterator[str]:
    for block in markdown.split("\n\n"):
        if block.startswith("|"):
            head, _, *rows = (line.strip("| ").split(" | ") for line in block.split("\n"))
            yield from ("; ".join(map(": ".join, zip(head, row, strict=False))) + "." for row in rows)
        else:
            yield from (" ".join(re.sub(r"^(- |\d\. )", "", item).split()) for item in LIST_ITEM.split(block))


def quotation(passages: Iterable[Passage]) -> str:
    """Return passages as Markdown, each followed by the topic that it comes from."""
    return "\n\n".join(f"{text} (**{topic.title}**)" for topic, text in passages)


def as_markdown(title: str, topics: Sequence[Topic]) -> str:
    """Join topics into one Markdown page."""
    return "\n\n".join([f"# {title}", *(f"## {topic.title}\n\n{topic.text}" for topic in topics)])


def as_text(topic: Topic) -> str:
    """Return a topic as wrapped plain text."""
    blocks = re.sub(r"\*\*|`|\\(?=\W)", "", topic.text).split("\n\n")
    return "\n\n".join([topic.title.upper(), *("\n".join(_plain(block)) for block in blocks)])


def _plain(block: str) -> Iterator[str]:
    if block.startswith("|"):
        head, _, *rows = (line.strip("| ").split(" | ") for line in block.split("\n"))
        widths = [max(len(row[n]) for row in (head, *rows) if row[n:]) for n in range(len(head))]
        yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (head, *rows))
        return
    for item in LIST_ITEM.split(block):
        marker = re.match(r"- |\d\. |", item)
        yield textwrap.fill(
            " ".join(item.split()), WIDTH, subsequent_indent=" " * len(marker[0] if marker else "")
        )
