"""Training a reviewer for a graph."""
