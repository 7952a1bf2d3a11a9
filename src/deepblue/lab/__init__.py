"""Tools for testers: checking and searching records, simulation, comparison, the environment and training."""
