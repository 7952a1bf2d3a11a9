"""A whole game looked back on: the chances of winning, the turning points, and luck told apart from play."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from deepblue.core.english import counted, listed, who
from deepblue.core.judgment import Judgment, percent
from deepblue.core.rules import SomeMove, StepSize
from deepblue.judging.replay import Replay

TURNING_POINTS = 3
SPACING = 0.05  # the least share of the game between two of them
MISTAKE_WEIGHT = 2  # a mistake teaches more than luck of the same size
NOTABLE_SWING = 0.03  # one move's luck that is worth telling
NOTABLE_LUCK = 0.1  # a whole game's luck that is more than average


class ReviewedMove(NamedTuple):
    """What the review found at one move. Move 0 is the opening."""

    move: int
    chances: Sequence[float]  # after the move, from public facts
    luck: Sequence[float]  # what the bag, deck and tiles added to each of those
    judgment: Judgment[SomeMove] | None = None
    dive_ended: str | None = None

    @property
    def mistake(self) -> Judgment[SomeMove] | None:
        return self.judgment if self.judgment and self.judgment.is_mistake else None

    @property
    def swing(self) -> float:
        """The most that luck did to any player's chance."""
        return max(map(abs, self.luck))

    @property
    def importance(self) -> float:
        return max(self.swing, MISTAKE_WEIGHT * self.mistake.cost if self.mistake else 0)


class PlayerReview(NamedTuple):
    """One player's luck and play over the game. `luck` and `loss` are in chances of winning."""

    luck: float
    loss: float
    mistakes: int
    decisions: int

    @property
    def fortune(self) -> str:
        return "lucky" if self.luck > NOTABLE_LUCK else "unlucky" if self.luck < -NOTABLE_LUCK else "average"

    @property
    def signed_luck(self) -> str:
        return f"{round(100 * self.luck):+}%"

    @property
    def accuracy(self) -> str:
        """The share of decisions that were not mistakes."""
        return f"{1 - self.mistakes / self.decisions:.0%}" if self.decisions else "-"


