"""The parts of the four Review pages."""
