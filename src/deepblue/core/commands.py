"""What a player can ask for besides a move, each with its word in line mode and its key on the screen.

A front end only says what each command does there, and lists them in its own order.
"""

from typing import NamedTuple


class Command(NamedTuple):
    """One command. Without a `word` it is only on the screen, and without a `key` only in line mode."""

    word: str = ""
    help: str = ""  # what follows the word in line mode's help
    key: str = ""
    label: str = ""  # on the key bar
    title: str = ""  # in a menu, if the label does not say enough
    synonyms: tuple[str, ...] = ()

    def is_named(self, typed: str) -> bool:
        return typed.strip().lower() in (self.word, *self.synonyms)


# Everywhere.
BOARD = Command("board", "describes the position")
ROUTES = Command("routes", "says which places join which")
RULES = Command("rules", "TOPIC explains a rule, card or tile", "?", "Rules")
HELP = Command("help", "lists these commands", synonyms=("?",))
QUIT = Command("quit", "leaves", "q", "Quit", synonyms=("q", "exit"))

# In a game, a lesson, a puzzle or a practice dive.
HAND = Command("hand", "shows your hand, and hand P2 another seat's")
MOVES = Command("moves", "numbers all your moves, and moves P2 another seat's")
LOG = Command("log", "tells the game so far", "l", "Log")

# In a real game.
UNDO = Command("undo", "takes back a slip", "z", "Undo")
HINT = Command("hint", "gives a bot's suggestion, if the table allows it", "!", "Hint")
GOALS = Command("goals", "says what a leg or a daily dive is played for", "*", "Goals")
SEAT_BOT = Command(
    "bot",
    "P2 lets a bot stand in, and bot P2 person Di gives Di the seat",
    "p",
    title="Seat a bot or a person",
)
SETUP = Command("setup", "goes back to add a player, before anyone has moved", "n", title="Back to setup")
OPTIONS = Command(
    "option",
    "lists the table's options, and option hints on changes one",
    "o",
    title="Table options",
    synonyms=("options",),
)
TALK = Command("talk", "off keeps the captains quiet, and talk on undoes that")

# In a replay.
NEXT = Command("next", "goes forward, as do next turn and next dive", "right")
BACK = Command("back", "goes backward, as do back turn and back dive", "left")
SEEN_HANDS = Command("hand", "shows the hands that these eyes see")
ALL_MOVES = Command("moves", "tells the whole game", "m", "Moves", "The list of moves")
CHANGES = Command("changes", "says what this move changed", "c", "Changes", "Show or hide what changed")
SCORES = Command("scores", "lists the points won, dive by dive", "s", "Scores", "A chart of the scores")
EYES = Command(
    "eyes", "P2, eyes public and eyes all choose what you see", "e", "Eyes", "Look through other eyes"
)
FIND = Command(
    "find",
    "WORDS, or /WORDS, goes to the next move that mentions them",
    "/",
    "Find",
    "Find words in the moves",
)
MISTAKE = Command(
    "mistake", "and mistake back go to the nearest mistake", "n", "Next mistake", "The next mistake"
)
PREVIOUS_MISTAKE = Command(key="p", label="Previous mistake", title="The previous mistake")
REVIEW = Command(
    "review", "gives the turning points, and each player's luck", "r", "Review", "The review of the game"
)
TAKE_OVER = Command("play", "takes over from here, in a new file", "t", "Take over", "Take over from here")
ANALYZE = Command(
    "analyze",
    "opens the analysis board before this move",
    "a",
    "What if?",
    "What if? Try this move again",
    synonyms=("try",),
)
PRACTICE = Command(
    "practice", "asks the mistakes again, as puzzles", "x", "Practice", "Practice on the mistakes"
)
WRITE_TEST = Command(
    "test",
    "writes this position as a test for deepblue check",
    "w",
    "Write a test",
    "Write this position as a test",
)
AUTOPLAY = Command(key="space", label="Play", title="Play or pause (Space)")
GO_TO = Command(key="g", label="Go to", title="Go to a move: type its number")


DRAW_WHILE_SAFE = Command("safe", "draws gems until the next one could be a hazard", "d", "Draw on")
OPEN_SCORES = Command("scores", "gives everyone's VP, if the table plays with open scores")

# On the analysis board.
STEP_BACK = Command("back", "or undo takes a step back", "left", "Back", synonyms=("undo",))
STEP_FORWARD = Command("forward", "takes that step again", "right", "Forward")
SAVE = Command("save", "keeps the line as a record, and save FILE says where", "w", "Save")
WHAT_IF = Command(key="g")
RANKING = Command("hint", "ranks the moves, with their figures", "!")
ADVISER = Command("best", "has the adviser make the next move")
TO_THE_GAME = Command("game", "returns to where your line left the game")
PLAY_ON = Command("play", "goes on from here against bots, in a new file", "t", "Play against bots")
