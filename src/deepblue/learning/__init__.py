"""Ways to learn, on the real engine and with no terminal. Lessons serve any game."""
