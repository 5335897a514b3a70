"""Concluding from passages of the literature, where the graph has nothing."""
