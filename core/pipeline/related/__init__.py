"""Finds the works that a paper cites or resembles, and sorts them into the four groups."""
