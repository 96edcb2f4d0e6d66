"""Bytes in, a Paper out."""
