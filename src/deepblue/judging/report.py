"""A finished review, as text and as plain data."""

from collections.abc import Iterator
from typing import Any

from deepblue.core.english import counted, who
from deepblue.core.judgment import percent
from deepblue.judging.review import Review


def as_text(review: Review) -> Iterator[str]:
    """Yield the whole review, a line at a time. It begins and ends with the people's own play."""
    yield f"{review.outcome}."
    if not review.viewers:
        yield "Hands stay secret, so only the choices that public facts can judge are judged."
    points = review.turning_points()
    yield "Turning points:" if points else "There was no turning point."
    yield from (f"  Move {point.move}: {' '.join(review.tell(point))}" for point in points)
    yield from _mistakes(review)
    yield from _chances(review)
    yield "Luck and play:"
    for seat in review.history.seats:
        player = review.player(seat)
        luck = f"luck {player.signed_luck} ({player.fortune})"
        accuracy = "" if player.accuracy is None else f"accuracy {player.rating}; "
        play = f"{counted(player.mistakes, 'mistake')} in {counted(player.decisions, 'decision')}"
        yield f"  {who(seat)}: {luck}; {accuracy}{play}."
    yield "The habit that cost most:"
    yield from (f"  {who(seat)}: {review.habit(seat)}" for seat in review.people)


def _mistakes(review: Review) -> Iterator[str]:
    """List each seat's mistakes, the people's first."""
    if not review.mistakes(review.history.seats):
        yield "No mistake was found."
    for seat in sorted(review.history.seats, key=lambda seat: seat not in review.people):
        if moves := review.mistakes([seat]):
            yield f"Mistakes by {who(seat)}" + (":" if [*review.people] == [seat] else ', who is "you" here:')
        for move in moves:
            yield f"  Move {move}: {review.recount(move)} {review.replay.reason(move, review.viewers)}"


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
                    "seat": who(step.move.seat),
                    "played": played,
                    "best": history.write(judgment.best.move) if judgment.cost or moment.fault else played,
                    "cost": judgment.cost,
                    "verdict": judgment.played.grade.value,
                    "reason": review.replay.reason(moment.move, review.viewers),
                }
            )
    players = zip(history.header.names, map(review.player, history.seats), strict=True)
    return {
        "chances": [list(moment.chances) for moment in review.moments],
        "decisions": decisions,
        "players": [
            {
                "name": name,
                "luck": player.luck,
                "loss": player.loss,
                "mistakes": player.mistakes,
                "accuracy": player.accuracy,
            }
            for name, player in players
        ],
    }
