"""The review's screen: the chances through the game, its turning points, and each player's luck and play."""

import re
from functools import partial
from typing import NamedTuple

from deepblue.core.commands import PRACTICE
from deepblue.core.english import counted, who
from deepblue.core.rules import StepSize, Topic
from deepblue.judging.replay import SUMMARIES, Replay
from deepblue.judging.review import PlayerReview, Review, ReviewedMove
from deepblue.tui.app import App
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import Cells, wrapped
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import BAR, ROW
from deepblue.tui.review.bands import Bands, point_label
from deepblue.tui.viewer.moves import FAULT_STYLES, offer_steps
from deepblue.tui.viewer.replay_screen import ReplayScreen

MOVES_A_FRAME = 12  # reviewed between one picture of the progress and the next
PLAYERS_WIDTH = 28
CHART_MARGINS = 3  # the rows above and below the bands
HELP = """\
Each **band** is as thick as that player's chance of winning, as the expert bot estimates it from public
facts. The game's last dive is worked out exactly. Once one city is left, a band also foresees the next
player's best move, so it can differ from the figure that a hint or a puzzle gives the move before.

A move is **best**, **good**, an **inaccuracy** or a **mistake**, by how much it gave up against the best one.
It is judged by what the player knew, and never by how it turned out.

**Luck** adds up what the bag, the deck and the tiles did to a player's chance, so it can pass 100%.
**Accuracy** falls with the size of each loss. Forced and obvious moves do not count.
The last lines name the **habit** that cost each person most.

**Try it again** goes back to just before the marked move. You play on against bots, with fresh luck, in a
new file. **Practice** asks each person's mistakes again as puzzles, once the game is over. Home and End go to
the first and last moves, and 1, 2 and 3 to the turning points.
"""


class Findings(NamedTuple):
    """What the screen says of a complete review. Its reasons take too long to work out in a frame."""

    points: list[ReviewedMove]
    stories: list[list[str]]  # for each turning point
    players: list[PlayerReview]
    habits: list[str]

    @classmethod
    def of(cls, review: Review) -> "Findings":
        points = review.turning_points()
        habits = [f"{who(seat)}: {review.habit(seat)}" for seat in review.people]
        return cls(points, [*map(review.tell, points)], [*map(review.player, review.history.seats)], habits)


