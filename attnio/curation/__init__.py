"""Editing the graph, and the history of those edits."""
