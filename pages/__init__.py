"""One module a dashboard page."""
