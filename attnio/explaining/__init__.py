"""The attention behind a ranking, and where an expected entity was lost."""
