"""Games that count toward a lasting result, and the progress that each name has made in them."""
