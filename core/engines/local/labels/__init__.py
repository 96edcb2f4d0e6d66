"""Short, whole phrases made from sentences and headings."""
