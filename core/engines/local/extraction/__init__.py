"""From a paper to its graph."""
