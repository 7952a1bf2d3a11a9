"""Records as editors, mail and people leave them, and files that are no records at all."""

import codecs
import re
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st
from moments import FIRST_DIVE, record, run

from deepblue import DeepBlueError, Game

TEXT = FIRST_DIVE.replace("Ada", "Zoë").replace(
    "hire assayer with purser", "hire assayer with deckhand purser"
)
WAYS = {
    "bom": codecs.BOM_UTF8 + TEXT.encode(),
    "utf-16": TEXT.encode("utf-16"),
    "cp1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "no final newline": TEXT.rstrip(),
    "other case": TEXT.upper().replace("ZOË", "Zoë").replace("BEN", "Ben"),
    "tabs": TEXT.replace(" ", "\t"),
    "extra spaces": TEXT.replace(" ", "   ").replace(":", " :"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "spaces around >": TEXT.replace("2>B", "2 > B"),
    "arrow": TEXT.replace("->", "→"),
    "commas": TEXT.replace("deckhand purser", "deckhand, purser").replace("sloop tug", "sloop,tug"),
    "blank lines and indentation": TEXT.replace("\n", "\n\n    "),
    "title": "# Our game\nHi Cy, here it is:\n\n" + TEXT,
    "fence": f"Look:\n```text\n{TEXT}```\nLove, Ben\n",
    "quoted": "Ben wrote:\n" + indent(TEXT, "> ") + "\nNice game!\n",
    "quoted twice, in a fence": indent(f"```\n{TEXT}```\n", ">> "),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "game.txt").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return path

    return save


@pytest.mark.parametrize("way", WAYS)
def test_it_is_the_same_game_however_it_was_saved(saved, way):
    assert Game.load(saved(WAYS[way])).view() == Game.from_record(TEXT).view()


@pytest.mark.parametrize("way", ["quoted", "quoted twice, in a fence", "cp1252"])
def test_it_opens_again_after_a_move(saved, way):
    run("resume", path := saved(WAYS[way]), typed="rest\n")
    assert Game.load(path).view() == Game.from_record(TEXT + "P1 rest").view()


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("あきら", "shift-jis"), ("小明", "gbk")])
def test_a_guessed_encoding_is_announced_and_the_original_is_kept(saved, tmp_path, name, encoding):
    path = saved(original := FIRST_DIVE.replace("Ada", name).encode(encoding))
    assert "--encoding" in run("replay", path).err
    assert "--encoding" in run("resume", path, typed="rest\n").err
    assert (tmp_path / "game.txt.orig").read_bytes() == original
    saved(original)
    for _ in range(2):  # the second time, the file is UTF-8
        assert "guess" not in run("resume", path, "--encoding", encoding, typed="rest\n").err
        assert f"player: {name}\n" in path.read_text(encoding="utf-8")


def test_a_wrong_or_unknown_encoding_is_named(saved):
    path = saved(WAYS["cp1252"])
    assert ":7: This line is not in ascii" in run("replay", path, "--encoding", "ascii").err
    assert run("replay", path, "--encoding", "hex").status == 2


def test_a_record_on_a_pipe_keeps_every_letter(saved):
    text = FIRST_DIVE.replace("Ada", "Иван").replace("has seen", "видел")
    assert run("replay", saved(text), "--record", "--ascii").out == text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"My set:\n```toml\n{text}```\nEnjoy!\n",
        lambda text: f"Ben wrote:\n{indent(text, '> ')}\nThanks!",
        lambda text: re.sub('"(.*?)"', r"“\1”", text),
    ],
    ids=["fence", "quoted", "curly quotes"],
)
def test_a_set_is_read_however_it_was_sent(saved, change):
    game = Game.start(["Ada", "Ben"], seed=1, components=saved(change(run("components").out)))
    assert Game.from_record(game.record()).view() == Game.start(["Ada", "Ben"], seed=1).view()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", ":1: The file is empty."),
        (b"\0" * 500, ":1: The file holds nothing but zero bytes."),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", ":1: This is not a text file"),
        ("Dear diary", ":1: This is not a record"),
        (TEXT.replace("record 1", "record 2"), ":1: This record (format 2) is from a newer version"),
        (TEXT.replace("record 1", "recrod 1"), "Did you mean 'deepblue record 1'?"),
        (TEXT.replace("scenario", "scenaro"), ":4: Unknown header 'scenaro'. Did you mean scenario?"),
        (TEXT.replace("with skipper", "wiht skipper"), ":13: Unknown word 'wiht'. Did you mean with?"),
        (TEXT.replace("-> gold", "-> glod"), "Did you mean gold?"),
        (
            TEXT.replace("seed:", "| # A long\nline\n| format = 1\nseed:"),
            ":7: A line of the embedded set was",
        ),
        (TEXT + "Love, Ben\n", ":29: 'Love, Ben' is not a move."),
        (TEXT + "```\nP1 rest\n", ":29: '```' is not a move."),
        (TEXT + "\0" * 99, ":29: "),
        (TEXT.replace("Zoë", "Zo\x1b[2J"), ":7: The name 'Zo\\x1b[2J' holds a control character"),
        (re.sub("(?m)^.+", "\x1b[32m\\g<0>\x1b[0m", TEXT), ":1: This line holds terminal color codes"),
        (TEXT.replace("record 1", "record 1\x1b[m"), ":1: This line holds terminal color codes"),
        (TEXT.replace("seed:", "\x1b[1;34mseed\x1b[0m:"), ":6: This line holds terminal color codes"),
        (TEXT + "P1 \x1b[01;31m\x1b[Krest\n", ":29: This line holds terminal color codes"),
        (TEXT + " " * 2_000_000, "too large"),
        (record() + "P1 rest\n" * 50_001, "the limit is 50,000 moves"),
    ],
    ids=lambda value: "" if len(value) > 60 or isinstance(value, bytes) else value[:30],
)
def test_a_bad_file_gets_one_clear_line(saved, content, reason):
    status, out, error = run("replay", saved(content))
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert reason in error


