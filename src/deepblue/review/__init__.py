"""Looking back on a game: the replay viewer and the review."""
