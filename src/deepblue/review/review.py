"""A whole game looked back on: the chances of winning, the turning points, and luck told apart from play."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from deepblue.adviser.ranking import MISTAKE_SIZE, Judgment, RankedMove, rank, wastes_the_turn
from deepblue.core.english import counted, listed, percent, who
from deepblue.core.rules import Grade, StepSize
from deepblue.engine import moves as m
from deepblue.engine.events import DiveEnded, Event
from deepblue.engine.scoring import payout
from deepblue.engine.state import State
from deepblue.engine.view import View
from deepblue.engine.words import phrase
from deepblue.review.replay import Replay
from deepblue.screens.thinking import NOTABLE_LUCK, luck_in

# The move played, the best move, and what to call that. The first row that fits is used.
HABITS = (
    (m.Draw | m.Stop, m.Score, "kept back a scoring card"),
    (m.Stop, m.Move, "stopped early"),
    (m.Draw, m.Move, "pushed your luck too far"),
    (m.Surface, m.Move, "surfaced too readily"),
    (m.Defend, m.Move, "spent a defense badly"),
    (m.Score, m.Move, "played a scoring card at the wrong time"),
    (m.Stay, m.Move, "passed up a rush"),
    (m.Rush, m.Move, "rushed a boat that was better left"),
    (m.Anchor, m.Move, "anchored on a weaker spot"),
    (m.Hire | m.Take, m.Hire | m.Take, "took the wrong crew card"),
    (m.Sail, m.Sail, "sailed to the wrong place"),
    (m.Lead, m.Lead, "dived at the wrong site"),
    (m.Lead, m.Move, "dived too soon"),
    (m.Move, m.Lead, "put off a good dive"),
    (m.Rest, m.Move, "rested too soon"),
    (m.Move, m.Rest, "put off a rest"),
    (m.Move, m.Hire | m.Refresh, "passed up a better hire"),
    (m.Move, m.Move, "went to the market when it was time to sail"),
)

VP_FOR_A_WIN = 75  # in the last dive, a percentage point of the chance of winning counts as 0.75 VP
GREATEST_LOSS = 10  # VP that one move can count for, so that no single blunder decides an accuracy
HALVING_LOSS = 2  # the mean loss in VP that halves accuracy
FEW_CHOICES = 3
TIMES = ("once", "twice", "three times", "four times", "five times", "six times")

TURNING_POINTS = 3
SPACING = 0.05  # the least share of the game between two of them
NOTABLE_SWING = 0.03  # one move's luck that is worth telling
GREAT_LUCK = 0.5  # a whole game's luck that is far from average


def recount(before: View, move: m.Move) -> str:
    """Say what a player chose, and what was at stake, without how it turned out."""
    player = who(move.seat)
    if dive := before.dive:
        paid = payout(before.components, dive, move.seat, before.players[move.seat].boats)
        match move:
            case m.Draw():
                return f"{player} drew again with {paid.at_risk} VP at risk."
            case m.Stop():
                return f"{player} stopped the dive with {paid.total} VP."
            case m.Surface():
                return f"{player} surfaced with {paid.at_risk} VP at risk."
            case m.Stay() if move.seat not in dive.divers:
                return f"{player} stayed out of the dive at {dive.site}."
            case m.Stay():
                return f"{player} did not rush the other boat in."
    return f"{player} {phrase(before, m.unpaid(move), past=True)}."


def habit(before: State, played: m.Move, best: m.Move) -> str:
    """Name a kind of fault by what its player did. The kinds are broad, so that like faults add up."""
    if wastes_the_turn(before, played):
        return "threw a turn away"
    if played != best and m.unpaid(played) == m.unpaid(best):
        return "paid with the wrong cards"
    return next(name for did, better, name in HABITS if isinstance(played, did) and isinstance(best, better))


def dive_ended(before: View, events: Sequence[Event]) -> str | None:
    """Return "city" or "wreck" if these events end a dive at one."""
    for event in events:
        if isinstance(event, DiveEnded):
            return "city" if before.components.tiles[event.dive.tile].city else "wreck"
    return None


def loss_of(judgment: Judgment) -> float:
    """Return what a move gave up in VP, or in what stands for them where only winning counts."""
    return VP_FOR_A_WIN * judgment.cost if judgment.played.loss is None else judgment.played.loss


def is_obvious(ranking: Sequence[RankedMove]) -> bool:
    """Return whether choosing well shows no skill: no move is a fault, or its few rivals are mistakes."""
    others = [each.grade for each in ranking[1:]]
    is_clear = len(ranking) <= FEW_CHOICES and all(grade is Grade.MISTAKE for grade in others)
    return is_clear or not any(grade.is_fault for grade in others)


def accuracy(judgments: Sequence[Judgment]) -> float | None:
    """Rate some choices from 0 to 1 by their mean loss, or return None if there are none."""
    losses = [min(loss_of(judgment), GREATEST_LOSS) for judgment in judgments]
    return 0.5 ** (fmean(losses) / HALVING_LOSS) if losses else None


class ReviewedMove(NamedTuple):
    """What the review found at one move. Move 0 is the opening."""

    move: int
    chances: Sequence[float]  # after the move, from public facts
    luck: Sequence[float]  # what the bag, deck and tiles added to each of those
    judgment: Judgment | None = None
    is_obvious: bool = False  # a right choice that shows no skill
    dive_ended: str | None = None

    @property
    def fault(self) -> Judgment | None:
        """The judgment, if the move was an inaccuracy or a mistake."""
        return self.judgment if self.judgment and self.judgment.played.grade.is_fault else None

    @property
    def size(self) -> int:
        """The size of the move's fault, or 0 if it had none."""
        return self.fault.played.size if self.fault else 0

    @property
    def swing(self) -> float:
        """The most that luck did to any player's chance."""
        return max(map(abs, self.luck))


