"""What luck did to each player's chance of winning, for the review and the final scores."""

from deepblue.core.rules import Step
from deepblue.records.history import History

NOTABLE_LUCK = 0.1  # a whole game's luck that is more than average


def luck_in(history: History, step: Step) -> list[float]:
    """Return what the bag, the deck or the tiles added to each seat's chance in one move."""
    rules = history.rules
    before = rules.view(step.before, ())
    expected = rules.bots.chances_before_luck(before, step.move, step.events) if step.luck else None
    if not expected:
        return [0.0] * len(history.seats)
    chances = rules.bots.win_chances(rules.view(step.state, ()))
    return [now - then for now, then in zip(chances, expected, strict=True)]


def luck_of_game(history: History) -> list[float]:
    """Return each seat's luck over the whole game. It takes seconds, unless the moves were weighed before."""
    moves = [luck_in(history, step) for step in history.steps]
    return [sum(luck[seat] for luck in moves) for seat in history.seats]
