"""What anyone who watched the table could work out about a hand. It is told public facts only."""

from typing import NamedTuple

from deepblue.core.piles import Pile, minus, plus

UNSEEN = "?"  # a card from a starting position that nobody has seen played


class Memory(NamedTuple):
    """What is publicly known of one player's cards."""

    crew: Pile  # every card that the player owns
    sure: Pile  # certainly in hand
    maybe: Pile = ()  # in hand, unless a partial Rest left it behind

    def is_complete(self, hand_size: int) -> bool:
        """Return whether only one hand of this size fits what is known, and so only one rest pile."""
        in_doubt = hand_size - len(self.sure)
        return UNSEEN not in self.crew and (in_doubt in (0, len(self.maybe)) or len(set(self.maybe)) == 1)

    def hired(self, card: str) -> "Memory":
        """Return what is known after the player hires this card."""
        return Memory(plus(self.crew, [card]), plus(self.sure, [card]), self.maybe)

    def played(self, cards: Pile, hand_size: int) -> "Memory":
        """Return what is known after the player plays these cards and is left with `hand_size`."""
        crew, sure, maybe = self
        for card in cards:
            seen_as = card if card in sure or card in maybe else UNSEEN
            if seen_as == UNSEEN:
                crew = plus(minus(crew, [UNSEEN]), [card])
            if seen_as in sure:
                sure = minus(sure, [seen_as])
            else:
                maybe = minus(maybe, [seen_as])
                if UNSEEN in sure:  # it may have been this one, if the two are alike
                    sure, maybe = minus(sure, [UNSEEN]), plus(maybe, [UNSEEN])
        return Memory(crew, sure, maybe if hand_size > len(sure) else ())

    def rested(self, hand_size: int) -> "Memory":
        """Return what is known after a Rest brings the hand up to `hand_size`."""
        if hand_size == len(self.crew):
            return Memory(self.crew, self.crew)
        return Memory(self.crew, self.sure, minus(self.crew, self.sure))
