"""The voyage and the daily dive: what counts, and what is kept."""

import json
import re
from dataclasses import replace
from datetime import date, datetime

import pytest
from laptop import Laptop
from moments import SCENARIOS, after, draws, history_of, run

from deepblue import Game
from deepblue.app.title import TitleScreen
from deepblue.core.errors import FileError
from deepblue.core.games import captains
from deepblue.engine.events import DiveEnded
from deepblue.game import casual
from deepblue.game.captain import Style
from deepblue.records.sets import edition_of
from deepblue.records.text import read_file
from deepblue.review.replay import Replay
from deepblue.review.review import PlayerReview
from deepblue.review.viewer import ViewerScreen
from deepblue.shell import progress
from deepblue.shell.progress import Journal, Progress, Result, Try
from deepblue.shell.start import NewGame, resume
from deepblue.voyage.daily import Daily, Deal
from deepblue.voyage.voyage import Feat, Leg, Voyage, story

FIRST = story().legs[0]
DAY = date(2027, 3, 14)
MORE_CITIES = [f"advanced_tiles.{tile}.city=true" for tile in ("corsair", "whaler", "caravel", "freighter")]
QUICK_SET = edition_of(None, "pearl-bay").with_changes([*MORE_CITIES, "rules.standard.cities=1"]).text
SEED = 1  # Ada wins the first leg


@pytest.fixture(autouse=True)
def quick_games(monkeypatch):
    """Captains play as casual bots do, and each game is one fixed duel that ends at the first city."""

    def quick(deal):
        def game(*arguments):
            whole = deal(*arguments)
            fields = tuple(field for field in whole.fields if field.key != "components")
            return replace(whole, seats=whole.seats[:2], fields=fields, custom_set=QUICK_SET, seed=SEED)

        return game

    monkeypatch.setattr(Style, "choose", lambda _, *arguments: casual.choose(*arguments))
    monkeypatch.setattr(Leg, "game", quick(Leg.game))
    monkeypatch.setattr(Deal, "game", quick(Deal.game))
    set_clock(monkeypatch, "2027-03-14T20:00+01:00")


def set_clock(monkeypatch, time):
    monkeypatch.setattr(progress, "now", lambda: datetime.fromisoformat(time))


def play_on(table, moves=10_000):
    """Make casual moves for the people, with no front end to count the result. Return the save's path."""
    history = table.history
    while history.to_move is not None and len(history.steps) < moves:
        if table.bot_to_move:
            table.let_bot_move()
        else:
            seat = history.to_move
            view, rng = table.rules.view(history.state, [seat]), table.seating._rng(seat)
            table.play(casual.choose(view, seat, history.legal([seat]), rng))
    table.close()
    return table.save.path


def results():
    return [each.result for each in Progress().tries.values() if each.result]


def note(challenge, began=None, names=("Ada",), **result):
    known = Progress()
    result = Result(**{"place": 1, "vp": 30} | result)
    known.store(Try(id=str(len(known.tries)), challenge=challenge, names=names, began=began, result=result))


def dived(*times):
    for time in times:
        note(f"daily-{time[:10]}", datetime.fromisoformat(time))


def test_the_legs_take_each_scenario_and_each_captain_in_turn(monkeypatch):
    monkeypatch.undo()
    assert sorted(leg.scenario for leg in story().legs) == sorted(SCENARIOS)
    assert [leg.captain for leg in story().legs] == list(captains())
    assert [len(leg.game(["Ada"]).check().seats) for leg in story().legs] == [2, 3, 4, 4, 4, 4, 4]
    assert story().legs[4].rivals(2) == ["idris", "odile"]


@pytest.mark.parametrize(
    ("kind", "figure"),
    [
        ({"count": "vp"}, 2 + 5 + 1),  # the sloop's bonus, gold on her spot, and silver
        ({"count": "best-vp", "led": True}, 8),
        ({"count": "dives", "surfaced": False, "gems": 2}, 1),
        ({"count": "dives", "gems": 3}, 0),
        ({"count": "dives", "led": False}, 0),
        ({"count": "dives", "city": True}, 0),
        ({"count": "cards"}, 0),
    ],
)
def test_a_feat_counts_the_dives_of_its_kind(kind, figure):
    game = after(
        "P1 sail 1>A; P1 anchor gold; P2 sail 1>D with skipper token; P2 anchor gold",
        "P1 dive A; P1 stay; P2 stay",
    )
    for move in (*draws("gold silver").splitlines(), "P1 stop"):
        game.play(move)
    assert Feat(text="", at_least=1, **kind).figure(history_of(game).steps, [0, 1]) == figure


