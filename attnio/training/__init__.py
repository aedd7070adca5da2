"""From examples, or from the graph alone, to a trained model."""
