"""What the table makes of a record's options, and of moves that come together."""

import pytest
from laptop import sit_down
from moments import record, run

from deepblue import IllegalMove
from deepblue.engine.moves import Rest


@pytest.mark.parametrize(
    ("word", "is_open"),
    [(word, True) for word in ("on", "Yes", "true", "1", "", "on # to learn")]
    + [(word, False) for word in ("off", "NO", "false", "0", "off # for now", "maybe")],
)
def test_an_option_takes_the_usual_words_for_yes_and_no(tmp_path, word, is_open):
    assert sit_down(tmp_path, f"@option open-hands {word}").app.page.is_curtain != is_open


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("open-hands maybe", "'open-hands maybe': write on or off."),
        ("open hands on", "Did you mean open-hands?"),
        ("hint on", "Did you mean hints?"),
    ],
)
def test_an_option_that_is_not_understood_is_named_and_the_game_goes_on(tmp_path, option, complaint):
    assert complaint in sit_down(tmp_path, f"@option {option}").text
    (path := tmp_path / "lines.txt").write_text(record(f"@option {option}"))
    status, out, err = run("resume", path, typed="rest\n")
    assert (status, err.count(complaint)) == (0, 1)
    assert "Ada rested" in out


def test_an_option_like_none_of_ours_passes_in_silence(tmp_path):
    assert "Ignored" not in sit_down(tmp_path, "@option clock 5").text


def test_moves_that_come_together_are_made_all_or_not_at_all(tmp_path):
    laptop = sit_down(tmp_path, "# Think first.").press("1")
    table = laptop.app.table
    with pytest.raises(IllegalMove):
        table.play(Rest(0), Rest(0))
    assert (table.history.steps, table.curtain) == ([], None)
    assert laptop.press("r enter").saved.endswith("# Think first.\nP1 rest\n")
