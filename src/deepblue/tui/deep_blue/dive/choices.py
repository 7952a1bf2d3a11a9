"""The buttons of each decision in a dive, worded from only what the whole table knows."""

from collections.abc import Callable
from functools import partial

from deepblue.core.english import titled, with_article
from deepblue.games.deep_blue.commands import DRAW_WHILE_SAFE
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.dive import can_draw, defending_cards, defending_spots
from deepblue.games.deep_blue.engine.gems import EITHER, HAZARDS
from deepblue.games.deep_blue.engine.moves import Defend, Draw, Move, Score, Stop, Surface
from deepblue.games.deep_blue.engine.scoring import card_value, payout
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.hot_seat import could_defend_against
from deepblue.games.deep_blue.odds import hazard_chance
from deepblue.games.deep_blue.outlook import is_last_hazard, threatening_dangers
from deepblue.tui.deep_blue.dive.buttons import NEUTRAL, RISKY, SURE, DiveButton
from deepblue.tui.deep_blue.glyphs import SCORING_CARD
from deepblue.tui.kit.page import Action
from deepblue.tui.kit.player_styles import PlayerStyles

Play = Callable[[Move], None]
CARD_KEYS = ("c", "v", "x", "y")  # any further cards are reached by the arrows or the mouse
SPOT_KEYS = {"black": "k", "blue": "b", EITHER: "e"}


def draw_button(view: View, dive: Dive, play: Play) -> DiveButton:
    """Return the leader's button for one more draw, with its risk."""
    leader, chance = dive.leader, hazard_chance(view, dive)
    action = partial(play, Draw(leader))
    if not chance:
        about = "Draw once. The first gem of a danger is only a warning."
        return DiveButton("space", "Draw", "", ("no risk:", "nothing can hit yet"), NEUTRAL, action, about)
    at_risk = payout(view.components, dive, leader, view.players[leader].boats).at_risk
    if any(could_defend_against(view, dive, leader, danger) for danger in threatening_dangers(view, dive)):
        lines = "chance of a hazard", f"with [b]{at_risk} VP[/] at risk"
    else:
        lines = "chance you are forced up", f"and [b]lose {at_risk} VP" if at_risk else "with no VP to lose"
    about = "Draw once. At a hazard, each diver must defend, or surface and lose the gems."
    return DiveButton("space", "Draw", f"{float(chance):.0%}", lines, RISKY, action, about)


def draw_while_safe_button(action: Action) -> DiveButton:
    about = "Draw gem after gem, and stop as soon as the next draw could be a hazard."
    key, label = DRAW_WHILE_SAFE.key, DRAW_WHILE_SAFE.label
    return DiveButton(key, label, "", ("gem after gem,", "until there is a risk"), NEUTRAL, action, about)


def stop_button(view: View, dive: Dive, play: Play) -> DiveButton:
    """Return the button that ends the dive, by choice or because there can be no more draws."""
    action, is_last = partial(play, Stop(dive.leader)), ends_the_game(view, dive.tile)
    about = f"End the dive{' and the game' if is_last else ''}. All who are still down score every gem."
    if not can_draw(dive, view.bag):
        cause = "The leader surfaced" if view.bag else "The bag is empty"
        result = "All still down score the gems." if dive.divers else "Nobody is left below."
        return DiveButton(
            "enter", "Collect", "", (f"{cause}, so the dive ends.", result), SURE, action, about
        )
    pay = payout(view.components, dive, dive.leader, view.players[dive.leader].boats)
    detail = (
        "and the game ends"
        if is_last
        else f"{pay.at_risk} {'at risk' if pay.bonus_at_risk else 'in gems'} + {pay.safe} safe"
    )
    return DiveButton("s", "Stop", str(pay.total), ("VP to take", detail), SURE, action, about)


def hazard_buttons(view: View, dive: Dive, play: Play) -> list[DiveButton]:
    """List the answers that the next diver might have to a hazard."""
    seat, danger = view.waiting[0], dive.hazards[0]
    boats = view.players[seat].boats
    pay = payout(view.components, dive, seat, boats)
    stake = f"{pay.at_risk} VP[/] {'with bonus' if pay.bonus_at_risk else 'of gems'}"
    outcome = f"{'bank' if is_last_hazard(view, dive) else 'keep'} [b]{stake}"

    def defense(key: str, name: str, means: str, cost: str, move: Defend) -> DiveButton:
        about = f"Stay down in spite of {HAZARDS[danger]}. {cost}"
        return DiveButton(key, name, "", (means, outcome), SURE, partial(play, move), about)

    cards = sorted(set(defending_cards(view.components, view.could_hold(seat), danger)))
    sure, _ = view.known_cards(seat)
    buttons = [
        defense(
            key,
            "Defend",
            f"play {with_article(titled(card))}",
            "The card then rests." if card in sure else "Without the card, nothing happens.",
            Defend(seat, card),
        )
        for key, card in zip((*CARD_KEYS, *cards[len(CARD_KEYS) :]), cards, strict=False)
    ]
    buttons += [
        defense(
            SPOT_KEYS[spot],
            "Use spot",
            f"leave the {spot} spot",
            "A spot works once.",
            Defend(seat, spot, True),
        )
        for spot in dict.fromkeys(defending_spots(boats, dive.site, danger))
    ]
    lines = f"[b]lose {stake}", f"and keep {pay.safe} safe"
    about = "Leave the dive without the gems. Safe VP are still paid."
    return [*buttons, DiveButton("u", "Surface", "", lines, RISKY, partial(play, Surface(seat)), about)]


def scoring_button(
    view: View, dive: Dive, styles: PlayerStyles, key: str, move: Score, play: Play
) -> DiveButton:
    """Return the button for a scoring card in an open hand."""
    points = card_value(view.components.cards[move.card], dive.scenario, dive.gems)
    lines = f"VP for {styles.tag(move.seat)}", "safe at once"
    about = f"{styles.name(move.seat)} plays the {titled(move.card)}. Its VP are safe from hazards."
    return DiveButton(key, titled(move.card), f"+{points}", lines, SCORING_CARD, partial(play, move), about)
