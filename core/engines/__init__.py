"""The language work, behind one protocol."""
