"""The solver against a brute-force walk through the real engine, over small random sets with every effect."""

import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest
from moments import SCENARIOS

from deepblue.adviser.forecast import Forecast
from deepblue.adviser.odds import draw_outlooks, odds
from deepblue.adviser.search import settled
from deepblue.adviser.solver import OWN_VP, LastDive, lead_of, solve
from deepblue.adviser.stakes import leader_stakes, stakes_of
from deepblue.adviser.tree import Limit, whole
from deepblue.core.files import built_in_set
from deepblue.core.luck import Luck
from deepblue.core.rules import HeaderField
from deepblue.engine.collect import ending
from deepblue.engine.moves import Defend, Draw, Lead, Score, Stop
from deepblue.engine.turn import legal, out_of_turn_seats, play, to_move
from deepblue.engine.view import view
from deepblue.records.history import Header, History
from deepblue.records.seats import seats_for

COLORS = ["black", "blue", "silver", "silver", "gold", "purple"]


def random_card(rng, may_be_dual):
    need = f'needs = "{rng.choice([*COLORS, "any", "same"])}", count = {rng.randint(1, 2)}'
    scoring = rng.choice(
        [
            f"{need}, vp = {rng.randint(2, 9)}",
            f"{need}, vp_each = {rng.randint(1, 3)}",
            f"{need}, vp = [2, {rng.randint(3, 7)}, 11]",
            f"needs = {{ silver = 1, {rng.choice(['gold', 'blue'])} = 1 }}, vp = 7",
        ]
    )
    defense = f'defends = "{rng.choice(["black", "blue", "either"])}"'
    return rng.choice([scoring, scoring, defense, *[f"{scoring}, {defense}"] * 2 * may_be_dual])


def small_dive(scenario, seed, divers):
    """Return the last dive of a game, just called, with a random bag, cards, spots and bonus rule."""
    rng = random.Random(f"{scenario}{seed}")
    gems = Counter(["black", "black", "blue", "blue", "silver", *rng.sample(COLORS, 2)])
    text = built_in_set("coral-sea")
    text = re.sub("(?m)^bag = .*", f"bag = {{ {', '.join(f'{g} = {n}' for g, n in gems.items())} }}", text)
    text = text.replace("rest = 5", f"rest = 5, bonus_on_bust = {rng.choice(['true', 'false'])}")
    lines = [
        f"scenario {scenario}",
        "first p1",
        "market banker banker navigator navigator",
        "cleared B D E H I J K",
        "cities 3",
        "face-up G temple",
    ]
    if scenario == "scattered-wealth":
        lines.append(f"scattered G {rng.choice(['black', 'silver'])}")
    for seat, spot in enumerate(rng.sample(["gold", "either", "center"], 3)):
        # Where two hazards come at once, a follower's usual defense could depend on their order.
        may_be_dual = not seat or scenario != "troubled-waters"
        hand = [f"own{seat}{letter}" for letter in "abc"[: rng.randint(1, 2 if divers > 1 else 3)]]
        cards = "".join(f"{name} = {{ {random_card(rng, may_be_dual)} }}\n" for name in hand)
        text = text.replace("[crew]\n", f"[crew]\n{cards}")
        lines += [f"hand p{seat + 1} {' '.join(hand)}", f"chest p{seat + 1} {rng.randrange(9)}"]
        lines.append(f"boats p{seat + 1} {f'G/{spot}' if seat < divers else 'harbor'} harbor")
    fields = tuple(HeaderField(key, tuple(words)) for key, *words in map(str.split, lines))
    history = History(Header("deep-blue", 1, seats_for(["Ada", "Ben", "Cy"]), fields, text))
    return history.play(Lead(0, "G")).state


