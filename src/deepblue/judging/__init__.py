"""Looking back on games: replays, the review, the hall of fame, a team's best and a series."""
