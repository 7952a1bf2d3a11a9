"""The real screens with no terminal: press keys, and read what shows."""

import re

from moments import record

from deepblue import Game
from deepblue.shell.app import App
from deepblue.shell.start import resume
from deepblue.terminal.caps import TerminalCaps


class Laptop:
    def __init__(self, screen, *arguments, size=(80, 24), motion="none"):
        self.app = App(TerminalCaps(only_ascii=False))
        self.app.settings = self.app.settings._replace(motion=motion)
        self.now = 0.0
        self.app.clock = lambda: self.now
        self.app.resize(*size)
        if isinstance(screen, str):  # its name in the catalog
            self.app.open(screen, *arguments)
        else:
            self.app.push(screen(self.app, *arguments))

    def press(self, keys):
        for key in keys.split():
            self.app.press(key)
        return self

    def type(self, text):
        for letter in text:
            self.app.press("space" if letter == " " else letter)
        return self

    def find(self, text):
        """The column and row where some text starts. The lowest is taken, since buttons are at the bottom."""
        for y, row in reversed(list(enumerate(self.app.page.rows))):
            if (x := "".join(cell[0][:1] or " " for cell in row).find(text)) >= 0:
                return x, y
        raise AssertionError(f"{text!r} is not on the screen:\n" + "\n".join(self.lines))

    def click(self, where, after=1.0):
        """Click on some text or at a point, `after` seconds from now."""
        point = self.find(where) if isinstance(where, str) else where
        self.now += after
        self.app.click(point)
        return self

    def double_click(self, where):
        point = self.find(where) if isinstance(where, str) else where
        return self.click(point).click(point, after=0.15)

    def hover(self, where):
        self.app.hover(self.find(where) if isinstance(where, str) else where)
        return self

    def tick(self, seconds):
        """Let time pass for the animations, which start at their first frame."""
        assert self.app.page
        self.now += seconds
        self.app.redraw()
        return self

    def wait(self):
        """Let the page's timer run out."""
        self.app.run(self.app.page.timer[1])
        return self

    def counted(self):
        """Wait for the odds, a hint or the coach."""
        assert self.app.page
        self.app.worker.wait_until_idle()
        self.app.redraw()
        return self

    @property
    def lines(self):
        return ["".join(cell[0] for cell in row) for row in self.app.page.rows]

    @property
    def text(self):
        """With line breaks and padding taken out, so that a wrapped sentence can be found."""
        return " ".join(" ".join(self.lines).split())

    @property
    def saved(self):
        return self.app.table.save.path.read_text(encoding="utf-8")

    @property
    def moves(self):
        return re.findall(r"(?m)^P\d .*", self.saved)

    @property
    def game(self):
        return Game.from_record(self.saved)


def sit_down(folder, *parts, size=(80, 24), motion="none", **header):
    """Resume a game written as `moments.record` writes it."""
    path = folder / f"game-{len(list(folder.glob('*.txt')))}.txt"
    path.write_text(record(*parts, **header), encoding="utf-8")
    return Laptop("play", resume(path), size=size, motion=motion)


def keys_for(move, view):
    """The keys that make a move, with the suggested payment. A rush's key depends on the screen."""
    _, verb, *words = move.partition(" with ")[0].split()
    match verb, words:
        case "hire" | "take", [card]:
            return ["h"] * (verb == "hire") + ["abcd"[view["market"].index(card)], "enter"]
        case "refresh", _:
            return ["h", "r", "enter"]
        case "sail", _:
            legs = [["tab", leg[2:].replace("harbor", "0").lower()] for leg in words]
            return ["s", *["tab"] * (words[0][0] == "1"), *(key for leg in legs for key in leg), "enter"]
        case "anchor", [spot]:
            return ["k" if spot == "black" else spot[0]]
        case "dive", [site]:
            return ["d", site.lower(), "enter"]
        case "defend", ["spot", spot]:
            return ["k" if spot == "black" else spot[0]]
        case "score", _:
            return ["1"]
        case "stop", _:
            return ["s" if move.replace("stop", "draw") in view["legal"] else "enter"]
    return {"rest": ["r", "enter"], "draw": ["space"], "defend": ["c"], "surface": ["u"], "stay": ["n"]}[verb]


def next_keys(text, game, choose):
    """What someone at the laptop would press next, given the screen's text."""
    if curtain := re.search(r"press (\d)\.|(\d) \S+ lifts the curtain", text):
        return [curtain[1] or curtain[2]]
    if "Do it anyway?" in text:
        return ["y"]
    if "Dive where?" not in text and (site := re.search(r"Enter Dive (\w) At", text)):
        return [site[1], "enter"]
    if re.search(r"Enter (Go on|Rest|Dive(?! \w At))|End the turn|Who rushes in\?|Dive and draw", text):
        return ["enter"]
    move, view = choose(game), game.view()
    _, verb, *words = move.split()
    if "Dive where?" in text:
        dives = [move for move in (move, *game.legal_moves()) if " dive " in move]
        return keys_for(dives[0], view)[1:2]
    if verb in ("rest", "dive"):  # the next screen asks for Enter, or for a site
        return [verb[0]]
    if verb == "rush":
        boats = view["players"][int(move[1]) - 1]["boats"]
        ways = [rush.split()[2:] for rush in game.legal_moves(move[:2]) if " rush" in rush]
        number = _distinct([_boats(way, boats) for way in ways]).index(_boats(words, boats))
        return ["b" if words[1:] else "ro"[number]]
    return ["d"] if verb == "draw" and "Draw on" in text else keys_for(move, view)


def _boats(numbers, boats):
    return [boats[int(number) - 1] for number in numbers]


def _distinct(items):
    return [item for place, item in enumerate(items) if item not in items[:place]]
