"""Looking without moving: any place, card or player explained in words, and a player's own cards."""

from functools import partial

from deepblue.core.english import titled, who
from deepblue.engine.moves import Score
from deepblue.engine.pieces import TOKEN
from deepblue.engine.view import View
from deepblue.engine.words import cards_named, describe_card
from deepblue.screens.card_faces import draw_cards, hand_displays, squeezed
from deepblue.screens.chart_page import HARBOR_KEY, ChartPage, key_of
from deepblue.screens.glyphs import GEM
from deepblue.screens.layout import MEDIUM
from deepblue.screens.panels import MARKET_KEYS, about_cards, about_company, about_player
from deepblue.screens.place_words import captains_log, describe_gems, describe_place, gems_in_brief, legend
from deepblue.screens.scene import Scene, SceneHost
from deepblue.terminal.markup import PANEL, wrapped
from deepblue.terminal.menu import draw_dialog
from deepblue.terminal.page import Page
from deepblue.terminal.screen import INFORMATION
from deepblue.terminal.sprites import sea_backdrop


class InspectScene(Scene):
    """Explains the chosen thing. Escape returns to `back`, or else to the turn.

    The places and the market cards both go by letters, so Tab passes the letters from one to the other.
    """

    topic = "tiles"

    def __init__(self, host: SceneHost, back: Scene | None = None) -> None:
        super().__init__(host)
        self.back, self.in_market = back, False
        self.subject: str | int = ""  # a place, a card or a seat, once one is chosen

    def _choose(self, subject: str | int) -> None:
        self.subject = subject

    def _switch_letters(self) -> None:
        self.in_market, self.subject = not self.in_market, ""

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        view = inputs.view
        chart_page, chart = ChartPage(page, inputs, "Inspect"), view.components.chart
        lettered: dict[str, str] = {key_of(place): place for place in chart.places}
        if self.in_market:
            lettered = dict(zip(MARKET_KEYS, view.market, strict=False))
        if page.focus in lettered:  # the arrows explain as they go
            self.subject = lettered[page.focus]
        routes = [(str(self.subject), other) for other in chart.neighbors.get(str(self.subject), ())]
        in_sight = [place for place in chart.places if place == self.subject]
        places = chart_page.draw_chart(courses=routes, in_sight=in_sight)
        cards = chart_page.draw_side(with_keys=self.in_market)
        areas = {place: chart_page.area_of(place) for place in places}
        for subject, area in (*areas.items(), *zip(view.market, cards, strict=True)):
            page.offer_click(area, partial(self._choose, subject))
        if self.in_market:
            for (key, name), rect in zip(lettered.items(), cards, strict=True):
                page.offer(key, partial(self._choose, name), at=rect.row(0))
            page.label_keys("a-d", "Market")
        else:
            # The arrows start from the first place offered.
            away = chart.distance[view.players[view.turn].boats[0].place]
            for place in sorted(places, key=away.__getitem__):
                page.offer(key_of(place), partial(self._choose, place), at=places[place], area=areas[place])
            page.label_keys(f"{chart.places[0]}-{chart.places[-2]}", "Place")
            page.label_keys(HARBOR_KEY, "Harbor")
        for seat in range(len(view.players)):
            page.offer(str(seat + 1), partial(self._choose, seat))
        page.label_keys(f"1-{len(view.players)}", "Player")
        page.offer("tab", self._switch_letters, "Chart" if self.in_market else "Market")
        page.offer(
            "escape", partial(self.host.show, self.back) if self.back else self.host.show_next_scene, "Back"
        )
        if isinstance(self.subject, int):
            texts = [about_player(inputs, self.subject, chart_page.moves), about_cards(inputs, self.subject)]
        elif self.subject in view.components.cards:
            texts = [inputs.styles.prose(describe_card(view.components, self.subject))]
        elif self.subject:
            texts = [inputs.styles.prose(text) for text in describe_place(view, self.subject)]
        else:
            is_roomy = chart_page.layout.tray.height >= MEDIUM.hand_rows
            gems = list(map(inputs.styles.prose, describe_gems(view))) if is_roomy else [gems_in_brief(view)]
            texts = [*legend(view), *gems, inputs.styles.prose(captains_log(view))]
        room = chart_page.layout.tray
        if not view.dive and (company := about_company(inputs, str(self.subject))):
            texts.append(" ".join(company))
            rows = max(room.height, sum(len(wrapped(text, room.width)) for text in texts))
            room = room.row(-rows, rows)  # it spills upward
            page.fill(room.inset(-1), PANEL)
        page.paragraphs(room, texts)
        chart_page.say()


def offer_inspect(page: Page, scene: Scene, has_place_keys: bool = False) -> None:
    """Offer Inspect, to come back to `scene`. Its key is `/` everywhere, and `i` too where I is no place."""
    show = partial(scene.host.show, InspectScene(scene.host, scene))
    about = "[key]Inspect:[/] read about any place, card or player, the bag and the Captain's Log."
    if not has_place_keys:
        page.offer("i", show, "Inspect", about=about)
    page.offer("/", show, "Inspect" if has_place_keys else "", about=about)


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
        prompt = "Choose a card to read it. Scoring cards play themselves in a dive unless you hold them."
        return [*board, describe_card(view.components, self.chosen) if self.chosen else prompt]

    def _offer_hold(self, page: Page, view: View, card: str) -> None:
        playable, is_fit = self.host.playable, card and view.components.cards[card].scoring
        unfit = None if is_fit else "First choose a scoring card."
        label = "Release" if (self.seat, card) in self.table.held else "Hold"
        page.offer("h", partial(playable.toggle_hold, self.seat, card), label, why_not=unfit)
        if view.dive:
            move = Score(self.seat, card)
            why_not = unfit or self.table.history.refusal(move)
            page.offer("p", partial(playable.play, move), f"Play {titled(card)}".strip(), why_not=why_not)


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


class ChestScene(Scene):
    """Tells what a seat's chest holds. The next key or click hides that, and does nothing else."""

    def __init__(self, behind: Scene, seat: int) -> None:
        super().__init__(behind.host)
        self.behind, self.seat = behind, seat

    def draw(self, page: Page) -> None:
        self.behind.draw(page)
        page.clear_choices()
        news = f"{who(self.seat)}'s chest holds {self.table.view.secrets[self.seat].chest} VP."
        page.notice(f"[b]{self.markup_for(news)}", INFORMATION)
        page.label_keys("Any key", "Hide this")
        page.on_any_key = partial(self.host.show, self.behind)


def offer_chest(page: Page, scene: Scene, seat: int) -> None:
    """Offer a look at a seat's chest, if its hand shows without it."""
    table = scene.table
    if seat in table.known_seats and not table.shows_scores(table.history.state):
        about = "[key]Chest:[/] see your VP. Ask the others to look away."
        page.offer("c", partial(scene.host.show, ChestScene(scene, seat)), "Chest", about=about)


def offer_peek(page: Page, scene: Scene) -> None:
    """Offer a look at one's own hand during a dive, behind a curtain unless one plays alone."""
    host, people = scene.host, scene.table.people
    alone = len(people) == 1 and people[0] in scene.table.open_seats
    page.offer(
        "h",
        lambda: host.show(CardsScene(host, people[0]) if alone else PeekScene(host, scene)),
        "See my hand",
    )
