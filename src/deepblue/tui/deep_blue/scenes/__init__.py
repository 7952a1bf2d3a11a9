"""Each step of a game of Deep Blue: what it shows, and what its keys do."""
