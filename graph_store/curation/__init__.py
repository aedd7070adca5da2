"""Edits, as a layer above the sources, and their history."""