def test_a_leg_is_resumed_by_any_route_and_counts_once(home):
    assert "Rum Key, against Bruno Fathom: next" in run("voyage", "Ada").out
    [path] = (home / "games").glob("*.txt")
    play_on(resume(path), moves=8)
    assert "has three stars" in run("resume").out
    run("voyage")
    assert list((home / "games").glob("*.txt")) == [path]
    play_on(resume(path))
    copy = path.with_name("copy.txt")
    copy.write_bytes(path.read_bytes().replace(b"\n\n", b"\n# A note.\n").replace(b"\n", b"\r\n"))
    assert "Rum Key is won!" in run("resume", copy).out
    assert "Rum Key is won!" in run("resume", path).out
    [result] = results()
    assert result.vp == Game.from_record(path.read_text()).view()["players"][0]["vp"]
    path.unlink(), copy.unlink()
    assert "Snug Cove, against Tilly Marsh: next" in run("voyage", "ADA").out
    assert "Snug Cove, against Tilly Marsh: ahead" in run("voyage", "Ben").out


def test_a_game_that_a_stand_in_finishes_earns_nothing():
    table = Voyage(["Ada"]).sail(FIRST)
    table.change_player(0, "casual")
    assert "This game earns nothing" in run("resume", play_on(table)).out
    assert not results()


@pytest.mark.parametrize(("seat", "moves", "counts"), [(0, 1, True), (1, 10_000, False)])
def test_a_leg_counts_if_its_own_players_make_most_of_their_moves(seat, moves, counts):
    table = Voyage(["Ada"]).sail(FIRST)
    table.change_player(seat, "casual")
    table = resume(play_on(table, moves))
    table.change_player(0, "person")
    assert ("This game earns nothing" not in run("resume", play_on(table)).out) == counts == bool(results())


def test_stars_add_up_over_tries_and_names_and_say_when_hints_helped():
    note("leg-1", place=2, stars=(1,))
    assert Voyage(["Ada"]).next_leg == FIRST
    note("leg-1", names=("Ben", "Cy"), stars=(0, 2), aids=("hints",))
    assert "Rum Key, against Bruno Fathom: won, with 3 stars, using hints." in run("voyage", "Ada", "Ben").out
    note("leg-1", stars=(0, 2))
    assert Voyage(["Ada", "Ben"]).aids(FIRST) == []


def test_a_leg_does_not_become_the_usual_setup():
    run("voyage", "Ada")
    assert NewGame("deep-blue").as_last_time().seats == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("voyage A B C D", "1 to 3 people"),
        ("voyage Ada ada", "Two players"),
        ("daily --date 2027-02-30", "2027-02-30"),
    ],
)
def test_bad_usage_gets_one_line(arguments, cause):
    status, _, error = run(*arguments.split())
    assert (status, cause in error, error.count("\n")) == (2, True, 1)


def test_the_date_alone_decides_the_deal(monkeypatch, tmp_path):
    monkeypatch.undo()
    assert Deal.of(DAY) == (230523309601, "feeding-time", ("idris", "tilly", "maren"))
    openings = []
    for name in ("Ada", "Bruno"):
        monkeypatch.setenv("DEEPBLUE_HOME", str(tmp_path / name))
        Daily(name, DAY).dive(path := tmp_path / f"{name}.txt").close()
        openings.append(re.sub("(?m)^(player:|@challenge).*", "", path.read_text()))
    assert openings[0] == openings[1]
    assert len({Deal.of(date(2027, 1, day)) for day in range(1, 32)}) == 31


def test_a_daily_dive_outlasts_midnight_and_ends_with_the_figures_of_its_review(monkeypatch, tmp_path):
    run("daily", "Ada", "--save", path := tmp_path / "daily.txt", typed="hint\n")
    set_clock(monkeypatch, "2027-03-15T00:10+01:00")
    assert "add --date 2027-03-14" in run("daily").err
    play_on(resume(path))
    told = run("daily", "--date", DAY).out
    player = json.loads(run("review", path, "--json").out)["players"][0]
    own, other = (each["vp"] for each in Game.from_record(path.read_text()).view()["players"])
    ends = [step.events[0] for step in read_file(path).whole().steps if isinstance(step.events[0], DiveEnded)]
    marks = "".join("✗" if 0 in end.dive.surfaced else "✓" if 0 in end.dive.divers else "·" for end in ends)
    assert "✓" in marks
    lines = (
        f"Deep Blue daily dive, 2027-03-14\n{'First' if own > other else 'Second'} of 4, with {own} VP\n"
        f"{marks}  (✓ banked, ✗ bust, · missed)\n"
        f"Accuracy {player['accuracy']:.0%}, luck {PlayerReview(player['luck'], 0, 0, 0, None).fortune}\n"
        "Streak: 1 day\nUsed hints\n"
    )
    assert lines in told
    path.unlink()
    assert run("daily", "--date", DAY).out == lines
    assert "(+ banked, x bust, . missed)" in run("daily", "--date", DAY, "--ascii").out


