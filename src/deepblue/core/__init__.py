"""What every game shares: errors, luck, piles, files, and the interface of a game."""
