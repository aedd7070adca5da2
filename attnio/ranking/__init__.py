"""From a dialogue and a store to ranked paths."""
