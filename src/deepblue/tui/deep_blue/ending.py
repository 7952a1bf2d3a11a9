"""The final scores: the chests opened, where the VP came from, and the race dive by dive."""

from collections.abc import Sequence
from itertools import accumulate

from deepblue.core.english import counted, who
from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.events import DiveEnded, GameEnded
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END
from deepblue.games.deep_blue.words.log import announce_winners, tie_break
from deepblue.tui.deep_blue.aliases import RenderInput, Scene
from deepblue.tui.deep_blue.summaries import city_flags
from deepblue.tui.kit.art import CHEST, sea_backdrop
from deepblue.tui.kit.canvas import Canvas, Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import FOAM, GOLD, PANEL, blend

SOURCES = (("gems", GOLD, "▆"), ("cards", "#b79af2", "▄"), ("bonus", FOAM, "▂"))


class EndingScene(Scene):
    """The final scores, and what to do next."""

    topic = "end"

    def draw(self, page: Page) -> None:
        history = self.table.history
        dives = [event for step in history.steps for event in step.events if isinstance(event, DiveEnded)]
        draw_scores(page, self.host.render_input(), ending(history.state), dives)
        self.host.offer_ending(page)


def draw_scores(canvas: Canvas, inputs: RenderInput, end: GameEnded, dives: Sequence[DiveEnded]) -> None:
    """Draw the winner's banner, the ranking and the race."""
    seats = sorted(
        range(len(end.chests)), key=lambda seat: (end.chests[seat], end.crew_sizes[seat]), reverse=True
    )
    scale = 2 if canvas.area.height >= 32 and canvas.area.width >= 110 else 1
    banner = canvas.area.row(0, 1 + 5 * scale)
    canvas.paste(sea_backdrop(banner.width, banner.height), 0, 0)
    CHEST.draw(canvas, banner.below(1).columns(2, 22 * scale), scale)
    words = banner.columns(5 + 22 * scale).inset(0, scale * scale - 1)
    for number in (1, 3, 4):
        canvas.recolor(words.row(number), lambda cell: (" ", *cell[1:]))
    canvas.write(words.row(1), f"{city_flags(CITIES_TO_END)}  All four Sunken Cities explored")
    canvas.write(words.row(3), inputs.styles.banner(announce_winners(end)))
    margin = end.chests[seats[0]] - end.chests[seats[1]]
    lead = tie_break(end) or f"{margin} ahead of {who(seats[1])}, after {counted(len(dives), 'dive')}."
    canvas.paragraphs(words.row(4, 2), [inputs.styles.prose(lead)])
    room = canvas.area.below(banner.height + 1).inset(2 + max(0, canvas.area.width - 120) // 2)
    _draw_sources(canvas, room, inputs, end, dives, seats)
    _draw_race(canvas, room.below(len(seats) + 2), inputs, end, dives, seats)


def _draw_sources(
    canvas: Canvas,
    room: Rect,
    inputs: RenderInput,
    end: GameEnded,
    dives: Sequence[DiveEnded],
    seats: list[int],
) -> None:
    """Draw the ranking, with a bar for each player's VP from gems, cards and bonuses."""
    bar, key = room.columns(12, room.width - 37), room.columns(room.width - 24)
    canvas.write(room.columns(6, 4), "[quiet]VP", "right")
    canvas.write(
        key, " ".join(f"[{color}]{block}[/] [quiet]{name}[/]" for name, color, block in SOURCES), "right"
    )
    ranks = [(end.chests[seat], end.crew_sizes[seat]) for seat in seats]
    for number, seat in enumerate(seats, 1):
        paid = [pay for dive in dives for pay in dive.payouts if pay.seat == seat]
        parts = [sum(p.from_gems for p in paid), sum(p.from_cards for p in paid), sum(p.bonus for p in paid)]
        place, ink = ranks.index(ranks[number - 1]) + 1, "key" if seat in end.winners else "b"
        canvas.write(
            room.row(number), f"[quiet]{place}[/] {inputs.styles.tag(seat)} [{ink}]{end.chests[seat]:>4}"
        )
        start = 0
        for (_, color, block), total in zip(SOURCES, accumulate(parts), strict=True):
            stop = round(total * bar.width / max(*end.chests, 1))
            canvas.put(bar.x + start, bar.y + number, f"[{color}]{block * (stop - start)}")
            start = stop
        canvas.write(key.row(number), "".join(f"{part:>8}" for part in parts), "right")


def _draw_race(
    canvas: Canvas,
    room: Rect,
    inputs: RenderInput,
    end: GameEnded,
    dives: Sequence[DiveEnded],
    seats: list[int],
) -> None:
    """Draw everyone's VP after each of the latest dives."""
    canvas.write(room, "[b]The race")
    for number, seat in enumerate(seats, 1):
        canvas.write(room.row(number).columns(2), inputs.styles.tag(seat))
    pitch = max(4, min(7, (room.width - 10) // max(len(dives), 1)))
    text_width = pitch - 1 if pitch > 4 else pitch
    totals = list(end.chests)  # worked backward, so that chests from a starting position count too
    shown = dives[-((room.width - 10) // pitch) :]
    for index, ended in reversed(list(enumerate(shown))):
        column = room.columns(10 + index * pitch, pitch)
        city = inputs.view.components.tiles[ended.dive.tile].city
        canvas.write(
            column.columns(0, text_width),
            f"[{'key]⚑' if city else 'quiet]'}{ended.dive.site}",
            "right",
        )
        earned = {pay.seat: pay.total for pay in ended.payouts}
        for number, seat in enumerate(seats, 1):
            cell, color, total = column.row(number), inputs.styles.colors[seat], totals[seat]
            leads = total == max(totals) > 0
            canvas.fill(
                cell, color if leads else blend(PANEL, color, 0.06 + 0.3 * total / max(*end.chests, 1))
            )
            text = (
                inputs.styles.badge(seat, f"►{total}")
                if leads
                else f"[{'text' if earned.get(seat) else 'quiet'}]{total}"
            )
            canvas.write(cell.columns(0, text_width), text, "right")
        totals = [total - earned.get(seat, 0) for seat, total in enumerate(totals)]
    canvas.write(room.row(len(seats) + 1), "[quiet]VP after each dive   ► in the lead   ⚑ city", "right")
