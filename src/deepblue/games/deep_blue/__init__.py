"""Deep Blue: the engine, and all else that knows this game but not the terminal."""
