"""Facts proposed from English text. See docs/extraction.md."""
