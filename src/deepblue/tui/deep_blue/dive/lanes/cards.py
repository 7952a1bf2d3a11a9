"""A diver's scoring cards in their lane: those that have scored, then all that are known to be in hand."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import titled
from deepblue.games.deep_blue.engine.scoring import card_value
from deepblue.tui.deep_blue.dive.diver_facts import DiverFacts
from deepblue.tui.deep_blue.glyphs import GEM, SCORING_CARD
from deepblue.tui.deep_blue.known_cards import KnownCard
from deepblue.tui.deep_blue.summaries import first_that_fits
from deepblue.tui.kit.canvas import Rect
from deepblue.tui.kit.markup import width
from deepblue.tui.kit.page import Page
from deepblue.tui.kit.palette import DARK, GOLD

CARD_BODY, PALE_GOLD = "#2b2747", "#fff0a8"


class CardFace(NamedTuple):
    """A card's words, for two rows or for one."""

    title: str
    points: str
    progress: str
    signs: str
    briefly: tuple[str, ...]  # title and progress on one row, the longest first
    has_scored: bool = False

    @property
    def inks(self) -> tuple[str, str]:
        """The styles of its words and of its points."""
        return (DARK, f"b {DARK}") if self.has_scored else ("text", "key")

    @property
    def backgrounds(self) -> tuple[str, str]:
        return (GOLD, PALE_GOLD) if self.has_scored else (SCORING_CARD, CARD_BODY)


def draw_cards(page: Page, room: Rect, facts: DiverFacts, scored: Sequence[tuple[str, int]]) -> None:
    """Give each card two rows, one row or half of one, as the room allows. Any left over are counted."""
    faces = [_scored_face(*card) for card in scored] + [_face(facts, card) for card in facts.scoring_cards()]
    if 2 * len(faces) <= room.height:
        for number, face in enumerate(faces):
            _draw_in_two_rows(page, room.row(2 * number, 2), face)
        used = 2 * len(faces)
    else:
        across = 1 if len(faces) <= room.height else 2
        pitch = (room.width + 1) // across
        places = [room.row(n // across).columns(n % across * pitch, pitch - 1) for n in range(len(faces))]
        places = places[: across * room.height]
        if len(faces) > len(places):
            last = places.pop()
            page.write(last, f"{len(faces) - len(places)} more", "center")
        for number, (place, face) in enumerate(zip(places, faces, strict=False)):
            _draw_in_one_row(page, place, face, face.backgrounds[number // across % 2])
        used = min(len(faces), room.height)
    said = [f"{titled(name)} scored {vp} VP." for name, vp in scored]
    page.explain(room.row(0, used), " ".join([*said, facts.about_cards()]))


def _scored_face(name: str, vp: int) -> CardFace:
    return CardFace(titled(name), f"+{vp}", "✓ scored", "", (f"✓ {titled(name)}", "✓"), True)


def _face(facts: DiverFacts, known: KnownCard) -> CardFace:
    (name, card, doubt), need, dive = known, known.need, facts.dive
    title, points = titled(name) + doubt, f"{card_value(card, dive.scenario, dive.gems)}{'+' * card.grows}"
    words, signs = facts.progress(need)
    count = f"{need.progress(dive.gems)}/{need.count}"
    sign = "" if need.parts()[1:] else GEM.get(need.kind, "")
    briefly = (f"{words}{doubt}", f"{count} {need.noun()}{doubt}", f"{count}{sign}{doubt}", f"{count}{doubt}")
    if not facts.can_be_met(known):
        points, words, signs = "0", "too few in bag", ""
    return CardFace(title, points, words, signs, (f"{title} {count} {need.noun()}", *briefly))


def _draw_in_two_rows(page: Page, rect: Rect, face: CardFace) -> None:
    ink, points_ink = face.inks
    text = rect.inset(1) if rect.width >= max(18, width(face.title) + 8) else rect
    for number, background in enumerate(face.backgrounds):
        page.fill(rect.row(number), background)
    worth = first_that_fits([f"{face.points} VP", face.points], text.width - width(face.title) - 1)
    page.write_ends(text, f"[b][{ink}]{face.title}", f"[{points_ink}]{worth}")
    signs = first_that_fits([face.signs, ""], text.width - width(face.progress) - 1)
    page.write_ends(text.row(1), f"[{ink}]{face.progress}", signs)


def _draw_in_one_row(page: Page, row: Rect, face: CardFace, background: str) -> None:
    ink, points_ink = face.inks
    wordings = [(left, right) for right in (f"{face.points} VP", face.points) for left in face.briefly]
    if row.width < 12 or face.has_scored:  # the gem or the name matters more than the unit
        wordings.sort(key=lambda pair: face.briefly.index(pair[0]))
    left, right = next((pair for pair in wordings if width(" ".join(pair)) <= row.width), wordings[-1])
    page.fill(row, background)
    page.write_ends(row, f"[{ink}]{left}", f"[{points_ink}]{right}")
