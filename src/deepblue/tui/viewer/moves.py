"""A record's moves as a list, with their comments and verdicts."""

from collections.abc import Mapping, Sequence
from functools import partial

from deepblue.core.judgment import Grade
from deepblue.core.rules import StepSize, Verdict
from deepblue.judging.replay import Replay
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, ROW
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.screen import Screen, ScreenStack

DETAIL_ROWS = 6
FAULT_STYLES = {Grade.INACCURACY: "gold", Grade.MISTAKE: "alarm"}


def offer_steps(
    page: Page, replay: Replay, keys: Mapping[str, int], size: StepSize, keys_shown: str, label: str
) -> None:
    """Offer keys that step through a replay. `keys` gives each one's direction, -1 or 1."""
    for key, direction in keys.items():
        page.offer(key, partial(replay.skip, direction, size))
    page.label_keys(keys_shown, label)


def offer_ends(page: Page, replay: Replay) -> None:
    """Offer the keys that go to the start and the end of a replay."""
    page.offer("home", partial(replay.go_to, 0), "First move")
    page.offer("end", partial(replay.go_to, replay.last), "Last move")


def offer_return(page: Page, stack: ScreenStack, opening_key: str) -> None:
    """Offer the ways back to the board. The key that opened a screen also closes it."""
    page.offer("enter", stack.pop, "Show on the board", primary=True)
    page.offer(opening_key, stack.pop)
    page.offer("q", stack.pop)
    page.offer("escape", stack.pop, "Back")


def verdicts_on(replay: Replay, moves: range, viewers: Sequence[int]) -> dict[int, Verdict]:
    """Return the verdicts on those of the moves that have one."""
    return {move: verdict for move in moves if (verdict := replay.verdict(move, viewers))}


def summary_of(verdict: Verdict) -> str:
    """Return a verdict's summary as markup, in which a fault stands out."""
    style = verdict.grade and FAULT_STYLES.get(verdict.grade)
    return f"[{style}]{verdict.summary}[/]" if style else verdict.summary


class MoveListScreen(Screen):
    """Lists the moves around the current one, whose details show below."""

    def __init__(self, stack: ScreenStack, replay: Replay, styles: PlayerStyles) -> None:
        self.stack, self.replay, self.styles = stack, replay, styles

    def draw(self, page: Page) -> None:
        replay, prose = self.replay, self.styles.prose
        page.title_bar("[title]MOVES", self.styles.banner(replay.viewpoint))
        offer_return(page, self.stack, "m")
        room = page.body.row(0, page.body.height - DETAIL_ROWS)
        near = range(max(0, replay.at - room.height), min(replay.last, replay.at + room.height) + 1)
        verdicts = self.stack.worker.result(verdicts_on, replay, near, replay.viewers) or {}
        rows = [(move, text) for move in near for text in (*replay.comments(move), None)]
        first = max(0, min(rows.index((replay.at, None)) - room.height // 2, len(rows) - room.height))
        for line, (move, comment) in enumerate(rows[first : first + room.height]):
            row = room.row(line)
            if comment is not None:
                page.write(row.columns(7), f"[gold]# {literal(comment)}")
                continue
            page.offer_click(row, partial(replay.go_to, move))
            if move == replay.at:
                page.offer("enter", self.stack.pop, area=row)
                page.fill(row, ROW)
                page.put(row.x, row.y, "[key]►")
            mark = summary_of(verdicts[move]) if move in verdicts else ""
            page.write_ends(
                row.inset(1), f"[quiet]{move:>5}[/] {prose(replay.narrate(move))}", f" [quiet]{mark}"
            )
            page.glow_if_pointed_at(row)
        page.fill(details := page.body.row(-DETAIL_ROWS, DETAIL_ROWS), BAR)
        about = [replay.narrate(replay.at), str(verdicts.get(replay.at, ""))]
        changes = f"[quiet]{prose('; '.join(replay.changes()))}"
        page.paragraphs(details.inset(1), [*(prose(text) for text in about if text), changes])
        offer_steps(page, replay, {"up": -1, "down": 1}, StepSize.MOVE, "↑↓", "Move")
        offer_steps(page, replay, {"pageup": -1, "pagedown": 1}, StepSize.DIVE, "PgUp PgDn", "Dive")
        offer_ends(page, replay)
