"""The border with the disk: text as people save it, TOML, and the data that ships with the game."""