class Review:
    """The review of a replay's game. It starts empty, and `extend` works it out, which takes seconds."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.history, self.rules = replay, replay.history, replay.rules
        self.words = replay.require_review()
        self.viewers = () if replay.hides_secrets else self.history.seats
        self.moments: list[ReviewedMove] = []

    @property
    def is_complete(self) -> bool:
        return len(self.moments) > self.replay.last

    def extend(self, through: int) -> None:
        """Review the moves that are still to do, up to move `through`."""
        for move in range(len(self.moments), min(through, self.replay.last) + 1):
            self.moments.append(self._moment(move))

    def _moment(self, move: int) -> ReviewedMove:
        rules = self.rules
        chances = rules.bots.win_chances(rules.view(self.history.state_at(move), ()))
        if not move:
            return ReviewedMove(move, chances, [0.0] * len(chances))
        step = self.history.steps[move - 1]
        before = rules.view(step.before, ())
        expected = rules.bots.chances_before_luck(before, step.move, step.events) if step.luck else None
        luck = [now - then for now, then in zip(chances, expected or chances, strict=True)]
        judgment = self.replay.judgment(move, self.viewers)
        return ReviewedMove(move, chances, luck, judgment, self.words.dive_ended(before, step.events))

    def player(self, seat: int) -> PlayerReview:
        own = [
            each.judgment for each in self.moments if each.judgment and each.judgment.best.move.seat == seat
        ]
        return PlayerReview(
            luck=sum(moment.luck[seat] for moment in self.moments),
            loss=sum((judgment.cost for judgment in own), 0.0),
            mistakes=sum(judgment.is_mistake for judgment in own),
            decisions=len(own),
        )

    def mistakes(self, seats: Collection[int]) -> list[int]:
        """List the numbers of the moves that were mistakes by these seats, in order of play."""
        return [each.move for each in self.moments if each.mistake and each.mistake.played.move.seat in seats]

    def turning_points(self) -> list[ReviewedMove]:
        """Return the greatest mistakes and strokes of luck in order of play, no two close together."""
        notable = [moment for moment in self.moments if moment.mistake or moment.swing >= NOTABLE_SWING]
        by_turn: dict[int, ReviewedMove] = {}
        luckiest = max(self.moments, key=lambda moment: moment.swing)  # mistakes must not crowd it out
        for moment in sorted(notable, key=lambda moment: (moment is not luckiest, -moment.importance)):
            if all(abs(moment.move - other.move) > SPACING * self.replay.last for other in by_turn.values()):
                by_turn.setdefault(self.replay.next_stop(moment.move, -1, StepSize.TURN), moment)
        return sorted(list(by_turn.values())[:TURNING_POINTS], key=lambda moment: moment.move)

    def tell(self, moment: ReviewedMove) -> list[str]:
        """Tell a turning point in two or three short paragraphs. The first says what happened."""
        step = self.history.steps[moment.move - 1]
        happened = self.history.narrate(step, ())
        if not (mistake := moment.mistake):
            seat = max(self.history.seats, key=lambda seat: abs(moment.luck[seat]))
            if abs(moment.luck[step.move.seat]) > moment.swing / 2:
                seat = step.move.seat
            return [happened, _tell_luck(moment, seat)]
        chose = self.words.recount(self.rules.view(step.before, ()), step.move)
        told = [chose, f"Better to {self.replay.better_move(moment.move, mistake)}"]
        if abs(moment.luck[step.move.seat]) >= NOTABLE_SWING:
            told.append(f"{happened} {_tell_luck(moment, step.move.seat)}")
        return told

    @property
    def outcome(self) -> str:
        """Who won and by how much, in a few words."""
        if self.history.to_move is not None:
            return "The game is not over"
        winners = [seat for seat, share in enumerate(self.rules.bots.wins(self.history.state)) if share]
        if winners[1:]:
            return f"{listed(map(who, winners))} shared the win"
        first, second, *_ = sorted(self.rules.scores(self.history.state), reverse=True)
        return f"{who(winners[0])} won {f'by {first - second} VP' if first > second else 'on the tie-break'}"

    def as_text(self) -> Iterator[str]:
        """Yield the whole review, a line at a time."""
        yield f"{self.outcome}."
        if not self.viewers:
            yield "Hands stay secret, so only the choices that public facts can judge are judged."
        yield "Chance of winning:"
        for moment in self.moments:
            if moment.dive_ended or moment.move in (0, self.replay.last):
                when = f"After move {moment.move}" if moment.move else "At the start"
                dive = f", the end of a dive at a {moment.dive_ended}" if moment.dive_ended else ""
                chances = (f"{who(seat)} {percent(chance)}" for seat, chance in enumerate(moment.chances))
                yield f"  {when}{dive}: {', '.join(chances)}."
        points = self.turning_points()
        yield "Turning points:" if points else "There was no turning point."
        yield from (f"  Move {point.move}: {' '.join(self.tell(point))}" for point in points)
        yield "Luck and play:"
        for seat in self.history.seats:
            player = self.player(seat)
            play = f"{counted(player.mistakes, 'mistake')} in {counted(player.decisions, 'decision')}"
            luck = f"luck {player.signed_luck} ({player.fortune})"
            yield f"  {who(seat)}: {luck}; {play}, which gave up {player.loss:.0%} in all."
        mistakes = [moment for moment in self.moments if moment.mistake]
        yield "Mistakes:" if mistakes else "No mistake was found."
        yield from (f"  Move {moment.move}: {' '.join(self.tell(moment)[:2])}" for moment in mistakes)

    def as_json(self) -> dict[str, Any]:
        """Return the whole review as plain data."""
        history, decisions = self.history, []
        for moment, step in zip(self.moments[1:], history.steps, strict=True):
            if judgment := moment.judgment:
                played = history.line(step, luck=False)
                decisions.append(
                    {
                        "move": moment.move,
                        "seat": who(step.move.seat),
                        "played": played,
                        "best": history.write(judgment.best.move) if judgment.cost else played,
                        "cost": judgment.cost,
                    }
                )
        players = zip(history.header.names, map(self.player, history.seats), strict=True)
        return {
            "chances": [list(moment.chances) for moment in self.moments],
            "decisions": decisions,
            "players": [
                {"name": name, "luck": player.luck, "loss": player.loss, "mistakes": player.mistakes}
                for name, player in players
            ],
        }


def _tell_luck(moment: ReviewedMove, seat: int) -> str:
    now, luck = moment.chances[seat], moment.luck[seat]
    kind, way = ("Good", "up") if luck > 0 else ("Bad", "down")
    return f"{kind} luck for {who(seat)}: from {percent(now - luck)} to win, {way} to {percent(now)}."
