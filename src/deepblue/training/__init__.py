"""Training the expert by self-play. Only this package imports numpy."""
