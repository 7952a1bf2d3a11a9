"""The draw that a leader passed up, shown over the seabed once the dive is paid."""

from deepblue.games.deep_blue.hindsight import MissedDraw
from deepblue.games.deep_blue.words.highlights import tell_missed_draw
from deepblue.tui.deep_blue.dive.buttons import RISKY
from deepblue.tui.deep_blue.dive.pictures import fill_rounded, place
from deepblue.tui.deep_blue.dive.seabed import SHEET
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import ROW
from deepblue.tui.kit.player_styles import PlayerStyles
from deepblue.tui.kit.sprites import sprite

HEIGHT, MOST_PICTURES = 4, 2


def draw_missed(page: Page, seabed: Rect, styles: PlayerStyles, missed: MissedDraw) -> None:
    """Draw the gems beside what they would have meant."""
    colors, meaning = map(styles.prose, tell_missed_draw(missed))
    pictures = [sprite(SHEET, f"{drawn.gem}-small") for drawn in missed.gems[:MOST_PICTURES]]
    pitch = max(picture.size()[0] for picture in pictures) + 1
    indent = 3 + pitch * len(pictures)
    columns = min(indent + max(width(colors), width(meaning)) + 2, seabed.width)
    box = seabed.row(0, HEIGHT).centered(columns, HEIGHT)
    fill_rounded(page, box, RISKY if missed.hazards else ROW)
    for number, picture in enumerate(pictures):
        place(page, picture, box.x + 2 + number * pitch, box.y + (HEIGHT + 1 - picture.size()[1]) // 2)
    page.paragraphs(box.below(1).columns(indent), [f"[b]{colors}", meaning])
