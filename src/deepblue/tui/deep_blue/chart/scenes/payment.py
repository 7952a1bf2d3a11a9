"""Choosing which cards and tokens to pay with."""

from functools import partial

from deepblue.core.english import listed, titled
from deepblue.core.piles import Pile, distinct, minus, plus
from deepblue.games.deep_blue.engine.pay import default_payment, worth
from deepblue.games.deep_blue.engine.pieces import TOKEN, Currency
from deepblue.games.deep_blue.engine.view import View
from deepblue.tui.deep_blue.chart.hand import CardDisplay, draw_cards, in_order, slots
from deepblue.tui.deep_blue.chart.layout import ChartLayout
from deepblue.tui.deep_blue.glyphs import money
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page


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

    def draw(self, page: Page, layout: ChartLayout) -> None:
        names = in_order(self.components, self.hand)
        if self.tokens:
            names.append(TOKEN)
        useful = [name for name in names if worth(self.components, (name,), self.currency)]
        keys = {name: str(n) if n <= 9 else f"card-{n}" for n, name in enumerate(useful, 1)}
        rects = slots(layout.hand, len(names))
        page.write_ends(layout.heading, *self._summary(layout.heading.width))
        draw_cards(page, rects, self.components, [self._display(name, keys.get(name)) for name in names])
        for name, rect in zip(names, rects, strict=True):
            if name in keys:
                unpriced = None if self.price else "First choose what to pay for."
                page.offer(keys[name], partial(self.toggle, name), at=rect.row(0), why_not=unpriced)
        page.label_keys(f"1-{min(len(useful), 9)}" if useful[1:] else "1", "Card")

    def _display(self, name: str, key: str | None) -> CardDisplay:
        ticks, copies = self.ticked.count(name), self.items.count(name)
        if key is None:
            return CardDisplay(name, copies, dim=True)
        mark = "" if not ticks else "✓" if copies == 1 else f"✓{ticks}/{copies}"
        return CardDisplay(name, 1 if ticks else copies, key if key.isdigit() else "", mark, lit=bool(ticks))

    def _summary(self, room: int) -> tuple[str, str]:
        """Return both ends of the heading: what is paid, and what is left."""
        if not self.price:
            return f"[quiet]You can spend up to[/] [b]{money(self.funds, self.currency)}[/].", ""
        spare = worth(self.components, self.ticked, self.currency) - self.price
        odd = money(abs(spare), self.currency)
        balance = (
            f"[alarm]{odd} short.[/]" if spare < 0 else f"[gold]{odd} is wasted.[/]" if spare else "No waste."
        )
        idle = [
            titled(name)
            for name in distinct(self.ticked)
            if name != TOKEN and self.components.cards[name].needs
        ]
        warning = f"[gold]{listed(idle)} cannot score until you rest.[/]" if idle else ""
        pay = f"[b]Pay {money(self.price, self.currency)}[/]"
        left = f"{pay}. {balance} {warning}" if idle else f"{pay} with the ticked cards. {balance} "
        kept = minus(self.items, self.ticked)
        cash, propellers = worth(self.components, kept, "cash"), worth(self.components, kept, "propellers")
        right = f"[quiet]leaves you ${cash} or {propellers}»"
        return left, right if width(left + right) <= room else ""
