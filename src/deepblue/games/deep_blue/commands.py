"""The commands that only Deep Blue has."""

from deepblue.core.commands import Command

DRAW_WHILE_SAFE = Command("safe", "draws gems until the next one could be a hazard", "d", "Draw on")
OPEN_SCORES = Command("scores", "gives everyone's VP, if the table plays with open scores")

# In a practice dive.
STEP_BACK = Command("back", "or undo takes a step back", "left", "Back", synonyms=("undo",))
STEP_FORWARD = Command("forward", "takes that step again", "right", "Forward")
SAVE = Command("save", "keeps the dive as a record, and save FILE says where", "w", "Save")
WHAT_IF = Command(key="g", label="What if")
