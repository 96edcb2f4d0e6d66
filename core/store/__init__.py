"""What GraphMind keeps on disk."""
