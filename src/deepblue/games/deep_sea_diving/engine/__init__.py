"""The pure rules of Deep Sea Diving. `turn.play` is the way in."""
