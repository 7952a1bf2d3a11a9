"""Ways to learn, on the real engine and with no terminal: lessons and the practice dive."""
