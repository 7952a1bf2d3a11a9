"""A picture and a short name for every danger, treasure and tool, those of a custom set included."""

import re
from functools import lru_cache
from typing import NamedTuple

from deepblue.deep_sea.state import AIR, State, is_air
from deepblue.terminal.canvas import Canvas, Rect
from deepblue.terminal.markup import literal, width
from deepblue.terminal.sprites import Sprite, sprite_sheet

SIGN_WIDTH = 5
WORD_PARTS = {
    "Octopus": "Octo",
    "Stingray": "Ray",
    "Barracuda": "Cuda",
    "Jellyfish": "Jelly",
    "Jammed": "Jam",
    "Seaweed": "Weed",
}
VAGUE_WORDS = ("a", "the", "of", "sea", "big", "giant", "old", "water", "line", "swarm", "spell")


class Picture(NamedTuple):
    """One subject in a sprite sheet, which has it in two or three sizes."""

    name: str
    sheet: str = "reef"

    def within(self, room: Rect) -> tuple[Sprite, int]:
        """Return the sprite and the scale that fill the most of `room`."""
        sprites = sprite_sheet(self.sheet)
        sizes = [(sprites[self.name], scale) for scale in (3, 2, 1)]
        if large := sprites.get(f"{self.name}-large"):
            sizes = [(large, 2), (large, 1), *sizes]
        for sprite, scale in sorted(sizes, key=lambda size: -size[0].size(size[1])[0]):
            columns, rows = sprite.size(scale)
            if columns <= room.width and rows <= room.height:
                return sprite, scale
        return sprites[f"{self.name}-small"], 1

    def draw(self, canvas: Canvas, room: Rect) -> None:
        sprite, scale = self.within(room)
        sprite.draw(canvas, room, scale)


STARFISH, DIVER, RESCUE, HOME = map(Picture, ("starfish", "diver", "rescue", "home"))
DANGER = Picture("danger", "reef-dangers")


@lru_cache(maxsize=256)
def card_picture(kind: str, key: str, name: str) -> Picture:
    """Return the picture that a card's key or name suggests. `kind` is "danger" or "treasure"."""
    sheet, words = f"reef-{kind}s", re.findall(r"\w+", f"{name} {key}".lower())[::-1]
    return Picture(next(word for word in (*words, kind) if word in sprite_sheet(sheet)), sheet)


def gear_picture(token: str) -> Picture:
    """Return the picture of a tool or of air. A custom set's own tools share one."""
    name = AIR if is_air(token) else token
    return Picture(name if name in sprite_sheet("reef-gear") else "tool", "reef-gear")


def picture_at(state: State, space: int) -> Picture | None:
    """Return the picture of the danger, treasure or starfish on a space, or None."""
    if danger := state.danger(space):
        return card_picture("danger", state.danger_key(space) or "", danger.name)
    if treasure := state.treasure(space):
        return card_picture("treasure", dict(state.treasures)[space], treasure.name)
    return STARFISH if space in state.components.board.starfish and state.is_face_down(space) else None


def short_name(name: str) -> str:
    """Return markup for a danger's sign, which is always a piece of its name: the last word that fits."""
    words = [WORD_PARTS.get(word, word) for word in name.split()[::-1] if word.lower() not in VAGUE_WORDS]
    starts = [f"{name[:length]}." for length in range(SIGN_WIDTH - 1, 0, -1)]
    return next(sign for sign in map(literal, (*words, *starts)) if width(sign) <= SIGN_WIDTH)
