"""The Assessment page: claims, works to read, the review's text and the verdict."""
