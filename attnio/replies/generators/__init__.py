"""Everything that words a brief. `choosing.py` puts them in order."""
