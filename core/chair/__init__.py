"""Reviews, and how they compare on novelty."""
