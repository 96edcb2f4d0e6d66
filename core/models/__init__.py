"""What is trained: embedders, classifiers and their weights."""
