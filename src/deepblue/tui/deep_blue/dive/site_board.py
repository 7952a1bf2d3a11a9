"""The Dive Site Board: sea creatures, treasure and low oxygen."""

from deepblue.games.deep_blue.engine.pieces import TREASURES, Components
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.tui.deep_blue.dive import sprites
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.markup import width, wrapped
from deepblue.tui.kit.palette import SEA, shades

CALM, WARNED, HIT = shades("#14305e", "#0a2148"), shades("#62528c", "#3b3264"), shades("#b8282e", "#82161f")
DANGERS = {
    "black": ("SEA CREATURES", sprites.CREATURE, "ATTACK!"),
    "blue": ("LOW OXYGEN", sprites.TANKS, "NO AIR!"),
}
UNLIT = "#0c2e50"


def draw_site_board(
    canvas: Canvas, rect: Rect, components: Components, dive: Dive, drawing: bool = False
) -> None:
    """Draw the treasure between the two dangers. Pictures double in size with room, and go without it."""
    scale = 2 if rect.height >= 14 and rect.width >= 120 else 1 if rect.height >= 8 else 0
    side = 30 if scale == 2 and rect.width >= 130 else max(17, rect.width // 5)
    _draw_danger(canvas, rect.columns(0, side), dive, "black", min(scale, side // 14))
    _draw_danger(canvas, rect.columns(rect.width - side), dive, "blue", min(scale, side // 14))
    middle = rect.inset(side)
    fill_gradient(canvas, middle, SEA[::-1])
    canvas.write(middle, "[b]TREASURE", "center")
    pitch, top = middle.width // 5, 1 + max(0, rect.height - 3 * scale - 5) // 2
    for number, gem in enumerate(TREASURES):
        column = middle.columns(middle.width % 5 // 2 + number * pitch, pitch).below(top)
        count, each = dive.gems.count(gem), gem_value(components, dive.scenario, gem)
        if scale:
            sprite = sprites.GEMS[gem]
            (sprite if count else sprite.shadow(UNLIT)).draw(canvas, column.row(0, 3 * scale), scale)
        label = f"[b]{count} {gem}" if count else f"[quiet]{gem}"
        canvas.write(column.row(3 * scale), label, "center")
        canvas.write(column.row(3 * scale + 1), f"[quiet]{f'★{each} each' if each else 'by card'}", "center")
    _draw_gems_in_order(canvas, middle.row(min(top + 3 * scale + 3, rect.height - 1)).inset(1), dive, drawing)


def _draw_gems_in_order(canvas: Canvas, line: Rect, dive: Dive, drawing: bool) -> None:
    gems = [GEM[gem] for gem in dive.gems]
    if drawing:
        gems.append("[key]( ? )[/] [gold]drawing…")
    elif dive.drawn:
        fresh = (dive.drawn - 1) % dive.scenario.gems_per_draw + 1
        gems[-fresh:] = [f"[key]([/] {' '.join(gems[-fresh:])} [key])[/] [gold]just now"]
    for text in (f"[quiet]Drawn[/] {' '.join(gems)}" if gems else "", "".join(gems)):
        if width(text) <= line.width:
            break
    canvas.write(line, text, "center")


def _draw_danger(canvas: Canvas, rect: Rect, dive: Dive, gem: str, scale: int) -> None:
    title, sprite, cry = DANGERS[gem]
    count, striking = dive.gems.count(gem), dive.hazards[:1] == (gem,)
    grace = dive.scenario.warnings(gem) - count
    fill_gradient(canvas, rect, (HIT if striking else CALM if grace > 0 else WARNED))
    canvas.write(rect, f"[b]{title}", "center")
    top = 1 + max(0, rect.height - 4 * scale - 4) // 2
    if scale:
        (sprite if grace <= 0 or count else sprite.shadow("#07162e")).draw(
            canvas, rect.row(top, 4 * scale), scale
        )
    canvas.write(rect.row(top + 4 * scale), " ".join([GEM[gem]] * count), "center")
    if striking:
        state = f"[b #8c1420 on #ffffff] {cry} "
    elif grace > 0:
        state = f"[quiet]calm; the next {'one warns' if grace == 1 else f'{grace} warn'}"
    else:
        state = "warned; the next one hits" if count else "no warning: the first one hits"
    words = rect.below(top + 4 * scale + 1)
    for y, line in enumerate(wrapped(state, min(words.width - 2, 15))[: words.height], words.y):
        line = line[:-1] if line[-1][0] == " " and not striking else line
        canvas.put_cells(words.x + (words.width - len(line)) // 2, y, line)
