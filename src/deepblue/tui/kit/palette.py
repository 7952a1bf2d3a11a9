"""The colors, and the names that markup has for them."""

from functools import lru_cache

from rich.theme import Theme

TEXT, QUIET, FAINT, DARK = "#f2f6fa", "#a9bed1", "#70869c", "#0b1622"
PANEL, BAR, ROW = DARK, "#1b2b3d", "#2c4159"
GOLD, SAND, ALARM, GOOD, SKY = "#ffcf40", "#e3cf9b", "#ff6b6b", "#5fe08a", "#7fdcff"
DEEP, SHALLOW, FOAM = "#0a2a55", "#12708a", "#8fc6dc"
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
    return tuple(bytes.fromhex(color[1:]))


@lru_cache(maxsize=8192)
def blend(one: str, other: str, share: float) -> str:
    mixed = (round(a + (b - a) * share) for a, b in zip(channels(one), channels(other), strict=True))
    return "#" + bytes(mixed).hex()


def brightness(color: str) -> float:
    red, green, blue = channels(color)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255