def test_deleting_the_save_gives_no_second_first_try(home):
    assert "Only this first try counts" in run("daily", "Ada").out
    next((home / "games").glob("*.txt")).unlink()
    assert "This is practice" in run("daily", "ada").out
    assert "Only this first try counts" in run("daily", "Ben").out


@pytest.mark.parametrize(("day", "when"), [("2027-03-13", "is over"), ("9999-12-31", "has not come")])
def test_another_day_plays_but_adds_to_no_streak(day, when):
    assert f"That day {when}" in run("daily", "Ada", "--date", day).out
    note(f"daily-{day}", progress.now())
    assert Daily("Ada", DAY).streak() == 0


@pytest.mark.parametrize(
    ("now", "streak"),
    [
        ("2027-03-14T23:59+01:00", 2),
        ("2027-03-15T23:59+01:00", 2),
        ("2027-03-16T00:00+01:00", 0),
        ("2027-03-16T08:00+13:00", 2),  # after a flight, it is still the 15th at home
        ("2027-03-12T09:00+01:00", 2),
        ("2027-03-13T09:00+01:00", 2),
        ("2020-01-01T00:00+00:00", 2),
    ],
)
def test_a_streak_outlasts_travel_and_a_clock_set_back(monkeypatch, now, streak):
    dived("2027-03-11T09:00+01:00", "2027-03-13T09:00+01:00", "2027-03-14T09:00+01:00")
    set_clock(monkeypatch, now)
    assert Daily("Ada", DAY).streak() == streak


def test_a_day_lost_at_the_date_line_breaks_no_streak():
    dived("2027-03-12T21:00-08:00", "2027-03-14T09:00+13:00")
    assert Daily("Ada", DAY).streak() == 2


def test_damage_costs_only_its_own_line_and_is_never_overwritten(home):
    note("leg-1", stars=(0,))
    path = home / "progress.jsonl"
    path.write_bytes(damaged := b"\xef\xbb\xbf\xff\x00[]\r\n" + path.read_bytes() + b'\n{"id":"cut sho')
    _, told, error = run("voyage", "Ada")
    assert "Tilly Marsh: next" in told
    assert "progress.jsonl:4: This line is damaged" in error
    assert path.read_bytes().startswith(damaged)
    assert len(Progress().tries) == 2


def test_a_result_that_cannot_be_stored_says_so_and_counts_later(home):
    path = play_on(Voyage(["Ada"]).sail(FIRST))
    (kept := home / "progress.jsonl").rename(home / "aside")
    kept.mkdir()
    assert "Cannot store this" in run("resume", path).err
    kept.rmdir()
    (home / "aside").rename(kept)
    assert "Rum Key is won!" in run("voyage").out


def test_a_daily_result_is_told_even_if_only_its_beginning_was_stored():
    Progress().store(begun := Try(id="1", challenge=f"daily-{DAY}", names=("Ada",), began=progress.now()))
    dive, finished = Daily("Ada", DAY), begun.model_copy(update={"result": Result(place=3, vp=20)})
    assert dive.lines_to_paste(dive.rated(finished))[1:] == ["Third of 4, with 20 VP", "Streak: 1 day"]


def test_two_programs_at_once_lose_nothing():
    one, other = Progress(), Progress()
    for number, each in enumerate([one, other, one]):
        each.store(Try(id=str(number), challenge="leg-1", names=("Ada",)))
    assert list(Progress().tries) == ["0", "1", "2"]


