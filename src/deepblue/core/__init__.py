"""What every game shares: errors, luck, piles and the protocol. Standard library only."""
