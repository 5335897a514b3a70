# Neo4j on this machine, for `kgarev graph push`:
#   NEO4J_PASSWORD=choose-a-password docker compose -f configs/neo4j.compose.yaml up --detach --wait
# This file has not been run: see "What it was tested against" in docs/neo4j.md.

services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - 127.0.0.1:7687:7687 # Bolt
      - 127.0.0.1:7474:7474 # Neo4j's own browser
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD, to at least 8 characters}
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 2G
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      retries: 24

volumes:
  data:
