"""A map of 6 rows of 7, with long routes and tiles of four spots."""

import json

import pytest
from laptop import sit_down
from moments import after, run

from deepblue.records.sets import edition_of

GRID = [
    ["Z", "", "", "Y", "X", "", "W"],
    ["", "V", "U", "", "", "", "T"],
    ["", "", "O", "N", "R", "J", "H"],
    ["", "", "S", "L", "I", "F", "D"],
    ["", "", "M", "Q", "E", "P", "B"],
    ["", "", "K", "G", "C", "A", "harbor"],
]
CORAL_SEA = edition_of(None, "coral-sea")
ROUTES = ["-".join(route) for route in CORAL_SEA.components.chart.routes]
ROUTES += ["Z-Y", "Y-X", "X-W", "W-T", "T-H", "Z-V", "V-U", "U-O", "harbor-Z", "A-K", "B-U", "B-O", "F-M"]
CHANGES = [
    f"map.grid={json.dumps(GRID)}",
    f"map.routes={json.dumps(ROUTES)}",
    f"map.buoys={list('PQRSTUVWXYZ')}",
    "starting_tiles.sloop.spots=[silver, gold, red, either]",
    "starting_tiles.tug.spots=[black, either, gold, red]",
]
LARGE_MAP = CORAL_SEA.with_changes(CHANGES).custom_set


@pytest.fixture
def laptop(tmp_path):
    return sit_down(tmp_path, "@option open-hands on", "P1 rest; P2 rest", custom_set=LARGE_MAP)


def test_a_long_route_costs_one_propeller_and_leads_only_to_its_end():
    legal = after(custom_set=LARGE_MAP).legal_moves()
    assert "P1 sail 1>Z 2>A" in legal
    assert not [move for move in legal if ">N" in move]  # which lies between the harbor and Z


def test_the_chart_follows_a_typed_place_and_names_what_is_out_of_sight(laptop):
    assert "Harbor" in laptop.text and "(Z)" not in laptop.text
    assert "▲ T U V W X Y Z" in laptop.text
    laptop.press("s z")
    assert "(Z)" in laptop.text and "╰to ⌂" in laptop.text
    laptop.press("enter")
    assert laptop.moves[-1].startswith("P1 sail 1>Z")


def test_the_mouse_scrolls_to_a_place_and_sails_there(laptop):
    for _ in range(3):
        laptop.app.scroll("up")
    laptop.click("◄").click("◄")
    place = laptop.find("(Z)")
    laptop.click(place).click(place)
    assert laptop.moves[-1].startswith("P1 sail 1>Z")


def test_the_arrows_bring_their_place_into_sight(laptop):
    laptop.press("i")
    for arrow in ["up"] * 7 + ["left"] * 6:
        laptop.press(arrow)
        place = laptop.app.screens[-1].focus.upper().replace("0", "harbor")
        assert laptop.app.page.parts[f"place:{place}"][0][2:] == (11, 3)
    assert place == "Z"


def test_a_click_on_a_panel_never_hits_a_place_that_is_scrolled_under_it(laptop):
    laptop.press("s s-up s-up s-left s-left")
    places = [target.area for target in laptop.app.page.targets if target.key in list("abdh0")]
    assert places and not any(area.width and area.height for area in places if area.right > 63 or area.y > 15)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (180, 50)])
def test_a_click_takes_the_fourth_spot(tmp_path, size):
    laptop = sit_down(tmp_path, "@option open-hands on", custom_set=LARGE_MAP, size=size)
    laptop.press("s a enter")
    area = laptop.app.page.parts["place:A"][0]
    y = next(y for y in range(area.y, area.bottom) if "✗○" in laptop.lines[y][area.x : area.right])
    laptop.click((laptop.lines[y].index("✗○", area.x), y))
    assert laptop.moves[-1] == "P1 anchor either"


def test_four_spots_show_whole_at_the_edge_of_the_chart(laptop):
    assert "✗ ✗○ ●5◆10" in laptop.text


def test_a_window_with_room_shows_the_whole_map(tmp_path):
    laptop = sit_down(tmp_path, "@option open-hands on", "P1 rest", custom_set=LARGE_MAP, size=(120, 36))
    assert "(Z)" in laptop.text and "Harbor" in laptop.text and "scroll" not in laptop.text


def test_bots_play_the_large_map():
    changes = [word for change in CHANGES for word in ("--change", change)]
    assert run("simulate", "--games", 1, "--bot", "skilled", "--bot", "casual", *changes).status == 0
