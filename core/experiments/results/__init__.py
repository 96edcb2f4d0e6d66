"""From a paper's tables to its results: who is compared, on what, and by what margin."""

from graphmind.core.experiments.results.comparisons import Comparison, Margin, read_results

__all__ = ["Comparison", "Margin", "read_results"]
