"""The end of a game: the chests as the last dive begins, and the final scores."""
