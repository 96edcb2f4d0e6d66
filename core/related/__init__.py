"""From a paper and its sources to its neighbourhood."""
