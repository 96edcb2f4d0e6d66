"""One paper's results with the reviewer's edits and rulings laid over them."""