def test_the_screens_lead_from_the_title_through_a_leg_to_the_next():
    laptop = Laptop(TitleScreen).click("The voyage").type("[b]Ada").press("enter enter")
    assert "THE VOYAGE of [b]Ada" in laptop.text
    assert "Win leg 1, at Rum Key, first." in laptop.click("Snug Cove").press("enter").text
    laptop.click("1 Rum Key").click("1 Rum Key").press("*")
    assert "Bank both city dives (0 of 2)." in laptop.text
    path = play_on(laptop.app.table)
    laptop = Laptop("play", resume(path))
    assert "Rum Key is won!" in laptop.text
    assert "Rematch" not in laptop.text
    assert FIRST.beaten in laptop.press("enter").text
    assert "Aurelia 1 of 7" in laptop.text
    assert story().legs[1].waiting in laptop.click("Sail on").text


def test_every_leg_fits_the_screen_and_the_voyage_has_an_ending():
    for leg in story().legs:
        note(leg.challenge, stars=(0, 1))
    laptop = Laptop(TitleScreen).press("v")
    for leg in story().legs:
        shown = laptop.press("right").text
        assert all(words in shown for words in (leg.terms, leg.beaten, *leg.goals))
    assert story().ending[-1] in laptop.press("right enter").text
    assert all(leg.farewell in laptop.press("enter").text for leg in story().legs)
    assert "Rank: Captain, with 14 of 21 stars. Commodore takes 15" in laptop.press("enter").text


def test_the_daily_screen_shows_the_week_and_leaves_its_lines_in_the_terminal():
    dived("2027-03-13T09:00+01:00", "2027-03-14T09:00+01:00")
    laptop = Laptop(TitleScreen).press("t").counted()
    assert "First of 4, with 30 VP" in laptop.text
    assert "Streak: 2 days" in laptop.app.last_words()
    assert "Come back tomorrow" in laptop.press("right").text
    assert "adds to no streak" in laptop.click("Fri 12").text


def test_an_unfinished_try_offers_no_look_at_its_luck(tmp_path):
    path = play_on(Daily("Ada", progress.now().date()).dive(), moves=8)
    assert "Finish yours" in run("daily", "Ada", "--save", tmp_path / "peek.txt").err
    assert "keeps its secrets" in run("resume", path, "--at", 8).err
    assert "keeps its secrets" in run("replay", path, "--as", "all").err
    for key in "tawe":
        laptop = Laptop(ViewerScreen, Replay(read_file(path).history, path, at=8))
        assert "keeps its secrets" in laptop.press(key).text
    assert list(path.parent.glob("*.txt")) == [path]
    assert len(Progress().tries) == 1


def test_a_branch_of_a_finished_leg_earns_nothing():
    path = play_on(Voyage(["Ada"]).sail(FIRST))
    branch = play_on(Replay(read_file(path).history, path, at=8).take_over())
    assert "This game earns nothing" in run("resume", branch).out
    assert not results()


def test_a_try_that_cannot_be_noted_says_so_and_is_still_the_first(home, monkeypatch):
    def refuse(*_):
        raise FileError("Cannot store this.")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", refuse)
        assert "Cannot store this" in run("daily", "Ada").err
    assert "Only this first try counts" in run("daily", "Ada").out
    assert (len(Progress().tries), len(list(home.glob("games/*.txt")))) == (1, 1)


def test_practice_never_shortens_a_streak(monkeypatch):
    set_clock(monkeypatch, "2027-01-04T09:00+11:00")
    dived("2027-01-01T20:00-08:00", "2027-01-03T08:00+11:00", "2027-01-04T08:00+11:00")
    assert Daily("Ada", DAY).streak() == 3
    dived("2027-01-03T20:00-08:00")
    assert Daily("Ada", DAY).streak() == 3


def test_the_daily_screen_left_open_past_midnight_begins_the_new_days_deal(monkeypatch):
    set_clock(monkeypatch, "2027-03-14T23:59+01:00")
    laptop = Laptop(TitleScreen).press("t").type("Ada").press("enter")
    assert "2027-03-14" in laptop.text
    set_clock(monkeypatch, "2027-03-15T00:01+01:00")
    assert "@challenge daily-2027-03-15" in laptop.press("enter").saved


@pytest.mark.parametrize(("key", "crew"), [("2", "Ben"), ("enter", "Ada and Ben")])
def test_a_voyage_after_two_have_played_asks_whose_it_is(key, crew):
    note("daily-2027-03-13", names=("Ada", "Ben"))
    laptop = Laptop(TitleScreen).press("v")
    assert "Whose voyage is this?" in laptop.text
    assert f"THE VOYAGE of {crew} ★" in laptop.press(key).text


def test_the_first_captains_habit_shows_before_his_leg():
    assert "Never knows when to stop." in Laptop("voyage", ["Ada"]).text
