"""The evidence benchmark: how high a search ranks the earlier work that reviewers named."""
