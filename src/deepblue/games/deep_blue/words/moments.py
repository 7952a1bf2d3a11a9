"""The moments at which a captain may say something."""

from collections.abc import Iterator, Sequence

from deepblue.core.rules import Moment
from deepblue.games.deep_blue.engine import events as e
from deepblue.games.deep_blue.engine.view import View

BIG_HAUL = 6  # times the VP of the best plain gem


def moments(before: View, events: Sequence[e.Event]) -> Iterator[Moment]:
    """Yield what a move means to each seat, the most striking first. `before` is the public's view."""
    for event in reversed(events):
        match event:
            case e.GameEnded(winners=winners):
                yield from (Moment(seat, "won") for seat in winners)
                yield from (
                    Moment(seat, "lost") for seat in range(len(before.players)) if seat not in winners
                )
                return
            case e.DiveEnded():
                yield from _after_a_dive(before, event)
            case e.Surfaced(seat, _, lost) if lost:
                yield Moment(seat, "bust")
            case e.Hired(seat):
                yield Moment(seat, "hired")
            case e.DiveBegan(dive) if before.components.tiles[dive.tile].city:
                yield Moment(dive.leader, "city")
            case e.Rushed(seat, boats) if boats and before.dive and seat not in before.dive.divers:
                yield Moment(seat, "joined", before.dive.leader)
                yield Moment(before.dive.leader, "crowded", seat)
            case e.GemDrawn(seat) if before.dive and not before.dive.drawn and len(before.dive.divers) == 1:
                yield Moment(seat, "alone")
                return  # a draw may bring two gems
            case e.Sailed(seat, _, to):
                for rival, player in enumerate(before.players):
                    if rival != seat and any(b.place in to and b.place in before.tiles for b in player.boats):
                        yield Moment(seat, "poached", rival)


def _after_a_dive(before: View, ended: e.DiveEnded) -> Iterator[Moment]:
    seats, dive = range(len(before.players)), ended.dive
    paid = dict.fromkeys(seats, 0) | {payout.seat: payout.total for payout in ended.payouts}
    chests = [player.paid_out for player in before.players]
    best = max(seats, key=paid.__getitem__)
    for seat in seats:
        for rival in seats:
            if chests[rival] < chests[seat] and chests[rival] + paid[rival] > chests[seat] + paid[seat]:
                yield Moment(seat, "passed", rival, tells_scores=True)
    if paid[best] >= BIG_HAUL * max(before.components.gem_vp.values()):
        yield Moment(best, "haul")
        yield from (Moment(seat, "outdone", best) for seat in seats if 2 * paid[seat] < paid[best])
    if dive.leader in dive.divers:
        yield Moment(dive.leader, "banked")
