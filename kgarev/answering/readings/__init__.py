"""Concluding by evaluating a question's reading: and, or, not, counts, ranks and paths."""
