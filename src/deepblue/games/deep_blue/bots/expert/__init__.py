"""How moves are weighed: each is tried, and a trained network judges where it leads.

`guess` turns a view into a state, `policy` settles the plain cases, and `search` weighs the other moves by
their `outcomes`. `evaluator` gives a position's chances. Between turns they come from the `network`, whose
`inputs` are worked out by `features` from `board_facts`, `crew_facts`, `prospects` and the `forecast`. In a
dive they come from the solver, once the others have made their `usual` moves.
"""
