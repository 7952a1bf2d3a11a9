"""Deep Sea Diving, the cooperative game: the engine, and all else that knows it but not the terminal."""
