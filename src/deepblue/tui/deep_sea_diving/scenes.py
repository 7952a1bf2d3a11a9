"""A diver's turn: swimming, facing a danger or a treasure, and looking around."""

from functools import partial

from deepblue.core.english import counted
from deepblue.core.piles import distinct
from deepblue.games.deep_sea_diving.engine.moves import Collect, Line, Move, Pass, Solve, Swim
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, air_in, is_air
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.swim import space_name, why_no_swim
from deepblue.games.deep_sea_diving.words.describe import describe_space
from deepblue.tui.deep_sea_diving.aliases import Scene, SceneHost
from deepblue.tui.deep_sea_diving.giving import offer_giving
from deepblue.tui.deep_sea_diving.reef_page import draw_card, draw_prompt, draw_reef_page
from deepblue.tui.kit.markup import literal
from deepblue.tui.kit.menu import MenuItem, draw_choice_row
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK

LETTERS = "abcdefhjkmnorstuvwxy"  # without the keys for Give, Inspect, Log, Pass, Quit and Undo
LETTERS += LETTERS.upper()  # enough for the landings of any swim that the grid has room for


def offer_common_keys(page: Page, scene: Scene, seat: int) -> None:
    """Offer Pass, Give and Inspect."""
    move = Pass(seat)
    refusal = scene.table.history.refusal(move)
    page.offer("p", partial(scene.host.play, move), "" if refusal else "Pass", why_not=refusal)
    offer_giving(page, scene)
    page.offer("i", lambda: scene.host.show(InspectScene(scene.host)), "Inspect")


class SwimScene(Scene):
    """Choosing an air token, and then where to land."""

    topic = "swimming"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.number, self.to = 0, -1

    def _swims(self) -> list[Swim]:
        legal = self.table.history.legal([self.table.view.turn])
        return [move for move in legal if isinstance(move, Swim) and move.number == self.number]

    def _choose_landing(self, space: int) -> None:
        self.to = space

    def _choose_air(self, number: int) -> None:
        self.number = number
        self.to = swims[0].to if len(swims := self._swims()) == 1 else -1

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        state = inputs.view
        seat = state.turn
        keys = dict(zip([move.to for move in self._swims()], LETTERS, strict=False))
        marks = {
            to: f"[chosen]►{key} [/]" if to == self.to else f"[b {DARK} on #ffffff] {key} [/]"
            for to, key in keys.items()
        }
        layout = draw_reef_page(page, inputs, marks)
        draw_prompt(page, layout.prompt, inputs, *self._prompt(state, keys))
        if self.number:
            swim = partial(self.host.play, Swim(seat, self.number, self.to))
            unchosen = None if self.to in keys else "First choose where to land, by its letter."
            page.offer("enter", swim, "Swim", why_not=unchosen, primary=True)
            page.offer("escape", self.host.show_next_scene, "Back")
        for to, key in keys.items():
            page.offer(key, partial(self._choose_landing, to), at=layout.spaces[to])
            if to == self.to:
                page.offer("enter", page.choices["enter"].action, area=layout.spaces[to])
        for number in distinct(air_in(state.components.air)):
            label = f"Air {number}" if self.number else f"Swim {number}"
            page.offer(
                str(number),
                partial(self._choose_air, number),
                label,
                why_not=why_no_swim(state, number),
                primary=not self.number,
            )
        offer_common_keys(page, self, seat)

    def _prompt(self, state: State, keys: dict[int, str]) -> list[str]:
        name, (at, tokens) = self.host.styles.name(state.turn), state.diver
        if not self.number:
            far = "" if at == SHIP else f", and the ship is {state.components.board.to_finish[at]} away"
            ask = "[b]choose an air token by its number.[/]" if state.diver.air else "[b]you cannot swim.[/]"
            if at == SHIP and not self.table.history.refusal(Pass(state.turn)):
                return [
                    f"{name}, {ask}",
                    "Or press [key]p[/] to stay aboard. When everyone does, the game ends.",
                ]
            return [f"{name}, {ask}", f"You have air for {counted(state.diver.air, 'step')}{far}."]
        if self.to not in keys:
            places = ", ".join(f"[key]{key}[/] for {space_name(to)}" for to, key in keys.items())
            return [f"{name}, [b]where will you land?[/] Press {places}."]
        caution = self.table.rules.hot_seat.caution(state, Swim(state.turn, self.number, self.to))
        about = f"[b]Swim to {space_name(self.to)}?[/] {literal(describe_space(state, self.to, tokens))}"
        return [about, f"[alarm]{self.host.styles.prose(caution)}"] if caution else [about]


