"""The colors, and the names that markup has for them."""

from functools import lru_cache

from rich.theme import Theme

TEXT, QUIET, FAINT, DARK = "#f2f6fa", "#a9bed1", "#70869c", "#0b1622"
PANEL, BAR, ROW, BUTTON = DARK, "#1b2b3d", "#2c4159", "#2b6ca3"
GOLD, SAND, ALARM, GOOD, SKY = "#ffcf40", "#e3cf9b", "#ff6b6b", "#5fe08a", "#7fdcff"
DEEP, SHALLOW, FOAM, WOOD = "#0a2a55", "#12708a", "#8fc6dc", "#8a5a33"
MAROON, FOREST, SLATE, PLUM, NIGHT = "#7a3540", "#1f6034", "#2f5273", "#5c4a7d", "#06172e"
PLAYERS = {"orange": "#ff9e64", "green": "#7ee0a0", "pink": "#ff9ad5", "cyan": SKY, "violet": "#c4b0ff"}

THEME = Theme(
    {
        "text": TEXT,
        "quiet": QUIET,
        "faint": FAINT,
        "gold": GOLD,
        "key": f"bold {GOLD}",
        "good": GOOD,
        "alarm": f"bold {ALARM}",
        "title": f"bold {SKY}",
        "chosen": f"bold {DARK} on {GOLD}",
        "markdown.h2": f"bold {SKY}",
        "markdown.h3": f"bold {SKY}",
        "markdown.code": f"bold {GOLD}",
        "markdown.item.bullet": GOLD,
        "markdown.item.number": GOLD,
        "markdown.list": GOLD,
        "markdown.table.border": FAINT,
        "markdown.table.header": f"bold {SKY}",
    }
)


@lru_cache(maxsize=4096)
def channels(color: str) -> tuple[int, ...]:
    """Return the red, green and blue of a color such as `#0a2a55`."""
    return tuple(bytes.fromhex(color[1:]))


@lru_cache(maxsize=8192)
def blend(one: str, other: str, share: float) -> str:
    """Return the color that is `share` of the way from one to the other."""
    mixed = (round(a + (b - a) * share) for a, b in zip(channels(one), channels(other), strict=True))
    return "#" + bytes(mixed).hex()


def brightness(color: str) -> float:
    """Return how light a color seems, from 0 to 1."""
    red, green, blue = channels(color)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def shades(first: str, last: str) -> tuple[str, ...]:
    """Return a gradient. Its steps are few, so that neighbors share a style and the terminal draws less."""
    return tuple(blend(first, last, step / 16) for step in range(17))


def shallow_tint(water: str) -> str:
    """Return a slightly paler shade of water."""
    return blend(water, FOAM, 0.16)


def faded(color: str, water: str) -> str:
    """Return a color that has all but sunk into the water."""
    return blend(color, water, 0.7)


def wave_tint(water: str) -> str:
    """Return the color of a wave on some water."""
    return blend(water, FOAM, 0.3)


SEA = shades(DEEP, SHALLOW)
# Among 256 colors, the nearest turns a gradient into blotches, brown into olive, and both green and
# slate into teal. So these are chosen by eye.
IN_256 = {
    **dict.fromkeys(SEA, "#005faf"),
    **dict.fromkeys(map(shallow_tint, SEA), "#0087d7"),
    **dict.fromkeys(map(wave_tint, SEA), "#5fafd7"),
    **{faded(NIGHT, water): "#005f87" for water in SEA},
    NIGHT: "#00005f",
    WOOD: "#875f00",
    SAND: "#ffd7af",
    QUIET: "#bcbcbc",
    FAINT: "#8a8a8a",
    ROW: "#444444",
    BUTTON: "#005fd7",
    MAROON: "#870000",
    FOREST: "#008700",
    SLATE: "#005f87",
    PLUM: "#5f5faf",
}
