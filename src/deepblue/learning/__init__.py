"""Ways to learn: lessons, the coach, puzzles, the practice dive and the odds."""