class FindScene(Scene):
    """Choosing what to do about a danger, or about a treasure that the diver has just landed on."""

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.topic = "dangers" if self.table.view.is_caught(self.table.view.turn) else "treasure"
        self.shows_card = True

    def _toggle_card(self) -> None:
        self.shows_card = not self.shows_card

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        state = inputs.view
        seat, at = state.turn, state.diver.at
        layout, legal = draw_reef_page(page, inputs), self.table.history.legal([seat])
        if self.shows_card:
            draw_card(page, layout, inputs, at)
        moves = [move for move in legal if not isinstance(move, Pass)]
        keys = "123456789" + LETTERS
        items = [
            MenuItem(key, _label(m), partial(self.host.play, m)) for key, m in zip(keys, moves, strict=False)
        ]
        if Pass(seat) in legal:
            wait = "Wait for a buddy" if state.danger(at) else "Leave it"
            items.append(MenuItem("p", wait, partial(self.host.play, Pass(seat))))
        rows = draw_choice_row(page, layout.prompt, items)
        ask = f"{inputs.styles.name(seat)}, [b]{_situation(state, moves)}"
        draw_prompt(page, layout.prompt.row(0, layout.prompt.height - rows), inputs, ask)
        offer_common_keys(page, self, seat)
        page.offer("tab", self._toggle_card, "Card")


def _situation(state: State, moves: list[Move]) -> str:
    if not state.danger(state.diver.at):
        return "you can raise this treasure!" if moves else "you do not have what this treasure takes."
    return (
        "you can get past this!"
        if moves and isinstance(moves[0], Solve)
        else "you are caught, and cannot solve this."
    )


def _label(move: Move) -> str:
    match move:
        case Solve(_, tokens):
            return "Use " + " + ".join(f"air {t[-1]}" if is_air(t) else t for t in sorted(tokens, key=is_air))
        case Line(_, starfish):
            return "Climb your line to the ship" if starfish is None else f"Borrow the line at {starfish}"
    return "Raise it" if isinstance(move, Collect) else "Pass"


class InspectScene(Scene):
    """Explains any space, chosen by its number or the arrows."""

    topic = "board"

    def __init__(self, host: SceneHost) -> None:
        super().__init__(host)
        self.typed = ""

    def _type(self, digits: str) -> None:
        self.typed = digits

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()._replace(latest=())
        state = inputs.view
        space = int(self.typed) if self.typed and int(self.typed) in state.components.board.steps else None
        layout = draw_reef_page(page, inputs, {} if space is None else {space: "[chosen]◄ [/]"})
        about = "[b]Type the number of a space,[/] or use the arrows and Enter."
        if space is not None:
            draw_card(page, layout, inputs, space)
            about = literal(describe_space(state, space, state.diver.tokens))
            about = f"[b]{space_name(space).title()}:[/] {about}"
        draw_prompt(page, layout.prompt, inputs, about)
        for digit in "0123456789":
            longer = self.typed + digit
            typed = longer if len(longer) == 2 and int(longer) in state.components.board.steps else digit
            page.offer(digit, partial(self._type, typed))
        for other, rect in layout.spaces.items():
            page.offer(f"space-{other}", partial(self._type, f"{other:02}"), at=rect)
        page.label_keys("0-9", "Space")
        page.offer("escape", self.host.show_next_scene, "Back")


class WaitScene(Scene):
    """Holds a bot back, because a person on its space may want to give first."""

    topic = "giving"

    def draw(self, page: Page) -> None:
        inputs = self.host.render_input()
        layout, state = draw_reef_page(page, inputs), inputs.view
        draw_card(page, layout, inputs, state.diver.at)
        draw_prompt(
            page,
            layout.prompt,
            inputs,
            f"{inputs.styles.name(state.turn)} [b]is next.[/] Give anything first?",
        )
        page.offer("space", self.host.let_bot_move, "Go on", primary=True)
        offer_giving(page, self)
