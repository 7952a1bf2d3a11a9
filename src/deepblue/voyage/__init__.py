"""The voyage and the daily dive: games that count toward a lasting result."""
