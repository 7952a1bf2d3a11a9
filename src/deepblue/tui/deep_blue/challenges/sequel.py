"""What follows the final scores of a leg or a daily dive."""

from deepblue.challenges.deep_blue.daily import Daily, day_of
from deepblue.challenges.deep_blue.legs import leg_of
from deepblue.challenges.deep_blue.results import count
from deepblue.tui.deep_blue.aliases import SceneHost
from deepblue.tui.deep_blue.challenges.daily import DailyScreen, leave_in_terminal
from deepblue.tui.deep_blue.challenges.voyage import VoyageScreen
from deepblue.tui.kit.menu import MenuItem
from deepblue.tui.kit.screen import Screen


def count_result(host: SceneHost) -> MenuItem | None:
    """Count a finished leg or daily dive. Return the way on from it, whose detail says what it earned."""
    if not (outcome := count(host.table)):
        return None
    app, counted = host.app, outcome.counted
    if outcome.warning:
        app.refuse(outcome.warning)
    if day := day_of(counted.challenge):
        leave_in_terminal(app, Daily(counted.names[0], day), counted)

    def screen() -> Screen:
        if day:
            return DailyScreen(app, counted.names[0], day, counted)
        return VoyageScreen(app, counted.names, leg_of(counted.challenge))

    return MenuItem(
        "enter", "Your result" if day else "The chart", lambda: app.replace(screen()), outcome.summary
    )
