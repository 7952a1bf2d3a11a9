"""The treasure chests on their pedestals, which open one at a time from last place."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from deepblue.core.english import ordinal, upper_first, who
from deepblue.games.deep_blue.standings import Standing
from deepblue.games.deep_blue.words.describe import describe_chest
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.dive.pictures import big_number
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD, TEXT, blend
from deepblue.tui.kit.sprites import sprite

WAITING, COUNTING = 0.15, 0.6  # the shares of a chest's time before it opens, and while it counts up
CHEST_WIDTH, CHEST_HEIGHT = 11, 4  # in cells, at scale 1
MAX_WIDTH = 170  # of the whole picture


class ChestLayout(NamedTuple):
    """Where the parts of a page of chests go."""

    sea: Rect
    headline: Rect
    stage: Rect  # the totals, the chests and what they stand on
    facts: Rect  # each player's name, and where their VP came from
    panel: Rect  # for the scene's own words, above the last row of the body
    scale: int

    @classmethod
    def of(cls, area: Rect, players: int, panel_height: int) -> "ChestLayout":
        inner = area.inset(max(area.width - MAX_WIDTH, 0) // 2)
        panel = inner.row(-panel_height - 2, panel_height).inset(2)
        facts_height = 6 if area.height >= 32 else 4
        facts = inner.row(panel.y - facts_height, facts_height)
        headline = inner.row(1, 2)
        stage = inner.row(headline.bottom, facts.y - headline.bottom)
        scale = max(min(inner.width // players // (CHEST_WIDTH + 1), (stage.height - 1) // 8, 3), 1)
        return cls(area.row(1, facts.y - 1), headline, stage, facts, panel, scale)


def draw_chests(
    page: Page,
    layout: ChestLayout,
    inputs: RenderInput,
    standings: Sequence[Standing],
    opened: float,
    winners: Collection[int] = (),
) -> None:
    """Draw every chest. `opened` counts those that are open, and how much of the next."""
    for number, standing in enumerate(reversed(standings)):
        _draw_chest(page, layout, inputs, standing, opened - number, standing.seat in winners)


def _draw_chest(
    page: Page, layout: ChestLayout, inputs: RenderInput, standing: Standing, progress: float, has_won: bool
) -> None:
    """Draw one player's chest. It opens and is counted as `progress` goes from 0 to 1."""
    seat, scale, styles = standing.seat, layout.scale, inputs.styles
    players, most = len(inputs.view.players), max(player.paid_out for player in inputs.view.players)
    lane_width = min(layout.stage.width // players, 22 * scale)
    left = (layout.stage.width - lane_width * players) // 2 + seat * lane_width
    stage, facts = layout.stage.columns(left, lane_width), layout.facts.columns(left, lane_width).inset(1)
    color = styles.colors[seat]
    counted_share = min(max((progress - WAITING) / COUNTING, 0), 1)
    total = round(standing.chest * counted_share)

    # The digits and the crown shrink before the chest does. A row of water parts digits and chest.
    spare = stage.height - CHEST_HEIGHT * scale
    digit_scale = max(min(scale, (spare - 3) // 3), 1)
    digits_height = 5 * digit_scale // 2 + 1
    crown_scale = max(min(digit_scale, 2, (spare - digits_height - 1) // 2), 0)
    crown_height = 2 * crown_scale + 1 if crown_scale else 0
    tallest = max(spare - digits_height - crown_height, 0)
    rise = round(tallest * total / max(most, 1))
    pedestal = Rect(facts.x, stage.bottom - rise, facts.width, rise)
    page.fill(pedestal, blend(color, DARK, 0.35))
    chest = stage.row(stage.height - rise - CHEST_HEIGHT * scale, CHEST_HEIGHT * scale)
    picture = "closed-chest" if progress < WAITING else "open-chest" if standing.chest else "empty-chest"
    sprite("evening", picture).draw(page, chest, scale)
    digits = Rect(stage.x, chest.y - digits_height, stage.width, digits_height)
    if progress >= WAITING:
        page.recolor(digits, lambda cell: (" ", *cell[1:]))  # confetti would spoil the figures
        ink = GOLD if has_won else TEXT
        if inputs.only_ascii:  # big digits cannot be read in ASCII
            page.write(digits.row(digits.height // 2), f"[b {ink}]{total} VP", "center")
        else:
            big_number(str(total), ink, is_raised=True).draw(page, digits, digit_scale)
    if has_won and crown_scale:
        crown = digits._replace(y=digits.y - crown_height, height=crown_height)
        sprite("evening", "crown").draw(page, crown, crown_scale)

    page.fill(facts.row(0), color)
    name = styles.banner(who(seat))
    if progress >= WAITING:
        page.write_ends(facts, name, styles.badge(seat, f" {total} "))
    else:
        page.write(facts, name)
    if counted_share == 1:
        _draw_sources(page, facts.below(1), standing)
        page.explain(facts, styles.prose(describe_chest(standing)))


def _draw_sources(canvas: Canvas, room: Rect, standing: Standing) -> None:
    """Write where a player's VP came from, under their place and total if there is room."""
    lines = [("gems", standing.from_gems), ("cards", standing.from_cards), ("leading", standing.from_bonuses)]
    room = room.inset(max(room.width - 18, 0) // 2)
    if room.height > len(lines):
        canvas.write_ends(room, f"[b]{upper_first(ordinal(standing.place))}", f"[key]{standing.chest} VP")
        room = room.below(1)
    for number, (source, vp) in enumerate(lines):
        canvas.write_ends(room.row(number), f"[quiet]{source}", f"[b]{vp}[/] [quiet]VP")
