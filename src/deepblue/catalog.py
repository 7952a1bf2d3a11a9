"""The one list of the program's games, screens, menu and commands.

Each is named as `module:name` and imported only when it is wanted. So the shell imports no feature, start-up
loads only what it shows, and a feature can be removed by deleting its folder and its lines here.
"""

from importlib import import_module
from typing import Any, NamedTuple


class GameParts(NamedTuple):
    """Where a game's rules, scenes and line mode are."""

    rules: str  # a `core.rules.Rules`
    scenes: str  # a `shell.scene.GameUI`
    dialogue: str  # a `shell.play_lines.GameDialogue`


class Forms(NamedTuple):
    """The two forms of a screen. After their first argument, both take the same ones."""

    screen: str  # takes the `App`, and returns a `Screen`
    lines: str  # takes the `Console`, and returns when the player leaves


class MenuEntry(NamedTuple):
    """A choice in the main menu. Without a key, only line mode has it."""

    group: str
    key: str
    label: str
    screen: str
    arguments: tuple[str, ...] = ()


GAMES = {
    "deep-blue": GameParts("game.rules", "screens.game_ui", "screens.lines:DeepBlueDialogue"),
    "deep-sea-diving": GameParts("deep_sea.rules", "deep_sea.game_ui", "deep_sea.lines:DeepSeaDialogue"),
}

SCREENS = {
    "title": Forms("app.title:TitleScreen", "app.lines:title"),
    "setup": Forms("shell.setup:SetupScreen", "shell.setup_lines:set_up"),
    "play": Forms("shell.play:open_game", "shell.play_lines:play"),
    "rules": Forms("shell.reading:RulesScreen", "shell.dialogue:show_rules"),
    "continue": Forms("app.saved_games:open_to_continue", "app.lines:continue_a_game"),
    "replays": Forms("app.saved_games:open_to_replay", "app.lines:replay_a_game"),
    "delete": Forms("app.saved_games:open_to_continue", "app.lines:delete_a_game"),
    "hall-of-fame": Forms("app.hall_of_fame:HallOfFameScreen", "app.hall_of_fame:tell_hall_of_fame"),
    "lessons": Forms("learning.lesson_screens:LessonListScreen", "learning.lines:choose_lesson"),
    "lesson": Forms("learning.lesson_screens:LessonScreen", "learning.lines:take_lessons"),
    "first-game": Forms("learning.lesson_screens:open_first_game", "learning.lines:play_first_game"),
    "puzzle-list": Forms("learning.puzzle_screens:PuzzleListScreen", "learning.lines:choose_puzzle"),
    "puzzles": Forms("learning.puzzle_screens:PuzzleScreen", "learning.lines:ask_puzzles"),
    "mistakes": Forms("learning.puzzle_screens:MistakesScreen", "learning.lines:ask_mistakes"),
    "practice": Forms("learning.practice_form:PracticeSetupScreen", "learning.lines:practice"),
    "analysis": Forms("analysis.screen:open_board", "analysis.lines:analyze"),
    "viewer": Forms("review.viewer:open_viewer", "review.lines:view"),
    "review": Forms("review.screen:ReviewScreen", "review.lines:review"),
    "voyage": Forms("voyage.voyage_screen:open_voyage", "voyage.lines:sail"),
    "daily": Forms("voyage.daily_screen:open_daily", "voyage.lines:dive"),
}

LEARN, SAVED = "Ways to learn", "Saved games"
MENU = [
    MenuEntry("", "n", "New game", "setup"),
    MenuEntry("", "v", "The voyage: seven captains", "voyage"),
    MenuEntry("", "t", "Today's dive", "daily"),
    MenuEntry(LEARN, "l", "Lessons", "lessons"),
    MenuEntry(LEARN, "a", "A first game, with a coach", "first-game"),
    MenuEntry(LEARN, "u", "Puzzles", "puzzle-list"),
    MenuEntry(LEARN, "p", "Practice a dive", "practice"),
    MenuEntry(LEARN, "?", "Rules", "rules"),
    MenuEntry(SAVED, "c", "Continue a game", "continue"),
    MenuEntry(SAVED, "r", "Replay a game", "replays"),
    MenuEntry(SAVED, "", "Delete a saved game", "delete"),
    MenuEntry(SAVED, "h", "Hall of fame", "hall-of-fame"),
    MenuEntry("", "d", "Deep Sea Diving, for families", "setup", ("deep-sea-diving",)),
]

# What features add to a real game of Deep Blue. `screens/hooks.py` says what each must answer.
HOOKS = {
    "coach": "learning.coach:DeepBlueCoach",
    "challenge": "voyage.results:VoyageChallenge",
}

# What `advise --bot` asks, since testers' bots are in a folder above its own.
SUGGESTED_MOVE = "lab.custom_bots:suggested_move"

# The commands, by the module that has them.
COMMANDS = {
    "app.commands": ("play", "resume", "rules", "bots"),
    "learning.commands": ("learn", "puzzles", "dive", "odds"),
    "review.commands": ("replay", "review", "advise"),
    "analysis.commands": ("analyze",),
    "voyage.commands": ("voyage", "daily"),
    "lab.commands": ("check", "find", "components", "train"),
    "lab.bot_commands": ("simulate", "compare", "balance"),
}


def load(name: str) -> Any:
    """Import and return something that this list names."""
    module, _, attribute = name.partition(":")
    found = import_module(f"deepblue.{module}")
    return getattr(found, attribute) if attribute else found
