"""What is probably a slip in a set that can be played."""

from collections.abc import Iterator

from deepblue.core.english import counted
from deepblue.core.piles import distinct, minus
from deepblue.games.deep_blue.engine.pieces import Components


def set_warnings(components: Components) -> Iterator[str]:
    """Name each card that is blank or can never score, and each gem that can never come, after its key."""
    added = [gem for name in components.deck if (gem := components.cards[name].added_gem)]
    stranded = minus(components.supply, added)
    fullest_bag = components.bag + minus(components.supply, stranded)
    for name in distinct(components.starting_crew + components.deck):
        card = components.cards[name]
        key = f"{'starting_crew' if name in components.starting_crew else 'crew'}.{name}"
        if not card.effects:
            yield f"{key}: is a blank card, which does nothing."
        if card.added_gem and card.added_gem not in components.supply:
            yield f"{key}: adds a {card.added_gem} gem, but the supply has none."
        if card.scoring and not card.scoring.is_met(fullest_bag):
            need = card.scoring.need
            most = need.progress(fullest_bag)
            come = f"only {most} of those can come" if most else "none can come"
            yield f"{key}: can never score. It needs {need.words()}, and {come}."
    for gem in distinct(stranded):
        never = counted(stranded.count(gem), f"{gem} gem")
        yield f"supply.{gem}: {never} can never come, for lack of cards that add one."
