"""Internal: everything that does not draw. The public API is `graphmind.__all__`."""
