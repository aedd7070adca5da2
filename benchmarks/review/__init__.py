"""How well the review queue finds faults that were planted in a real graph."""
