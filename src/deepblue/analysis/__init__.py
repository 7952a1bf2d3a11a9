"""The analysis board, for stepping through any position and asking what if."""
