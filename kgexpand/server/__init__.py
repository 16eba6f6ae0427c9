"""The private Neo4j: fetch, start, stop."""
