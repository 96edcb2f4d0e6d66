"""The Papers page: adding, listing and deleting papers."""
