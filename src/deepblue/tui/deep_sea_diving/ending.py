"""The end of the expedition: the haul and its starfish, or who was lost."""

from deepblue.games.deep_sea_diving.engine.moves import Ended
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.rating import starfish
from deepblue.games.deep_sea_diving.words.haul import describe_best, describe_rating
from deepblue.games.deep_sea_diving.words.log import outcome
from deepblue.judging.team_best import best_score
from deepblue.tui.deep_sea_diving.aliases import Scene, SceneHost
from deepblue.tui.deep_sea_diving.backdrop import draw_sky
from deepblue.tui.deep_sea_diving.cards import draw_card
from deepblue.tui.deep_sea_diving.pictures import HOME, STARFISH, Picture, card_picture
from deepblue.tui.deep_sea_diving.reef_page import ReefPage
from deepblue.tui.deep_sea_diving.sea import RED, draw_aboard
from deepblue.tui.kit.animation import Animation
from deepblue.tui.kit.art import fill_gradient
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DEEP, GOLD, PANEL, SEA
from deepblue.tui.kit.sprites import sprite

MOST_STARFISH = 3
SURFACE = 6  # the first row of water


def _rating(state: State) -> int:
    return starfish(state.score, len(state.divers))


def draw_outcome(reef: ReefPage) -> None:
    """Fill the panel with how the game ended."""
    state = reef.state
    assert state.ending
    said = f"[b]{reef.styles.prose(outcome(Ended(state.score, *state.ending)))}"
    if state.ending.lost:
        advice = "Next time, keep a line each. Stay close, and save air to get home."
        draw_card(
            reef.page, reef.panel, "LOST AT SEA", RED, Picture("danger", "reef-dangers"), [said, "", advice]
        )
    else:
        draw_card(
            reef.page, reef.panel, "WELCOME HOME", GOLD, HOME, [said, "", f"[key]{'★ ' * _rating(state)}"]
        )


class EndingScene(Scene):
    """Says whether the divers came home, and with what."""

    topic = "end"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.best = best_score(self.table.history)
        self.motion = Animation(1.5)

    def draw(self, page: Page) -> None:
        state = self.table.view
        if state.ending and state.ending.lost:
            draw_outcome(ReefPage(page, self.host.render_input()))
        else:
            self._draw_homecoming(page, state)
        page.fill(page.body.row(-1), PANEL)
        self.host.offer_ending(page)

    def _draw_homecoming(self, page: Page, state: State) -> None:
        star_rows = 8 if page.area.height >= 32 else 4
        top = max(0, (page.area.height - star_rows - 20) // 3)
        fill_gradient(page, page.body.below(top + SURFACE - 1), SEA[::-1])
        draw_sky(page, top + SURFACE, has_weather=True)
        page.write(page.area.inset(1), f"[b {DEEP}]WELCOME HOME!")
        sprite("reef", "ship").draw(page, page.area.row(top, 8))
        draw_aboard(page, page.area.row(top + SURFACE, 3), state, self.host.styles, range(len(state.divers)))
        room, earned = page.body.below(top + SURFACE + 2), _rating(state)
        shown = int(self.motion.progress(page) * earned)
        pitch = 3 * star_rows + 2
        stars = room.row(0, star_rows).centered(MOST_STARFISH * pitch, star_rows)
        for number in range(MOST_STARFISH):
            place = stars.columns(number * pitch, pitch)
            picture, scale = STARFISH.within(place)
            (picture if number < shown else picture.shadow(DEEP)).draw(page, place, scale)
        room = room.below(star_rows + 1 if top else star_rows)
        page.write(room, f"[b]Everyone is home, with [gold]${state.score}[/]!", "center")
        page.write(room.row(1), describe_rating(state), "center")
        page.write(room.row(2), f"[key]{describe_best(state.score, self.best)}", "center")
        _draw_haul(page, room.row(3, room.height - 4), state)


def _draw_haul(page: Page, room: Rect, state: State) -> None:
    """Draw as many of the raised treasures as fit, each over its worth."""
    keys = [key for space, key in state.treasures if space in state.raised][: room.width // 8]
    pitch = min(14, room.width // max(len(keys), 1))
    shelf = room.centered(pitch * len(keys), min(room.height, 5))
    for number, key in enumerate(keys):
        treasure, place = state.components.treasures[key], shelf.columns(number * pitch, pitch)
        card_picture("treasure", key, treasure.name).draw(page, place.row(0, place.height - 1))
        page.write(place.row(-1), f"[key]${treasure.value}", "center")
        page.explain(place, literal(treasure.name))
