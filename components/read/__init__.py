"""The Read page: the paper itself, with its graph's quotes highlighted."""
