"""The line over a lane in the last dive, which says what its diver needs to win."""

from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.last_dive import goal_of
from deepblue.games.deep_blue.words.highlights import goal_wordings, tell_goal
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import GOLD, ROW


def draw_goal(page: Page, row: Rect, inputs: RenderInput, dive: Dive, seat: int, is_over: bool) -> None:
    """Draw the diver's total with this dive, as far as it fits beside what they need."""
    view, goal = inputs.view, goal_of(inputs.view, dive, seat)
    if is_over:
        wordings = [f"{goal.total} VP in all"]
    else:
        needs = goal_wordings(view, dive, seat)
        wordings = [*(f"{goal.total} VP, {need}" for need in needs[:-1]), *needs]
        page.explain(row, inputs.styles.prose(tell_goal(view, dive, seat)))
    page.fill(row, GOLD if goal.wins else ROW)
    line = first_that_fits([inputs.styles.named(wording) for wording in wordings], row.width)
    page.write(row, f"[chosen]{line}" if goal.wins else line, "center")
