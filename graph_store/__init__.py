"""Entities, facts, changes and subgraph pulls, on Neo4j and on embedded Ladybug."""
