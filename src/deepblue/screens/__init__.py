"""Deep Blue's chart, dive and ending on screen, and its line mode."""
