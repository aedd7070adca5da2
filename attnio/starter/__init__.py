"""A small graph of true facts about films, books and everyday things, for the demo."""

from pathlib import Path

STARTER = Path(__file__).with_name("starter.tsv")
EXAMPLE = "Who directed Jaws?"
