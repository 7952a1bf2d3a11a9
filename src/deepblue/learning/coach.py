"""The coach: it gives each tip once a game, questions a mistake, and now and then praises a hard choice."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from deepblue.adviser.odds import hazard_chance
from deepblue.adviser.ranking import Judgment, judge, rank
from deepblue.adviser.reasons import reason, top_moves
from deepblue.core.english import listed, percent, who
from deepblue.core.rules import Grade
from deepblue.engine.collect import cities_left, ends_the_game
from deepblue.engine.dive import can_draw
from deepblue.engine.gems import DANGERS
from deepblue.engine.moves import Move, unpaid
from deepblue.engine.pieces import FACE_DOWN
from deepblue.engine.state import Dive, Phase
from deepblue.engine.view import View
from deepblue.engine.words import phrase
from deepblue.game import bots
from deepblue.screens.hooks import Opinion, Tip
from deepblue.shell.start import SHORTENED
from deepblue.shell.table import Table

MOVES_BETWEEN_PRAISE = 25  # everyone's, which is about three rounds


def tips_for(view: View, seat: int) -> Iterator[Tip]:
    """Yield every tip that fits a seat's position, the most pressing first."""
    if view.dive:
        yield from _in_a_dive(view, view.dive, seat)
    elif view.phase is Phase.ANCHOR:
        yield Tip(
            "spots",
            "A silver, gold or red spot makes that gem pay you more. Any other spot stops one hazard.",
            _places([view.players[seat].boats[view.anchoring[0]].place]),
        )
    elif view.phase is Phase.ACTION:
        yield from _on_a_turn(view, seat)


def _on_a_turn(view: View, seat: int) -> Iterator[Tip]:
    player = view.players[seat]
    face_up = {site: tile for site in view.tiles if (tile := view.tile(site))}
    reached = sorted({boat.place for boat in player.boats if boat.place in face_up})
    if cities_left(view) == 1:
        yield Tip(
            "last-city",
            "The next dive at a Sunken City ends the game. Call it if you are ahead, and if you are behind, "
            "try the wrecks first.",
            ("cities",),
        )
    if cities := [site for site, tile in face_up.items() if tile.city]:
        yield Tip(
            "city",
            f"There is a Sunken City at {listed(cities)}. Dives at cities follow the scenario's rule, and "
            f"{view.rules.cities} of them end the game.",
            (*_places(cities), "cities"),
        )
    if reached:
        yield Tip(
            "dive",
            f"You can now lead a dive at {listed(reached, 'or')}. Dives bring the VP, but any boat one route "
            "away may rush in and share the gems.",
            _places(reached),
        )
    elif player.hand_size > player.resting_size:
        yield Tip("hand", "Your crew cards pay for hiring and sailing.", ("hand",))
    if player.resting_size > player.hand_size:
        yield Tip("rest", "Cards that you play stay out until you spend a turn to Rest.", ("hand",))
    if view.market:
        yield Tip(
            "market",
            "The market has crew for hire. A card that defends lets you dive deeper, and one with "
            "propellers takes you farther.",
            ("market",),
        )
    if face_down := [site for site, tile in view.tiles.items() if tile == FACE_DOWN]:
        yield Tip(
            "face-down",
            "The Sunken Cities hide among the face-down tiles. End a Sail on one to turn it up.",
            _places(face_down),
        )
    yield Tip(
        "scoring-cards",
        "A card that names gems is a scoring card. It pays when a dive shows those gems, and no hazard can "
        "take those VP away.",
        ("hand",),
    )
    yield Tip(
        "rivals",
        "Keep an eye on your rivals. Wait one route from their boats, and you can join their dives for free.",
        ("plates", "last-moves"),
    )


def _in_a_dive(view: View, dive: Dive, seat: int) -> Iterator[Tip]:
    if view.phase is Phase.RUSH and seat in dive.divers:
        yield Tip("second-boat", "A second boat earns you no more. Rush it in only to move it for free.", ())
    elif view.phase is Phase.RUSH:
        yield Tip(
            "rush",
            "A boat one route from a dive may rush in for free. Every diver scores every gem, so it usually "
            "pays to join, unless the boat would give up a good spot.",
            _places([dive.site]),
        )
    elif view.phase is Phase.HAZARD:
        yield Tip(
            "hazard",
            "A hazard! Defend with a card or a spot to stay down. If you surface, you lose this dive's gems.",
            (f"hazard:{dive.hazards[0]}", f"risk:{who(seat)}"),
        )
    elif seat != dive.leader:
        yield Tip(
            "follow",
            f"{who(dive.leader)} leads, and alone says when to stop. You score every gem too, unless a "
            "hazard forces you up.",
            (f"lane:{who(seat)}",),
        )
    elif can_draw(dive, view.bag):
        yield from _as_leader(view, dive)


def _as_leader(view: View, dive: Dive) -> Iterator[Tip]:
    if not dive.drawn:
        yield Tip(
            "bag",
            "You draw gems from this bag. Silver, gold and red pay VP, and black and blue are dangers.",
            ("bag",),
        )
        return
    if ends_the_game(view, dive.tile):
        yield Tip(
            "last-dive",
            "This is the last dive, so only winning counts. Stop if that leaves you ahead, or else draw.",
            ("draw", "stop"),
        )
    if hazard_chance(view, dive):
        yield Tip(
            "warning",
            "The warning is over: the next gem of that danger is a hazard. Weigh the chance of one against "
            "the VP that you can stop with.",
            (*(f"hazard:{danger}" for danger in DANGERS if danger in dive.gems), "draw", "stop"),
        )
        yield Tip(
            "at-risk",
            "The leader's bonus and scored cards are safe. The VP of the gems are at risk until you stop."
            if dive.bonus_on_bust
            else "Scored cards are safe. The gems and the leader's bonus are at risk until you stop.",
            (f"safe:{who(dive.leader)}", f"risk:{who(dive.leader)}"),
        )
    else:
        yield Tip(
            "hoard",
            "Every diver who is still down when you stop scores all of these gems. While there is no risk, "
            "keep drawing.",
            ("hoard",),
        )


