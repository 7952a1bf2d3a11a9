"""Deep Blue on screen. `game_ui` picks the scene for a position.

`chart` has the turns between dives, and `dive` has a dive from its rush to its payout. `dive` may use
`chart`, but not the reverse. With `ending` and `practice`, they share `aliases`, `glyphs` and `summaries`.
"""
