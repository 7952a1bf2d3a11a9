"""What line mode adds for Deep Blue."""
