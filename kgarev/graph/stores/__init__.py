"""Where a graph is held: the embedded store, or a Neo4j server."""