class PlayerReview(NamedTuple):
    """One player's luck and play over the game. `luck` and `loss` are in chances of winning."""

    luck: float
    loss: float
    mistakes: int
    decisions: int
    accuracy: float | None  # from 0 to 1; None if every choice was forced or obvious

    @property
    def fortune(self) -> str:
        """The luck in a word."""
        words = ("good", "great") if self.luck > 0 else ("bad", "awful")
        return words[abs(self.luck) > GREAT_LUCK] if abs(self.luck) > NOTABLE_LUCK else "average"

    @property
    def rating(self) -> str:
        """The accuracy as a percentage."""
        return "-" if self.accuracy is None else f"{self.accuracy:.0%}"


class Review:
    """The review of a replay's game. It starts empty, and `extend` works it out, which takes seconds."""

    def __init__(self, replay: Replay, judges_bots: bool = True) -> None:
        self.replay, self.history, self.rules = replay, replay.history, replay.rules
        replay.require_review()
        self.viewers = () if replay.hides_secrets else self.history.seats
        self.players, self._judges_bots = self.history.players, judges_bots
        places = {player.name: place for place, player in enumerate(self.players)}
        self._movers = [places[step.by.name] for step in self.history.steps]
        # Here a player is a place in `history.players`, which is their seat unless that changed hands.
        self.everyone = sorted({*self.history.seats, *self._movers})
        people = [each for each in self.everyone if not self.players[each].bot]
        self.people: Sequence[int] = people or self.everyone  # whose moves the review is about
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
        is_judged = self._judges_bots or self._movers[move - 1] in self.people
        judgment = self.replay.judgment(move, self.viewers) if is_judged else None
        obvious = False
        if judgment and not judgment.played.grade.is_fault:
            obvious = is_obvious(rank(self.replay.view_before(move, self.viewers), step.seat))
        return ReviewedMove(move, chances, luck, judgment, obvious, dive_ended(before, step.events))

    def choices(self, players: Collection[int]) -> list[ReviewedMove]:
        """List the judged moves of these players, in order of play."""
        return [each for each in self.moments if each.judgment and self.mover(each) in players]

    def mistakes(self, players: Collection[int]) -> list[int]:
        """List the numbers of the moves that were mistakes by these players, in order of play."""
        return [each.move for each in self.choices(players) if each.size >= MISTAKE_SIZE]

    def seat_of(self, player: int) -> int:
        """Return the seat that a player played in."""
        return player if player in self.history.seats else self.history.steps[self._movers.index(player)].seat

    def player(self, player: int) -> PlayerReview:
        """Return the figures for a player's own decisions, and for the luck of their seat."""
        own, seat = self.choices([player]), self.seat_of(player)
        return PlayerReview(
            luck=sum(moment.luck[seat] for moment in self.moments),
            loss=sum((each.judgment.cost for each in own if each.judgment), 0.0),
            mistakes=len(self.mistakes([player])),
            decisions=len(own),
            accuracy=accuracy([each.judgment for each in own if each.judgment and not each.is_obvious]),
        )

    def habit(self, player: int) -> str:
        """Tell a player which kind of fault cost them most."""
        sizes: dict[str, list[int]] = {}
        for each in self.choices([player]):
            if fault := each.fault:
                name = habit(self.history.state_at(each.move - 1), fault.played.move, fault.best.move)
                sizes.setdefault(name, []).append(each.size)
        if not sizes:
            return "No fault was found in your play."
        name, own = max(sizes.items(), key=lambda each: sum(each[1]))
        times = TIMES[len(own) - 1] if len(own) <= len(TIMES) else f"{len(own)} times"
        return f"You {name} {times} (size {' + '.join(map(str, sorted(own, reverse=True)))})."

    def deciding_move(self) -> ReviewedMove | None:
        """Return the move of a finished game that brought its winner the greatest lasting gain in chance."""
        if self.history.to_move is not None:
            return None
        chance = [max(each.chances[seat] for seat in self.history.winners) for each in self.moments]
        moves = self.moments[1:]
        return max(moves, key=lambda each: min(chance[each.move :]) - chance[each.move - 1], default=None)

    def turning_points(self) -> list[ReviewedMove]:
        """Return the moves most worth a look, with the largest fault first.

        They are the move that decided the game and each person's worst fault. Any room that is left goes to
        the greatest stroke of luck, and then to more of either kind, if they are not close to another.
        """
        own = sorted(self.choices(self.people), key=lambda each: -each.size)
        faults = [each for each in own if each.fault]
        worst = {self.mover(each): each for each in reversed(faults)}.values()
        lucky = [each for each in self.moments if each.swing >= NOTABLE_SWING]
        lucky.sort(key=lambda each: -each.swing)
        chosen = [decider] if (decider := self.deciding_move()) else []
        chosen += [each for each in faults if each in worst and each not in chosen]
        for moment in (*lucky[:1], *faults, *lucky):
            if not any(self._are_close(moment.move, other.move) for other in chosen):
                chosen.append(moment)
        return sorted(chosen[:TURNING_POINTS] or own[:1], key=lambda each: (-each.size, each.move))

    def _are_close(self, move: int, other: int) -> bool:
        turns = {self.replay.next_stop(each, -1, StepSize.TURN) for each in (move, other)}
        return len(turns) == 1 or abs(move - other) <= SPACING * self.replay.last

    def mover(self, moment: ReviewedMove) -> int:
        """Return the player who made a move."""
        return self._movers[moment.move - 1]

    def tell(self, moment: ReviewedMove) -> list[str]:
        """Tell a turning point in two short paragraphs: what happened, and then its luck and its verdict."""
        step, comments = self.history.steps[moment.move - 1], []
        happened = self.recount(moment.move)
        if moment.swing >= NOTABLE_SWING:
            happened = self.history.narrate(step, ())
            comments.append(_tell_luck(moment, step.seat))
        if (moment.fault or not comments) and (verdict := self.replay.verdict(moment.move, self.viewers)):
            comments.append(str(verdict))
        return [f"Decisive: {happened}" if moment == self.deciding_move() else happened, " ".join(comments)]

    def recount(self, move: int) -> str:
        """Say what was chosen in a move, without how it turned out."""
        step = self.history.steps[move - 1]
        return self.history.relabeled(recount(self.replay.view_before(move, ()), step.move), step.seated)

    @property
    def outcome(self) -> str:
        """Who won and by how much, in a few words."""
        if self.history.to_move is not None:
            return "The game is not over"
        winners = self.history.winners
        if len(winners) > 1:
            return f"{listed(map(who, winners))} shared the win"
        first, second, *_ = sorted(self.rules.scores(self.history.state), reverse=True)
        return f"{who(winners[0])} won {f'by {first - second} VP' if first > second else 'on the tie-break'}"


