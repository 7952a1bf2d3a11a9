"""Whether a set is fair: the wins of each place in the turn order, and what each card is worth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

from deepblue.core.english import counted, listed, ordinal, titled, who
from deepblue.core.errors import SetupError
from deepblue.core.luck import shuffled
from deepblue.core.piles import distinct
from deepblue.core.rules import HeaderField, Tally
from deepblue.engine.pieces import Components
from deepblue.lab import report
from deepblue.lab.comparison import Difference
from deepblue.lab.simulation import FinishedGame, Results, Simulation
from deepblue.records.history import Header, History

Row = dict[str, Any]
WIDE_MARGIN = 0.05  # of the games. With more room than this, finding nothing says little


class Balance(Simulation):
    """A simulation in which each seat starts with one more card, dealt at random.

    The wins of those who hire a card would say more about them than about the card.
    """

    COMMAND = "balance"

    def header(self, seed: int) -> Header:
        """Return a header whose position lines put the dealt cards in hand, and their gems in the bag."""
        header = super().header(seed)
        components = header.edition.components
        cards = self._dealt(components, seed)
        crew = components.starting_crew
        hands = [HeaderField("hand", (who(seat), *crew, card)) for seat, card in enumerate(cards)]
        gems = Counter(components.cards[card].added_gem for card in cards)
        in_supply = tuple((Counter(components.supply) & gems).elements())
        added = [HeaderField("added", in_supply)] if in_supply else []
        return replace(header, fields=(*header.fields, *hands, *added))

    def count(self, history: History, outcome: FinishedGame, counts: Tally) -> None:
        """Also count each dealt card's lead, summed over the rivals so that it stays a whole number."""
        super().count(history, outcome, counts)
        scores = history.rules.scores(outcome.state)
        for card, score in zip(self._dealt(history.components, history.header.seed), scores, strict=True):
            lead = sum(score - other for other in scores)
            counts.update({("dealt", card): 1, ("lead", card): lead, ("lead2", card): lead**2})

    def _dealt(self, components: Components, seed: int) -> list[str]:
        """Return a different card for each seat. Every kind is as likely, whatever its copies."""
        kinds, seats = distinct(components.deck), len(self.bots)
        if len(kinds) < seats:
            raise SetupError(f"{seats} seats need {seats} kinds of card, and the deck has {len(kinds)}.")
        return shuffled(kinds, seed, "balance")[:seats]


def summary(balance: Simulation, results: Results, seed: int) -> dict[str, Any]:
    """Return the results as the plain data that `--json` prints."""
    played = report.summary(balance, results, seed)
    kinds, seats = distinct(balance.set_up(seed).components.deck), len(balance.bots)
    places = [_place(standing, seats, results.tried) for standing in played["turn_order"]]
    cards = [_card(card, results.counts, len(kinds), seats) for card in kinds]
    cards.sort(key=lambda card: (card["worth"] is None, -(card["worth"] or 0)))
    return {
        "verdict": _verdict(places, cards),
        **{key: played[key] for key in ("components", "rules", "scenario", "games", "seed")},
        "bots": list(balance.bots),
        "turn_order": places,
        "cards": cards,
        **{key: played[key] for key in ("failed", "failures")},
    }


def _place(standing: Row, seats: int, games: int) -> Row:
    """Return a place's wins, and whether they stand out from an even share."""
    even = 1 / seats
    error = sqrt(even * (1 - even) / games) if games > 1 else None
    gap = Difference("share_won", even, standing["share_won"], error, games)
    tests = seats if seats > 2 else 1  # with two places, one's wins are the other's losses
    return {key: standing[key] for key in ("goes", "share_won", "interval")} | {"clear": gap.is_clear(tests)}


def _card(card: str, counts: Tally, kinds: int, seats: int) -> Row:
    """Return the lead over the mean rival that a card gives, beyond what the average card gives."""
    games, total = counts["dealt", card], counts["lead", card]
    if not games:
        return {"card": card, "worth": None, "interval": None, "clear": False}
    # The rivals of a good card hold cards below the average, which stretches its lead by kinds / (kinds - 1).
    scale = (kinds - 1) / kinds / (seats - 1)
    spread = games * counts["lead2", card] - total**2
    error = scale * sqrt(spread / (games - 1)) / games if spread else None
    worth = Difference("worth", 0, scale * total / games, error, games)
    return {"card": card, "worth": worth.size, "interval": worth.interval(), "clear": worth.is_clear(kinds)}


