"""The cards that a player is known to bring to a dive. They come from a view, so no hidden hand shows."""

from typing import NamedTuple

from deepblue.core.english import counted, titled
from deepblue.core.piles import Pile
from deepblue.games.deep_blue.engine.cards import Card
from deepblue.games.deep_blue.engine.gems import DANGERS, EITHER
from deepblue.games.deep_blue.engine.memory import UNSEEN
from deepblue.games.deep_blue.engine.needs import Need
from deepblue.tui.deep_blue.aliases import RenderInput
from deepblue.tui.deep_blue.glyphs import GEM, defense_signs


class KnownCard(NamedTuple):
    """A card that a player is known to own and not to have played."""

    name: str
    card: Card
    doubt: str  # "?" if it may be resting

    @property
    def need(self) -> Need:
        assert self.card.scoring
        return self.card.scoring.need


def short_need(need: Need) -> str:
    """Return a need in the fewest words, such as "3 silver"."""
    if need.count == 1 and need.kind not in GEM:
        return "1 gem"
    return " + ".join(f"{part.count} {part.noun()}" for part in need.parts())


def known_cards(inputs: RenderInput, seat: int) -> list[KnownCard]:
    """List a seat's cards as far as they are known. A hidden hand has none if the table's memory is off."""
    view = inputs.view
    sure, maybe = view.known_cards(seat) if inputs.memory or seat in view.secrets else ((), ())
    piles = {"": sure, "?": maybe}
    return [KnownCard(name, view.components.cards[name], doubt) for doubt in piles for name in piles[doubt]]


def cards_brought(inputs: RenderInput, seat: int, spots: Pile = ()) -> list[str]:
    """Return markup for a seat's known defenses, its spots' too, and scoring cards, in ever fewer words."""
    view, cards = inputs.view, known_cards(inputs, seat)
    defenses = [
        (name, defense_signs(card.defense.kind) + doubt) for name, card, doubt in cards if card.defense
    ]
    defenses += [("spot", defense_signs(spot)) for spot in spots if spot in (*DANGERS, EITHER)]
    scoring = [known for known in cards if known.card.scoring]
    has_unseen = seat not in view.secrets and (not inputs.memory or UNSEEN in view.players[seat].memory.crew)
    signs = [sign for _, sign in defenses]
    blocks = f"blocks {' '.join(signs)}" if signs else "cards unseen" if has_unseen else "no defense"
    scores = [f"[gold]{each.card.least_vp} VP[/] at {short_need(each.need)}{each.doubt}" for each in scoring]
    named = [f"{titled(name)} blocks {sign}" for name, sign in defenses] or [blocks]
    named += [f"{titled(each.name)} {score}" for each, score in zip(scoring, scores, strict=True)]
    points = [f"[gold]+{each.card.least_vp}[/]{each.doubt}" for each in scoring]
    count = [counted(len(scoring), "scoring card")] if scoring else []
    briefest = " ".join(["".join(signs), *points]).strip() or blocks
    return [
        ", ".join(named),
        ", ".join([blocks, *scores]),
        ", ".join([blocks, *count]),
        f"{blocks}, {' '.join(points)} VP" if points else blocks,
        f"{briefest} VP" if points else briefest,
        briefest,
    ]
