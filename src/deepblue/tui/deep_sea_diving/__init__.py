"""Deep Sea Diving on screen."""
