"""The ways to learn that only Deep Blue has: the coach, puzzles and the practice dive."""
