"""One text format is the saved game, the replay, the test case and the lesson."""