def _verdict(places: Sequence[Row], cards: Sequence[Row]) -> str:
    if not all(row["interval"] for row in (*places, *cards)):
        return "Unclear: it takes more games to measure every card."
    otherwise = "Unclear, with so few games" if _margin(places) > WIDE_MARGIN else "No unfairness found"
    lead = "Uneven" if any(row["clear"] for row in (*places, *cards)) else otherwise
    return f"{lead}. {_about_places(places)} {_about_cards(cards)}"


def _about_places(places: Sequence[Row]) -> str:
    clear = [
        f"going {ordinal(place['goes'])} wins {place['share_won']:.1%}" for place in places if place["clear"]
    ]
    if clear:
        return f"An even share of the games is {1 / len(places):.1%}, but {listed(clear)}."
    return f"No place in the turn order stands out, measured to about {100 * _margin(places):.0f} points."


def _about_cards(cards: Sequence[Row]) -> str:
    strong = [titled(card["card"]) for card in cards if card["clear"] and card["worth"] > 0]
    weak = [titled(card["card"]) for card in reversed(cards) if card["clear"] and card["worth"] < 0]
    kinds = {"Stronger": strong, "Weaker": weak}
    told = [f"{word} than the average card: {listed(names)}." for word, names in kinds.items() if names]
    return " ".join(told) or f"No card stands out, measured to about {_margin(cards):.1f} VP."


def _margin(rows: Sequence[Row]) -> float:
    """Return half the width of the widest interval."""
    return float(max(row["interval"][1] - row["interval"][0] for row in rows) / 2)


def as_text(results: dict[str, Any], block: str) -> Iterator[str]:
    """Yield the lines of a summary: the verdict, and two charts. With no `block`, they have no bars."""
    yield from report.wrapped(results["verdict"])
    yield ""
    yield from report.wrapped(
        f"Played: {counted(results['games'], 'game')} of {results['components']} ({results['rules']}, "
        f"{results['scenario']}), by {listed(results['bots'])}. Each seat was dealt one more card."
    )
    if not results["games"]:
        return
    places = sorted(results["turn_order"], key=lambda place: -place["share_won"])
    yield from _chart(places, "share_won", 1 / len(places), "{:.1%}", block)
    dealt = [card for card in results["cards"] if card["worth"] is not None]
    yield from _chart(dealt, "worth", 0, "{:+.1f}", block)
    yield from ("", "Worth: the VP of lead from starting with the card, beyond the average card's.")
    if block:
        yield "Bars start from an even share or the average card, and [ ] is the interval."


def _chart(rows: Sequence[Row], key: str, level: float, form: str, block: str) -> Iterator[str]:
    """Yield a table of one figure, with bars from `level` in the room that is left."""
    name = next(iter(rows[0]))
    cells = [
        {
            name: row[name],
            key: form.format(row[key]),
            "interval": " to ".join(map(form.format, row["interval"] or ())) or "-",
            "stands_out": ("strong" if row[key] > level else "weak") if row["clear"] else "",
        }
        for row in rows
    ]
    heading, *lines = report.table(cells, list(cells[0]))
    gaps = [[value - level for value in (row[key], *(row["interval"] or ()))] for row in rows]
    half = (report.WIDTH - len(heading) - 3) // 2
    scale = half / (max(abs(gap) for each in gaps for gap in each) or 1)
    yield from ("", heading)
    for line, each in zip(lines, gaps, strict=True):
        bar = _bar([half + round(gap * scale) for gap in each], half, block) if block and half > 0 else ""
        yield f"{line}  {bar}".rstrip()


def _bar(columns: Sequence[int], middle: int, block: str) -> str:
    """Draw a bar from the middle to the first of these columns, and brackets in the other two."""
    tip, *ends = columns
    cells = dict.fromkeys(range(min(tip, middle), max(tip, middle) + 1), block)
    cells |= {middle: "|"} | dict(zip(ends, "[]", strict=False))
    return "".join(cells.get(column, " ") for column in range(2 * middle + 1))
