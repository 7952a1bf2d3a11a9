"""The setup screen: who plays, and by which rules."""
