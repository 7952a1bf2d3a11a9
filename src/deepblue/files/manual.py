"""A game's rules page: Markdown in `data/`, with blanks for the numbers of the set in use."""

import re
from collections.abc import Iterable, Mapping, Sequence

from deepblue.core.rules import Topic
from deepblue.files.data import DATA


def topics(game: str, blanks: Mapping[str, object]) -> list[Topic]:
    """Each `## Title` starts a topic."""
    _, *parts = re.split(r"(?m)^## (.*)\n", (DATA / "rules" / f"{game}.md").read_text(encoding="utf-8"))
    return [
        Topic(
            "-".join(re.findall("[a-z]+", title.lower().removeprefix("the "))),
            title,
            text.format_map(blanks).strip(),
        )
        for title, text in zip(parts[::2], parts[1::2], strict=True)
    ]


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
