"""Ranked, attention-annotated paths and a grounded reply for a conversation."""
