"""The colors of the gems."""

TREASURES = ("silver", "gold", "red", "green", "purple")
DANGERS = ("black", "blue")
GEMS = TREASURES + DANGERS
HAZARDS = {"black": "a sea creature", "blue": "low oxygen"}  # what each danger stands for
EITHER = "either"  # a spot or a card that defends against both dangers
