"""Choosing which cards and tokens to pay with."""

from functools import partial

from deepblue.core.english import listed, titled
from deepblue.core.piles import Pile, distinct, minus, plus
from deepblue.engine.cards import Currency
from deepblue.engine.pay import default_payment, worth
from deepblue.engine.pieces import TOKEN
from deepblue.engine.view import View
from deepblue.engine.words import cards_named
from deepblue.screens.card_faces import CardDisplay, about_card, draw_cards, in_order, slots, squeezed
from deepblue.screens.glyphs import first_that_fits
from deepblue.terminal.canvas import Rect
from deepblue.terminal.page import Page


class PaymentPicker:
    """The hand, with a proposed payment ticked. The player may change it card by card."""

    def __init__(self, view: View, currency: Currency) -> None:
        self.components, self.currency = view.components, currency
        self.hand, self.tokens = view.secrets[view.turn].hand, view.players[view.turn].tokens
        self.items = self.hand + (TOKEN,) * self.tokens
        self.funds = view.funds(view.turn, currency)
        self.price = 0
        self.ticked: Pile = ()

    def charge(self, price: int) -> None:
        """Set the price, and propose a payment for it."""
        self.price = price
        self.ticked = (
            default_payment(self.components, self.hand, self.tokens, price, self.currency, thrifty=True) or ()
        )

    def toggle(self, item: str) -> None:
        """Tick one more copy of a card or token, or untick them all if there are no more."""
        if self.ticked.count(item) < self.items.count(item):
            self.ticked = plus(self.ticked, [item])
        else:
            self.ticked = tuple(other for other in self.ticked if other != item)

    def draw(self, page: Page, room: Rect) -> None:
        """Draw the hand and offer the cards that can pay. Those that cannot go first if room is short."""
        names = in_order(self.components, self.hand) + ([TOKEN] if self.tokens else [])
        useful = [name for name in names if worth(self.components, (name,), self.currency)]
        keys = {name: str(n) if n <= 9 else f"card-{n}" for n, name in enumerate(useful, 1)}
        # Room is kept for a tick on every card, so that the cards stay put as they are clicked.
        widest = {name: self._display(name, keys.get(name), self.items) for name in names}
        if (rects := slots(room, list(widest.values()))) is None:
            names, rects = useful, squeezed(room, [widest[name] for name in useful])
        draw_cards(page, rects, self.components, [self._display(n, keys.get(n), self.ticked) for n in names])
        for name, rect in zip(names, rects, strict=False):
            if name in keys:
                page.offer(
                    keys[name],
                    partial(self.toggle, name),
                    at=rect.row(0),
                    area=rect,
                    why_not=None if self.price else "First choose what to pay for.",
                    about="" if self.price else about_card(self.components, name),
                )
        page.label_keys(f"1-{min(len(useful), 9)}" if len(useful) > 1 else "1", "Pay with")

    def _display(self, name: str, key: str | None, ticked: Pile) -> CardDisplay:
        ticks, copies = ticked.count(name), self.items.count(name)
        if key is None:
            return CardDisplay(name, copies, dim=True)
        mark = "" if not ticks else "✓" if copies == 1 else f"✓{ticks}/{copies}"
        return CardDisplay(name, 1 if ticks else copies, key if key.isdigit() else "", mark, lit=bool(ticks))

    def summary(self, room: int) -> str:
        """Return markup for what is paid, what that gives up, and what is left, as far as `room` allows."""
        spare = worth(self.components, self.ticked, self.currency) - self.price
        odd = f"${abs(spare)}" if self.currency == "cash" else str(abs(spare))
        costs = [f"Wastes {odd}."] if spare > 0 else []
        costs += self._given_up()
        balance = f"[gold]{' '.join(costs)}[/]" if costs else "No waste."
        if spare < 0:
            balance = f"[alarm]{odd} short.[/]"
        kept = minus(self.items, self.ticked)
        cash, propellers = worth(self.components, kept, "cash"), worth(self.components, kept, "propellers")
        left = f"[quiet]You can still pay ${cash} or sail {propellers}."
        pay = f"[b]Pay ${self.price}[/]" if self.currency == "cash" else f"[b]Sail {self.price}[/]"
        paid = f"{pay} with {cards_named(self.ticked)}. {balance}"
        return first_that_fits([f"{paid} {left}", paid, f"{pay}. {balance}", balance], room)

    def _given_up(self) -> list[str]:
        """Say what the ticked cards can no longer do in a dive, and that a token is lost."""
        cards = {titled(name): self.components.cards[name] for name in distinct(self.ticked) if name != TOKEN}
        idle = {
            "defend": [name for name, card in cards.items() if card.defense],
            "score": [name for name, card in cards.items() if card.scoring],
        }
        sentences = [f"{listed(names)} cannot {use} until you rest." for use, names in idle.items() if names]
        return [*sentences, "Tokens do not come back."] if TOKEN in self.ticked else sentences
