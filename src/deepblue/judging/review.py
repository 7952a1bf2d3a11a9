"""A whole game looked back on: the chances of winning, the turning points, and luck told apart from play."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from deepblue.core.english import listed, who
from deepblue.core.judgment import Judgment, percent
from deepblue.core.rules import SomeMove, StepSize
from deepblue.judging.fortune import NOTABLE_LUCK, luck_in
from deepblue.judging.replay import Replay
from deepblue.judging.series import winners_of
from deepblue.judging.skill import Habit, accuracy, is_fault, is_obvious, size_of

TURNING_POINTS = 3
SPACING = 0.05  # the least share of the game between two of them
NOTABLE_SWING = 0.03  # one move's luck that is worth telling
GREAT_SWING = 0.15  # and that is told even beside another turning point


class ReviewedMove(NamedTuple):
    """What the review found at one move. Move 0 is the opening."""

    move: int
    chances: Sequence[float]  # after the move, from public facts
    luck: Sequence[float]  # what the bag, deck and tiles added to each of those
    judgment: Judgment[SomeMove] | None = None
    is_obvious: bool = False  # a right choice that shows no skill
    dive_ended: str | None = None

    @property
    def fault(self) -> Judgment[SomeMove] | None:
        """The judgment, if the move was an inaccuracy or a mistake."""
        return self.judgment if self.judgment and is_fault(self.judgment) else None

    @property
    def mistake(self) -> Judgment[SomeMove] | None:
        return self.judgment if self.judgment and self.judgment.is_mistake else None

    @property
    def swing(self) -> float:
        """The most that luck did to any player's chance."""
        return max(map(abs, self.luck))

    @property
    def importance(self) -> tuple[float, float]:
        """What moves are sorted by: a fault teaches more than any luck."""
        return size_of(self.fault) if self.fault else 0, self.swing


class PlayerReview(NamedTuple):
    """One player's luck and play over the game. `luck` and `loss` are in chances of winning."""

    luck: float
    loss: float
    mistakes: int
    decisions: int
    accuracy: float | None  # from 0 to 1; None if every choice was forced or obvious

    @property
    def fortune(self) -> str:
        return "lucky" if self.luck > NOTABLE_LUCK else "unlucky" if self.luck < -NOTABLE_LUCK else "average"

    @property
    def signed_luck(self) -> str:
        return f"{round(100 * self.luck):+}%"

    @property
    def rating(self) -> str:
        """The accuracy as a percentage."""
        return "-" if self.accuracy is None else f"{self.accuracy:.0%}"


