"""Positions in which a player looks for the best move.

`puzzle` judges an answer. The positions come from the `collection` in `data/puzzles`, or from a player's own
`mistakes`, whose progress is kept in a `notebook`. `mining` finds puzzles for the collection in self-play,
writes each as a short record of its `position`, and has `checks` test the answer.
"""
