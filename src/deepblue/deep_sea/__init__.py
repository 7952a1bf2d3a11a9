"""Deep Sea Diving, the cooperative game, whole. `engine.py` has its rules, and `rules.py` is the way in."""
