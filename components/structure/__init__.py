"""The Structure page: the graph of claims, methods and experiments."""
