"""Records: reading them, writing them and keeping them on disk."""