class ReviewScreen(ReplayScreen):
    """Shows the review, and works it out a few moves at a time on the worker's thread."""

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app, replay)
        self._start()

    def _start(self) -> None:
        self.review = Review(self.replay)
        self.findings: Findings | None = None  # until the review is complete

    def on_return(self) -> None:
        if not (self.review.viewers or self.replay.hides_secrets):
            self._start()

    def draw(self, page: Page) -> None:
        self._work()
        review, findings, body = self.review, self.findings, page.body
        hint = "thicker is better" if review.viewers else "by public facts only"
        page.title_bar(
            f"[title]REVIEW[/]  [b]Chance of winning[/]  [quiet]{hint}",
            self.styles.prose(review.outcome) + " ",
        )
        # From the top: the chart, a line for the current move, the panels, and a line for each habit.
        spare = body.height - 1 - len(review.people)
        height = min(10 if page.area.height < 30 else 13, spare - CHART_MARGINS - 5)
        Bands(page, body.row(0, spare - height), review, self.styles).draw(
            findings.points if findings else ()
        )
        panels = body.row(spare - height + 1, height)
        page.fill(panels.row(0), BAR)
        if findings:
            self._draw_current_move(page, body.row(spare - height).inset(1))
            self._draw_points(page, panels.columns(0, panels.width - PLAYERS_WIDTH - 1), findings)
            self._draw_players(page, panels.columns(panels.width - PLAYERS_WIDTH), findings.players)
            page.fill(habits := body.row(spare + 1, len(review.people)), BAR)
            page.lines(
                habits.inset(1), [_first_line(self._prose(text), body.width - 2) for text in findings.habits]
            )
        else:
            self._draw_progress(page, panels)
        self._offer_keys(page)

    def _work(self) -> None:
        """Ask for the next part of the review. Once it is complete, go to its first turning point."""
        review, replay = self.review, self.replay
        if not review.is_complete:
            self.app.worker.result(review.extend, len(review.moments) + MOVES_A_FRAME)
        if review.is_complete and not self.findings:
            self.findings = self.app.worker.result(Findings.of, review)
            if self.findings and self.findings.points and replay.at in (0, replay.last):
                replay.go_to(self.findings.points[0].move)

    def _prose(self, text: str) -> str:
        """Return a sentence as markup, in which figures and faults stand out."""
        markup = re.sub(r"\d+%|[\d.]+ VP", r"[b]\g<0>[/]", self.styles.prose(text))
        for grade, style in FAULT_STYLES.items():
            markup = re.sub(f"^{SUMMARIES[grade]}:", rf"[{style}]\g<0>[/]", markup)
        return markup

    def _draw_progress(self, page: Page, room: Rect) -> None:
        done, total = min(len(self.review.moments), self.replay.last), self.replay.last
        page.write(room.row(3), f"Judging move {done} of {total}…", "center")
        bar, filled = room.row(5).centered(40, 1), 40 * done // max(total, 1)
        page.write(bar, f"[gold]{'━' * filled}[faint]{'─' * (bar.width - filled)}")

    def _draw_current_move(self, page: Page, row: Rect) -> None:
        at = self.replay.at
        fault = self.review.moments[at].fault
        mark = self._prose(f"{SUMMARIES[fault.played.grade]}: ") if fault else ""
        told = f"[b]Move {at}:[/] {mark}[quiet]{self.styles.prose(self.replay.narrate(at))}"
        page.lines(row, [_first_line(told, row.width)])

    def _draw_points(self, page: Page, room: Rect, findings: Findings) -> None:
        page.write(room.columns(1), "[b]Turning points")
        if not (points := findings.points):
            page.write(room.row(2).columns(1), "[quiet]No choice or stroke of luck stands out.")
        width = room.width - 5
        texts = [
            (f"[b]Move {point.move}:[/] {self._prose(happened)}", f"[quiet]{self._prose(comment)}")
            for point, (happened, comment) in zip(points, findings.stories, strict=True)
        ]
        entries = [[*wrapped(happened, width), *wrapped(comment, width)] for happened, comment in texts]
        # If they do not all fit, those that are not chosen shrink to a line, the longest first.
        for number in sorted(range(len(points)), key=lambda number: -len(entries[number])):
            if sum(map(len, entries)) >= room.height and points[number].move != self.replay.at:
                entries[number] = [_first_line(texts[number][0], width)]
        gap = 1 if sum(map(len, entries)) + len(entries) <= room.height else 0
        y = room.y + 1
        for number, (point, lines) in enumerate(zip(points, entries, strict=True), 1):
            box = Rect(room.x, y, room.width, min(len(lines), room.bottom - y))
            if is_chosen := point.move == self.replay.at:
                page.fill(box, ROW)
                page.put(box.x, y, "[key]►")
                page.offer_click(box, self._see_board)
            else:
                page.offer_click(box, partial(self.replay.go_to, point.move))
            page.put(box.x + 1, y, point_label(number, is_chosen))
            page.offer(str(number), partial(self.replay.go_to, point.move))
            page.lines(box.columns(5), lines)
            page.glow_if_pointed_at(box)
            y = box.bottom + gap

    def _draw_players(self, page: Page, room: Rect, players: list[PlayerReview]) -> None:
        has_two_rows = 2 * len(players) < room.height
        page.write(room.columns(7), "[b]Luck")
        page.write(room.columns(16), "[b]Accuracy")
        for seat, player in enumerate(players):
            box = room.row(1 + 2 * seat, 2) if has_two_rows else room.row(1 + seat)
            if seat % 2:
                page.fill(box, BAR)
            page.put(box.x, box.y, self.styles.badge(seat, f" {self.styles.tag(seat)} "))
            page.write(box.columns(7), f"[b]{player.signed_luck}")
            page.write(box.columns(16), f"[b]{player.rating}")
            if has_two_rows:
                page.write(box.row(1).columns(7), f"[quiet]{player.fortune}")
                page.write(box.row(1).columns(16), f"[quiet]{counted(player.mistakes, 'mistake')}")

    def _offer_keys(self, page: Page) -> None:
        page.offer("enter", self._see_board, "Board", primary=True)
        if self.findings and self.findings.points:
            page.offer("up", partial(self._to_next_point, -1))
            page.offer("down", partial(self._to_next_point, 1))
            page.label_keys("↑↓", "Moment")
        if self.findings:
            offer_steps(page, self.replay, {"left": -1, "right": 1}, StepSize.TURN, "←→", "Turn")
            page.offer("t", self.try_again, "Try it again")
            if self.replay.history.to_move is None:
                page.offer(PRACTICE.key, self.practice, PRACTICE.label)
        page.offer("escape", self.app.pop, "Back")
        page.offer(
            "?", lambda: self.app.push(self.app.router.rules([Topic("review", "Review", HELP)])), "Help"
        )
        if self.replay.hides_secrets:
            page.offer("e", partial(self.ask_about_secrets, self._start), "Judge every move")
        page.offer("q", self.app.pop)
        page.offer("home", partial(self.replay.go_to, 0))
        page.offer("end", partial(self.replay.go_to, self.replay.last))

    def _to_next_point(self, direction: int) -> None:
        """Go down or up the list, or from any other move to the nearest turning point that way."""
        assert self.findings
        moves, at = [point.move for point in self.findings.points], self.replay.at
        if at in moves:
            self.replay.go_to(moves[(moves.index(at) + direction) % len(moves)])
        else:
            self.replay.go_to(min(moves, key=lambda move: (move - at) * direction % (self.replay.last + 1)))

    def _see_board(self) -> None:
        self.switch_to(self.app.router.viewer)


def _first_line(markup: str, width: int) -> Cells:
    """Return as many whole words as fit on one line, and an ellipsis if there are more."""
    if len(lines := wrapped(markup, width)) == 1:
        return lines[0]
    first = wrapped(markup, width - 1)[0]
    if first[-1][0] == " ":
        first = first[:-1]
    return (*first, ("…", *first[-1][1:]))
