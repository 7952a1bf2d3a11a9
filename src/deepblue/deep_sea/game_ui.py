"""Which scene a position calls for, and those between turns: the goal, waiting, cheering and the end."""

from collections.abc import Callable, Sequence

from deepblue.deep_sea.giving import offer_common_keys
from deepblue.deep_sea.haul import (
    MOST_STARFISH,
    THRESHOLDS,
    best_score,
    describe_best,
    describe_goal,
    describe_rating,
    starfish,
)
from deepblue.deep_sea.panels import draw_card
from deepblue.deep_sea.pictures import DANGER, HOME, STARFISH, card_picture
from deepblue.deep_sea.reef_page import Cheer, ReefPage, latest_cheer
from deepblue.deep_sea.scene import RenderInput, Scene, SceneHost
from deepblue.deep_sea.sea import RED, draw_aboard, draw_sky
from deepblue.deep_sea.state import Ended, Event, State, Swim
from deepblue.deep_sea.turn import FindScene, SwimScene
from deepblue.deep_sea.words import describe_rules, gear_advice, outcome, phrase
from deepblue.shell.play import PlayScreen
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import DEEP, GOLD, PANEL, SEA, literal
from deepblue.terminal.page import Animation, Page
from deepblue.terminal.sprites import fill_gradient, sprite

CHEER_SECONDS = 1.1  # of motion, and then as long again to read
SURFACE = 6  # the first row of water


class GoalScene(Scene):
    """Opens a game with the board, the goal and the rule set. The team may share out its gear first."""

    topic = "giving"

    def _accept(self) -> None:
        if self.table.bot_to_move:
            self.host.let_bot_move()
        else:
            self.host.show(SwimScene(self.host))

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        state, divers = reef.state, len(reef.state.divers)
        _, two, three = THRESHOLDS[divers]
        goal = [f"[b]{describe_goal(0, divers)}", f"[key]★★[/] ${two}  [key]★★★[/] ${three}"]
        advice = [reef.styles.prose(sentence) for sentence in gear_advice(state)]
        share = "Press [key]g[/] to share gear."
        texts = [*goal, "", f"[quiet]{describe_rules(state)}", "", share, *advice]
        draw_card(page, reef.panel, "YOU ARE ONE TEAM", GOLD, STARFISH, texts)
        page.offer("enter", self._accept, "Dive in", primary=True)
        offer_common_keys(page, self)
        reef.finish()


class WaitScene(Scene):
    """Holds a bot back, because a person on its space may want to give first."""

    topic = "giving"

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input())
        reef.draw_turn()
        page.offer("enter", self.host.let_bot_move, "Go on", primary=True)
        page.offer("space", self.host.let_bot_move)
        offer_common_keys(page, self)
        reef.finish([f"{reef.styles.name(reef.state.turn)} [b]is next.[/] Give anything first?"])


class CheerScene(Scene):
    """Cheers a treasure, a rescue or a diver who is home. It ends by itself, or at any key."""

    def __init__(self, host: SceneHost, moment: Cheer) -> None:
        super().__init__(host)
        self.moment, self.motion = moment, Animation(CHEER_SECONDS)

    def _go_on(self) -> None:
        if motion := self.host.render_input().motion:
            motion.finish()  # the next scene must not play the move again
        self.host.show_next_scene()

    def draw(self, page: Page) -> None:
        reef = ReefPage(page, self.host.render_input()._replace(motion=self.motion))
        (title, picture, sentence), score = self.moment, reef.state.score
        texts = [f"[b]{reef.styles.prose(sentence)}", "", f"Team treasure: [key]${score}"]
        texts.append(describe_goal(score, len(reef.state.divers)))
        draw_card(page, reef.panel, title, GOLD, picture, texts)
        page.on_any_key = self._go_on
        page.label_keys("Enter", "Go on")
        if self.motion.is_done:
            page.timer = page.pace(CHEER_SECONDS), self._go_on
        reef.finish()


def draw_outcome(reef: ReefPage) -> None:
    """Fill the panel with how the game ended."""
    state = reef.state
    assert state.ending
    said = f"[b]{reef.styles.prose(outcome(Ended(state.score, *state.ending)))}"
    if state.ending.lost:
        advice = "Next time, keep a line each. Stay close, and save air to get home."
        draw_card(reef.page, reef.panel, "LOST AT SEA", RED, DANGER, [said, "", advice])
    else:
        draw_card(reef.page, reef.panel, "WELCOME HOME", GOLD, HOME, [said, "", describe_rating(state)])


class EndingScene(Scene):
    """Says whether the divers came home, and with what."""

    topic = "end"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.best = best_score(self.table.history)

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
        room, earned = page.body.below(top + SURFACE + 2), starfish(state.score, len(state.divers))
        pitch = 3 * star_rows + 2
        stars = room.row(0, star_rows).centered(MOST_STARFISH * pitch, star_rows)
        for number in range(MOST_STARFISH):
            place = stars.columns(number * pitch, pitch)
            picture, scale = STARFISH.within(place)
            (picture if number < earned else picture.shadow(DEEP)).draw(page, place, scale)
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


def scene(host: SceneHost) -> Scene:
    """Return the scene that the position calls for."""
    state = host.table.view
    if state.ending:
        return EndingScene(host)
    if state.is_sharing_out:
        return GoalScene(host)
    if host.table.bot_to_move:
        return WaitScene(host)
    return FindScene(host) if state.faces_a_card else SwimScene(host)


def draw_position(
    page: Page, inputs_at: Callable[[int], RenderInput], events: Sequence[Event], seat: int
) -> None:
    """Draw any position with no choices, for lessons, replays and the bots' turns."""
    reef = ReefPage(page, inputs_at(0))
    state = reef.state
    if state.ending:
        draw_outcome(reef)
    elif state.swam and reef.trip:
        reef.draw_swimmer(reef.trip)
    else:
        reef.draw_turn()
    reef.finish()


class ReefScreen(PlayScreen[State]):
    """A real game of Deep Sea Diving."""

    def scene_after_move(self) -> Scene | None:
        """Return the scene that cheers the latest move, if it deserves one and motion is on."""
        moment = latest_cheer(self.render_input())
        return CheerScene(self, moment) if moment and self.app.motion != "none" else None

    def show_hint(self, seat: int) -> None:
        """Say what the bot would do, and show a swim on the board."""
        state = self.table.view
        [hint] = self.table.rules.bots.advice(state, seat, 1)
        if isinstance(hint.move, Swim):
            self.show(SwimScene(self, hint.move))
        self.app.inform(f"Hint: {phrase(state, hint.move, numbered=False)}. {hint.reason}")


play_screen = ReefScreen
