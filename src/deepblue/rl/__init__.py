"""Deep Blue as a PettingZoo environment, for reinforcement learning."""
