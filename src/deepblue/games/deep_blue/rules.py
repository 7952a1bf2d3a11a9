"""Deep Blue as `core.rules.Rules`."""

# ruff: noqa: F401
from deepblue.games.deep_blue.advice import judge
from deepblue.games.deep_blue.bots import BOTS, bot, hint
from deepblue.games.deep_blue.components import components
from deepblue.games.deep_blue.describe import describe_board, describe_choice, describe_hand, is_secret
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.engine.turn import asked, bystanders, legal, play
from deepblue.games.deep_blue.engine.view import view
from deepblue.games.deep_blue.figures import figures, scores, tally, wins
from deepblue.games.deep_blue.flow import automatic, holdable, is_private, lingers, milestone, waits
from deepblue.games.deep_blue.header import HEADERS, start, variants
from deepblue.games.deep_blue.notation import parse, write
from deepblue.games.deep_blue.reference import reference
from deepblue.games.deep_blue.snapshot import as_json
from deepblue.games.deep_blue.words import introduce, tell

ID = "deep-blue"
TITLE = "Deep Blue"
SEATS = range(2, 6)
SECRETS = True
BUILT_IN_SET = "coral-sea"


def result(state: State) -> str | None:
    return " ".join(str(player.chest) for player in state.players) if state.phase is Phase.OVER else None
