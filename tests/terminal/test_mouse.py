"""Clicks, hovering and the wheel, on the real screens."""

import pytest
from laptop import Laptop, sit_down

from deepblue.shell.settings import Settings
from deepblue.terminal.canvas import Rect
from deepblue.terminal.decoder import Decoder
from deepblue.terminal.page import Animation
from deepblue.terminal.screen import Screen


@pytest.mark.parametrize(
    ("sent", "events"),
    [
        ("\x1b[<0;12;7M\x1b[<0;12;7m", [("press", (11, 6)), ("release", (11, 6))]),
        ("\x1b[M (8\x1b[M#\udca08", [("press", (7, 23)), ("release", (127, 23))]),
        ("\x1b[32;8;24M\x1b[<2;5;5m", []),
        ("\x1b[<35;180;50M", [("hover", (179, 49))]),
        ("\x1b[<64;1;1M\x1b[<69;1;1M", [("wheel-up", (0, 0)), ("wheel-down", (0, 0))]),
        ("\x1b[<2;5;5M\x1b[<66;5;5M", []),
        ("\x1b\x1b[<35;2;2M", [("escape", None), ("hover", (1, 1))]),
    ],
)
def test_mouse_reports_become_events(sent, events):
    assert [(event.key, event.point) for event in Decoder().feed(sent)] == events


class Toy(Screen):
    """A ball that rolls for a second, a lever, and more keys than the bar has room for."""

    def __init__(self, app):
        self.rolling, self.done = Animation(1), []

    def draw(self, page):
        page.put(0, 0, f"rolled {self.rolling.progress(page):.0%}")
        page.put(10, 5, "lever")
        page.offer("p", lambda: self.done.append("p"), "Pull", Rect(10, 5, 5), about="It tips.", primary=True)
        for key in "abcdefghij":
            page.offer(key, lambda key=key: self.done.append(key), f"Button {key}")
        page.put(0, 20, page.explanation)


@pytest.mark.parametrize(("motion", "shown"), [("normal", "20%"), ("fast", "50%"), ("none", "100%")])
def test_the_motion_setting_paces_an_animation_and_a_finished_one_asks_for_no_frames(motion, shown):
    laptop = Laptop(Toy, motion=motion)
    assert f"rolled {shown}" in laptop.tick(0.2).text
    assert not laptop.tick(1).app.page.is_animated


def test_a_key_finishes_an_animation_and_still_acts():
    laptop = Laptop(Toy, motion="normal").press("p")
    assert "rolled 100%" in laptop.text
    assert laptop.app.screens[0].done == ["p"]


def test_hovering_explains_and_redraws_only_when_it_matters():
    laptop = Laptop(Toy)
    assert "It tips." not in laptop.text
    assert not laptop.app.hover((40, 10))
    assert "It tips." in laptop.hover("lever").text
    assert not laptop.app.hover((12, 5))
    assert "It tips." not in laptop.hover((40, 10)).text
    assert "It tips." in laptop.hover("Pull").text


def test_buttons_that_do_not_fit_are_behind_more():
    laptop = Laptop(Toy)
    assert "Button j" not in laptop.text
    assert "Button j" not in laptop.click("More").click("Button j").text
    assert "Button j" in laptop.press("j .").text
    assert laptop.app.screens[0].done == ["j", "j"]


def test_a_key_that_does_nothing_says_what_would():
    assert "x does nothing here. Try p (Pull)." in Laptop(Toy).press("x").text


def test_a_double_click_draws_one_gem(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D harbor; P1 dive D")
    assert len(laptop.double_click("Space Draw").moves) == 2


def test_a_curtain_lifts_only_by_its_own_button(tmp_path):
    laptop = sit_down(tmp_path)
    lifted = 0
    for point in [(x, y) for x in range(2, 80, 8) for y in range(24)]:
        target = laptop.app.page.target_at(point)
        if not target or target.key == "1":
            lifted += (opened := not laptop.click(point).app.page.is_curtain)
            assert opened == bool(target)
            laptop.app.run(laptop.app.screens[0].hide_secrets)
    assert 0 < lifted < 20


def test_a_double_click_that_ends_the_turn_does_nothing_more(tmp_path):
    laptop = sit_down(tmp_path).press("1 r").double_click("Enter")
    assert laptop.moves == ["P1 rest"]
    assert laptop.app.page.is_curtain
    assert len(laptop.app.screens) == 1


def test_the_rules_turn_by_click_and_wheel_and_a_click_outside_closes_a_menu(tmp_path):
    laptop = sit_down(tmp_path).press("?")
    topic = laptop.app.screens[-1].topics[3].title
    assert topic in laptop.click((4, 5)).lines[0]
    before = laptop.lines
    laptop.app.scroll("down")
    assert laptop.lines != before
    assert len(laptop.click("Back").click("Menu").app.screens) == 2
    assert len(laptop.click((1, 2)).app.screens) == 1


@pytest.mark.parametrize(
    ("stored", "motion"),
    [('{"suspense": false}', "none"), ('{"suspense": true}', "normal"), ('{"motion": "warp"}', "normal")],
)
def test_older_and_damaged_settings_get_a_motion(home, stored, motion):
    home.mkdir()
    (home / "settings.json").write_text(stored)
    assert Settings.load().motion == motion