def brute_force(start, worth, draws=None):
    """Return the leader's best average `worth` of the game's end, trying every move and gem in the engine.

    With `draws`, the leader stops after exactly so many.
    """
    states = {}

    def value(state):
        if not (dive := state.dive):
            return worth(state)
        seen = [(seat, *sorted(dive.gems_seen_by(seat))) for seat in range(3)]
        key = (*seen, dive.hazards, dive.divers, state.waiting, frozenset(dive.scored), state.players)
        states[key] = state
        return best(key)

    def after(state, move):
        size = min(state.dive.scenario.gems_per_draw, len(state.bag))
        lucks = Counter(permutations(state.bag, size) if isinstance(move, Draw) else [None])
        total = sum(ways * value(play(state, move, Luck(0, luck))[0]) for luck, ways in lucks.items())
        return Fraction(total, lucks.total())

    @cache
    def best(key):
        state = states[key]
        seat = next(iter(out_of_turn_seats(state)), to_move(state))
        moves = list(legal(state, seat))
        if seat:
            moves = [min(moves, key=lambda move: usual_order(state, move))]
        elif draws and Draw(0) in moves:
            is_done = state.dive.drawn >= draws * state.dive.scenario.gems_per_draw
            moves = [move for move in moves if move != (Draw(0) if is_done else Stop(0))]
        return max(after(state, move) for move in moves)

    return value(start)


def usual_order(state, move):
    """A follower scores at once, and defends with a plain defense of the hazard's own color first."""
    if not isinstance(move, Defend):
        return (not isinstance(move, Score)) * 2, False
    if move.by_spot:
        return False, move.means == "either"
    card = state.components.cards[move.means]
    return bool(card.scoring), card.defense.kind == "either"


def gain(start, seat):
    return lambda end: end.players[seat].chest - start.players[seat].chest


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", range(6))
def test_the_odds_are_exact_before_the_first_draw_and_after_it(scenario, seed):
    state = small_dive(scenario, seed, divers=1)
    stakes = leader_stakes(view(state, [0]), state.dive)
    assert odds(stakes).draw == brute_force(state, gain(state, 0))
    assert draw_outlooks(stakes)[2].value == pytest.approx(brute_force(state, gain(state, 0), draws=2))

    later = settled(play(state, Draw(0), Luck(seed))[0])
    if later.dive.divers:
        _, stop, draw = odds(leader_stakes(view(later, [0]), later.dive))
        assert max(stop, draw) == brute_force(later, gain(state, 0))


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", range(3))
def test_the_chance_of_winning_the_last_dive_is_exact(scenario, seed):
    state = small_dive(scenario, seed, divers=2 + seed % 2)
    last = LastDive(state)
    solution = solve(stakes_of(state, state.dive), last.payoff(0))
    chances = solution.endings.mean(last.chances(solution.endings.vp))
    share = brute_force(state, lambda end: Fraction(0 in ending(end).winners, len(ending(end).winners)))
    assert (chances[0], sum(chances)) == pytest.approx((share, 1), abs=1e-6)
    assert solution.is_exact


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_divers_average_pay_agrees(scenario):
    state = small_dive(scenario, "pay", divers=2)
    best = brute_force(state, lambda end: gain(state, 0)(end) - Fraction(gain(state, 1)(end), 2))
    unmerged = lead_of(0)._replace(decisive=lambda kept, _: whole(kept))
    for payoff, error in ((unmerged, 1e-9), (lead_of(0), 0.05)):
        endings = solve(stakes_of(state, state.dive), payoff).endings
        own, rival, away = endings.mean(endings.vp)
        assert (own - rival / 2, away) == pytest.approx((best, 0), rel=error)


@pytest.mark.parametrize("seed", range(4))
def test_a_leader_who_is_charged_for_cards_pays_for_each_one_played(seed):
    state = small_dive("slack-tide", seed, divers=1)
    hand = state.players[0].hand
    endings = solve(stakes_of(state, state.dive, [dict.fromkeys(hand, 1), {}, {}]), OWN_VP).endings
    best = brute_force(state, lambda end: gain(state, 0)(end) - (len(hand) - len(end.players[0].hand)))
    assert endings.mean(endings.vp)[0] == pytest.approx(best)


def test_a_search_that_is_cut_short_says_so_and_promises_no_more_than_the_whole():
    state = small_dive("slack-tide", 1, divers=1)
    full, short = (solve(stakes_of(state, state.dive), lead_of(0), limit) for limit in (None, Limit(1)))
    assert (full.is_exact, short.is_exact) == (True, False)
    assert short.total / short.ways < full.total / full.ways


def test_a_forecast_counts_a_bag_that_holds_no_risk_in_full():
    state = small_dive("slack-tide", 1, divers=1)
    forecast = Forecast(state.components, ("black", "gold", "red", "silver", "silver"))
    gems, cards = forecast.pay(state.dive.scenario, (), ("swimmer", "jeweler", "curator"), ("gold",))
    assert (gems, cards) == pytest.approx((5 + 4 + 1 + 1, 3 + 6))
