"""Graphs on a Neo4j server: reading any database, and writing one of our own."""
