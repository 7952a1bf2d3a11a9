"""What the chart and the dive tell someone who has not read the rules."""

from laptop import sit_down

from deepblue.terminal.captions import highlight

TWO_DIVERS = "boats: P1 A/gold D; boats: P2 A D; P1 dive A"
LEGEND_END = "(P) is a buoy, and empty means no wreck."


def test_the_legend_is_on_a_players_first_curtain_and_whole_in_inspect(tmp_path):
    laptop = sit_down(tmp_path)
    assert LEGEND_END in laptop.text
    assert "silver pays 3" in laptop.press("1 s").text
    assert LEGEND_END in laptop.press("/").text
    assert "2 gems a draw." in laptop.text
    assert LEGEND_END not in sit_down(tmp_path, "P1 rest; P2 rest").text


def test_a_dive_says_that_the_cards_shown_are_the_tables_memory(tmp_path):
    laptop = sit_down(tmp_path, TWO_DIVERS)
    assert "The cards above are the table's memory" in laptop.text
    assert "hires and plays are public" in laptop.hover("no defense").text


def test_the_bag_and_the_tally_agree_with_the_chart(tmp_path):
    laptop = sit_down(tmp_path, TWO_DIVERS, "P1 draw -> gold")
    assert "8 dangers in 18: none hits yet" in laptop.text
    assert "1 gold, 2 VP each or 5 with a spot" in laptop.text


def test_a_diver_is_told_that_a_rush_is_about_the_other_boat(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A B/red; P1 dive A")
    assert "Rush your other boat to A too?" in laptop.text
    assert laptop.press("1").moves == ["P1 dive A"]
    assert laptop.press("r").moves[-1] == "P1 rush 2"


def test_only_the_next_players_number_lifts_the_curtain_from_a_payout(tmp_path):
    laptop = sit_down(tmp_path, TWO_DIVERS, "P1 draw -> gold").press("s")
    assert laptop.app.page.is_curtain
    assert "Skipper" not in laptop.press("1").text
    assert "Skipper" in laptop.press("2").text
    assert "Ben's turn" in laptop.text


def test_only_the_suggested_payment_spends_a_token_before_a_defense(tmp_path):
    pearl_bay = {"components": "pearl-bay", "tiles": None, "market": None, "scenario": None}
    laptop = sit_down(tmp_path, "hand: P1 doctor; tokens: P1 1", **pearl_bay).press("1 s a")
    assert "with doctor" in laptop.game.play("P1 sail 1>A")
    assert "Sail 1 with a token. Tokens do not come back." in laptop.text
    assert "Doctor cannot defend until you rest." in laptop.press("1 2").text


def test_the_news_of_a_city_leaves_the_other_boats_place_in_sight(tmp_path):
    moment = "boats: P1 E E; hand: P1 navigator; P1 sail 1>A 2>I -> temple"
    laptop = sit_down(tmp_path, moment).press("1")
    assert "A SUNKEN CITY!" in laptop.text
    assert "Take a spot on the Sloop at A." in laptop.text
    assert "A Ada +2" in laptop.text


def test_a_highlight_changes_the_named_part_and_leaves_the_rest(tmp_path):
    page = sit_down(tmp_path, TWO_DIVERS, "P1 draw -> gold").app.page
    assert {"lane:P1", "safe:P2", "risk:P1", "hoard", "hazard:blue", "bag", "draw", "stop"} <= set(page.parts)
    before = [list(row) for row in page.rows]
    highlight(page, ["bag", "market"])
    assert [y for y, row in enumerate(page.rows) if row != before[y]] == [page.parts["bag"][0].y]
