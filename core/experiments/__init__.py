"""What a paper's experiments hold, and how the paper treats each work that it cites."""

from graphmind.core.experiments.summary import read_experiments

__all__ = ["read_experiments"]
