"""The picture of a dive: the Dive Site Board, the bag, the divers, the news and a prompt."""

from collections.abc import Sequence

from deepblue.core.english import listed, titled
from deepblue.games.deep_blue.engine.dive import is_hazard
from deepblue.games.deep_blue.engine.events import Payout
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.words.descriptions import scenario_effects
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.dive.divers import draw_divers, draw_payouts
from deepblue.tui.deep_blue.dive.site_board import draw_site_board
from deepblue.tui.deep_blue.glyphs import CITY, WRECK, vp
from deepblue.tui.deep_blue.summaries import draw_bag
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.caption import caption_height, draw_caption
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, DARK


def draw_dive(
    page: Page, inputs: RenderInput, prompt_rows: int, payouts: Sequence[Payout] = (), drawing: bool = False
) -> Rect:
    """Draw a dive, and return the room that is left for the prompt.

    `payouts` replace the divers' rows. `drawing` shows that a gem is on its way.
    """
    view = inputs.view
    dive, body = view.dive, page.body
    assert dive
    _draw_title_bar(page, inputs, dive)
    rows = len(dive.divers + dive.surfaced) + 1
    prompt = body.row(body.height - prompt_rows, prompt_rows)
    spare, words = body.height - 1 - rows - prompt_rows, max(2, caption_height(inputs.caption, body.width))
    art = max(4, min(spare - words, 10 if body.height < 30 else max(15, body.height // 2)))
    art = art if art >= 8 else min(art, 5)  # too short for the pictures
    gap = 1 if spare - art - words >= 2 else 0
    draw_site_board(
        page, body.row(0, art), view.components, dive if dive.divers else _with_last_hazard(dive), drawing
    )
    draw_bag(page, body.row(art).inset(1), view.bag)
    table = body.row(art + 1 + gap, rows)
    if payouts:
        draw_payouts(page, table, inputs, dive, payouts)
    else:
        draw_divers(page, table, inputs, dive)
    room = Rect(0, table.bottom + gap, body.width, prompt.y - table.bottom - gap)
    if inputs.caption:
        draw_caption(page, room, inputs.caption)
    else:
        _draw_news(page, room.inset(2), inputs)
    page.fill(prompt, BAR)
    page.notices_end = prompt.y
    return prompt


def _with_last_hazard(dive: Dive) -> Dive:
    """Return the dive with its last hazard still on show, for when that made everyone surface."""
    hazards = [gem for n, gem in enumerate(dive.gems) if is_hazard(gem, dive.gems[:n], dive.scenario)]
    return dive._replace(hazards=tuple(hazards[-1:]))


def _draw_title_bar(page: Page, inputs: RenderInput, dive: Dive) -> None:
    view, tile = inputs.view, inputs.view.components.tiles[dive.tile]
    name = f"{dive.site} {titled(dive.tile)}"
    site = f"[b {DARK} on {CITY}] {name} [#c22d2d]⚑[/] [/]" if tile.city else f"[b on {WRECK}] {name} [/]"
    left = f"[title]DIVE[/]  {site}  {inputs.styles.name(dive.leader)} [quiet]leads, for[/] {vp(tile.bonus)}"
    effects = listed(scenario_effects(dive.scenario))
    notes = (
        [
            f"{titled(view.in_play.scenario)}: {effects}",
            effects,
            titled(view.in_play.scenario),
        ]
        if tile.city
        else []
    )
    room = page.area.width - width(left) - 4
    page.title_bar(left, next((f"[quiet]{note} " for note in notes if len(note) <= room), ""))


def _draw_news(page: Page, rect: Rect, inputs: RenderInput) -> None:
    """Write the last move and those that it set off. If they do not all fit, the first is kept."""
    told = [inputs.styles.prose(sentence) for sentence in inputs.latest]
    while told[1:] and len(wrapped(" ".join(told), rect.width)) > rect.height:
        del told[1]
    earlier = [
        f"[quiet]{inputs.styles.prose(old)}" for old in inputs.news[: len(inputs.news) - len(inputs.latest)]
    ]
    if rect.height <= 4:
        earlier = []
    page.last_paragraphs(rect, [*earlier, " ".join(told)])
