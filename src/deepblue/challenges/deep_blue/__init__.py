"""Deep Blue's voyage and daily dive."""
