"""Judging Deep Blue: one model of a dive, a trained network, and the ranking of moves with its reasons."""
