"""The whole picture: the reef, everyone's gear, and a prompt."""

from collections.abc import Mapping
from typing import NamedTuple

from deepblue.core.english import who
from deepblue.core.piles import Pile
from deepblue.games.deep_sea_diving.engine.pieces import AIR
from deepblue.games.deep_sea_diving.engine.swim import space_name
from deepblue.games.deep_sea_diving.words.describe import describe_space, fact_at, holders
from deepblue.tui.deep_sea_diving.aliases import RenderInput
from deepblue.tui.deep_sea_diving.gear import draw_gear
from deepblue.tui.deep_sea_diving.reef import DANGER, KINDS, TREASURE, chip, draw_reef
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.caption import draw_caption
from deepblue.tui.kit.markup import literal, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, DARK, PANEL, TEXT

LEGEND = (
    "  ".join(f"{chip(kind)} [quiet]{kind.word}[/]" for kind in KINDS)
    + f"  [quiet on {DARK}]↑[/] [quiet]steps home"
)
CARD_WIDTH = 34


class ReefLayout(NamedTuple):
    """Where the parts of the page went."""

    reef: Rect
    spaces: Mapping[int, Rect]
    gear: Rect
    prompt: Rect


def draw_reef_page(
    page: Page,
    inputs: RenderInput,
    marks: Mapping[int, str] | None = None,
    picked: Mapping[int, Pile] | None = None,
) -> ReefLayout:
    """Draw the title bar, the reef and the gear, and leave room for a prompt."""
    state = inputs.view
    body, gear_rows = page.body, len(state.divers) + 1
    prompt_rows = min(5, body.height - 14 - gear_rows)
    reef = body.row(0, body.height - gear_rows - prompt_rows)
    gear, prompt = body.row(reef.height, gear_rows), body.row(-prompt_rows, prompt_rows)
    aboard = f"[quiet]Treasure aboard[/] [key]{state.score}[/]  [quiet]Spare air tokens[/] {len(state.spare)}"
    banner = "The end" if state.ending else f"{who(state.turn)}'s turn"
    page.title_bar(f"[title]DEEP SEA DIVING[/]  {aboard}", inputs.styles.banner(banner))
    spaces = draw_reef(page, reef, state, inputs.styles, marks or {})
    for space, rect in spaces.items():
        if page.is_pointed_at(rect):
            about = literal(describe_space(state, space, state.diver.tokens))
            page.explain(rect, f"[b]{space_name(space).title()}:[/] {about}")
    draw_gear(page, gear, state, inputs.styles, picked or {})
    page.fill(prompt, BAR)
    draw_caption(page, reef.row(-6, 6), inputs.caption, from_bottom=True)
    return ReefLayout(reef, spaces, gear, prompt.inset(1))


def draw_prompt(page: Page, room: Rect, inputs: RenderInput, *lines: str) -> None:
    """Write the lines, with the latest news above them and the legend below, as far as there is room.

    A space that has the pointer is explained in place of the news.
    """
    spare = room.height - sum(len(wrapped(line, room.width)) for line in lines)
    news = [f"[quiet]{inputs.styles.prose(sentence)}" for sentence in inputs.latest]
    if about := page.explanation:
        news = [about]
    rows = min(spare, sum(len(wrapped(line, room.width)) for line in news))
    page.last_paragraphs(room.row(0, rows), news)
    page.paragraphs(room.below(max(rows, 0)), [*lines, LEGEND])


def draw_card(page: Page, layout: ReefLayout, inputs: RenderInput, space: int) -> None:
    """Draw a space's danger or treasure across the reef from it: what it takes, who has that, and a fact."""
    state = inputs.view
    if danger := state.danger(space):
        kind, title, choices = DANGER, danger.name, danger.solutions
    elif treasure := state.treasure(space):
        kind, title, choices = TREASURE, f"{treasure.name}: {treasure.value}", (treasure.needs,)
    else:
        return
    lines = [
        f"[quiet]{'or' if number else 'Takes'}[/] "
        + " [quiet]+[/] ".join(f"[b]{token}[/]" for token in choice)
        for number, choice in enumerate(choices)
    ]
    lines = [" ".join(lines)]
    for token in dict.fromkeys(token for choice in choices for token in choice if token != AIR):
        lines.append(
            f"  {token}: {' '.join(map(inputs.styles.tag, holders(state, token))) or '[alarm]nobody has one'}"
        )
    if fact := fact_at(state, space):
        lines.append(f"[quiet][title]Did you know?[/] {fact}")
    height = 1 + sum(len(wrapped(line, CARD_WIDTH - 2)) for line in lines)
    on_the_left = layout.spaces[space].x > layout.reef.width // 2 - 3
    card = layout.reef.columns(0 if on_the_left else layout.reef.width - CARD_WIDTH, CARD_WIDTH).row(
        0, height
    )
    page.fill(card, PANEL)
    page.fill(card.row(0), kind.background)
    page.write_ends(card.inset(1), f"[b {DARK if kind is TREASURE else TEXT}]{literal(title)}", chip(kind))
    page.paragraphs(card.inset(1).below(1), lines)
