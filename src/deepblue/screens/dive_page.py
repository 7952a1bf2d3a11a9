"""The picture of a dive: the news, the lanes, the seabed, the tally and the bag."""

from deepblue.adviser.odds import hazard_chance
from deepblue.core.english import counted, listed, titled, upper_first, who
from deepblue.engine.collect import ends_the_game
from deepblue.engine.dive import draw_size, is_hazard
from deepblue.engine.events import GemDrawn
from deepblue.engine.gems import DANGERS, GEMS, TREASURES
from deepblue.engine.pieces import ORDINARY
from deepblue.engine.scoring import gem_value
from deepblue.engine.state import Dive, spots_held
from deepblue.engine.view import View
from deepblue.engine.words import gems_counted, scenario_effects
from deepblue.screens.diver_facts import Playback
from deepblue.screens.glyphs import CITY, GEM, WRECK, first_that_fits, write_lines
from deepblue.screens.lanes import draw_lanes
from deepblue.screens.scene import RenderInput
from deepblue.screens.seabed import DiveLayout, draw_falling, draw_sea, lay_out
from deepblue.terminal.canvas import Rect
from deepblue.terminal.captions import caption_height, draw_caption
from deepblue.terminal.markup import BAR, DARK, width
from deepblue.terminal.page import Page

SAND, INK = "#c9b27c", "#2a1c0c"  # the tally's row, and its text
NARROWEST_CAPTION, WIDEST_CAPTION = 30, 70  # when it is beside the lanes
MEMORY_NOTE = (
    "[b]Hidden hands stay hidden.",
    "[quiet]The cards above are the table's memory:",
    "[quiet]every hire and play is public.",
)
LAST_DIVE = "[b #ffffff on #b8282e] LAST DIVE [/]"


def draw_dive(
    page: Page, inputs: RenderInput, playback: Playback, has_buttons: bool = True, has_odds: bool = False
) -> DiveLayout:
    """Draw a dive, but for its buttons and explanation. A picture with no buttons has the news there."""
    view, dive = inputs.view, inputs.view.dive
    assert dive
    divers = len(dive.divers + dive.surfaced)
    has_goals = inputs.open_scores and ends_the_game(view, dive.tile)
    layout = lay_out(page.body, divers, has_odds, has_goals)
    is_still = not playback.ended and playback.falling is None
    new_gems = sum(isinstance(event, GemDrawn) for event in playback.recent) if is_still else 0
    draw_sea(page, layout, dive, new_gems)
    lanes, caption = _share_with_caption(layout, inputs, divers, has_buttons)
    draw_lanes(page, lanes, layout, inputs, dive, playback)
    is_first_dive = not any(player.paid_out for player in view.players)
    has_hidden_hands = any(seat not in view.secrets for seat in dive.divers)
    if inputs.memory and is_first_dive and has_hidden_hands and not dive.gems:
        write_lines(page, layout.seabed.centered(page.area.width, len(MEMORY_NOTE)), MEMORY_NOTE, "center")
    if playback.falling is not None:
        draw_falling(page, layout, draw_size(dive, view.bag), playback.falling)
    _draw_title_bar(page, inputs, dive, playback)
    _draw_tally(page, layout.tally, view, dive)
    _draw_bag(page, layout.bag.inset(1), view, dive)
    if inputs.caption:
        draw_caption(page, caption, inputs.caption)
    elif not has_buttons:
        page.last_paragraphs(
            layout.buttons.inset(1), [f"[quiet]{inputs.styles.prose(old)}" for old in inputs.news if old]
        )
    page.notices_end = layout.buttons.y
    return layout


def draw_explanation(page: Page, layout: DiveLayout) -> None:
    """Explain whatever has the pointer or the focus. Call this after all else is drawn."""
    if about := page.explanation:
        # One that needs two rows covers the tally and the bag.
        row = layout.footer if width(about) <= layout.footer.width - 2 else layout.tally.row(0, 2)
        page.fill(row, BAR)
        page.paragraphs(row.inset(1), [about])


def _share_with_caption(
    layout: DiveLayout, inputs: RenderInput, divers: int, has_buttons: bool
) -> tuple[Rect, Rect]:
    """Return the room for the lanes and for the caption, which goes wherever it hides least."""
    lanes, caption = layout.lanes, inputs.caption
    if not caption:
        return lanes, layout.buttons
    spare = min(lanes.width - divers * layout.lane_width - 1, WIDEST_CAPTION)
    beside = lanes.columns(lanes.width - spare)
    if spare >= NARROWEST_CAPTION and caption_height(caption, spare) <= beside.height:
        return lanes.columns(0, beside.x), beside
    if not has_buttons and caption_height(caption, lanes.width) <= layout.buttons.height:
        return lanes, layout.buttons
    return lanes, layout.seabed.row(0, layout.seabed.height + 2)


