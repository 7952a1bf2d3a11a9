"""The pictures of a dive."""

from deepblue.tui.kit.art import Sprite


def _gem(picture: str, light: str, body: str, shade: str) -> Sprite:
    return Sprite(picture, {"l": light, "b": body, "s": shade})


GEMS = {
    "silver": _gem("llllll lbbbbs lbbbbs lbbbbs lbbbbs ssssss", "#f4f8fc", "#b9c6d4", "#7f8b99"),
    "gold": _gem(".llbb. llbbbb lbbbbs bbbbbs bbbbss .bsss.", "#fff0a8", "#ffcf40", "#c8921c"),
    "red": _gem("..lb.. .llbb. lllbbb bbbsss .bbss. ..bs..", "#ffa8a8", "#f24a55", "#ad2c38"),
    "green": _gem("..lb.. ..lb.. .llbb. .lbbs. llbbss lbbbss", "#b4f7c9", "#4fd47c", "#2b9954"),
    "purple": _gem("llbbss llbbss .lbbs. .lbbs. ..bs.. ..bs..", "#e3c4ff", "#b573f2", "#7f4cb3"),
}
CREATURE = Sprite(
    """
    ....kkkkkk....
    ...kkkkkkkk...
    ...kwwkkwwk...
    ...kwekkewk...
    k..kkkkkkkk..k
    kk.kkkkkkkk.kk
    .kkk.k..k.kkk.
    ....kk..kk....
    """,
    {"k": "#07070c", "w": "#ffffff", "e": "#ff5a3c"},
)
TANKS = Sprite(
    """
    .gggggg.
    .g....g.
    bbb..bbb
    lbb..lbb
    lbb..lbb
    gggggggg
    lbb..lbb
    bbb..bbb
    """,
    {"g": "#b0bac4", "b": "#4a8cff", "l": "#d2e2ff"},
)
