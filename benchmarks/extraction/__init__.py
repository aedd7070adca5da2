"""Training and measuring the extractor of facts from text."""
