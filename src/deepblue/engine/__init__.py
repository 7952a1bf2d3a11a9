"""The pure rules of Deep Blue, a file for each idea. `turn.play` is the way in."""
