# The graph on a Neo4j server. Give the password as NEO4J_PASSWORD, in the environment or in .env.

neo4j_uri: bolt://localhost:7687
neo4j_user: neo4j
