"""From raw text to the entities that it names."""
