"""Backup and restore, in a format that belongs to neither database."""
