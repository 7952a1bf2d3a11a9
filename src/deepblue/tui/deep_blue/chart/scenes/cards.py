"""A player's cards spread over the sea: to read them, hold them, or play a held one."""

from functools import partial

from deepblue.core.english import titled, who
from deepblue.games.deep_blue.engine.moves import Score
from deepblue.games.deep_blue.engine.pieces import TOKEN
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.descriptions import cards_named, describe_card
from deepblue.tui.deep_blue.aliases import Scene, SceneHost
from deepblue.tui.deep_blue.chart.chart_page import ChartPage
from deepblue.tui.deep_blue.chart.hand import draw_cards, hand_displays, squeezed
from deepblue.tui.deep_blue.glyphs import GEM
from deepblue.tui.kit.art import sea_backdrop
from deepblue.tui.kit.menu import draw_dialog
from deepblue.tui.kit.page import Page


class CardsScene(Scene):
    """A seat's whole hand, with the chosen card explained."""

    topic = "cards"

    def __init__(self, host: SceneHost, seat: int) -> None:
        super().__init__(host)
        self.seat, self.chosen = seat, ""

    def draw(self, page: Page) -> None:
        inputs, seat = self.host.render_input(), self.seat
        view = inputs.view
        hand, resting, _ = view.secrets[seat]
        chart_page = ChartPage(page, inputs, f"{who(seat)}'s cards", seat)
        sea = chart_page.layout.sea
        spread = sea._replace(width=page.area.width)
        page.paste(sea_backdrop(spread.width, spread.height), spread.x, spread.y)
        displays = [
            display._replace(
                key=str(n) if n <= 9 and display.name != TOKEN else "", lit=display.name == self.chosen
            )
            for n, display in enumerate(hand_displays(inputs, seat), 1)
        ]
        rects = squeezed(spread.inset(0, 1), displays)
        draw_cards(page, rects, view.components, displays)
        for display, rect in zip(displays, rects, strict=False):
            if display.name != TOKEN:
                key = display.key or f"card-{display.name}"
                page.offer(key, partial(self._choose, display.name), at=rect.row(0), area=rect)
        page.label_keys(f"1-{min(len(set(hand)), 9)}", "Card")
        self._offer_hold(page, view, self.chosen if self.chosen in hand else "")
        page.paragraphs(
            chart_page.layout.tray, [*self._about(view), f"[quiet]Resting: {cards_named(resting)}."]
        )
        offer_chest(page, self, seat)
        page.offer("tab", self.host.show_next_scene)
        page.offer("escape", self.host.show_next_scene, "Hide" if view.dive else "Back", primary=True)
        chart_page.say()

    def _choose(self, card: str) -> None:
        self.chosen = card

    def _about(self, view: View) -> list[str]:
        board = [f"[b]On the board[/] {' '.join(GEM[gem] for gem in view.dive.gems)}"] if view.dive else []
        if self.chosen:
            return [*board, describe_card(view.components, self.chosen)]
        return [
            *board,
            "Choose a card to read it. Scoring cards play themselves in a dive unless you hold them.",
        ]

    def _offer_hold(self, page: Page, view: View, card: str) -> None:
        unfit = (
            "First choose a scoring card." if not card or not view.components.cards[card].scoring else None
        )
        held = (self.seat, card) in self.table.held
        page.offer(
            "h",
            partial(self.host.playable.toggle_hold, self.seat, card),
            "Release" if held else "Hold",
            why_not=unfit,
        )
        if view.dive:
            move = Score(self.seat, card)
            label = f"Play {titled(card)}".strip()
            page.offer(
                "p",
                partial(self.host.playable.play, move),
                label,
                why_not=unfit or self.table.history.refusal(move),
            )


class PeekScene(Scene):
    """The curtain in front of a hand, during a dive."""

    topic = "secrets"

    def __init__(self, host: SceneHost, behind: Scene) -> None:
        super().__init__(host)
        self.behind = behind

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        people = self.table.people
        room = draw_dialog(page, 48, len(people) + 2, "Whose hand?").inset(3)
        known = self.table.known_seats
        page.write(room, f"[quiet]{'Press' if known else 'Take the laptop, and press'} your number.")
        for row, seat in enumerate(people, 2):
            secret = "[gold]secret: take the laptop" if known and seat not in known else ""
            page.write_ends(room.row(row), f"[key]{seat + 1}[/]  {self.host.styles.name(seat)}", secret)
            page.offer(str(seat + 1), partial(self._show_hand, seat), area=room.row(row))
            page.glow_if_pointed_at(room.row(row))
        page.label_keys(" ".join(str(seat + 1) for seat in people), "Show that hand")
        page.offer("escape", partial(self.host.show, self.behind), "Back")
        page.is_curtain = True

    def _show_hand(self, seat: int) -> None:
        self.table.show_hand(seat)
        self.host.show(CardsScene(self.host, seat))


def offer_chest(page: Page, scene: Scene, seat: int) -> None:
    """Offer a look at a seat's chest, until the next key, if its hand shows without it."""
    table = scene.table
    if seat in table.known_seats and not table.shows_scores(table.history.state):
        news = f"{who(seat)}'s chest holds {table.view.secrets[seat].chest} VP. Any key hides this."
        about = "[key]Chest:[/] see your VP. Ask the others to look away."
        page.offer("c", partial(scene.host.app.inform, news), "Chest", about=about)


def offer_peek(page: Page, scene: Scene) -> None:
    """Offer a look at one's own hand during a dive, behind a curtain unless one plays alone."""
    host, people = scene.host, scene.table.people
    alone = len(people) == 1 and people[0] in scene.table.open_seats
    page.offer(
        "h",
        lambda: host.show(CardsScene(host, people[0]) if alone else PeekScene(host, scene)),
        "See my hand",
    )
