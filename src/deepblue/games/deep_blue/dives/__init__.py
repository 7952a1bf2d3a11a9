"""The one model of a dive, which the odds, the bots, the review and training all use.

`stakes` compiles cards, spots and the scenario into plain numbers, and `solver` searches those for one of the
`payoffs`. It goes through the `tree` of points, each a board from `boards` and the divers' `kits`. Only
`stakes` loads without numpy.
"""
