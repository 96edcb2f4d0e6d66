"""Finds a review's objections, the works that they name, and the evidence on each."""
