"""Deep Blue on screen: panels here, and the scenes that use them in `scenes`."""
