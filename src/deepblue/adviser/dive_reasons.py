"""Reasons for moves under water. Where the odds panel has a figure, a reason gives the same one."""

from fractions import Fraction
from functools import lru_cache

from deepblue.adviser.comparison import Comparison, standing
from deepblue.adviser.evaluator import IN_A_DIVE
from deepblue.adviser.odds import can_count
from deepblue.adviser.search import after, settled
from deepblue.adviser.solver import OWN_VP, lead_of, solve
from deepblue.adviser.stakes import Stakes, leader_stakes, stakes_of
from deepblue.adviser.tree import Payoff
from deepblue.core.english import percent, titled, upper_first, who
from deepblue.engine import moves as m
from deepblue.engine.collect import ends_the_game
from deepblue.engine.scoring import card_value, payout
from deepblue.engine.state import Dive, State
from deepblue.engine.view import view
from deepblue.engine.words import spot_name

# How a reason ends if only the ranking, and no fact of the dive, tells two moves apart.
TIPS_IT, DOES_MORE = "just tips it", "does more for your chance of winning"


def dive_of(state: State) -> Dive:
    assert state.dive
    return state.dive


def pay_now(state: State) -> list[int]:
    """Return what each seat gets if the dive stops as it stands."""
    seats = enumerate(state.players)
    return [payout(state.components, dive_of(state), seat, player.boats).total for seat, player in seats]


def at_risk(state: State, seat: int) -> int:
    """Return the VP that a diver would lose by surfacing."""
    paid = payout(state.components, dive_of(state), seat, state.players[seat].boats)
    return paid.total - paid.safe


def danger_of(state: State, seat: int) -> Fraction:
    """Return the chance that the next draw forces a seat up, once any hazard has had its usual answers."""
    state = settled(state) if state.waiting else state
    dive = dive_of(state)
    return stakes_of(state, dive).danger(seat) if seat in dive.divers and state.bag else Fraction(0)


def drawing_on(state: State) -> float:
    """Return the leader's average VP from drawing on."""
    dive = dive_of(state)
    return _average_vp(leader_stakes(view(state, [dive.leader]), dive))


@lru_cache(maxsize=1024)
def _average_vp(stakes: Stakes) -> float:
    endings = solve(stakes, OWN_VP, None if can_count(stakes) else IN_A_DIVE).endings
    return endings.mean(endings.vp)[0]


def gains_from_drawing_on(state: State) -> list[float]:
    """Return what each seat gains on average over a stop, if the leader draws on as `drawing_on` supposes."""
    state = settled(state)
    dive = dive_of(state)
    stakes = stakes_of(state, dive)._replace(must_draw=True)
    endings = solve(stakes, Payoff(lambda vp: vp[dive.leader]), IN_A_DIVE).endings
    return [then - now for now, then in zip(pay_now(state), endings.mean(endings.vp), strict=True)]


def pay_after(state: State, move: m.Move) -> float:
    """Return the mover's average VP from the whole dive, after an answer to a hazard."""
    state = settled(after(state, move))
    dive = dive_of(state)
    if move.seat not in dive.divers:
        return pay_now(state)[move.seat]
    if move.seat == dive.leader:
        return max(pay_now(state)[move.seat], drawing_on(state))
    stakes = stakes_of(state, dive)._replace(must_draw=False)
    endings = solve(stakes, lead_of(dive.leader), IN_A_DIVE).endings
    return endings.mean(endings.vp)[move.seat]


def compare(comparison: Comparison) -> str:
    """Say what the first move gets that the second does not."""
    state, move, other = comparison.state, comparison.first.move, comparison.second.move
    match move, other:
        case m.Score(), _:
            return _score(state, move, other)
        case _, m.Score():
            return _hold(state, other)
        case m.Defend(), m.Defend() if move != other:
            return _which_defense(state, move, other)
        case m.Defend(), _:
            return _defend(comparison, move)
        case m.Surface(), m.Defend():
            return _surface(comparison, other)
        case _ if move == other:
            return _forced(state, move)
    if _is_last(state):
        return _in_the_last_dive(comparison)
    return _draw(comparison) if isinstance(move, m.Draw) else _stop(comparison)


