"""The daily dive's screen: the day's captains, the week so far, and the lines to paste."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from deepblue.core.english import counted, ordinal
from deepblue.core.games import captains
from deepblue.shell.app import App
from deepblue.shell.progress import Try
from deepblue.shell.styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_captain
from deepblue.terminal.canvas import Rect
from deepblue.terminal.markup import BAR, PANEL, ROW, literal
from deepblue.terminal.page import Page
from deepblue.terminal.screen import Screen
from deepblue.terminal.sprites import sea_backdrop
from deepblue.voyage.daily import Daily, last_diver, today
from deepblue.voyage.names_form import NamesForm
from deepblue.voyage.results import leave_in_terminal

WEEK = 7
CARD_WIDTH, CARD_HEIGHT = 78, 20


def open_daily(
    app: App, names: Sequence[str] = (), day: date | None = None, just_played: Try | None = None
) -> Screen:
    """Return a day's dive, by default today's and the last diver's, or else ask for a name."""
    names = names or last_diver()
    return DailyScreen(app, names[0], day, just_played) if names else _name_form(app, names, day)


def _name_form(app: App, names: Sequence[str], day: date | None) -> Screen:
    return NamesForm(app, "THE DAILY DIVE: who dives?", names, 1, partial(open_daily, app, day=day))


class DailyScreen(Screen):
    """Shows a day's deal until it has been played, and then its result."""

    def __init__(self, app: App, name: str, day: date | None, just_played: Try | None = None) -> None:
        self.app, self.name = app, name
        self._go_to(day or today(), just_played)
        app.allow_names([name])
        if self.daily.progress.warning:
            app.refuse(self.daily.progress.warning)

    def _go_to(self, day: date, just_played: Try | None = None) -> None:
        self.daily = Daily(self.name, day)
        self._follows_today = day == today() and not just_played
        if just_played:
            self.daily.progress.store(just_played)  # in case it could not be stored before
        self._is_unfinished = bool(self.daily.unfinished())
        self.finished = just_played or self.daily.finished
        if self.finished:
            leave_in_terminal(self.app, self.daily, self.finished)

    def _pass_midnight(self) -> None:
        """Go on to the new day, if the screen was left open on the old one."""
        if self._follows_today and self.daily.day != today():
            self._go_to(today())

    def draw(self, page: Page) -> None:
        self._pass_midnight()
        daily = self.daily
        page.paste(sea_backdrop(page.area.width, page.area.height), 0, 0)
        streak = f"Streak: [key]{counted(daily.streak(), 'day')} "
        page.title_bar(f"[title]THE DAILY DIVE[/] {daily.day}  [b]{literal(self.name)}", streak)
        page.fill(card := page.body.centered(CARD_WIDTH, CARD_HEIGHT), PANEL)
        self._draw_week(page, card.row(0, 2))
        page.write(card.row(3), daily.deal.terms, "center")
        self._draw_captains(page, card.row(5, PORTRAIT_HEIGHT + 1))
        page.fill(box := card.below(13), BAR)
        if self.finished:
            self._draw_result(page, box.inset(3), self.finished)
        else:
            stakes = "Your game is waiting." if self._is_unfinished else daily.stakes()
            about = "[quiet]Everyone gets the same deal on this date, against the same captains."
            page.paragraphs(box.inset(3, 1), [f"[b]{stakes}", "", page.explanation or about])
        label = "Go on" if self._is_unfinished else "Practice" if daily.tries else "Dive"
        page.offer("r" if self.finished else "enter", self._dive, label, primary=not self.finished)
        page.offer("q", self.app.quit, "Quit", primary=bool(self.finished))
        no_earlier = "No day comes before this." if daily.day == date.min else None
        no_later = "Come back tomorrow." if daily.day >= today() else None
        page.offer("left", partial(self._turn, -1), why_not=no_earlier)
        page.offer("right", partial(self._turn, 1), why_not=no_later)
        page.label_keys("←→", "Day")
        chosen = None if self._follows_today else daily.day
        page.offer("p", lambda: self.app.replace(_name_form(self.app, [self.name], chosen)), "Player")
        page.offer("escape", self.app.pop, "Back")

    def _draw_week(self, page: Page, strip: Rect) -> None:
        """Draw seven days around the chosen one, each with its first result."""
        chosen = self.daily.day
        last = chosen.toordinal() + max((today() - chosen).days, 0) % WEEK
        page.fill(strip, BAR)
        for column, number in enumerate(range(max(last - WEEK + 1, 1), last + 1)):
            day, cell = date.fromordinal(number), strip.columns(1 + column * 11, 10)
            other = Daily(self.name, day, self.daily.progress)
            label = "Today" if day == today() else f"{day:%a %d}"
            page.fill(cell, ROW if day == chosen else BAR)
            page.write(cell, f"[chosen]►{label} " if day == chosen else label, "center")
            if other.finished and (result := other.finished.result):
                place = "[key]★ won" if result.place == 1 else f"[b]{ordinal(result.place)}"
            else:
                place = "[quiet]begun" if other.tries else "[faint]·"
            page.write(cell.row(1), place, "center")
            page.offer_click(cell, partial(self._go_to, day))

    def _draw_captains(self, page: Page, room: Rect) -> None:
        for column, key in enumerate(self.daily.deal.captains):
            captain, place = captains()[key], room.columns(column * room.width // 3, room.width // 3)
            if self.app.caps.only_ascii:
                page.paragraphs(place.inset(2).below(1), [captain.about])
            else:
                frame = place.row(0, PORTRAIT_HEIGHT).centered(PORTRAIT_WIDTH, PORTRAIT_HEIGHT)
                draw_captain(page, frame, captain, [], only_ascii=False)
            page.write(place.row(-1), f"[title]{captain.name}", "center")
            page.explain(place, captain.about)

    def _draw_result(self, page: Page, room: Rect, finished: Try) -> None:
        rated = finished if finished.rating else self.app.worker.result(self.daily.rated, finished)
        lines = [f"[b]{literal(line)}" for line in self.daily.lines_to_paste(rated or finished)]
        if not rated:
            lines.insert(3, "[quiet]Working out accuracy and luck…")
        page.paragraphs(room.below(len(lines) < room.height - 1), lines)
        note = "[quiet]These lines stay in the terminal when you quit, to paste to friends."
        page.paragraphs(room.columns(room.width - 26).below(4), [note])

    def _turn(self, days: int) -> None:
        self._go_to(self.daily.day + timedelta(days))

    def _dive(self) -> None:
        self._pass_midnight()
        self.app.switch("play", Daily(self.name, self.daily.day).dive())
