"""Deep Blue around its rules: sets, notation, words and bots. `rules.py` gathers them."""