def _forced(state: State, move: m.Move) -> str:
    pay, lost = pay_now(state)[move.seat], at_risk(state, move.seat)
    if isinstance(move, m.Draw):
        return f"{_risk(state, move.seat)}, and drawing on averages {drawing_on(state):.1f} VP."
    if isinstance(move, m.Stop):
        return f"Stopping pays you {pay} VP."
    loss = f"You lose {lost} VP and keep {pay - lost or 'none'}" if lost else "It costs you no VP"
    return f"Nothing keeps you down through this {dive_of(state).hazards[0]} gem. {loss}."


def _draw(comparison: Comparison) -> str:
    state, seat = comparison.state, comparison.seat
    stop, draw = pay_now(state)[seat], drawing_on(state)
    averages = f"drawing on averages {draw:.1f} VP against {stop} for stopping"
    plainly = f"{_risk(state, seat)}, {'but' if danger_of(state, seat) else 'and'} {averages}."
    if draw >= stop + 1:
        return plainly
    pays_more, gains = round(draw, 1) > stop, gains_from_drawing_on(state)
    averages = f"{upper_first(averages)}, {'and' if pays_more else 'but'}"
    rival = min(_rivals_down(state), key=lambda each: round(gains[each], 6), default=None)
    if rival is not None and gains[rival] < min(0, draw - stop) - 0.1:
        stake, risk = at_risk(state, rival), danger_of(state, rival)
        return f"{averages} {who(rival)} risks more: {stake} VP, on {_gems(state, risk)}."
    if pays_more:
        return plainly
    chests = _totals(state)
    if not comparison.hides_scores and chests[seat] < max(chests):
        return f"{averages} stopping leaves you {standing(chests, seat)}, so the gamble is worth it."
    return f"{averages} {_judged(comparison, 'its chance of a big haul')}."


def _stop(comparison: Comparison) -> str:
    state, seat = comparison.state, comparison.seat
    stop, draw, danger = pay_now(state)[seat], drawing_on(state), danger_of(state, seat)
    if draw <= stop:
        risk = f", since {_gems(state, danger)} would cost you {at_risk(state, seat)} VP" if danger else ""
        return f"Stopping banks {stop} VP. Drawing on averages {draw:.1f}{risk}."
    averages = f"Drawing on averages {draw:.1f} VP against {stop}"
    gains = gains_from_drawing_on(state)
    rival = max(_rivals_down(state), key=lambda each: round(gains[each], 6), default=None)
    if rival is not None and gains[rival] > draw - stop + 0.1:
        return f"{averages}, but {who(rival)} gains more from it than you do: about {gains[rival]:.1f} VP."
    cards = [name for name in state.players[seat].hand if state.components.cards[name].defense]
    if cards:
        return f"{averages}, but may use up your {titled(cards[0])}. Stopping keeps it for your next dive."
    chests = _totals(state)
    if danger and not comparison.hides_scores and chests[seat] > sorted(chests)[-2]:
        risk = f"{_gems(state, danger)} would force you up"
        return f"{averages}, but stopping leaves you {standing(chests, seat)}, and {risk}."
    return f"{averages}, but {_judged(comparison, f'a sure {stop} VP')}."


def _in_the_last_dive(comparison: Comparison) -> str:
    state, seat, draws = comparison.state, comparison.seat, isinstance(comparison.first.move, m.Draw)
    if comparison.hides_scores:
        better = "drawing" if draws else "stopping"
        return f"Only first place counts now, and {better} is the better try for it. {_risk(state, seat)}."
    totals = _totals(settled(state))
    scored = "" if totals == _totals(state) else " if rivals score"
    ending = f"Stopping ends the game with you {standing(totals, seat)}{scored}"
    wins, other_wins = percent(comparison.first.chance), percent(comparison.second.chance)
    if wins == other_wins:
        return f"{ending}. You win {wins} of the time either way."
    if draws:
        return f"{ending}. Drawing on wins {wins} of the time."
    danger = danger_of(state, seat)
    risk = f": {_gems(state, danger)} would force you up" if danger else ""
    return f"{ending}. Drawing on wins only {other_wins} of the time{risk}."


