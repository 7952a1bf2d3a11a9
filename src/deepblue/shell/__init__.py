"""What both games use: a table, setup, saved games, and the frames of a screen and a dialogue."""
