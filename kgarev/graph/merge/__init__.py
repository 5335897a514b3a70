"""Joins graphs by their IDs and cross-references. `graphs.merge` is the entry point."""
