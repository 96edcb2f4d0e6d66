"""Reports and files that a reviewer takes away."""
