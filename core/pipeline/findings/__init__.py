"""Compares each claim with earlier work."""