@pytest.mark.parametrize("command", [["replay"], ["resume"], ["components", "--check"]])
def test_a_folder_and_a_missing_path_get_one_clear_line(tmp_path, command):
    assert run(*command, tmp_path) == (1, "", f"{tmp_path}: This is a folder, not a file.\n")
    assert run(*command, tmp_path / "no").err.endswith("no: Cannot read it: no such file or directory.\n")


@pytest.mark.parametrize("options", [["--as", "all"], ["--record"]])
def test_control_characters_in_a_comment_never_reach_the_terminal(saved, options):
    out = run("replay", saved(TEXT.replace("has seen", "\x1b]0;hi\x07\x9b")), *options).out
    assert "?]0;hi??" in out


def test_resume_offers_to_go_on_from_the_last_good_move_in_a_new_file(saved, tmp_path):
    path = saved(damaged := TEXT.replace("P2 dive A", "P2 di"))
    status, out, error = run("resume", path)
    assert (status, error.count("\n")) == (1, 1)
    assert "Go on from move 5, in a new file?" in out
    assert run("resume", path, typed="yes\nrest\n").status == 0
    assert Game.load(tmp_path / "game-2.txt").view()["moves"] == 6
    assert path.read_bytes() == damaged.encode()


def test_resuming_keeps_the_comments_and_the_text_around_the_record(saved):
    path = saved(WAYS["fence"].replace("P2 stop", "@mood glum\nP2 stop"))
    run("resume", path, typed="rest\n")
    text = path.read_text(encoding="utf-8")
    assert text.startswith("Look:\n```text\ndeepblue record 1")
    assert text.endswith("@mood glum\nP2 stop\nP1 rest\n```\nLove, Ben\n")
    assert "# Ben has seen her hire it." in text


POSITION = "face-up: G temple; cleared: H; cities: 1; scattered: G red; boats: P1 G/red A; hand: P1 medic"
WORDS = st.sampled_from(
    sorted({*TEXT.split(), *POSITION.split(), "|", "@hold", "result:", "```", "bot:", "\n", "/", ""})
)


@given(
    st.sampled_from([TEXT, record(POSITION, "P1 dive G")]),
    st.lists(st.tuples(st.integers(0, 200), WORDS | st.text()), max_size=3),
)
def test_any_damage_gives_a_game_or_a_clear_error(text, damage):
    words = text.replace("\n", " \n ").split(" ")
    for place, word in damage:
        words[place % len(words)] = word
    try:
        game = Game.from_record(" ".join(words))
    except DeepBlueError as error:
        assert len(str(error).split("\n")) == 1
    else:
        assert Game.from_record(game.record()).view() == game.view()


@given(st.binary(max_size=200))
def test_any_bytes_give_a_game_or_a_clear_error(tmp_path_factory, data):
    (path := tmp_path_factory.getbasetemp() / "bytes.txt").write_bytes(data)
    assert run("replay", path).err.startswith(f"{path}:1: ")


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-16-le"])
def test_unicode_without_a_mark_asks_for_its_encoding(saved, encoding):
    path = saved(TEXT.encode(encoding))
    assert "--encoding" in run("replay", path).err
    assert "Zoë" in run("replay", path, "--encoding", encoding).out
