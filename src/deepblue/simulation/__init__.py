"""Many seeded games between bots, and their statistics."""