def _places(places: list[str]) -> tuple[str, ...]:
    return tuple(f"place:{place}" for place in places)


class DeepBlueCoach:
    """Coaches the people at a table: a `screens.hooks.Coach`."""

    def __init__(self, table: Table[View]) -> None:
        self.table = table
        self._tip: tuple[object, Tip | None] = None, None  # with the position that it is for
        self._questioned: tuple[object, list[Move]] = None, []  # a position, and the moves questioned in it
        self._next_praise = 0  # the number of moves from which it may praise again

    def tip(self) -> Tip | None:
        """Return the tip for this position, if one is due. The record notes it, so it is not given again."""
        history = self.table.history
        if (seat := self._listener()) is None:
            return None
        if self._tip[0] is not history.state:
            given, view = history.annotations("tip"), self.table.public_view
            tip = next((tip for tip in tips_for(view, seat) if tip.key not in given), None)
            if tip and tip.key == "hand" and (ranking := rank(view, seat)):
                tip = tip._replace(text=f"{tip.text} Best now: {_unpaid_phrase(view, ranking[0].move)}.")
            if tip and not given and history.annotations(SHORTENED):
                tip = tip._replace(text=f"{tip.text} This is a short game, about half the usual length.")
            self._tip = history.state, tip
            if tip:
                history.notes.append(f"@tip {tip.key}")
        return self._tip[1]

    def _listener(self) -> int | None:
        """Return the person who is to move, or else one who is following a bot's dive."""
        table = self.table
        if table.bot_waits and (dive := table.view.dive):
            return next(seat for seat in dive.divers if seat in table.people)
        return None if table.bot_to_move else table.history.to_move

    def consider(self, move: Move, in_private: bool) -> Callable[[], Opinion] | None:
        table, history, state = self.table, self.table.history, self.table.history.state
        if move.seat != history.to_move or history.refusal(move):
            return None
        questioned, is_hinted = self._questioned_now(), table.hinted is state
        # Passing only the hinted moves in public would tell what the hint, and so the hand, held.
        if move in questioned or (is_hinted and not in_private):
            return None
        view = table.rules.view(state, [move.seat] if in_private else ())
        # Praise comes after the move, when the screen is everyone's again.
        may_praise = move.seat in table.open_seats and len(history.steps) >= self._next_praise
        legal = history.legal([move.seat]) if may_praise and not (is_hinted or questioned) else None
        is_shared = move.seat in (table.open_seats or table.known_seats) and len(table.people) > 1
        is_overheard = is_shared or not in_private
        hide_scores = is_overheard and not table.options.open_scores

        def opinion() -> Opinion:
            if is_hinted and any(unpaid(each.move) == unpaid(move) for each in top_moves(view, move.seat)):
                return Opinion()
            judgment = judge(view, move)
            if judgment and judgment.is_mistake:
                return Opinion(_objection(view, judgment, hide_scores))
            is_best = judgment and judgment.played.grade is Grade.BEST
            return Opinion(praise=_praise(view, move, legal, hide_scores) if is_best and legal else "")

        return opinion

    def note_said(self, move: Move, opinion: Opinion) -> None:
        if opinion.objection:
            self._questioned = self.table.history.state, [*self._questioned_now(), move]
        if opinion.praise:
            self._next_praise = len(self.table.history.steps) + MOVES_BETWEEN_PRAISE

    def _questioned_now(self) -> list[Move]:
        state, moves = self._questioned
        return moves if state is self.table.history.state else []


def _objection(view: View, judgment: Judgment, hide_scores: bool) -> list[str]:
    best, played = judgment
    differs_in_payment = unpaid(best.move) == unpaid(played.move)  # only then is that worth naming
    name = partial(phrase if differs_in_payment else _unpaid_phrase, view)
    why = reason(view, best.move, played.move, hide_scores=hide_scores)
    sentences = [f"Better: {name(best.move)}. {why}"]
    if not hide_scores and percent(best.chance) != percent(played.chance):
        sentences.append(
            f"Your chance of winning is then {percent(best.chance)}, "
            f"against {percent(played.chance)} if you {name(played.move)}."
        )
    if played.move.seat not in view.secrets:
        sentences.append("The coach goes only by what the whole table knows.")
    return sentences


def _praise(view: View, move: Move, legal: list[Move], hide_scores: bool) -> str:
    """Praise the best move if a casual player's was a mistake, or if on a turn any other kind was."""
    rivals = [bots.bot("casual")(view, move.seat, legal, Random(0))]
    if view.phase is Phase.ACTION and len(top := top_moves(view, move.seat)) > 2:
        rivals.append(top[1].move)
    for rival in rivals:
        if rival and unpaid(rival) != unpaid(move) and (found := judge(view, rival)) and found.is_mistake:
            why = reason(view, found.best.move, found.played.move, hide_scores=hide_scores)
            return f"Well chosen. {why}"
    return ""


def _unpaid_phrase(view: View, move: Move) -> str:
    return phrase(view, unpaid(move))
