"""A player's cards spread over the sea: to read them, hold them, or play a held one."""

from functools import partial

from deepblue.core.english import titled, who
from deepblue.games.deep_blue.engine.moves import Score
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.faces import cards_named, describe_card
from deepblue.tui.deep_blue.board import ChartPage
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.deep_blue.hand import CardDisplay, draw_cards, in_order, slots
from deepblue.tui.kit.art import sea
from deepblue.tui.kit.menu import dialog
from deepblue.tui.kit.page import Page
from deepblue.tui.scene import Scene, SceneHost


class CardsScene(Scene):
    topic = "cards"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat, self.chosen = seat, ""

    def draw(self, page: Page) -> None:
        inputs, seat = self.host.render_input(), self.seat
        view: View = inputs.view
        hand, resting, chest = view.secrets[seat]
        board = ChartPage(page, inputs, f"{who(seat)}'s cards")
        spread = page.body.row(0, board.layout.sea.height)
        page.paste(sea(spread.width, spread.height), spread.x, spread.y)
        page.between(spread.inset(1), f"{inputs.styles.name(seat)}'s hand", f"chest [key]★{chest} VP")
        names = in_order(view.components, hand)
        rects = slots(spread.below(1).columns(1), len(names))
        tabs = [
            CardDisplay(
                name,
                hand.count(name),
                str(n) * (n <= 9),
                " held" * ((seat, name) in inputs.held),
                name == self.chosen,
            )
            for n, name in enumerate(names, 1)
        ]
        draw_cards(page, rects, view.components, tabs)
        for tab, rect in zip(tabs, rects, strict=True):
            page.offer(
                tab.key or f"card-{tab.name}", partial(setattr, self, "chosen", tab.name), at=rect.row(0)
            )
        page.label_keys(f"1-{min(len(names), 9)}", "Card")
        self._offer_hold(page, view, self.chosen if self.chosen in hand else "")
        page.paragraphs(board.layout.tray, [*self._about(view), f"[quiet]Resting: {cards_named(resting)}."])
        page.offer("tab", self.host.show_next_scene)
        page.offer("escape", self.host.show_next_scene, "Hide" if view.dive else "Back")

    def _about(self, view: View) -> list[str]:
        board = [f"[b]On the board[/] {' '.join(GEM[gem] for gem in view.dive.gems)}"] if view.dive else []
        if self.chosen:
            return [*board, describe_card(view.components, self.chosen)]
        return [
            *board,
            "Choose a card to read it. Scoring cards play themselves in a dive unless you hold them.",
        ]

    def _offer_hold(self, page: Page, view: View, card: str) -> None:
        unfit = "First choose a scoring card." if not card or not view.components.cards[card].needs else None
        held = (self.seat, card) in self.table.held
        page.offer(
            "h",
            partial(self.table.toggle_hold, self.seat, card),
            "Release" if held else "Hold",
            why_not=unfit,
        )
        if view.dive:
            move = Score(self.seat, card)
            label = f"Play {titled(card)}".strip()
            page.offer(
                "p", partial(self.table.play, move), label, why_not=unfit or self.table.history.refusal(move)
            )


class PeekScene(Scene):
    """The curtain in front of a hand, during a dive."""

    topic = "secrets"

    def __init__(self, host: SceneHost, behind: Scene) -> None:
        super().__init__(host)
        self.behind = behind

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.withdraw()
        people = self.table.people
        room = dialog(page, 48, len(people) + 2, "Whose hand?").inset(3)
        page.write(room, "[quiet]Take the laptop, and press your number.")
        for row, seat in enumerate(people, 2):
            page.write(room.row(row), f"[key]{seat + 1}[/]  {self.host.styles.name(seat)}")
            page.offer(str(seat + 1), partial(self._look, seat))
        page.label_keys(" ".join(str(seat + 1) for seat in people), "Show that hand")
        page.offer("escape", partial(self.host.show, self.behind), "Back")
        page.secret_ahead = True

    def _look(self, seat: int) -> None:
        self.table.show_hand(seat)
        self.host.show(CardsScene(self.host, seat))


def offer_peek(page: Page, scene: Scene) -> None:
    host, people = scene.host, scene.table.people
    alone = len(people) == 1 and people[0] in scene.table.open_seats
    page.offer(
        "h",
        lambda: host.show(CardsScene(host, people[0]) if alone else PeekScene(host, scene)),
        "See my hand",
    )