class Review:
    """The review of a replay's game. It starts empty, and `extend` works it out, which takes seconds."""

    def __init__(self, replay: Replay, judges_bots: bool = True) -> None:
        self.replay, self.history, self.rules = replay, replay.history, replay.rules
        self.words = replay.require_review()
        self.viewers = () if replay.hides_secrets else self.history.seats
        people = [number for number, seat in enumerate(self.history.header.seats) if not seat.bot]
        self.people: Sequence[int] = people or self.history.seats  # whose moves the review is about
        self._judged = self.history.seats if judges_bots else self.people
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
        before, luck = rules.view(step.before, ()), luck_in(self.history, step)
        judgment = self.replay.judgment(move, self.viewers) if step.move.seat in self._judged else None
        obvious = False
        if judgment and not is_fault(judgment):
            obvious = is_obvious(rules.bots.rank(self.replay.view_before(move, self.viewers), step.move.seat))
        return ReviewedMove(
            move, chances, luck, judgment, obvious, self.words.dive_ended(before, step.events)
        )

    def choices(self, seats: Collection[int]) -> list[ReviewedMove]:
        """List the judged moves of these seats, in order of play."""
        return [each for each in self.moments if each.judgment and each.judgment.played.move.seat in seats]

    def mistakes(self, seats: Collection[int]) -> list[int]:
        """List the numbers of the moves that were mistakes by these seats, in order of play."""
        return [each.move for each in self.choices(seats) if each.mistake]

    def player(self, seat: int) -> PlayerReview:
        own = self.choices([seat])
        return PlayerReview(
            luck=sum(moment.luck[seat] for moment in self.moments),
            loss=sum((each.judgment.cost for each in own if each.judgment), 0.0),
            mistakes=len(self.mistakes([seat])),
            decisions=len(own),
            accuracy=accuracy([each.judgment for each in own if each.judgment and not each.is_obvious]),
        )

    def habit(self, seat: int) -> str:
        """Tell a player which kind of fault cost them most."""
        by_name: dict[str, list[Judgment[SomeMove]]] = {}
        for fault in filter(None, (each.fault for each in self.choices([seat]))):
            by_name.setdefault(self.words.habit(fault.played.move, fault.best.move), []).append(fault)
        if not by_name:
            return "No fault was found in your play."
        return str(max((Habit(*each) for each in by_name.items()), key=lambda habit: habit.size))

    def turning_points(self) -> list[ReviewedMove]:
        """Return the moves most worth a look, with the people's own first.

        They are each person's worst fault, the greatest stroke of luck, and then more of either kind.
        No two are close together, unless one is that stroke and it is a great one.
        """
        own = _by_importance(self.choices(self.people))
        faults = [each for each in own if each.fault]
        worst = _by_importance({self.mover(each): each for each in reversed(faults)}.values())
        lucky = [each for each in self.moments if each.swing >= NOTABLE_SWING]
        lucky.sort(key=lambda each: -each.swing)
        great = [each for each in lucky[:1] if each.swing >= GREAT_SWING]
        chosen: list[ReviewedMove] = []
        for moment in (*(worst or own[:1]), *lucky[:1], *faults, *lucky):
            is_apart = not any(self._are_close(moment.move, other.move) for other in chosen)
            if is_apart or (moment in great and moment not in chosen):
                chosen.append(moment)
        del chosen[TURNING_POINTS:]
        return sorted(chosen, key=lambda each: (self.mover(each) not in self.people, each.move))

    def _are_close(self, move: int, other: int) -> bool:
        turns = {self.replay.next_stop(each, -1, StepSize.TURN) for each in (move, other)}
        return len(turns) == 1 or abs(move - other) <= SPACING * self.replay.last

    def mover(self, moment: ReviewedMove) -> int:
        return self.history.steps[moment.move - 1].move.seat

    def tell(self, moment: ReviewedMove) -> list[str]:
        """Tell a turning point in two short paragraphs: what happened, and then its luck or its verdict."""
        mover = self.mover(moment)
        if moment.swing < NOTABLE_SWING or (moment.fault and mover in self.people):
            return [self.recount(moment.move), str(self.replay.verdict(moment.move, self.viewers))]
        seat = max(self.history.seats, key=lambda seat: abs(moment.luck[seat]))
        if abs(moment.luck[mover]) > moment.swing / 2:
            seat = mover
        return [self.history.narrate(self.history.steps[moment.move - 1], ()), _tell_luck(moment, seat)]

    def recount(self, move: int) -> str:
        """Say what was chosen in a move, without how it turned out."""
        return self.words.recount(self.replay.view_before(move, ()), self.history.steps[move - 1].move)

    @property
    def outcome(self) -> str:
        """Who won and by how much, in a few words."""
        if self.history.to_move is not None:
            return "The game is not over"
        winners = winners_of(self.history)
        if winners[1:]:
            return f"{listed(map(who, winners))} shared the win"
        first, second, *_ = sorted(self.rules.scores(self.history.state), reverse=True)
        return f"{who(winners[0])} won {f'by {first - second} VP' if first > second else 'on the tie-break'}"


def _by_importance(moments: Iterable[ReviewedMove]) -> list[ReviewedMove]:
    return sorted(moments, key=lambda moment: moment.importance, reverse=True)


def _tell_luck(moment: ReviewedMove, seat: int) -> str:
    now, luck = moment.chances[seat], moment.luck[seat]
    kind, way = ("Good", "up") if luck > 0 else ("Bad", "down")
    return f"{kind} luck for {who(seat)}: from {percent(now - luck)} to win, {way} to {percent(now)}."
