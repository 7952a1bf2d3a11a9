"""What the engine's shortcuts for speed rely on."""

import pickle

import pytest

from deepblue.catalog import GAMES
from deepblue.core import toml
from deepblue.core.files import built_in_set
from deepblue.core.games import rules_of
from deepblue.core.shortcuts import replacer
from deepblue.engine.state import Player, State
from deepblue.engine.view import PublicPlayer, View, view
from deepblue.records.sets import read_set

# Each field holds its own name, so one that lands in the wrong place shows.
PLAYER = Player(*Player._fields)
STATE = State(*State._fields)._replace(players=(PLAYER._replace(played=()),) * 2, turn=0, idle_turns=3)


def opening(game):
    rules = rules_of(game)
    return rules.start(rules.load_components(built_in_set(next(iter(rules.SETS)))), 2, 1, []).state


def test_a_quick_copy_is_the_same_as_one_by_replace():
    assert replacer(Player, "chest", "hand")(PLAYER, 1, 2) == PLAYER._replace(chest=1, hand=2)


def test_a_view_built_by_position_has_each_field_in_its_place():
    state = STATE._replace(players=(PLAYER,), tiles={"A": "wreck"}, scattered={"A": "gold"})
    seen = view(state, ())
    for field in set(View._fields) & set(State._fields) - {"players"}:
        assert getattr(seen, field) == getattr(state, field)
    assert seen.players[0] == PublicPlayer(
        boats="boats",
        tokens="tokens",
        played="played",
        hand_size=len("hand"),
        resting_size=len("resting"),
        memory="memory",
        paid_out="chest",
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_view_shares_no_dict_with_its_state_and_a_state_pickles(game):
    state = opening(game)
    dicts = [field for field in rules_of(game).view(state, [0]) if isinstance(field, dict)]
    assert dicts
    assert not any(field is own for field in dicts for own in state)
    as_json = rules_of(game).as_json
    assert as_json(pickle.loads(pickle.dumps(state)), "AB", [0]) == as_json(state, "AB", [0])


def test_a_custom_file_is_parsed_once(tmp_path, monkeypatch):
    parsed, loads = [], toml.tomli.loads
    monkeypatch.setattr(toml.tomli, "loads", lambda text: parsed.append(text) or loads(text))
    (path := tmp_path / "mine.toml").write_text(built_in_set("coral-sea") + "# once\n", encoding="utf-8")
    assert read_set(path).components.id == "coral-sea"
    assert len(parsed) == 1
