"""A question's limits, and its reading: triplets over names and variables."""