def _draw_title_bar(page: Page, inputs: RenderInput, dive: Dive, playback: Playback) -> None:
    view, prose = inputs.view, inputs.styles.prose
    tile, is_last = view.components.tiles[dive.tile], ends_the_game(view, dive.tile)
    name = f"{dive.site} {titled(dive.tile)}"
    site = f"[b {DARK} on {CITY}] {name} [#c22d2d]⚑[/] [/]" if tile.city else f"[b on {WRECK}] {name} [/]"
    left = f"{LAST_DIVE if is_last else '[title]DIVE[/] '} {site}  "
    right = f"[b]{counted(len(dive.gems), 'gem')}[/] drawn "
    room = page.area.width - width(left) - width(page.title_override or right) - 2
    if not playback.moves:
        told = ["[alarm]This dive ends the game!" if is_last else prose(f"Leading pays {tile.bonus} VP.")]
    else:
        told = [] if inputs.caption else [prose(sentence) for sentence in inputs.news[-playback.moves :]]
    wordings = [" ".join(told[:count]) for count in range(len(told), 0, -1)]
    if told and (gems := [event.gem for event in playback.recent if isinstance(event, GemDrawn)]):
        wordings.append(prose(f"{who(dive.leader)} drew {gems_counted(tuple(gems))}."))
    page.title_bar(left + first_that_fits([*wordings, ""], room), right)
    page.explain(page.area.row(0), " ".join(told))
    city = "The last Sunken City: this dive ends the game" if is_last else "A Sunken City"
    kind = city if tile.city else "A wreck"
    page.explain(Rect(0, 0, width(left)), f"{kind}. Leading pays {tile.bonus} VP. {_rule(dive)}")


def _rule(dive: Dive) -> str:
    """Return what the scenario changes in this dive, which is nothing away from a Sunken City."""
    return "" if dive.scenario is ORDINARY else f"{upper_first(listed(scenario_effects(dive.scenario)))}."


def _draw_tally(page: Page, row: Rect, view: View, dive: Dive) -> None:
    values = {gem: gem_value(view.components, dive.scenario, gem) for gem in TREASURES}
    worth = {gem: f"{each} VP each" if each else "for cards" for gem, each in values.items()}
    held = {spot for seat in dive.divers for spot in spots_held(view.players[seat].boats, dive.site)}
    for gem in held.intersection(TREASURES):
        on_spot = gem_value(view.components, dive.scenario, gem, (gem,))
        worth[gem] = f"{values[gem]} VP each or {on_spot} with a spot"
    counts = {gem: f"[b]{dive.gems.count(gem)} {gem}[/]" for gem in TREASURES if gem in dive.gems}
    full = "   ".join(f"{count}, {worth[gem]}" for gem, count in counts.items()) or "No treasure yet"
    brief, line = listed(counts.values()) if counts else full, row.inset(1)
    page.fill(row, SAND)
    if (rule := _rule(dive)) and width(brief) + len(rule) + 2 <= line.width:
        page.write(line, f"[{INK}]{rule}", "right")
        line = line.columns(0, line.width - len(rule) - 2)
    page.write(line, f"[{INK}]{first_that_fits([full, brief], line.width)}", "center")
    paying = listed(f"{gem} pays {each} VP" for gem, each in values.items() if each)
    page.explain(row, f"Without a spot, {paying}. {_rule(dive)}")


def _draw_bag(page: Page, row: Rect, view: View, dive: Dive) -> None:
    bag = view.bag
    dangers = counted(sum(gem in DANGERS for gem in bag), "danger")
    right = f"{dangers} in {len(bag)}: [b]{_would_hit(view, dive)}[/]"
    counts = {gem: bag.count(gem) for gem in GEMS if gem in bag}
    spaced = {gem: " ".join([GEM[gem]] * count) for gem, count in counts.items()}
    gems = first_that_fits(
        [
            "   ".join(f"{signs} [quiet]{gem}[/]" for gem, signs in spaced.items()),
            "  ".join(spaced.values()),
            " ".join(GEM[gem] * count for gem, count in counts.items()),
            "  ".join(f"{count} {GEM[gem]}" for gem, count in counts.items()),
        ],
        row.width - width(right) - 7,
    )
    page.write_ends(row, f"[b]Bag[/]  {gems or '[quiet]empty'}", right if bag else "")
    page.mark("bag", row)
    page.explain(row, f"The bag holds {gems_counted(bag)}. A danger that hits is a hazard.")


def _would_hit(view: View, dive: Dive) -> str:
    """Say how many of the bag's dangers would be a hazard if they were drawn now."""
    if hazards := sum(is_hazard(gem, dive.gems, dive.scenario) for gem in view.bag):
        return f"{hazards} would hit"
    if not hazard_chance(view, dive):
        return "none hits yet"
    return "a pair would hit" if dive.scenario.gems_per_draw == 2 else "several would hit"
