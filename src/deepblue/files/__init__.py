"""Reading and writing files: text as people save it, TOML, and the data that ships with the game."""