def _tell_luck(moment: ReviewedMove, mover: int) -> str:
    """Tell a move's luck for its player, or for another whom it touched far more."""
    felt = [abs(luck) for luck in moment.luck]
    seat = mover if felt[mover] > moment.swing / 2 else felt.index(moment.swing)
    now, luck = moment.chances[seat], moment.luck[seat]
    kind, way = ("Good", "up") if luck > 0 else ("Bad", "down")
    return f"{kind} luck for {who(seat)}: from {percent(now - luck)} to win, {way} to {percent(now)}."


def as_text(review: Review) -> Iterator[str]:
    """Yield the whole review, a line at a time. It begins and ends with the people's own play."""
    yield f"{review.outcome}."
    if not review.viewers:
        yield "Hands stay secret, so only the choices that public facts can judge are judged."
    points = review.turning_points()
    yield "Turning points:" if points else "There was no turning point."
    yield from (f"  Move {point.move}: {' '.join(review.tell(point))}" for point in points)
    yield f"A fault of size {MISTAKE_SIZE} or more is a mistake."
    yield from _mistakes(review)
    yield from _chances(review)
    yield "Luck and play:"
    for seat in review.everyone:
        player = review.player(seat)
        accuracy = "" if player.accuracy is None else f"accuracy {player.rating}; "
        play = f"{counted(player.mistakes, 'mistake')} in {counted(player.decisions, 'decision')}"
        yield f"  {who(seat)}: {player.fortune} luck; {accuracy}{play}."
    yield "The habit that cost most:"
    yield from (f"  {who(seat)}: {review.habit(seat)}" for seat in review.people)


