"""Drawing and key handling that know no game."""
