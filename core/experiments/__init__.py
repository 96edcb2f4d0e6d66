"""What a paper's experiments hold, and how the paper treats each work that it cites."""