def _mistakes(review: Review) -> Iterator[str]:
    """List each seat's mistakes from the largest down, the people's first."""
    if not review.mistakes(review.everyone):
        yield "No mistake was found."
    for seat in sorted(review.everyone, key=lambda seat: seat not in review.people):
        if moves := review.mistakes([seat]):
            yield f"Mistakes by {who(seat)}" + (":" if [*review.people] == [seat] else ', who is "you" here:')
        for move in sorted(moves, key=lambda move: -review.moments[move].size):
            reason = review.replay.reason(move, review.viewers)
            yield f"  Move {move} (size {review.moments[move].size}): {review.recount(move)} {reason}"


def _chances(review: Review) -> Iterator[str]:
    yield "Chance of winning:"
    for moment in review.moments:
        if moment.dive_ended or moment.move in (0, review.replay.last):
            when = f"After move {moment.move}" if moment.move else "At the start"
            dive = f", the end of a dive at a {moment.dive_ended}" if moment.dive_ended else ""
            chances = (f"{who(seat)} {percent(chance)}" for seat, chance in enumerate(moment.chances))
            yield f"  {when}{dive}: {', '.join(chances)}."


def as_json(review: Review) -> dict[str, Any]:
    """Return the whole review as plain data."""
    history, decisions = review.history, []
    for moment, step in zip(review.moments[1:], history.steps, strict=True):
        if judgment := moment.judgment:
            played = history.line(step, luck=False)
            decisions.append(
                {
                    "move": moment.move,
                    "seat": who(step.seat),
                    "by": step.by.bot or step.by.name,
                    "played": played,
                    "best": history.write(judgment.best.move) if judgment.cost or moment.fault else played,
                    "cost": judgment.cost,
                    "size": judgment.played.size,
                    "verdict": judgment.played.grade.value,
                    "reason": review.replay.reason(moment.move, review.viewers),
                }
            )
    players = [(each, review.player(each)) for each in review.everyone]
    return {
        "chances": [list(moment.chances) for moment in review.moments],
        "decisions": decisions,
        "players": [
            {
                "name": review.players[each].name,
                "seat": who(review.seat_of(each)),
                "luck": player.luck,
                "loss": player.loss,
                "mistakes": player.mistakes,
                "accuracy": player.accuracy,
            }
            for each, player in players
        ],
    }
