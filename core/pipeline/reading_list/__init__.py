"""Chooses the works to read first, and says why each is listed."""
