"""Blind votes on the rationales about a paper."""