def _score(state: State, move: m.Score, other: m.Move) -> str:
    gain = f"Scoring the {titled(move.card)} makes {_card_vp(state, move.card)} VP safe"
    match other:
        case m.Score(_, card) if other != move:
            return f"{gain}, and you can still score the {titled(card)} for {_card_vp(state, card)}."
        case m.Draw() if risk := danger_of(state, move.seat):
            return f"{gain}. If you draw first, {_gems(state, risk)} would force you up without them."
        case m.Draw() | m.Defend():
            return f"{gain}, and you can still {'draw' if isinstance(other, m.Draw) else 'defend'}."
    return f"{gain}. Unscored, they are lost if the dive ends or you surface."


def _hold(state: State, score: m.Score) -> str:
    """Say why not to score a card yet."""
    name, vp = titled(score.card), _card_vp(state, score.card)
    if state.components.cards[score.card].defense:
        return f"Scoring the {name} gets {vp} VP, but uses up its defense."
    return f"Holding the {name} keeps it for later, which should be worth more than {vp} VP now."


def _defend(comparison: Comparison, move: m.Defend) -> str:
    state, seat = comparison.state, comparison.seat
    stake = at_risk(state, seat)
    kept, pay = pay_now(state)[seat] - stake, pay_after(state, move)
    saves = f"saves {stake} VP" if stake else "keeps you in"
    claim = f"Defending with {_means(move)} {saves}"
    if seat not in dive_of(settled(after(state, move))).divers:
        return f"{claim} for now, but another hazard is waiting that you cannot answer."
    more = f", and the dive should pay you about {pay:.0f} VP" if pay >= kept + stake + 0.5 else ""
    return f"{claim}{more}. Surfacing leaves you {kept or 'nothing'}."


def _surface(comparison: Comparison, defense: m.Defend) -> str:
    state, seat = comparison.state, comparison.seat
    if seat not in dive_of(settled(after(state, defense))).divers:
        return f"Another hazard would force you up anyway, so {_means(defense)} would be wasted."
    gain = pay_after(state, defense) - pay_now(state)[seat] + at_risk(state, seat)
    worth = f"about {gain:.0f} VP" if gain >= 0.5 else "next to nothing"
    if defense.by_spot or _is_last(state):
        return f"Staying down should gain you {worth}, which makes little or no difference to who wins."
    later = "about as much" if comparison.is_close else "more"
    keeps = f"Surfacing keeps {_means(defense)}, which is worth {later} in a later dive."
    return f"Defending should gain you {worth}. {keeps}"


def _which_defense(state: State, move: m.Defend, other: m.Defend) -> str:
    claim = f"Defending with {_means(move)} keeps {_means(other)}"
    ours, theirs = (danger_of(after(state, each), move.seat) for each in (move, other))
    if ours < theirs:
        return f"{claim}, so {_gems(state, ours)} would force you up next, against {_gems(state, theirs)}."
    if other.by_spot or _is_last(state):
        return f"{claim} for the rest of this dive."
    return f"{claim} in hand for later."


def _is_last(state: State) -> bool:
    return ends_the_game(state, dive_of(state).tile)


def _totals(state: State) -> list[int]:
    """Return the chests as they would be if the dive stopped."""
    return [player.chest + vp for player, vp in zip(state.players, pay_now(state), strict=True)]


def _rivals_down(state: State) -> list[int]:
    return [seat for seat in dive_of(state).divers if seat != dive_of(state).leader]


def _card_vp(state: State, card: str) -> int:
    return card_value(state.components.cards[card], dive_of(state).scenario, dive_of(state).gems)


def _means(move: m.Defend) -> str:
    return spot_name(move.means) if move.by_spot else f"your {titled(move.means)}"


def _judged(comparison: Comparison, merit: str) -> str:
    return f"it is close, and {merit} {TIPS_IT}" if comparison.is_close else f"{merit} {DOES_MORE}"


def _gems(state: State, chance: Fraction) -> str:
    """Word a chance of the next draw: as gems in the bag if it takes one gem, or else as a percentage."""
    if dive_of(state).scenario.gems_per_draw > 1:
        return f"{float(chance):.0%} of draws" if chance else "no draw"
    return f"{chance * len(state.bag)} of the {len(state.bag)} gems" if chance else "no gem"


def _risk(state: State, seat: int) -> str:
    if danger := danger_of(state, seat):
        return upper_first(f"{_gems(state, danger)} would force you up")
    return "The next draw cannot force you up"
